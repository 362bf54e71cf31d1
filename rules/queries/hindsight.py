"""How a creature would have stood in a fight, had a hit that was later refunded or moved been right at once."""

from collections.abc import Callable, Sequence
from itertools import dropwhile

from rules.engine import apply
from rules.model.commands import Correct, Damage
from rules.model.creature import Creature
from rules.model.dice import ExtremeDice
from rules.model.events import Event
from rules.model.refusals import Refusal
from rules.model.sheet import Status
from rules.model.table import Table
from rules.model.values import replace
from rules.queries.vitals import vitals


def cost_of(wounds: Sequence[Event], is_refunded: Callable[[Event], bool]) -> int:
    """The hit points that some of an entry's wounds cost a creature, less what the later ones overflowed by."""
    lost = spare = 0
    for wound in dropwhile(lambda wound: not is_refunded(wound), wounds):
        taken = wound.number("lost") + wound.number("temp")
        lost += wound.number("lost")
        spare += taken if is_refunded(wound) else taken + wound.number("nonlethal") - wound.number("amount")
    return max(min(lost, spare), 0)


def without_hit(table: Table, creature: Creature, wounds: Sequence[Event], lost: int) -> Creature:
    """Alive, with the hit points `lost`, and without what else the DAMAGED events in `wounds` cost it."""
    nonlethal, failures = (
        max(sum(wound.number(figure) for wound in wounds), 0) for figure in ("nonlethal", "failures")
    )
    alive = replace(creature, status=Status.UP, death=None) if creature.dead else creature
    was = vitals(table, creature)
    hp = min(creature.hp + lost, vitals(table, alive).max_hp)
    correction = Correct(
        target=creature.id,
        hp=hp,
        nonlethal=max(was.nonlethal - nonlethal, 0),
        failures=0 if hp > 0 else max(was.tally.failures - failures, 0),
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
        return apply(alone, command, ExtremeDice(typed=rolls))[0].creatures.get(creature.id)
    except Refusal:
        return None
