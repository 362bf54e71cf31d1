"""The words that stat blocks use for damage types, and what the rules call them."""

import re

from campaigns.library.importers.words import fold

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


def by_any_name(table: dict[str, str]) -> dict[str, str]:
    return {fold(word): name for name, words in table.items() for word in (name, *words.split())}


DAMAGE_WORDS = by_any_name(DAMAGE_TYPES)


def damage_types(phrase: str) -> list[str]:
    words = WORD.findall(fold(phrase).replace("cold iron", ""))
    energies = [f"{word} energy" for word in ("positive", "negative") if word in words]
    return [DAMAGE_WORDS[word] for word in words if word in DAMAGE_WORDS] + energies
