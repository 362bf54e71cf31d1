"""5e's immunities, resistances and vulnerabilities, with their exceptions."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.games.dnd5e.reading.vocabulary import CONDITION_WORDS, METALS, NONMAGICAL
from campaigns.library.importers.block import Block
from campaigns.library.importers.defenses import KINDS, Defense
from campaigns.library.importers.vocabulary import DAMAGE_WORDS, NOTHING, WORD, damage_types
from campaigns.library.importers.words import fold, phrases
from rules.model.terms import PHYSICAL

FILLER = {"and", "or", "damage", "y", "e", "et", "und", "i", "none"}
NONMAGICAL_FILLER = FILLER | {
    *("from", "nonmagical", "nonmagic", "non", "magical", "magic", "mundane", "attacks", "attack", "weapons", "weapon"),
    *("that", "aren", "are", "isn", "is", "t", "not", "made", "with", "w", "by"),
    *("silver", "silvered", "nonsilver", "adamantine", "cold", "iron", "stoneskin"),
}
# Some tools split a stat block's list at every comma.
SPLIT_PHRASE = re.compile(r"bludgeoning; piercing; (?:and )?(?=slashing \w)", re.I)
INITIALS = re.compile(r"\bB/P/S\b", re.I)


def read(block: Block) -> Iterator[Defense]:
    translated: dict[str, bool] = {}
    for field, kind in KINDS.items():
        written = SPLIT_PHRASE.sub("bludgeoning, piercing, and ", INITIALS.sub(", ".join(PHYSICAL), block[field]))
        for clause in map(str.strip, written.split(";")):
            for defense in () if clause.lower() in NOTHING else in_clause(block, kind, clause):
                if defense["to"] not in clause.lower():
                    translated[clause[:120]] = True
                yield defense
    if translated:
        message = _("These defences were matched to the rules' own words, so check them: %(phrases)s.")
        block.warn(message % {"phrases": "; ".join(translated)[:600]})


def in_clause(block: Block, kind: str, clause: str) -> Iterator[Defense]:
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
