"""The typed bonuses that a creature's printed figures already hold, so that a spell of the same type does not stack."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from campaigns.library.importers.block import Block
from rules.model.terms import term

BREAKDOWN = re.compile(r"\( ?([+-] ?\d[^();]*)")
ARMOR_BONUS = re.compile(r"([+-]) ?(\d{1,2}) ?([a-z][a-z ]{1,30}?)(?: bonus)?(?=[.,]| ?[\[+-]| ?$)", re.I)
ARMOR_WORDS = {"mage armor": "armor", "deflect": "deflection", "nat": "natural armor"}
# The items that nearly everyone wears: what each adds to, and the type of its bonus.
GEAR = {
    "cloak of resistance": (("saves",), "resistance"),
    "belt of giant strength": (("str",), "enhancement"),
    "belt of incredible dexterity": (("dex",), "enhancement"),
    "belt of mighty constitution": (("con",), "enhancement"),
    "belt of physical perfection": (("str", "dex", "con"), "enhancement"),
    "headband of vast intelligence": (("int",), "enhancement"),
    "headband of inspired wisdom": (("wis",), "enhancement"),
    "headband of alluring charisma": (("cha",), "enhancement"),
    "headband of mental superiority": (("int", "wis", "cha"), "enhancement"),
}
WORN = re.compile(rf"({'|'.join(GEAR)}),? \(?\+(\d)")


def bonus(to: str, by: int, kind: str) -> dict[str, Any]:
    return {"to": to, "by": by, "type": kind}


def included(block: Block, types: Collection[str]) -> list[dict[str, Any]]:
    return [
        *in_armor_class(f"{block['ac']} {block['ac_mods']}", types),
        *from_gear(f"{block['gear']} {block['other_gear']}"),
    ]


def in_armor_class(printed: str, types: Collection[str]) -> Iterator[dict[str, Any]]:
    """Dex has no type, and what follows a semicolon holds only at times: "+4 dodge vs. giants"."""
    breakdown = BREAKDOWN.search(printed)
    for sign, amount, word in ARMOR_BONUS.findall(re.sub(r"\bvs\.", "vs", breakdown[1]) if breakdown else ""):
        kind = ARMOR_WORDS.get(term(word), term(word))
        if kind in types and int(amount):
            yield bonus("ac", int(sign + amount), kind)


def from_gear(gear: str) -> Iterator[dict[str, Any]]:
    for item, amount in dict(WORN.findall(gear.lower())).items():
        figures, kind = GEAR[item]
        yield from (bonus(figure, int(amount), kind) for figure in figures)
