"""The words that 5e stat blocks use for conditions and for what gets past a defence."""

from campaigns.library.importers.vocabulary import by_any_name

CONDITIONS = {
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

CONDITION_WORDS = by_any_name(CONDITIONS)
