"""Who may die if this much time passes, and who is sure to. Both are found by playing it."""

from typing import NamedTuple

from rules.engine import apply
from rules.model.commands import PassTime, Rest
from rules.model.dice import Dice, ExtremeDice
from rules.model.events import EventKind
from rules.model.refusals import Refusal
from rules.model.table import Table
from rules.model.values import replace
from rules.queries.accounts import Cause, by_creature, cause_of_death


class CertainDeath(NamedTuple):
    """A death that no roll can avert."""

    within: int  # Seconds.
    cause: Cause


def who_may_die(table: Table, command: PassTime | Rest) -> tuple[str, ...]:
    """Those who would die with the worst of luck. Nobody, if the command would be refused."""
    return tuple(_deaths(_without_repeated_saves(table), command, ExtremeDice(high=True, lucky=False)))


def who_must_die(table: Table, command: PassTime | Rest) -> dict[str, CertainDeath]:
    """Those who would die even with the best."""
    return _deaths(_without_recharging(table), command, ExtremeDice(high=False, lucky=True))


def _deaths(table: Table, command: PassTime | Rest, dice: Dice) -> dict[str, CertainDeath]:
    try:
        _, events = apply(table, command, dice)
    except Refusal:
        return {}
    own = by_creature(events)
    return {
        key: CertainDeath(event.number("after"), cause)
        for event in events
        if event.kind is EventKind.DIED and (key := event.creature)
        if (cause := cause_of_death(table.creatures[key], own[key]))
    }


def _without_repeated_saves(table: Table) -> Table:
    """They would all fail, round after round, so they need not be rolled."""
    held = {
        c.id: replace(
            c,
            effects=tuple(replace(effect, save=None) for effect in c.effects),
            prompts=tuple(prompt for prompt in c.prompts if not c.saved_against(prompt)),
        )
        for c in table.creatures.values()
        if any(effect.save for effect in c.effects)
    }
    return replace(table, creatures=table.creatures | held)


def _without_recharging(table: Table) -> Table:
    """The same goes for a breath weapon's d6, which saves nobody."""
    refilled = {c.id: replace(c, counters_used={}, cooldowns={}) for c in table.creatures.values() if c.counters_used}
    return replace(table, creatures=table.creatures | refilled)
