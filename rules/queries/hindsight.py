"""How a creature would have stood in a fight, had a hit that was later refunded or moved been right at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.accounts import marks
from rules.commands import Correct, Damage
from rules.creature import Creature
from rules.dice import Dice
from rules.engine import apply
from rules.events import Event
from rules.forecast import Luck
from rules.refusals import Refusal
from rules.sheet import Status
from rules.table import Table
from rules.vitals import vitals


def without_hit(table: Table, creature: Creature, wounds: Sequence[Event]) -> Creature:
    """Alive, and without what the DAMAGED events in `wounds` cost it."""
    lost, nonlethal, failures = (
        max(sum(wound.number(figure) for wound in wounds), 0) for figure in ("lost", "nonlethal", "failures")
    )
    alive = replace(creature, status=Status.UP, death=None) if creature.dead else creature
    hp, marked = min(creature.hp + lost, vitals(table, alive).max_hp), marks(creature)
    correction = Correct(
        creature.id,
        hp=hp,
        nonlethal=max(marked.nonlethal - nonlethal, 0),
        failures=0 if hp > 0 else max(marked.failures - failures, 0),
    )
    return _played_alone(table, alive, correction) or creature


def with_hit(table: Table, creature: Creature, hit: Damage, rolls: Sequence[int]) -> Creature:
    saved = tuple(key for key in hit.saved if key == creature.id)
    aimed = replace(hit, targets=(creature.id,), saved=saved, by=None)
    return _played_alone(table, creature, aimed, rolls) or creature


def _played_alone(
    table: Table, creature: Creature, command: Correct | Damage, rolls: Sequence[int] = ()
) -> Creature | None:
    alone = Table(table.ruleset, table.options, creatures={creature.id: replace(creature, concentration=None)})
    try:
        return apply(alone, command, Dice(Luck(good=False), rolls))[0].creatures.get(creature.id)
    except Refusal:
        return None
