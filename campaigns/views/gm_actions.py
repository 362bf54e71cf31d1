"""Aiming an action from the GM's page, and taking a whole one back."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST

from campaigns.models import Role
from campaigns.pages.gm.action_cards import deed_of, left_to_you
from campaigns.pages.gm.stat_block import with_dice
from campaigns.play.forms import read_form, stamped
from campaigns.play.playing import play
from campaigns.play.submissions import Submission, Undo
from campaigns.problems import no_such_creature
from campaigns.seats.access import Visit, seated
from campaigns.views.table import played
from rules.mechanics.actions.steps import action_of, routine
from rules.model.actions import Intent
from rules.model.table import Table
from rules.model.values import replace
from rules.queries.actions import actions_now, chances
from rules.registry import RULESETS


class Odds(NamedTuple):
    """Over the steps of a routine: to hit if it has attacks, or else that the target fails."""

    least: float
    most: float
    is_attack: bool


@require_POST
@seated(Role.GM)
def aim(request: HttpRequest, visit: Visit) -> HttpResponse:
    """What the chosen action offers, and its chance against each creature in `targets`."""
    table, intent = visit.snapshot.table, read_form(request.POST, Intent)
    source = table.creatures.get(intent.source or "")
    if source is None:
        raise no_such_creature()
    rules, action = RULESETS[table.ruleset], action_of(source, intent.action)
    steps = list(routine(source, action))
    others = [key for key in intent.targets if key in table.creatures and key != source.id]
    needs_dc = any(each.save and each.save.dc is None for step in steps for each in step.with_riders())
    aimed = [] if needs_dc and intent.dc is None else others
    context = {
        "needs_dc": needs_dc,
        "now": next((now for now in actions_now(rules, source) if now.action is action), None),
        "intent": intent,
        "rules": rules,
        "action": action,
        "steps": steps,
        "toggles": list(dict.fromkeys(toggle.name for step in steps for toggle in step.toggles)),
        "texts": list(map(with_dice, left_to_you(source.sheet, action.name))),
        "secret": not source.in_party,
        "party": [key for key in others if table.creatures[key].in_party and not table.creatures[key].absent],
        "odds": {key: odds for key in aimed if (odds := _odds(table, replace(intent, targets=(key,))))},
    }
    return render(request, "gm/acting/aim.html", context)


def _odds(table: Table, intent: Intent) -> Odds | None:
    steps = chances(table, intent)
    attacks = [step for step in steps if step.is_attack]
    found = [step.chance for step in attacks or steps if step.chance is not None]
    return Odds(min(found), max(found), bool(attacks)) if found else None


@require_POST
@seated(Role.GM)
def take_back(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Undoes the entry that was `seen`, and then the rest of its action: the other answers, and the action itself."""
    top = visit.snapshot.to_undo
    snapshot, entry = play(visit, stamped(Submission(command=read_form(request.POST, Undo)), request))
    deed = deed_of(top.record.type, top.record.events) if top and top.version == entry.record.moves else None
    while deed and (earlier := snapshot.to_undo) and deed_of(earlier.record.type, earlier.record.events) == deed:
        snapshot, _ = play(visit, Submission(command=Undo(seen=earlier.version)))
    return played(snapshot, HttpResponse(status=204))


seat_patterns = [path("act/aim", aim, name="act-aim"), path("act/undo", take_back, name="act-undo")]
