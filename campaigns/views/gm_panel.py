"""The panel of the creature that the GM has selected, and the small dialogs that it opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, re_path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.audience.creatures import view_of
from campaigns.audience.standing import standing_of
from campaigns.audience.tables import ViewBuilder
from campaigns.library.stat_blocks import Paragraph, attacks_first, paragraphs, restated
from campaigns.models import Role
from campaigns.pages.gm.action_bar import can_act, performer
from campaigns.pages.gm.rows import known
from campaigns.pages.gm.stat_block import playable
from campaigns.pages.marks import tracks
from campaigns.play import edits
from campaigns.problems import no_such_creature
from campaigns.seats.access import Visit, seated
from rules.model.creature import Creature
from rules.model.sheet import Kind
from rules.model.table import Table
from rules.registry import RULESETS

PUT_AWAY_SHOWN = 200


@require_safe
@seated(Role.GM)
def about(request: HttpRequest, visit: Visit, key: str, template: str = "") -> HttpResponse:
    table = visit.snapshot.table
    creature = table.creatures.get(key)
    if creature is None:
        if template:
            raise no_such_creature()
        return HttpResponse(status=204)  # The push that removes it from the page is on its way.
    fight = table.encounter
    view = view_of(table, creature, visit.viewer, visit.snapshot.portraits.get(key))
    context = {
        "c": view,
        "standing": standing_of(table, creature, visit.viewer),
        "tracks": tracks(known(view)[0]),
        "fight": fight,
        "fighting": bool(fight and key in fight.order),
        "mates": [other for other in table.creatures.values() if creature.group and other.group == creature.group],
        "heroes": [other for other in table.creatures.values() if other.kind is Kind.PC and not other.archived],
        "owner": visit.viewer.name_of(table, creature.owner),
        "has_con": "con" not in RULESETS[table.ruleset].lacks(creature.sheet),
        "seen": edits.seen({"notes": creature.notes, "alias": creature.alias}),
        "rules": RULESETS[table.ruleset],
        "performer": performer(table.ruleset, view) if can_act(view) else None,
        "stat_block": _stat_block(table, creature, acting=bool(fight and key in fight.acting)),
    }
    return render(request, f"gm/dialogs/{template}.html" if template else "gm/panel.html", context)


def _stat_block(table: Table, creature: Creature, acting: bool) -> list[Paragraph]:
    outdated = ("AC", "HP") if creature.in_party else ()  # A hero's change with every level, and are on its row.
    parts = [part for part in paragraphs(restated(creature.sheet, table.ruleset)) if part.label not in outdated]
    parts = [playable(part, creature.sheet, RULESETS[table.ruleset]) for part in parts]
    return attacks_first(parts, _("Stat block")) if acting else parts


@require_safe
@seated(Role.GM)
def put_away(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, listed = visit.snapshot.table, ViewBuilder(visit.viewer).look(visit.snapshot).creatures
    away = [creature for creature in reversed(table.creatures.values()) if creature.id not in listed]
    away.sort(key=lambda creature: not creature.archived)
    fighting = set(table.encounter.order if table.encounter else ())
    dead = [c.id for c in table.creatures.values() if c.dead and c.kind is not Kind.PC and c.id not in fighting]
    context = {"away": away[:PUT_AWAY_SHOWN], "total": len(away), "dead": dead, "ticked": "ticked" in request.GET}
    return render(request, "gm/dialogs/put_away.html", context)


seat_patterns = [
    path("panel/<slug:key>", about, name="panel"),
    re_path(r"^panel/(?P<key>[\w-]+)/(?P<template>correct|initiative|secrets|player)$", about, name="panel-dialog"),
    path("put-away", put_away, name="put-away"),
]
