"""A player picks one of their character's actions, and its targets. The dialog sends `act` to `do`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from campaigns.models import Role
from campaigns.pages.phone.actions import at_hand, bands
from campaigns.seats.access import Visit, seated
from campaigns.views.creatures import about
from rules.mechanics.actions.attacks import attack_roll
from rules.mechanics.actions.steps import action_of, routine
from rules.model.creature import without_secrets
from rules.queries.actions import is_help


@require_safe
@seated(Role.PLAYER)
def aim(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    """Without an action, it lists them."""
    context = about(visit, creature_id)
    actions = at_hand(context["c"].controls)
    if "action" not in request.GET:
        return render(request, "phone/action_list.html", context | {"actions": actions})
    creature = visit.snapshot.table.creatures[creature_id]
    action = action_of(creature, request.GET["action"])
    steps = list(routine(creature, action))
    helps = all(is_help(context["rules"], step) and not step.save for step in steps)
    heals = any(step.heal is not None and step.energy != "negative" for step in steps)
    rolls = [attack_roll(context["rules"], without_secrets(creature), s) for s in steps if s.attack is not None]
    context |= {
        "chosen": next(each for each in actions if each.now.action == action),
        "steps": steps,
        "advantage": any(roll.advantage and not roll.disadvantage for roll in rolls),
        "disadvantage": any(roll.disadvantage and not roll.advantage for roll in rolls),
        "toggles": {toggle.name: toggle for step in steps for toggle in step.toggles}.values(),
        "needs_dc": any(each.save and each.dc is None for step in steps for each in step.with_riders()),
        "one_target": bool(action.sequence) or action.attack is not None,
        "on_self": helps and not heals,
        "bands": bands(context["view"], party_first=helps or heals),
    }
    return render(request, "phone/aim.html", context)


seat_patterns = [path("creatures/<slug:creature_id>/aim", aim, name="creature-aim")]
