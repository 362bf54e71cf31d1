"""Bringing monsters to the table from the GM's page."""

import re
from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec import Meta

from campaigns.library import entries
from campaigns.library.importers.words import fold
from campaigns.models import Role
from campaigns.play.forms import checked, read_form, stamped
from campaigns.play.playing import play
from campaigns.play.submissions import Submission
from campaigns.problems import bad_field
from campaigns.seats.access import Visit, seated
from campaigns.state.snapshots import Snapshot
from rules.model import limits
from rules.model.amounts import average
from rules.model.commands import AddCreature
from rules.model.limits import Amount, Bonus, Label
from rules.model.values import Value

MATCHES_SHOWN = 30
NUMBERED = re.compile(r"(.*\D)( \d{1,4})")


class Wanted(Value, frozen=True, kw_only=True):
    """A library's entry, or a quick monster if it has `hp`, or else the best match for its name."""

    name: Label = ""
    entry: Label = ""
    count: Annotated[int, Meta(ge=1, le=limits.COPIES)] = 1
    hp: Amount | None = None
    ac: Bonus | None = None
    initiative: Bonus | None = None
    kind: Literal["monster", "npc", "ally"] = "monster"
    hidden: bool = False
    roll_hp: bool = False


@require_safe
@seated(Role.GM)
def monsters(request: HttpRequest, visit: Visit) -> HttpResponse:
    name = request.GET.get("name", "").strip()
    found, number = _matches(visit.snapshot, name, MATCHES_SHOWN)
    return render(request, "gm/monsters.html", {"found": found, "name": name, "number": number})


@require_POST
@seated(Role.GM)
def add(request: HttpRequest, visit: Visit) -> HttpResponse:
    wanted = read_form(request.POST, Wanted)
    body = _sheet(visit.snapshot, wanted) | {"count": wanted.count, "kind": wanted.kind, "hidden": wanted.hidden}
    if isinstance(wanted.hp, str):
        body |= {"hp_dice": wanted.hp, "max_hp": average(wanted.hp)}
    elif wanted.hp is not None:
        body |= {"hp_dice": None, "max_hp": wanted.hp, "classes": ()}
    if wanted.ac is not None:
        body["ac"] = wanted.ac
    if visit.snapshot.table.encounter:
        body["initiative"] = wanted.initiative
    body["roll_hp"] = wanted.roll_hp and bool(body.get("hp_dice"))
    play(visit, stamped(Submission(command=checked(body, AddCreature)), request))
    return HttpResponse(status=204)


def _matches(snapshot: Snapshot, name: str, limit: int) -> tuple[entries.Results, str]:
    """And the number to put after the chosen one's name: "Bandit 2" is a Bandit, where "undead 2" is a rating."""
    found = entries.search(snapshot, name, limit=limit)
    numbered = NUMBERED.fullmatch(name)
    if numbered and not _begins_with(found, name):
        namesakes = entries.search(snapshot, numbered[1], limit=limit)
        if _begins_with(namesakes, numbered[1]) and fold(numbered[1]) != "cr":
            return namesakes, numbered[2]
    return found, ""


def _begins_with(found: entries.Results, name: str) -> bool:
    return any(fold(best.name).startswith(fold(name.strip())) for best in found.rows[:1])


def _sheet(snapshot: Snapshot, wanted: Wanted) -> entries.Body:
    if not (wanted.entry or wanted.name):
        raise bad_field(_("Type a monster’s name."), "name")
    if wanted.hp is not None and not wanted.entry:
        return {"name": wanted.name}
    found, number = _matches(snapshot, wanted.name, 1)
    if entry := wanted.entry or next((best.id for best in found.rows), None):
        body = entries.entry(snapshot, entry)
        return body | {"name": body["name"][: limits.NAME - len(number)] + number}
    raise bad_field(_("The library has no “%(name)s”. Give its hit points to add it.") % {"name": wanted.name}, "hp")


seat_patterns = [path("monsters", monsters, name="monsters"), path("monsters/add", add, name="monsters-add")]
