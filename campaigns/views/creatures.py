"""A creature's sheet, for the GM and its player: reading it, editing it, and its maximum level by level."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from campaigns.audience.creatures import CreatureView, maximum_of
from campaigns.audience.standing import standing_of
from campaigns.audience.tables import TableView, ViewBuilder
from campaigns.models import Role
from campaigns.play import edits, level_rolls
from campaigns.play.forms import read_form
from campaigns.problems import Problem, no_such_creature
from campaigns.seats.access import Visit, not_allowed, seated
from campaigns.wording import refusals
from rules.kernel.max_hp import LevelLine, level_lines, sheet_modifier, unplayed, working
from rules.kernel.scene import Ruleset
from rules.model import limits
from rules.model.modifiers import ABILITIES
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Kind, Sheet
from rules.model.values import replace
from rules.registry import RULESETS
from rules.roster.adding import checked_sheet

MAKE_THE_MAXIMUM = (*ABILITIES, "classes", "max_hp", "level", "hp_per_level", "hp_bonus", "traits", "creature_type")
MAKE_THE_ARMOR_CLASSES = ("ac", "included")


class Level(NamedTuple):
    """A level's line, and the form field that holds its roll. The first level has none."""

    line: LevelLine
    field: str | None


def surroundings(visit: Visit) -> dict[str, Any]:
    """What every dialog about a creature may draw on."""
    view = ViewBuilder(visit.viewer, everyone=visit.viewer.is_gm).look(visit.snapshot)
    return {"view": view, "rules": RULESETS[view.ruleset], "gm": visit.viewer.is_gm}


def seen(view: TableView, creature_id: str) -> CreatureView:
    if creature_id not in view.creatures:
        raise no_such_creature()
    return view.creatures[creature_id]


def commanded(view: TableView, creature_id: str) -> CreatureView:
    creature = seen(view, creature_id)
    if creature.controls is None:
        raise not_allowed()
    return creature


def about(visit: Visit, creature_id: str) -> dict[str, Any]:
    context = surroundings(visit)
    return context | {"c": commanded(context["view"], creature_id)}


@require_safe
@seated(Role.GM)
def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    kind = Kind.MONSTER if request.GET.get("kind") == Kind.MONSTER else Kind.PC
    context = surroundings(visit)
    context |= {"c": None, "sheet": Sheet(), "kind": kind, "worked": worked_out(context["rules"], Sheet())}
    return render(request, "creature/edit.html", context)


@require_safe
@seated(Role.GM, Role.PLAYER)
def edit(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context = about(visit, creature_id)
    sheet = context["c"].controls.sheet
    context |= {"sheet": sheet, "kind": context["c"].kind, "worked": worked_out(context["rules"], sheet)}
    return render(request, "creature/edit.html", context | {"seen": edits.seen(edits.editable(context["c"]))})


@require_safe
@seated(Role.GM, Role.PLAYER)
def maximum(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context, table = about(visit, creature_id), visit.snapshot.table
    context["working"] = maximum_of(table, table.creatures[creature_id], visit.viewer)
    context["standing"] = standing_of(table, table.creatures[creature_id], visit.viewer)
    return render(request, "creature/sheet.html", context | {"levelling": "levelling" in request.GET})


@require_POST
@seated(Role.GM, Role.PLAYER, Role.JOIN)
def work_out(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The maximum of a sheet that is still being typed. A half-typed figure is no refusal: it only has no total."""
    form = _part_of(request.POST, MAKE_THE_MAXIMUM)
    try:
        sheet = read_form(form, Sheet)
    except Problem as problem:
        return render(
            request, "creature/working.html", {"worked": None, "hint": problem.message, "about": problem.field}
        )
    with suppress(Problem):  # Half-typed armour must not hide the maximum.
        sheet = read_form(_part_of(request.POST, MAKE_THE_MAXIMUM + MAKE_THE_ARMOR_CLASSES), Sheet)
    rows = [name.split(".")[1] for name in form if re.fullmatch(r"classes\.\w+\.hit_die", name) and form[name]]
    worked = worked_out(RULESETS[visit.snapshot.table.ruleset], sheet, rows)
    shown = {level.field for level in worked["levels"]}
    worked["spare"] = {name: roll for name, roll in form.items() if ".rolls." in name and roll and name not in shown}
    return render(request, "creature/working.html", {"worked": worked, "hint": _objection(sheet), "about": ""})


def _part_of(form: QueryDict, names: Sequence[str]) -> QueryDict:
    part = QueryDict(mutable=True)
    for name, values in form.lists():
        if name.partition(".")[0] in names:
            part.setlist(name, values)
    return part


def _objection(sheet: Sheet) -> str:
    """What the rules would say to it. With no class and no maximum yet, there is nothing to object to."""
    try:
        checked_sheet(replace(sheet, included=()))  # They have no bearing on the maximum.
    except Refusal as refusal:
        return "" if refusal.reason is Reason.NO_HIT_POINTS else refusals.message(refusal)
    return ""


def worked_out(rules: Ruleset, sheet: Sheet, rows: Sequence[object] = range(limits.LEVEL)) -> dict[str, Any]:
    """The levels are listed even under a typed maximum, so that the form keeps their rolls. `rows` name the classes."""
    lines = level_lines(sheet.classes, sheet_modifier(rules, sheet))
    fields = (
        level_rolls.field(row, level)
        for row, taken in zip(rows, sheet.classes, strict=False)
        for level in range(1, taken.levels + 1)
    )
    levels = [Level(line, None if line.how == "top" else field) for line, field in zip(lines, fields, strict=False)]
    result = working(rules, unplayed(rules, sheet))
    typed = sheet.max_hp is not None
    return {"levels": levels, "result": result, "typed": typed, "spare": {}, "usual": _usual(rules, sheet)}


def _usual(rules: Ruleset, sheet: Sheet) -> dict[str, str]:
    """What the figures that may be left blank come to."""
    bonuses = {name: f"{rules.figures[name].printed(sheet):+}" for name in (*rules.saves.values(), "initiative_bonus")}
    return bonuses | {name: str(rules.figures[name].printed(sheet)) for name in rules.armor_classes}


seat_patterns = [
    path("creatures/new", new, name="creature-new"),
    path("creatures/<slug:creature_id>/edit", edit, name="creature-edit"),
    path("creatures/<slug:creature_id>/maximum", maximum, name="creature-maximum"),
    path("working", work_out, name="creature-work-out"),
]
