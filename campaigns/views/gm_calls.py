"""For a GM who throws real dice: what each roll of an action needs, and the form that takes them all."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import reswap, retarget
from msgspec import to_builtins

from campaigns.play.playing import preview
from campaigns.seats.access import Visit
from rules.mechanics.actions.steps import is_one_blast, steps_of
from rules.model.commands import Act
from rules.model.values import replace
from rules.queries.actions import chances

HEADER = "Bloodied-Own-Dice"


def ask_for_dice(request: HttpRequest, visit: Visit, command: object) -> HttpResponse | None:
    """The dialog to answer with in place of playing, if the page wants one and the GM has a die to throw."""
    if not (isinstance(command, Act) and visit.viewer.is_gm and HEADER in request.headers):
        return None
    preview(visit, command)  # A refusal comes now, and not once the dice are thrown.
    table = visit.snapshot.table
    steps, rolls = steps_of(table.creatures, command), chances(table, command)
    amounts = [
        [part.amount for part in roll.parts] or [step.action.heal or step.action.temp_hp or 0]
        for step, roll in zip(steps, rolls, strict=True)
    ]
    has_dice = any(isinstance(amount, str) for each in amounts for amount in each)
    monsters_roll = any(step.action.tests and not table.creatures[step.target].in_party for step in steps)
    if not (has_dice or monsters_roll or any(roll.is_attack for roll in rolls)):
        return None
    context = {
        "act": command,
        "title": command.action if isinstance(command.action, str) else command.action.name,
        "fields": list(_fields("", to_builtins(replace(command, calls=())))),
        "rows": list(zip(steps, rolls, strict=True)),
        "blast": is_one_blast(steps),
        "creatures": table.creatures,
    }
    return reswap(retarget(render(request, "gm/acting/calls.html", context), "#dialog"), "innerHTML")


def _fields(name: str, value: object) -> Iterator[tuple[str, str]]:
    """A command as a form would send it."""
    if isinstance(value, dict | list | tuple):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _fields(f"{name}.{key}" if name else str(key), member)
    elif value is not None:
        yield name, str(value).lower() if isinstance(value, bool) else str(value)
