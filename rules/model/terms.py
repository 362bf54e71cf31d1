"""The words that rules match on, and the other spellings that mean the same."""

from collections.abc import Iterable
from functools import lru_cache

PHYSICAL = ("bludgeoning", "piercing", "slashing")
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "electricity", "fire", "force", "lightning", "necrotic", "negative"),
    *("poison", "positive", "psychic", "radiant", "sonic", "thunder"),
)

_SPELLINGS = {
    "magical": "magic",
    "silvered": "silver",
    "positive energy": "positive",
    "negative energy": "negative",
    "flat footed": "flat-footed",
    "paralysed": "paralyzed",
    "armour": "armor",
    "natural": "natural armor",
    "natural armour": "natural armor",
    "law": "lawful",
    "chaos": "chaotic",
}


@lru_cache(maxsize=1024)
def term(text: str) -> str:
    plain = " ".join(text.casefold().replace("_", " ").split())
    return _SPELLINGS.get(plain, plain)


def latin_digits(text: str) -> str:
    """The text with Persian, Arabic or any other script's digits as 0 to 9."""
    return "".join(str(int(sign)) if sign.isdecimal() else sign for sign in text)


@lru_cache(maxsize=256)
def alternatives(unless: str) -> tuple[tuple[str, ...], ...]:
    """Read "magic or cold iron and good" as two ways past a defence, the second of which needs both words."""
    ways = unless.casefold().replace(",", " or ").split(" or ")
    return tuple(tuple(term(word) for word in way.split(" and ")) for way in ways if way.strip())


def gets_past(unless: str | None, qualities: Iterable[str]) -> bool:
    return unless is not None and any(map(set(qualities).issuperset, alternatives(unless)))
