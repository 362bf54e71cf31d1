"""The words of Pathfinder's stat blocks, and what the rules call them."""

from campaigns.library.importers.vocabulary import by_any_name
from rules.model.qualities import Trait
from rules.model.terms import PHYSICAL

CREATURE_TYPES = (
    "aberration|animal|construct|dragon|fey|humanoid|magical beast|monstrous humanoid|ooze|outsider|plant|undead|vermin"
)
FEAR = ("shaken", "frightened", "panicked", "cowering")
MIND = ("confused", "fascinated", *FEAR)
UNLIVING = ("poison", "paralyzed", "stunned", "fatigued", "exhausted", *MIND)
# What a printed Pathfinder immunity means in damage types and conditions.
IMMUNITIES = {
    "undead traits": UNLIVING,
    "construct traits": UNLIVING,
    "plant traits": ("poison", "paralyzed", "stunned", *MIND),
    "ooze traits": ("poison", "paralyzed", "stunned", "blinded", *MIND),
    "elemental traits": ("poison", "paralyzed", "stunned", "bleed"),
    "dragon traits": ("paralyzed",),
    "swarm traits": ("grappled", "staggered"),
    "mind-affecting": MIND,
    "fear": FEAR,
    "paralysis": ("paralyzed",),
    "stun": ("stunned",),
    "stunning": ("stunned",),
    "petrification": ("petrified",),
    "fatigue": ("fatigued",),
    "exhaustion": ("exhausted",),
    "blindness": ("blinded",),
    "deafness": ("deafened",),
    "confusion": ("confused",),
    "daze": ("dazed",),
    "nausea": ("nauseated",),
    "bleeding": ("bleed",),
    "energy drain": ("energy drained",),
    "nonlethal": ("nonlethal",),
    "weapon": PHYSICAL,
    "positive energy": ("positive energy",),
    "negative energy": ("negative energy",),
}


CONDITION_WORDS = by_any_name(
    {
        "blinded": "blind",
        "deafened": "deaf",
        "flat-footed": "flatfooted",
        "paralyzed": "paralysed",
        "unconscious": "sleep asleep",
    }
)
# Toughness is left out: the maximum in the file already counts it.
TRAITS = {
    "diehard": Trait.DIEHARD,
    "ferocity": Trait.FEROCITY,
    "orc ferocity": Trait.ORC_FEROCITY,
    "evasion": Trait.EVASION,
    "improved evasion": Trait.IMPROVED_EVASION,
    "incorporeal": Trait.INCORPOREAL,
    "uncanny dodge": Trait.UNCANNY_DODGE,
    "improved uncanny dodge": Trait.UNCANNY_DODGE,
    "negative energy affinity": Trait.NEGATIVE_ENERGY_AFFINITY,
}
# The lines of a stat block, in order.
LABELS = {
    "cr": "CR",
    "init": "Init",
    "senses": "Senses",
    "aura": "Aura",
    "saves": "Saves",
    "defensive_abilities": "Defensive Abilities",
    "dr": "DR",
    "immune": "Immune",
    "condition_immune": "Immune",
    "resist": "Resist",
    "regeneration": "Regeneration",
    "fast_healing": "Fast Healing",
    "sr": "SR",
    "vulnerable": "Vulnerable",
    "weaknesses": "Weaknesses",
    "speed": "Speed",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": "Space",
    "reach": "Reach",
    "special_attacks": "Special Attacks",
    "spell_like_abilities": "Spell-Like Abilities",
    "spells_known": "Spells Known",
    "spells_prepared": "Spells Prepared",
    "abilities": "Abilities",
    "base_attack": "Base Atk",
    "cmb": "CMB",
    "cmd": "CMD",
    "feats": "Feats",
    "skills": "Skills",
    "languages": "Languages",
    "sq": "SQ",
    "gear": "Gear",
    "other_gear": "Other Gear",
    "special_abilities": "Special Abilities",
    "traits": "Traits",
    "actions": "Actions",
    "notes": "Notes",
}
