"""Pathfinder's immunities, energy resistances and vulnerabilities."""

import re
from collections.abc import Iterator

from campaigns.games.pathfinder.reading.vocabulary import IMMUNITIES
from campaigns.library.importers.block import Block
from campaigns.library.importers.defenses import Defense
from campaigns.library.importers.vocabulary import DAMAGE_WORDS, NOTHING, damage_types
from campaigns.library.importers.words import first_number, fold, phrases
from rules.model import limits
from rules.model.terms import PHYSICAL

JOINED = re.compile(r" (?:and|or|&) |/")
PADDING = re.compile(r"^(?:all|magic|magical) | (?:effects?|damage|attacks|weapons)$")
AFTER_AMOUNT = re.compile(r"(?<=\d) (?=[a-z])", re.I)
REMARK = re.compile(r"\(([^()]{1,120})\)")


def read(block: Block) -> Iterator[Defense]:
    yield from immunities(block)
    yield from resistances(block)
    yield from vulnerabilities(block)


def immunities(block: Block) -> Iterator[Defense]:
    """As printed, and then as the damage types and conditions that they mean."""
    listed = phrases(f"{block['immune']}; {block['condition_immune']}".lower())
    printed = [re.sub(r"^(and|immunity to) ", "", phrase) for phrase in listed if phrase not in NOTHING]
    elsewhere = phrases(f"{block['defensive_abilities']}; {block['sq']}".lower())
    printed += [phrase for phrase in elsewhere if phrase.endswith(" traits") and phrase in IMMUNITIES]
    yield from ({"kind": "immune", "to": DAMAGE_WORDS.get(fold(p), p[: limits.NAME])} for p in printed)
    for phrase in printed:
        meant = [] if "(" in phrase else meaning(phrase)
        yield from ({"kind": "immune", "to": name} for name in meant)
        if not meant and damage_types(phrase):
            block.not_applied(f"Immune {phrase}")
    if "swarm traits" in printed:
        yield from swarm(block)


def meaning(phrase: str) -> list[str]:
    names: list[str] = []
    for part in JOINED.split(re.sub(r"mind[- ]{0,2}affecting", "mind-affecting", fold(phrase))):
        bare = PADDING.sub("", part)
        names += [DAMAGE_WORDS[bare]] if bare in DAMAGE_WORDS else IMMUNITIES.get(bare, ())
    return names


def swarm(block: Block) -> Iterator[Defense]:
    """What weapons do to a swarm depends on the size of its creatures. A resistance with no amount halves."""
    size = block["size"].lower()
    if size in ("fine", "diminutive"):
        yield from ({"kind": "immune", "to": name} for name in PHYSICAL)
    elif size == "tiny":
        yield from ({"kind": "resist", "to": name} for name in ("piercing", "slashing"))
    else:
        block.not_applied("swarm traits")


def resistances(block: Block) -> Iterator[Defense]:
    """In "acid, cold, and fire 10" the amount belongs to all three."""
    waiting: list[str] = []
    for phrase in phrases(block["resist"]):
        remark = REMARK.search(phrase)
        if remark and re.search(r"\d", phrase[: remark.start()]):
            block.not_applied(remark[1])
            phrase = phrase[: remark.start()]
        for part in AFTER_AMOUNT.split(phrase):
            types, amount = damage_types(part), first_number(part)
            if types and amount is None:
                waiting += types
            elif types and amount and amount > 0:
                yield from ({"kind": "resist", "to": name, "amount": amount} for name in waiting + types)
                waiting = []
            elif part.lower() not in NOTHING:
                block.not_applied(f"Resist {phrase}")
    if waiting:
        block.not_applied(f"Resist {', '.join(waiting)}")


def vulnerabilities(block: Block) -> Iterator[Defense]:
    # Weaknesses also lists curses and sensitivities, which are no defences.
    weaknesses = block["weaknesses"].lower()
    named = [
        part
        for part in phrases(weaknesses)
        if "vulnerab" in part or ("vulnerab" in weaknesses and part.removeprefix("and ") in DAMAGE_WORDS)
    ]
    for phrase in phrases(block["vulnerable"]) + named:
        yield from ({"kind": "vulnerable", "to": name} for name in damage_types(phrase))
        if not damage_types(phrase) and phrase.lower() not in NOTHING:
            block.not_applied(phrase)
