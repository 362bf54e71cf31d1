"""Saves, immunity, resistance and vulnerability."""

from collections.abc import Iterator

from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.editions import edition_of
from rules.kernel.conditions import conditions
from rules.kernel.rulebook import Rulebook
from rules.model.defenses import Wound
from rules.model.events import Rule
from rules.model.qualities import Trait


def defend(rules: Rulebook, wound: Wound) -> None:
    """Resistance halves, then vulnerability doubles, each once at most: 23 becomes 11, then 22."""
    creature = wound.creature
    edition, present = edition_of(rules), conditions(rules, creature)
    evades = creature.has(Trait.EVASION) and (edition.evades_while_incapacitated or "incapacitated" not in present)
    wound.save(evasion=evades, improved=evades)
    for part in wound.typed:
        if wound.against(part, "immune"):
            wound.adjust(part, Rule.IMMUNITY, 0)
    wound.subtract_best("dr", Rule.DAMAGE_REDUCTION, physical_only=True)
    petrified = "petrified" in present and "resist" not in wound.blow.ignore
    for part in wound.typed:
        if petrified or wound.against(part, "resist"):
            wound.adjust(part, Rule.RESISTANCE, wound.amounts[part] // 2)
        if wound.against(part, "vulnerable"):
            wound.adjust(part, Rule.VULNERABILITY, wound.amounts[part] * 2)


def weak_spots(rules: Rulebook, creature: FifthCreature) -> Iterator[str]:
    if creature.has(Trait.UNDEAD_FORTITUDE):
        yield "radiant"
    if "petrified" in conditions(rules, creature):
        yield "all"
