"""A creature's sheet, for the GM and its player: reading it, editing it, and its maximum level by level."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import Visit, not_allowed, seated
from campaigns.audience.creatures import CreatureView, maximum_of
from campaigns.audience.tables import Lens, TableView
from campaigns.forms import read_form
from campaigns.models import Role
from campaigns.problems import Problem, no_such_creature
from rules import limits
from rules.creature import Creature
from rules.maximum import LevelLine, level_lines, sheet_modifier, working
from rules.ruleset import Ruleset
from rules.rulesets import RULESETS
from rules.sheet import Kind, Sheet

MAKE_THE_MAXIMUM = ("classes", "max_hp", "level", "hp_per_level", "hp_bonus", "con", "cha", "traits", "creature_type")


class Level(NamedTuple):
    """A level's line, and the form field that holds its roll. The first level has none."""

    line: LevelLine
    field: str | None


def surroundings(visit: Visit) -> dict[str, Any]:
    """What every dialog about a creature may draw on."""
    view = Lens(visit.viewer, everyone=visit.viewer.is_gm).look(visit.snapshot)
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
    context = surroundings(visit) | {"c": None, "sheet": Sheet(), "kind": kind, "worked": None}
    return render(request, "creature/edit.html", context)


@require_safe
@seated(Role.GM, Role.PLAYER)
def edit(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context = about(visit, creature_id)
    sheet = context["c"].controls.sheet
    context |= {"sheet": sheet, "kind": context["c"].kind, "worked": worked_out(context["rules"], sheet)}
    return render(request, "creature/edit.html", context)


@require_safe
@seated(Role.GM, Role.PLAYER)
def maximum(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context, table = about(visit, creature_id), visit.snapshot.table
    context["working"] = maximum_of(table, table.creatures[creature_id], visit.viewer)
    return render(request, "creature/sheet.html", context | {"levelling": "levelling" in request.GET})


@require_POST
@seated(Role.GM, Role.PLAYER, Role.JOIN)
def work_out(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The maximum of a sheet that is still being typed. A half-typed figure is no refusal: it only has no total."""
    form = QueryDict(mutable=True)
    for name, values in request.POST.lists():
        if name.partition(".")[0] in MAKE_THE_MAXIMUM:
            form.setlist(name, values)
    form.setlist("clearable", [name for name in form if ".rolls." in name and _row_is_filled(form, name)])
    try:
        sheet = read_form(form, Sheet)
    except Problem as problem:
        return render(request, "creature/working.html", {"worked": None, "hint": problem.message})
    rows = dict.fromkeys(
        name.split(".")[1] for name in form if name.startswith("classes.") and _row_is_filled(form, name)
    )
    worked = worked_out(RULESETS[visit.snapshot.table.ruleset], sheet, list(rows))
    return render(request, "creature/working.html", {"worked": worked, "hint": ""})


def _row_is_filled(form: QueryDict, name: str) -> bool:
    return bool(form.get(f"classes.{name.split('.')[1]}.hit_die"))


def worked_out(rules: Ruleset, sheet: Sheet, rows: Sequence[object] = range(limits.LEVEL)) -> dict[str, Any]:
    """The levels are listed even under a typed maximum, so that the form keeps their rolls. `rows` name the classes."""
    lines = level_lines(sheet.classes, sheet_modifier(rules, sheet))
    # The very first level takes the top face, so its class has one roll fewer.
    fields = (
        f"classes.{row}.rolls.{roll}" if roll >= 0 else None
        for position, (row, taken) in enumerate(zip(rows, sheet.classes, strict=False))
        for roll in range(-(position == 0), taken.levels - (position == 0))
    )
    result = working(rules, Creature(id="", added=0, name="", sheet=sheet, hp=0))
    return {"levels": list(map(Level, lines, fields)), "result": result, "typed": sheet.max_hp is not None}


seat_patterns = [
    path("creatures/new", new),
    path("creatures/<slug:creature_id>/edit", edit),
    path("creatures/<slug:creature_id>/maximum", maximum),
    path("working", work_out),
]
