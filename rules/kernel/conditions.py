"""Which conditions a creature has, counting those that others imply."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import TypeVar

from rules.kernel.rulebook import Rulebook
from rules.model.creature import Creature, without_secrets
from rules.model.sheet import Status

T = TypeVar("T")


def kept_with_the_creature(work_out: Callable[[Rulebook, Creature], T]) -> Callable[[Rulebook, Creature], T]:
    """A creature never changes, so what follows from it alone is worked out once."""
    name = work_out.__name__

    @wraps(work_out)
    def kept(rules: Rulebook, creature: Creature) -> T:
        known: dict[str, T] = creature.__dict__
        if name not in known:
            known[name] = work_out(rules, creature)
        return known[name]

    return kept


def conditions(rules: Rulebook, creature: Creature, with_hidden: bool = True) -> frozenset[str]:
    return _all_and_public(rules, creature)[0 if with_hidden else 1]


@kept_with_the_creature
def _all_and_public(rules: Rulebook, creature: Creature) -> tuple[frozenset[str], frozenset[str]]:
    every = _conditions(rules, creature)
    known = without_secrets(creature)
    return every, every if known is creature else _conditions(rules, known)


def _conditions(rules: Rulebook, creature: Creature) -> frozenset[str]:
    found = set(rules.state_conditions(creature))
    found.update(name for name, track in rules.valued_conditions.items() if getattr(creature, track))
    if creature.status in (Status.DYING, Status.STABLE) or (creature.dead and creature.concealed):
        found.add("unconscious")
    applied = {name for effect in creature.effects for name in effect.conditions}
    if not found and not applied:
        return frozenset()
    immune = rules.immunities(creature)
    return frozenset(with_implied(rules, found | (applied - immune)) - (immune & {"prone"}))


def with_implied(rules: Rulebook, names: Iterable[str]) -> set[str]:
    found = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += rules.conditions[name].implies
    return found


def is_conscious(rules: Rulebook, creature: Creature, with_hidden: bool = True) -> bool:
    if creature.status is not Status.UP and creature.status is not Status.DISABLED:
        return False
    return "unconscious" not in conditions(rules, creature, with_hidden)
