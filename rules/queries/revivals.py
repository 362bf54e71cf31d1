"""Which spells could still raise a dead creature."""

from rules.model.creature import Creature
from rules.model.table import Table
from rules.model.values import Value
from rules.registry import RULESETS


class RevivalWindow(Value, frozen=True, kw_only=True):
    """`window` is in seconds, for each caster level if `per_level`. `open` assumes the lowest caster level."""

    spell: str
    dead_for: int
    window: int
    per_level: bool
    open: bool
    negative_levels: int
    needs_amount: bool


def revival_windows(table: Table, creature: Creature) -> tuple[RevivalWindow, ...]:
    """How long ago it died, against each spell's window. The GM decides."""
    if creature.death is None:
        return ()
    dead_for = max(table.clock - creature.death.at, 0)
    return tuple(
        RevivalWindow(
            spell=spell,
            dead_for=dead_for,
            window=revival.window,
            per_level=revival.per_level,
            open=dead_for <= revival.window * revival.lowest_caster_level,
            negative_levels=revival.negative_levels,
            needs_amount=revival.hit_points == "amount",
        )
        for spell, revival in RULESETS[table.ruleset].revivals.items()
    )
