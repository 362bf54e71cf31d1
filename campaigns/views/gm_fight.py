"""Starting a fight, moving it on and ending it, from the GM's page."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.views.decorators.http import require_POST, require_safe

from campaigns.audience.creatures import CreatureView, view_of
from campaigns.audience.tables import TableView, ViewBuilder
from campaigns.library import prepared
from campaigns.models import Role
from campaigns.pages.gm.rows import Squad, fighting, squads, stem
from campaigns.play.forms import posted_submission, read_form, stamped
from campaigns.play.playing import play, preview
from campaigns.play.submissions import Redo, Submission, Undo
from campaigns.problems import Problem
from campaigns.seats.access import Visit, seated
from campaigns.views.table import played
from rules.model.commands import BeginEncounter, EndEncounter, Initiatives, StartEncounter
from rules.model.limits import Ids, Label
from rules.model.refusals import Reason, Refusal
from rules.model.values import Value


class Muster(Value, frozen=True, kw_only=True):
    """The form that starts a fight. A row of copies goes by the id of its first member."""

    name: Label = ""
    fighting: Ids = ()
    surprised: Ids = ()
    initiative: Initiatives = {}
    gather: bool = False


@require_safe
@seated(Role.GM)
def dialog(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    view = ViewBuilder(visit.viewer).look(visit.snapshot)
    if view.encounter is None and name != "start":
        raise Refusal(Reason.NO_ENCOUNTER)
    if name == "start" and "unprepared" not in request.GET and _foes_are_only_prepared(view, visit):
        return redirect(visit.url("encounter-pick"))
    context = {"view": view, "fight": view.encounter, "squads": _rows(view), "stem": stem}
    return render(request, f"gm/dialogs/{name}.html", context)


@require_POST
@seated(Role.GM)
def start(request: HttpRequest, visit: Visit) -> HttpResponse:
    muster = read_form(request.POST, Muster)
    rows = {row[0].id: row for row in _candidates(ViewBuilder(visit.viewer).look(visit.snapshot))}
    initiative = {key: muster.initiative.get(lead) for lead in muster.fighting for key in _members(rows, [lead])}
    surprised = tuple(key for key in _members(rows, muster.surprised) if key in initiative)
    command = StartEncounter(initiative, muster.name, surprised=surprised, gather=muster.gather, groups=True)
    play(visit, stamped(Submission(command=command), request))
    return HttpResponse(status=204)


@require_POST
@seated(Role.GM)
def begin(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Only the totals typed here are sent, so one that a phone has sent meanwhile stands."""
    muster = read_form(request.POST, Muster)
    rows = {row[0].id: row for row in fighting(ViewBuilder(visit.viewer).look(visit.snapshot))}
    initiative = {key: total for lead, total in muster.initiative.items() for key in _members(rows, [lead])}
    play(visit, stamped(Submission(command=BeginEncounter(initiative, _members(rows, muster.surprised))), request))
    return HttpResponse(status=204)


@require_POST
@seated(Role.GM)
def move_on(request: HttpRequest, visit: Visit, choice: str = "") -> HttpResponse:
    """Plays a command that ends a turn or the fight, but asks first if it would roll a hero's die."""
    submission = posted_submission(request)
    if not choice and (heroes := _rolled_for(visit, submission)):
        context = {
            "heroes": heroes,
            "fields": request.POST.lists(),
            "ending": isinstance(submission.command, EndEncounter),
        }
        return render(request, "gm/dialogs/open_rolls.html", context)
    snapshot, entry = play(visit, submission)
    if snapshot.table.encounter is None:
        return render(request, "gm/dialogs/ended.html", {"fight": entry.fight})
    return played(snapshot, HttpResponse(status=204))


def _rolled_for(visit: Visit, submission: Submission) -> list[CreatureView]:
    table = visit.snapshot.table
    heroes = [creature for creature in table.creatures.values() if creature.prompts and creature.in_party]
    if not heroes or isinstance(submission.command, Undo | Redo):
        return []
    try:
        after, _ = preview(visit, submission.command)
    except (Refusal, Problem):
        return []  # It may be a tap sent again, which only the write path can tell.
    left = {prompt.id for creature in after.creatures.values() for prompt in creature.prompts}
    rolled = (hero for hero in heroes if any(prompt.id not in left for prompt in hero.prompts))
    return [view_of(table, hero, visit.viewer) for hero in rolled]


def _foes_are_only_prepared(view: TableView, visit: Visit) -> bool:
    return all(row[0].in_party for row in _candidates(view)) and bool(prepared.plans(visit.snapshot.id))


def _rows(view: TableView) -> list[Squad]:
    return fighting(view) if view.encounter else _candidates(view)


def _candidates(view: TableView) -> list[Squad]:
    living = (creature for creature in view.creatures.values() if creature.health != "dead")
    return squads(sorted(living, key=lambda creature: not creature.in_party))


def _members(rows: dict[str, Squad], leads: Iterable[str]) -> tuple[str, ...]:
    return tuple(key for lead in leads for key in ([member.id for member in rows[lead]] if lead in rows else [lead]))


seat_patterns = [
    path("move-on", move_on, name="move-on"),
    re_path(r"^move-on/(?P<choice>roll)$", move_on, name="move-on-by-rolling"),
    re_path(r"^fight/(?P<name>start|begin|end|reminders)$", dialog, name="fight-dialog"),
    path("fight/started", start, name="fight-start"),
    path("fight/begun", begin, name="fight-begin"),
]
