"""The fifteen conditions. None of them changes armour class."""

from rules.conditions import conditions, listed_immunities
from rules.creature import Creature
from rules.ruleset import Condition, ConditionRules

CONDITIONS = {
    "blinded": Condition(),
    "charmed": Condition(),
    "deafened": Condition(),
    "exhaustion": Condition(counted=True),
    "frightened": Condition(),
    "grappled": Condition(),
    "incapacitated": Condition(),
    "invisible": Condition(),
    "paralyzed": Condition(("incapacitated",)),
    "petrified": Condition(("incapacitated",)),
    "poisoned": Condition(),
    "prone": Condition(),
    "restrained": Condition(),
    "stunned": Condition(("incapacitated",)),
    "unconscious": Condition(("incapacitated", "prone")),
}


def state_conditions(creature: Creature) -> tuple[str, ...]:
    return ("exhaustion",) if creature.exhaustion else ()


_RULES = ConditionRules(conditions=CONDITIONS, state_conditions=state_conditions, immunities=listed_immunities)


def conditions_of(creature: Creature) -> frozenset[str]:
    return conditions(_RULES, creature)


def armor_class(creature: Creature, _conditions: frozenset[str]) -> tuple[int, int]:
    ac = (creature.form or creature.sheet).ac + sum(effect.ac for effect in creature.effects)
    return ac, ac
