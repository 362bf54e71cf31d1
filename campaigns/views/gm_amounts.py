"""The preview under the GM's amount box."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST

from campaigns.audience.creatures import CreatureView, view_of
from campaigns.models import Role
from campaigns.play.demanding import demand_in
from campaigns.play.forms import submission_from
from campaigns.play.previews import Outcome, possible_outcomes
from campaigns.play.submissions import Redo, Undo
from campaigns.problems import Problem, as_problem
from campaigns.seats.access import Visit, seated
from campaigns.wording.rules import title
from rules.model.actions import LEGENDARY_RESISTANCE, Call
from rules.model.commands import Act, Damage
from rules.model.qualities import Trait
from rules.model.refusals import Refusal
from rules.model.values import replace
from rules.queries.actions import chances
from rules.registry import RULESETS


@require_POST
@seated(Role.GM)
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A half-typed amount is no fault, so what is wrong with it is shown in place of the results."""
    table, form = visit.snapshot.table, request.POST
    ids = [key for key in dict.fromkeys(form.getlist("targets")) if key in table.creatures]
    targets = [view_of(table, table.creatures[key], visit.viewer) for key in ids]
    results: dict[str, dict[str, Outcome]] = {}
    hit, hint = None, ""
    try:
        if demand_in(form.get("typed", ""), table):
            return _with_a_demand(request, visit, targets)
        hit = _as_typed(form)
        results["damage"] = _outcomes(visit, _with(form, "damage"), ids)
    except (Problem, Refusal) as error:
        hint = problem.message if (problem := as_problem(error)) else ""
    for kind in ("heal", "temp_hp"):
        with suppress(Problem, Refusal):
            results[kind] = _outcomes(visit, _bare(form, kind), ids)
    context = {
        "targets": targets,
        "results": results,
        "hint": hint,
        "title_of": title,
        "hit": hit,
        "rules": RULESETS[table.ruleset],
        **_what_matters(targets, form),
    }
    return render(request, "gm/preview.html", context)


def _with_a_demand(request: HttpRequest, visit: Visit, targets: list[CreatureView]) -> HttpResponse:
    """Each target's chance to fail, and what it comes to either way."""
    table, ids = visit.snapshot.table, [target.id for target in targets]
    act = submission_from(_with(request.POST, "damage"), table).command
    assert isinstance(act, Act)
    ends = {
        outcome: possible_outcomes(
            _unresisting(visit, ids), replace(act, calls=(Call(outcome=outcome),) * len(act.targets)), ids
        )
        for outcome in ("failed", "passed")
    }
    context = {
        "action": act.action,
        "targets": targets,
        "chances": {chance.target: chance for chance in chances(table, act)},
        "ends": ends,
        "title_of": title,
        **_what_matters(targets, request.POST),
    }
    return render(request, "gm/acting/preview.html", context)


def _unresisting(visit: Visit, ids: list[str]) -> Visit:
    """Without the targets' Legendary Resistance, at which a failed save would stop."""
    table = visit.snapshot.table
    creatures = dict(table.creatures)
    for key in ids:
        sheet = creatures[key].sheet
        counters = tuple(counter for counter in sheet.counters if counter.name != LEGENDARY_RESISTANCE)
        creatures[key] = replace(creatures[key], sheet=replace(sheet, counters=counters))
    return Visit(replace(visit.snapshot, table=replace(table, creatures=creatures)), visit.link)


def _what_matters(targets: list[CreatureView], form: QueryDict) -> dict[str, object]:
    """The chips to offer. One that is on stays in sight, even if it was chosen for another target."""
    controls = [target.controls for target in targets if target.controls]
    creatures = [target.truth for target in targets if target.truth]
    damage_types = [name for each in controls for name in each.damage_types]
    tags = [name for each in controls for name in each.tags]
    return {
        "on": {f"{name}={value}" for name in form for value in form.getlist(name)},
        "damage_types": list(dict.fromkeys([*damage_types, *form.getlist("damage_type")])),
        "tags": list(dict.fromkeys([*tags, *form.getlist("tags")])),
        "evasion": any(each.has(Trait.EVASION) or each.has(Trait.IMPROVED_EVASION) for each in creatures),
        "helpless": all("coup_de_grace" in each.commands for each in controls),
    }


def _with(form: QueryDict, kind: str) -> QueryDict:
    whole = form.copy()
    whole["type"] = kind
    return whole


def _bare(form: QueryDict, kind: str) -> QueryDict:
    """The amount and its targets, without the chips."""
    bare = QueryDict(mutable=True)
    for name in ("typed", "targets"):
        bare.setlist(name, form.getlist(name))
    return _with(bare, kind)


def _as_typed(form: QueryDict) -> Damage:
    command = submission_from(_bare(form, "damage")).command
    assert isinstance(command, Damage)
    return command


def _outcomes(visit: Visit, form: QueryDict, ids: list[str]) -> dict[str, Outcome]:
    command = submission_from(form).command
    assert not isinstance(command, Undo | Redo)
    return possible_outcomes(visit, command, ids)


seat_patterns = [path("preview", preview, name="amount-preview")]
