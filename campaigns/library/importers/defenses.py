"""A stat block's immunities, resistances and damage reduction as defences that the rules apply."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaigns.library.importers import defenses_pf1
from campaigns.library.importers.block import Block
from campaigns.library.importers.vocabulary import (
    CONDITION_WORDS,
    DAMAGE_WORDS,
    METALS,
    NONMAGICAL,
    NOTHING,
    PHYSICAL,
    WORD,
    damage_types,
)
from campaigns.library.importers.words import first_number, fold, phrases
from rules.model import limits

Defense = dict[str, Any]
FILLER = {"and", "or", "damage", "y", "e", "et", "und", "i", "none"}
NONMAGICAL_FILLER = FILLER | {
    *("from", "nonmagical", "nonmagic", "non", "magical", "magic", "mundane", "attacks", "attack", "weapons", "weapon"),
    *("that", "aren", "are", "isn", "is", "t", "not", "made", "with", "w", "by"),
    *("silver", "silvered", "nonsilver", "adamantine", "cold", "iron", "stoneskin"),
}
# Some tools split a stat block's list at every comma.
SPLIT_PHRASE = re.compile(r"bludgeoning; piercing; (?:and )?(?=slashing \w)", re.I)
INITIALS = re.compile(r"\bB/P/S\b", re.I)
REDUCTION = re.compile(r"(?<!\d)(\d{1,3}) ?/ ?([^;()\d]{0,80})(\([^()]{0,80}\))?")


def read(block: Block, game: str | None) -> list[Defense]:
    found = [*reductions(block), *(defenses_pf1.read(block) if game == "pf1" else dnd5e(block))]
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


def dnd5e(block: Block) -> Iterator[Defense]:
    translated: dict[str, bool] = {}
    for field in ("vulnerable", "resist", "immune", "condition_immune"):
        kind = "immune" if field == "condition_immune" else field
        written = SPLIT_PHRASE.sub("bludgeoning, piercing, and ", INITIALS.sub(", ".join(PHYSICAL), block[field]))
        for clause in map(str.strip, written.split(";")):
            for defense in () if clause.lower() in NOTHING else clause_of_5e(block, kind, clause):
                if defense["to"] not in clause.lower():
                    translated[clause[:120]] = True
                yield defense
    if translated:
        message = _("These defences were matched to the rules' own words, so check them: %(phrases)s.")
        block.warn(message % {"phrases": "; ".join(translated)[:600]})


def clause_of_5e(block: Block, kind: str, clause: str) -> Iterator[Defense]:
    """An exception covers the physical types that stand with it. Other types in the clause are plain."""
    unless = exception(fold(clause))
    parts = phrases(clause)
    strange = [part for part in parts if not understood(part, bool(unless))]
    # "Bludgeoning, piercing, and slashing while in dim light": the limit belongs to all three.
    limited = any(word in PHYSICAL for part in strange for word in WORD.findall(fold(part)))
    for part in strange:
        block.not_applied(clause if limited else part)
    for part in parts:
        words = [] if part in strange else WORD.findall(fold(part).replace("cold iron", ""))
        names = [name for word in words if (name := DAMAGE_WORDS.get(word) or CONDITION_WORDS.get(word))]
        if words and not names and exception(fold(part)) and not any(word in clause.lower() for word in PHYSICAL):
            names = list(PHYSICAL)
        for name in names:
            if name not in PHYSICAL or not limited:
                yield {"kind": kind, "to": name} | ({"unless": unless} if unless and name in PHYSICAL else {})


def understood(part: str, has_exception: bool) -> bool:
    words = WORD.findall(fold(part))
    if has_exception and words and DAMAGE_WORDS.get(words[0], words[0]) != words[0]:
        return True  # In another language only the type and the exception are recognised.
    types = set(damage_types(part))
    # An exception is applied only to the physical types.
    filler = NONMAGICAL_FILLER if has_exception and (not types or types & set(PHYSICAL)) else FILLER
    known = all(word in DAMAGE_WORDS or word in CONDITION_WORDS or word in filler for word in words)
    return known and not re.search(r"\d", part)


def exception(clause: str) -> str:
    magic = ["magic"] if any(word in clause for word in NONMAGICAL) else []
    negated = magic or re.search(r"n.?t\b|\bnon", clause)
    metals = [metal for metal, words in METALS.items() if negated and any(word in clause for word in words)]
    return " or ".join(magic + metals)
