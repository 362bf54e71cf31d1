"""A stat block's immunities, resistances and damage reduction as defences that the rules apply."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.library.importers.block import Block
from campaigns.library.importers.vocabulary import NOTHING
from campaigns.library.importers.words import first_number, phrases
from rules.kernel.rulebook import Rulebook
from rules.model import limits
from rules.model.terms import term

Defense = dict[str, Any]
KINDS = {"vulnerable": "vulnerable", "resist": "resist", "immune": "immune", "condition_immune": "immune"}
REDUCTION = re.compile(r"(?<!\d)(\d{1,3}) ?/ ?([^;()\d]{0,80})(\([^()]{0,80}\))?")


def read(block: Block, by_the_game: Iterable[Defense]) -> list[Defense]:
    found = [*reductions(block), *by_the_game]
    unique = {tuple(defense.values()): defense for defense in found}
    return list(unique.values())[: limits.DEFENSES]


def reductions(block: Block) -> Iterator[Defense]:
    found = REDUCTION.findall(block["dr"])
    for amount, bypass, remark in found:
        if re.search(r"\b(?:vs|versus|against)\b", bypass):
            block.not_applied(f"DR {amount}/{bypass}")
            continue
        unless = _bypass(bypass.replace("&", "and"))
        yield {"kind": "dr", "amount": int(amount)} | ({"unless": unless} if unless else {})
        if remark:
            block.not_applied(remark.strip("()"))
    if block["dr"].isdecimal() and block["dr"] not in NOTHING:
        yield {"kind": "dr", "amount": first_number(block["dr"])}
    elif block["dr"] and not found and block["dr"].lower() not in NOTHING:
        block.not_applied(f"DR {block['dr']}")
    stated = re.search(r"hardness (\d{1,3})", block["defensive_abilities"], re.I)
    if hardness := first_number(stated[1] if stated else block["hardness"]):
        yield {"kind": "hardness", "amount": hardness}


def _bypass(written: str) -> str:
    """In a list such as "cold iron, epic, and good", the last word joins them all. Other commas end the list."""
    written = re.sub(r"\b(and|or|dr)$", "", written.lower().strip()).strip(" -.,")
    if listed := re.fullmatch(r"(.+?),? (and|or) ([^,]+)", written):
        return f" {listed[2]} ".join([*listed[1].split(", "), listed[3]])
    return written.partition(",")[0].strip(" -")


def plainly_named(block: Block, rules: Rulebook) -> Iterator[Defense]:
    """Those that are written in the rules' own words."""
    for field, kind in KINDS.items():
        for name in map(term, phrases(block[field])):
            if name in rules.damage_types or name in rules.conditions:
                yield {"kind": kind, "to": name}
            elif name not in NOTHING:
                block.not_applied(name)
