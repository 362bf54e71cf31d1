"""Saves, immunity, vulnerability, energy resistance, damage reduction and hardness."""

from rules.games.pathfinder.creature import PathfinderCreature, is_unliving
from rules.kernel.conditions import conditions
from rules.kernel.rulebook import Rulebook
from rules.model.creature import Creature
from rules.model.defenses import Wound
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.terms import ALIGNMENTS, PHYSICAL

COUNTS_AS = {3: ("cold iron", "silver"), 4: ("adamantine",), 5: ALIGNMENTS, 6: ("epic",)}
REACHES_THE_INCORPOREAL = ("force", "positive")


def defend(rules: Rulebook, wound: Wound) -> None:
    creature = wound.creature
    free = "helpless" not in conditions(rules, creature)
    wound.save(free and creature.has(Trait.EVASION), improved=free and creature.has(Trait.IMPROVED_EVASION))
    if "area" in wound.tags and creature.has(Trait.SWARM):
        wound.adjust_all(Rule.SWARM, lambda amount: amount * 3 // 2)
    if wound.blow.merciful and is_unliving(creature.sheet):
        wound.adjust_all(Rule.IMMUNITY, lambda _: 0)
    real_tags = set(wound.tags)
    wound.tags.update(tag for bonus, tags in COUNTS_AS.items() if wound.blow.enhancement >= bonus for tag in tags)
    for part in wound.typed:
        if _is_incorporeal(rules, creature):
            _pass_through(wound, part)
        if wound.against(part, "immune"):
            wound.adjust(part, Rule.IMMUNITY, 0)
        if wound.against(part, "vulnerable"):
            wound.adjust(part, Rule.VULNERABILITY_HALF_AGAIN, wound.amounts[part] * 3 // 2)
        _resist(wound, part)
    wound.subtract_best("dr", Rule.DAMAGE_REDUCTION, physical_only=True)
    # An enhancement passes for a material against damage reduction, but not against hardness or regeneration.
    wound.tags = real_tags
    wound.subtract_best("hardness", Rule.HARDNESS, physical_only=False)


def _is_incorporeal(rules: Rulebook, creature: Creature) -> bool:
    return creature.has(Trait.INCORPOREAL) or "incorporeal" in conditions(rules, creature)


def weak_spots(rules: Rulebook, creature: PathfinderCreature) -> tuple[str, ...]:
    return ("all", "magic", "ghost touch") if _is_incorporeal(rules, creature) else ()


def _pass_through(wound: Wound, part: int) -> None:
    """Nothing from a weapon that is not magic, and half of anything else."""
    if wound.types[part] not in REACHES_THE_INCORPOREAL and "ghost touch" not in wound.tags:
        mundane = wound.types[part] in PHYSICAL and "magic" not in wound.tags
        wound.adjust(part, Rule.INCORPOREAL, 0 if mundane else wound.amounts[part] // 2)


def _resist(wound: Wound, part: int) -> None:
    """The best resistance comes off. One with no amount halves, as a fire shield does."""
    amounts = [defense.amount for defense in wound.against(part, "resist")]
    if None in amounts:
        wound.adjust(part, Rule.RESISTANCE, wound.amounts[part] // 2)
    wound.adjust(part, Rule.ENERGY_RESISTANCE, wound.amounts[part] - max(filter(None, amounts), default=0))
