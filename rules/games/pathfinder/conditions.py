"""The thirty-four conditions, and what they do to armour class."""

from collections.abc import Iterator

from rules.conditions import conditions, listed_immunities
from rules.creature import Creature
from rules.ruleset import Condition, ConditionRules
from rules.sheet import Status, Trait, modifier

CONDITIONS = {
    "bleed": Condition(),
    "blinded": Condition(),
    "broken": Condition(),
    "confused": Condition(),
    "cowering": Condition(),
    "dazed": Condition(),
    "dazzled": Condition(),
    "dead": Condition(status=True),
    "deafened": Condition(),
    "disabled": Condition(("staggered",), status=True),
    "dying": Condition(("unconscious",), status=True),
    "energy drained": Condition(counted=True),
    "entangled": Condition(),
    "exhausted": Condition(),
    "fascinated": Condition(),
    "fatigued": Condition(),
    "flat-footed": Condition(),
    "frightened": Condition(("shaken",)),
    "grappled": Condition(),
    "helpless": Condition(("flat-footed",)),
    "incorporeal": Condition(),
    "invisible": Condition(),
    "nauseated": Condition(),
    "panicked": Condition(("shaken",)),
    "paralyzed": Condition(("helpless",)),
    "petrified": Condition(("unconscious",)),
    "pinned": Condition(),
    "prone": Condition(),
    "shaken": Condition(),
    "sickened": Condition(),
    "stable": Condition(("unconscious",), status=True),
    "staggered": Condition(),
    "stunned": Condition(),
    "unconscious": Condition(("helpless",)),
}

SCALES = (("shaken", "frightened", "panicked"), ("fatigued", "exhausted"))
AC_PENALTIES = {"blinded": 2, "cowering": 2, "stunned": 2, "pinned": 4}
DEX_PENALTIES = {"entangled": 4, "grappled": 4, "exhausted": 6, "fatigued": 2}
REPLACED_BY = {"grappled": "pinned", "fatigued": "exhausted"}
NO_DEX_BONUS = frozenset({"flat-footed", "blinded", "cowering", "stunned", "pinned"})
EXPOSURE = 4  # From lying prone or helpless.


def is_undead(creature: Creature) -> bool:
    return "undead" in creature.sheet.creature_type.casefold()


def is_unliving(creature: Creature) -> bool:
    creature_type = creature.sheet.creature_type.casefold()
    return "undead" in creature_type or "construct" in creature_type


def immunities(creature: Creature) -> frozenset[str]:
    listed = listed_immunities(creature)
    return listed | {"bleed", "energy drained"} if is_unliving(creature) else listed


def state_conditions(creature: Creature) -> Iterator[str]:
    if creature.negative_levels:
        yield "energy drained"
    if creature.dead:
        return
    if creature.status is Status.DISABLED or 0 < creature.nonlethal == creature.hp:
        yield "staggered"
    if creature.nonlethal > max(creature.hp, 0):
        yield "unconscious"
    if creature.yet_to_act and not creature.has(Trait.UNCANNY_DODGE):
        yield "flat-footed"


_RULES = ConditionRules(conditions=CONDITIONS, state_conditions=state_conditions, immunities=immunities)


def conditions_of(creature: Creature) -> frozenset[str]:
    return conditions(_RULES, creature)


def armor_class(creature: Creature, conditions: frozenset[str]) -> tuple[int, int]:
    """Against melee and against ranged attacks. Losing Dex takes away a bonus, and leaves a penalty."""
    sheet = creature.sheet
    ac = sheet.ac + sum(effect.ac for effect in creature.effects)
    if not conditions:
        return ac, ac
    counting = [name for name in conditions if REPLACED_BY.get(name) not in conditions]
    ac -= modifier(sheet.dex) + sum(AC_PENALTIES.get(name, 0) for name in counting)
    if "helpless" in conditions:
        ac += modifier(0)
        return ac - EXPOSURE, ac
    dex = modifier(max(sheet.dex - sum(DEX_PENALTIES.get(name, 0) for name in counting), 0))
    ac += min(dex, 0) if conditions & NO_DEX_BONUS else dex
    return (ac - EXPOSURE, ac + EXPOSURE) if "prone" in conditions else (ac, ac)
