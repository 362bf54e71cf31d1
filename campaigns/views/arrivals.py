"""Browsers that arrive without a seat: at the bare address, or by the join link."""

import re
from contextlib import suppress
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaigns.audience.creatures import CreatureView
from campaigns.audience.tables import ViewBuilder
from campaigns.models import Applicant, Role
from campaigns.play.forms import posted_submission
from campaigns.play.playing import play
from campaigns.problems import Problem
from campaigns.seats import applicants, seating
from campaigns.seats.access import (
    LAST_PAGE_COOKIE,
    Visit,
    is_host,
    keep_cookie,
    link_by_cookie,
    page_of,
    seated,
    sign_in,
    stranger,
)
from campaigns.state import snapshots
from campaigns.state.snapshots import Link, slot
from rules.kernel.max_hp import Health

APPLICANT_COOKIE = "bloodied_applicant"
PAIRING_COOKIE = "bloodied_pairing"
LAST_PAGE = re.compile(r"(?P<campaign>[0-9a-f]+)\.(?P<slot>[\w-]+)")
RETRY_WINDOW = timedelta(minutes=1)


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    if is_host(request):
        return redirect("host")
    last = _last_page(request)
    if last and last[1] is not Role.SCREEN:
        return render(request, "join/back.html", {"address": last[0], "role": last[1]})
    return pair(request)


@require_safe
def pair(request: HttpRequest) -> HttpResponse:
    applicant = applicants.by_secret(request.COOKIES.get(PAIRING_COOKIE, ""))
    if applicant is None:
        stranger(request)
        applicant = applicants.apply_as_screen()
    if applicant.granted:
        return _let_through(applicant, PAIRING_COOKIE, "/")
    last = _last_page(request)
    way_back = last[0] if last and last[1] is Role.SCREEN else None
    response = render(request, "join/pair.html", {"code": applicant.code, "way_back": way_back})
    keep_cookie(response, PAIRING_COOKIE, applicant.secret)
    return response


@require_safe
def paired(request: HttpRequest) -> HttpResponse:
    applicant = applicants.by_secret(request.COOKIES.get(PAIRING_COOKIE, ""))
    if applicant is None:
        stranger(request)
    return _news(waits=applicant is not None and not applicant.granted)


@require_safe
@seated(Role.JOIN)
def seats(request: HttpRequest, visit: Visit) -> HttpResponse:
    snapshot = visit.snapshot
    heroes = _heroes(visit)
    own = [key for key in heroes if _own_seat(request, visit, key)]
    # Whoever has lost a character is more likely to have come for a new one.
    living = [key for key in own if heroes[key].health is not Health.DEAD]
    if len(living) == 1 and "again" not in request.GET:
        return redirect(page_of(snapshot.id, slot(Role.PLAYER, living[0])))
    context = {
        "name": snapshot.name,
        "ruleset": snapshot.table.ruleset,
        "joining_open": snapshot.joining_open,
        "archived": snapshot.archived,
        "heroes": [hero for key, hero in heroes.items() if key in own or not snapshot.archived],
        "own": own,
        "taken": [key for key in heroes if snapshot.is_taken(key)],
    }
    return render(request, "join/seats.html", context)


@require_POST
@seated(Role.JOIN)
def take_seat(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A seat that cannot simply be taken is asked for."""
    snapshot, character = visit.snapshot, request.POST.get("character", "")
    if link := _own_seat(request, visit, character):
        return _seat(visit, link)
    if snapshot.joining_open and not snapshot.is_taken(character):
        return _seat(visit, seating.seat_character(snapshot.id, character))
    response = HttpResponseClientRedirect(visit.url("waiting"))
    keep_cookie(response, APPLICANT_COOKIE, applicants.apply_as_player(snapshot.id, character).secret, visit.base)
    return response


@require_safe
def waiting(request: HttpRequest, campaign_id: str, slot: str) -> HttpResponseBase:
    applicant = applicants.by_secret(request.COOKIES.get(APPLICANT_COOKIE, ""))
    # A phone may sleep through being let in, and through the join link's being replaced afterwards.
    if applicant and applicant.granted:
        return _let_through(applicant, APPLICANT_COOKIE, page_of(campaign_id, slot))
    return _still_waiting(request, campaign_id, slot, applicant=applicant)


@seated(Role.JOIN)
def _still_waiting(request: HttpRequest, visit: Visit, applicant: Applicant | None) -> HttpResponse:
    hero = _heroes(visit).get(applicant.character) if applicant else None
    return render(request, "join/waiting.html", {"hero": hero, "code": applicant and applicant.code})


@require_safe
@seated(Role.JOIN)
def answered(request: HttpRequest, visit: Visit) -> HttpResponse:
    applicant = applicants.by_secret(request.COOKIES.get(APPLICANT_COOKIE, ""))
    return _news(
        waits=applicant is not None and not applicant.granted and visit.snapshot.is_playable(applicant.character)
    )


@require_safe
@seated(Role.JOIN)
def new_character(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.snapshot.joining_open:
        return redirect(visit.url("seats") + "?again")
    return render(request, "join/new.html", {"ruleset": visit.snapshot.table.ruleset})


@require_POST
@seated(Role.JOIN)
def seat_newcomer(request: HttpRequest, visit: Visit) -> HttpResponse:
    snapshot, entry = play(visit, posted_submission(request))
    # A retry finds the seat that its first try took. Later, the same key is no way into it.
    retrying = timezone.now() - entry.record.at < RETRY_WINDOW
    return _seat(visit, seating.seat_character(snapshot.id, entry.record.created[0], again=retrying))


def _heroes(visit: Visit) -> dict[str, CreatureView]:
    seen = ViewBuilder(visit.viewer).look(visit.snapshot).creatures
    return {key: hero for key, hero in seen.items() if visit.snapshot.is_playable(key)}


def _own_seat(request: HttpRequest, visit: Visit, character: str) -> Link | None:
    return link_by_cookie(visit.snapshot, slot(Role.PLAYER, character), request.COOKIES)


def _seat(visit: Visit, link: Link) -> HttpResponse:
    return sign_in(HttpResponseClientRedirect(page_of(visit.snapshot.id, link.slot)), visit.snapshot.id, link)


def _news(*, waits: bool) -> HttpResponse:
    """What a page that waits to be let in is told each time that it asks. At anything but 204 it loads again."""
    return HttpResponse(status=204 if waits else 200)


def _let_through(applicant: Applicant, cookie: str, cookie_path: str) -> HttpResponse:
    response = redirect("link", applicant.granted)
    response.delete_cookie(cookie, cookie_path)
    return response


def _last_page(request: HttpRequest) -> tuple[str, Role] | None:
    """Where this browser last sat. The cookie that proves it is not sent here, so nothing of the campaign is shown."""
    if last := LAST_PAGE.fullmatch(request.COOKIES.get(LAST_PAGE_COOKIE, "")):
        with suppress(Problem):
            if link := snapshots.current(last["campaign"]).links.get(last["slot"]):
                return page_of(last["campaign"], link.slot), link.role
    return None


urlpatterns = [path("", start, name="start"), path("pair", pair, name="pair"), path("paired", paired, name="paired")]
seat_patterns = [
    path("seats", seats, name="seats"),
    path("seats/take", take_seat, name="take-seat"),
    path("seats/new", seat_newcomer, name="seat-newcomer"),
    path("waiting", waiting, name="waiting"),
    path("answered", answered, name="answered"),
    path("new-character", new_character, name="new-character"),
]
