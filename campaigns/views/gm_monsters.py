"""Bringing monsters to the table from the GM's page."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec import Meta

from campaigns import fields, library
from campaigns.access import Visit, seated
from campaigns.forms import read_form, stamped
from campaigns.models import Role
from campaigns.orders import Order
from campaigns.play import play
from campaigns.problems import bad_field
from campaigns.snapshots import Snapshot
from rules import limits
from rules.amounts import average
from rules.commands import AddCreature
from rules.limits import Amount, Bonus, Label
from rules.sheet import Value

MATCHES_SHOWN = 30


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
    name = request.GET.get("name", "")
    found = library.search(visit.snapshot, name, limit=MATCHES_SHOWN)
    return render(request, "gm/monsters.html", {"found": found, "name": name.strip()})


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
    play(visit, stamped(Order(command=fields.convert(body, AddCreature)), request))
    return HttpResponse(status=204)


def _sheet(snapshot: Snapshot, wanted: Wanted) -> library.Body:
    if wanted.entry:
        return library.entry(snapshot, wanted.entry)
    if not wanted.name:
        raise bad_field(_("Type a monster’s name."), "name")
    if wanted.hp is not None:
        return {"name": wanted.name}
    for best in library.search(snapshot, wanted.name, limit=1).rows:
        return library.entry(snapshot, best.id)
    raise bad_field(_("The library has no “%(name)s”. Give its hit points to add it.") % {"name": wanted.name}, "hp")


seat_patterns = [path("monsters", monsters), path("monsters/add", add)]
