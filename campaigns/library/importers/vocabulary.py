"""The words that stat blocks use for damage types and conditions, and what the rules call them."""

import re

from campaigns.library.importers.words import fold

PHYSICAL = ("bludgeoning", "piercing", "slashing")
NOTHING = {"-", "--", "none", "n/a", "no", "false", "0"}
WORD = re.compile(r"[^\W\d_]+")

# With their Spanish, Portuguese, French, German, Italian and Polish names: trackers let people type anything.
DAMAGE_TYPES = {
    "acid": "ácido acide säure kwas",
    "bludgeoning": "contundente concussão contondant contondants wucht contundenti obuchowe",
    "cold": "frío froid kälte freddo zimno",
    "electricity": "electric electricidad électricité elektrizität elektryczność",
    "fire": "fuego fogo feu feuer fuoco ogień",
    "force": "fuerza energia forza moc",
    "lightning": "relámpago rayo elétrico foudre blitz fulmine",
    "necrotic": "necrótico nécrotique nécrotiques nekrotisch nekrotyczne",
    "piercing": "perforante perfurante perforant perforants stich perforanti kłute",
    "poison": "veneno gift veleno trucizna",
    "psychic": "psíquico psychique psychiques psychisch psichico psychiczne",
    "radiant": "radiante radiants gleißend radioso promieniste",
    "slashing": "cortante tranchant tranchants hieb tagliente taglienti cięte",
    "sonic": "sónico",
    "thunder": "trueno trovejante tonnerre schall tuono",
}
CONDITIONS_5E = {
    "blinded": "cegado blindness",
    "charmed": "hechizado encantado charm",
    "deafened": "ensordecido",
    "exhaustion": "agotamiento cansancio exhausted",
    "frightened": "asustado fear",
    "grappled": "agarrado",
    "incapacitated": "incapacitado",
    "invisible": "",
    "paralyzed": "paralizado paralysed paralysis",
    "petrified": "petrificado petrification",
    "poisoned": "envenenado",
    "prone": "tumbado derribado",
    "restrained": "apresado neutralizado",
    "stunned": "aturdido",
    "unconscious": "inconsciente",
}
NONMAGICAL = (
    "nonmagic",
    "non-magic",
    "non magic",
    "no magic",
    "nao magic",
    "nao-magic",
    "non magique",
    "nichtmagisch",
    "niemagiczn",
    "mundane",
)
METALS = {
    "silver": ("silver", "plata", "prata", "argent", "silber", "srebr"),
    "adamantine": ("adamant",),
    "cold iron": ("cold iron",),
}

PF1_TYPES = (
    "aberration|animal|construct|dragon|fey|humanoid|magical beast|monstrous humanoid|ooze|outsider|plant|undead|vermin"
)
FEAR = ("shaken", "frightened", "panicked", "cowering")
MIND = ("confused", "fascinated", *FEAR)
UNLIVING = ("poison", "paralyzed", "stunned", "fatigued", "exhausted", *MIND)
# What a printed Pathfinder immunity means in damage types and conditions.
PF1_IMMUNITIES = {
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


def by_any_name(table: dict[str, str]) -> dict[str, str]:
    return {fold(word): name for name, words in table.items() for word in (name, *words.split())}


DAMAGE_WORDS = by_any_name(DAMAGE_TYPES)
CONDITION_WORDS = by_any_name(CONDITIONS_5E)
PF1_CONDITION_WORDS = by_any_name(
    {
        "blinded": "blind",
        "deafened": "deaf",
        "flat-footed": "flatfooted",
        "paralyzed": "paralysed",
        "unconscious": "sleep asleep",
    }
)


def damage_types(phrase: str) -> list[str]:
    words = WORD.findall(fold(phrase).replace("cold iron", ""))
    energies = [f"{word} energy" for word in ("positive", "negative") if word in words]
    return [DAMAGE_WORDS[word] for word in words if word in DAMAGE_WORDS] + energies
