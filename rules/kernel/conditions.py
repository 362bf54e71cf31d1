"""Which conditions a creature has, counting those that others imply."""

from collections.abc import Iterable

from rules.creature import Creature
from rules.ruleset import ConditionRules
from rules.sheet import Status
from rules.terms import term

NONE: frozenset[str] = frozenset()


def listed_immunities(creature: Creature) -> frozenset[str]:
    defenses = creature.defenses
    return frozenset(term(d.to) for d in defenses if d.kind == "immune" and d.to) if defenses else NONE


def conditions(rules: ConditionRules, creature: Creature, with_hidden: bool = True) -> frozenset[str]:
    found = set(rules.state_conditions(creature))
    if creature.status in (Status.DYING, Status.STABLE) or (creature.dead and creature.concealed):
        found.add("unconscious")
    applied = effect_conditions(creature, with_hidden)
    if not found and not applied:
        return NONE
    immune = rules.immunities(creature)
    return frozenset(with_implied(rules, found | (applied - immune)) - (immune & {"prone"}))


def effect_conditions(creature: Creature, with_hidden: bool = True) -> set[str]:
    return {name for effect in creature.effects if with_hidden or not effect.hidden for name in effect.conditions}


def with_implied(rules: ConditionRules, names: Iterable[str]) -> set[str]:
    found = set()
    waiting = list(names)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += rules.conditions[name].implies
    return found


def is_conscious(rules: ConditionRules, creature: Creature, with_hidden: bool = True) -> bool:
    if creature.status is not Status.UP and creature.status is not Status.DISABLED:
        return False
    if not creature.effects and not creature.nonlethal:
        return True
    return "unconscious" not in conditions(rules, creature, with_hidden)
