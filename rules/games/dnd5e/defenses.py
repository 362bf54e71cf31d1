"""Saves, immunity, resistance and vulnerability."""

from rules.defenses import Wound
from rules.dnd5e.conditions import conditions_of
from rules.dnd5e.editions import Edition
from rules.events import Rule
from rules.sheet import Trait


def defend(edition: Edition, wound: Wound) -> None:
    """Resistance halves, then vulnerability doubles, each once at most: 23 becomes 11, then 22."""
    creature = wound.creature
    conditions = conditions_of(creature)
    evades = creature.has(Trait.EVASION) and (edition.evades_while_incapacitated or "incapacitated" not in conditions)
    wound.save(evasion=evades, improved=evades)
    for part in wound.typed:
        if wound.against(part, "immune"):
            wound.adjust(part, Rule.IMMUNITY, 0)
    wound.subtract_best("dr", Rule.DAMAGE_REDUCTION, physical_only=True)
    petrified = "petrified" in conditions and "resist" not in wound.blow.ignore
    for part in wound.typed:
        if petrified or wound.against(part, "resist"):
            wound.adjust(part, Rule.RESISTANCE, wound.amounts[part] // 2)
        if wound.against(part, "vulnerable"):
            wound.adjust(part, Rule.VULNERABILITY, wound.amounts[part] * 2)
