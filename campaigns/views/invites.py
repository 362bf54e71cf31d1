"""The GM's dialog for seats, links and screens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.audience.tables import ViewBuilder
from campaigns.history import search
from campaigns.hosting import addresses
from campaigns.models import Role
from campaigns.pages.gm.invites import places, seats_asked_for
from campaigns.seats import applicants, lifecycle, links, seating
from campaigns.seats.access import Visit, seated, sign_in
from campaigns.state import snapshots
from campaigns.state.snapshots import Snapshot


@require_safe
@seated(Role.GM)
def invite(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _dialog(request, visit)


@require_safe
@seated(Role.GM)
def seat_list(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(request, "invite/seats.html", _seats(visit, visit.snapshot))


@require_POST
@seated(Role.GM)
def set_joining(request: HttpRequest, visit: Visit) -> HttpResponse:
    lifecycle.amend(visit.snapshot.id, joining_open=request.POST.get("open") == "true")
    return _dialog(request, visit)


@require_POST
@seated(Role.GM)
def own_code(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = seating.own_link(visit.snapshot.id, request.POST.get("character", ""))
    context = {
        "name": snapshots.current(visit.snapshot.id).table.creatures[link.character].name,
        "url": links.url_of(link.token, _address(request)),
    }
    return render(request, "invite/own_code.html", context)


@require_POST
@seated(Role.GM)
def free_seat(request: HttpRequest, visit: Visit) -> HttpResponse:
    seating.free_seat(visit.snapshot.id, request.POST.get("character", ""))
    return _dialog(request, visit)


@require_POST
@seated(Role.GM)
def replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = links.replace_link(visit.snapshot.id, request.POST.get("slot", ""))
    if link.role is Role.GM:
        return sign_in(HttpResponseClientRefresh(), visit.snapshot.id, link)  # This browser alone stays in.
    return _dialog(request, visit, done="replaced")


@require_POST
@seated(Role.GM)
def pair_screen(request: HttpRequest, visit: Visit) -> HttpResponse:
    applicants.let_in(visit.snapshot.id, request.POST.get("code", ""))
    return _dialog(request, visit, done="paired")


@require_POST
@seated(Role.GM)
def let_in(request: HttpRequest, visit: Visit) -> HttpResponse:
    applicants.let_in(visit.snapshot.id, request.POST.get("code", ""))
    return HttpResponse(status=204)


@require_POST
@seated(Role.GM)
def turn_away(request: HttpRequest, visit: Visit) -> HttpResponse:
    applicants.turn_away(visit.snapshot.id, request.POST.get("code", ""))
    return HttpResponse(status=204)


def _dialog(request: HttpRequest, visit: Visit, done: str = "") -> HttpResponse:
    snapshot = snapshots.current(visit.snapshot.id)
    context = {
        "snapshot": snapshot,
        **_seats(visit, snapshot),
        "address": _address(request),
        "addresses": [addresses.base_url(), *addresses.other_urls()],
        "helping": "help" in request.GET,
        "done": done,
    }
    return render(request, "invite/dialog.html", context)


def _seats(visit: Visit, snapshot: Snapshot) -> dict[str, object]:
    view = ViewBuilder(visit.viewer).look(snapshot)
    seats = snapshot.links.values()
    return {
        "places": places(view),
        "applicants": seats_asked_for(view),
        "offered": {link.character for link in seats if not link.claimed},
        "ended": {link.character: _name(snapshot, link.character) for link in seats if not snapshot.admits(link)},
    }


def _name(snapshot: Snapshot, character: str) -> str:
    """A removed hero's is the last that the log has for it."""
    if hero := snapshot.table.creatures.get(character):
        return hero.name
    entries = search.matches(snapshot, search.naming("", character), snapshot.version + 1, 1)
    return next((entry.record.cast[character].name for entry in entries if character in entry.record.cast), "")


def _address(request: HttpRequest) -> str:
    """Which of this machine's addresses the GM has chosen for the codes and links."""
    chosen = request.POST.get("address") or request.GET.get("address", "")
    return chosen if chosen in addresses.other_urls() else addresses.base_url()


seat_patterns = [
    path("invite", invite, name="invite"),
    path("invite/seats", seat_list, name="invite-seat-list"),
    path("invite/joining", set_joining, name="invite-set-joining"),
    path("invite/own-code", own_code, name="invite-own-code"),
    path("invite/free", free_seat, name="invite-free-seat"),
    path("invite/replace", replace_link, name="invite-replace-link"),
    path("invite/pair", pair_screen, name="invite-pair-screen"),
    path("invite/let-in", let_in, name="invite-let-in"),
    path("invite/turn-away", turn_away, name="invite-turn-away"),
]
