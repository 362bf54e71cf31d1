"""The rules page of a campaign's game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaigns.games.examples import examples
from campaigns.models import Role
from campaigns.seats.access import Visit, seated
from campaigns.wording import terms
from campaigns.wording.choices import alphabetical
from campaigns.wording.primers import primer
from campaigns.wording.rules import explanation, title
from rules.kernel.conditions import with_implied
from rules.registry import RULESETS


@require_safe
@seated(*Role)
def reference(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.snapshot.table
    rules = RULESETS[table.ruleset]
    conditions = [
        (key, alphabetical(with_implied(rules, [key]) - {key}, terms.condition))
        for key in alphabetical(rules.conditions, terms.condition)
    ]
    context = {"rules": rules, "options": table.options, "conditions": conditions, "explanation": explanation}
    context |= {
        "visit": visit,
        "primer": primer(table.ruleset),
        "examples": examples(table.ruleset),
        "presets": alphabetical(rules.presets, terms.preset),
        "title_of": title,
    }
    return render(request, "reference/page.html", context)


seat_patterns = [path("rules", reference, name="rules")]
