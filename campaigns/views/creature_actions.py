"""The dialogs that do something to a creature. Each only gathers a command's fields, and sends it to `do`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from campaigns.models import Role
from campaigns.play.forms import rows_in
from campaigns.play.permissions import ON_ONE_OWN, ON_SEVERAL_OWN
from campaigns.problems import Problem
from campaigns.seats.access import Visit, not_allowed, seated
from campaigns.views.creatures import about, commanded, seen, surroundings
from campaigns.wording.hints import hints_of
from campaigns.wording.rules import explanation
from rules.engine import SHARED_COMMANDS
from rules.model.commands import COMMANDS
from rules.model.refusals import Reason, Refusal
from rules.queries.revivals import revival_windows

# Each has a template of its name, and stands for a command.
FORMS = {
    name: name
    for name in (
        *("add_effect", "afflict", "energy", "first_aid", "kill", "negative_level_save", "revive", "set_counter"),
        *("set_initiative", "spend_hit_die", "strenuous_action", "take_form", "temp_hp", "tend", "treat_wounds"),
    )
} | {"coup_de_grace": "kill"}
FOR_PLAYERS = {name for name, command in COMMANDS.items() if command in (*ON_ONE_OWN, *ON_SEVERAL_OWN)}


@require_safe
@seated(Role.GM, Role.PLAYER)
def menu(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context = about(visit, creature_id)
    names = [*context["c"].controls.commands, "set_counter"]
    context["names"] = [name for name in names if visit.viewer.is_gm or name in FOR_PLAYERS]
    return render(request, "creature/menu.html", context)


@require_safe
@seated(Role.GM, Role.PLAYER)
def action(request: HttpRequest, visit: Visit, creature_id: str, name: str) -> HttpResponse:
    if name not in FORMS:
        raise Problem(404, "not_found", _("There is nothing at this address."))
    if not visit.viewer.is_gm and FORMS[name] not in FOR_PLAYERS:
        raise not_allowed()
    context, table = about(visit, creature_id), visit.snapshot.table
    targets = dict.fromkeys([creature_id, *request.GET.getlist("targets")])
    context["targets"] = [commanded(context["view"], target) for target in targets]
    if FORMS[name] not in {*context["rules"].commands, *SHARED_COMMANDS}:
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    if name == "add_effect":
        context["given_modifiers"] = rows_in(request.GET, "modifiers")
    if name == "revive":
        context["windows"] = revival_windows(table, table.creatures[creature_id])
    context |= {
        "action": name,
        "explanation": explanation,
        "given": request.GET.dict(),
        "hints": hints_of(table.ruleset),
    }
    return render(request, f"creature/actions/{name}.html", context)


@require_safe
@seated(Role.GM, Role.PLAYER)
def roll(request: HttpRequest, visit: Visit, creature_id: str, prompt_id: str) -> HttpResponse:
    context = about(visit, creature_id)
    for prompt in context["c"].figures.prompts:
        if prompt.id == prompt_id:
            return render(request, "creature/roll.html", context | {"prompt": prompt})
    raise Refusal(Reason.NO_PROMPT)


@require_safe
@seated(Role.GM, Role.PLAYER)
def effect(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context = surroundings(visit)
    creature = seen(context["view"], creature_id)
    for found in creature.effects:
        if (found.name, found.hidden) == (request.GET.get("name"), "hidden" in request.GET):
            own = creature.controls and visit.snapshot.table.creatures[creature_id].effect(found.name, found.hidden)
            context |= {"c": creature, "effect": found, "stops_up_to": own and own.stops_up_to}
            return render(request, "creature/effect.html", context)
    raise Refusal(Reason.NO_SUCH_EFFECT)


@require_safe
@seated(Role.GM, Role.PLAYER)
def condition(request: HttpRequest, visit: Visit, name: str) -> HttpResponse:
    context = surroundings(visit)
    if name not in context["rules"].conditions:
        raise Refusal(Reason.UNKNOWN_CONDITION, found=name[:80], choices=list(context["rules"].conditions))
    return render(request, "creature/condition.html", context | {"name": name})


@require_safe
@seated(Role.PLAYER)
def offer(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    context = surroundings(visit)
    view = context["view"]
    context |= {"c": seen(view, creature_id), "source": commanded(view, request.GET.get("source", ""))}
    return render(request, "creature/offer.html", context | {"hints": hints_of(view.ruleset)})


seat_patterns = [
    path("creatures/<slug:creature_id>/actions", menu, name="creature-menu"),
    path("creatures/<slug:creature_id>/actions/<slug:name>", action, name="creature-action"),
    path("creatures/<slug:creature_id>/roll/<slug:prompt_id>", roll, name="creature-roll"),
    path("creatures/<slug:creature_id>/effect", effect, name="creature-effect"),
    path("creatures/<slug:creature_id>/offer", offer, name="creature-offer"),
    path("conditions/<str:name>", condition, name="condition"),
]
