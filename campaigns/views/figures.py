"""A creature's figures as they stand now, with the working of the one that was tapped."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaigns.audience.standing import standing_of
from campaigns.models import Role
from campaigns.problems import no_such_creature
from campaigns.seats.access import Visit, not_allowed, seated
from rules.registry import RULESETS


@require_safe
@seated(Role.GM, Role.PLAYER)
def show(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    """A dialog, or with `inside` only the part of it that follows play. `of` names the figure to work out."""
    table, viewer, asked = visit.snapshot.table, visit.viewer, request.GET.get("of")
    creature = table.creatures.get(creature_id)
    if creature is None or not viewer.sees(table, creature):
        raise no_such_creature()
    if not viewer.commands(table, creature):
        raise not_allowed()
    context = {
        "key": creature_id,
        "name": creature.name,
        "rules": RULESETS[table.ruleset],
        "standing": standing_of(table, creature, viewer, asked),
        "asked": asked,
        "revision": visit.snapshot.revision,
        "inside": "inside" in request.GET,
    }
    return render(request, "creature/standing.html", context)


seat_patterns = [
    path("creatures/<slug:creature_id>/figures", show, name="figures"),
]
