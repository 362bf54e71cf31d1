"""A seat's own page, and the commands that pages send."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from campaigns.audience.tables import ViewBuilder
from campaigns.models import Role
from campaigns.pages.roles import fragments_of, template_of
from campaigns.play import edits
from campaigns.play.forms import posted_submission
from campaigns.play.playing import play
from campaigns.seats.access import Visit, seated, sign_in
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from campaigns.views.gm_calls import ask_for_dice
from rules.model.events import EventKind

REPEAT_WINDOW = timedelta(seconds=15)
AMOUNTS = {EventKind.DAMAGED: "dealt", EventKind.HEALED: "offered"}


@require_safe
@seated(*Role)
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.link.role is Role.JOIN:
        return redirect(visit.url("seats"))
    view = ViewBuilder(visit.viewer).look(visit.snapshot)
    context = {"view": view, "fragments": fragments_of(view), "revision": view.revision}
    # Each visit renews the sign-in, so that it lasts a year from the last game.
    return sign_in(render(request, template_of(view), context), visit.snapshot.id, visit.link)


@require_safe
@seated(*Role)
def alive(request: HttpRequest, visit: Visit) -> HttpResponse:
    return HttpResponse(status=204)


@require_POST
@seated(Role.GM, Role.PLAYER)
def do(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The change itself reaches this page as it does every other: by its socket."""
    submission = posted_submission(request, visit.snapshot.table if visit.viewer.is_gm else None)
    if dialog := ask_for_dice(request, visit, submission.command):
        return dialog
    edits.check_creature(request, visit, submission.command)
    snapshot, entry = play(visit, submission)
    if name := visit.viewer.name_of(snapshot.table, _entered_twice(snapshot, entry)):
        return played(snapshot, render(request, "repeated.html", {"name": name, "version": entry.version}))
    return played(snapshot, HttpResponse(status=204))


def played(snapshot: Snapshot, response: HttpResponse) -> HttpResponse:
    """Tells the page which push will show its command, so that a key pressed again at once can wait for it."""
    response["Bloodied-Revision"] = snapshot.revision
    return response


def _entered_twice(snapshot: Snapshot, entry: Entry) -> str | None:
    """A creature on which another page has just put the same amount, as when a GM and a player both enter one hit."""
    amounts = _amounts(entry)
    for earlier in snapshot.recent if amounts else ():
        if entry.record.at - earlier.record.at > REPEAT_WINDOW:
            break
        if earlier.stands and earlier.version < entry.version and _sender(earlier) != _sender(entry):
            for creature, _, _ in amounts & _amounts(earlier):
                return creature
    return None


def _amounts(entry: Entry) -> set[tuple[str | None, EventKind, int]]:
    if entry.record.type not in ("damage", "heal"):
        return set()
    events = entry.record.events
    return {
        (event.creature, event.kind, event.number(AMOUNTS[event.kind])) for event in events if event.kind in AMOUNTS
    }


def _sender(entry: Entry) -> tuple[str, str]:
    """A page's keys all start with one prefix."""
    return entry.seat, entry.key.partition("-")[0]


seat_patterns = [path("do", do, name="do"), path("", page, name="page"), path("alive", alive, name="alive")]
