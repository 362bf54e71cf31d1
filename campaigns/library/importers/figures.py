"""The scores, saves, speed, skills and armour that a stat block prints. The ruleset says which of them its game has."""

import re
from collections.abc import Iterator
from typing import Any

from campaigns.library.importers.block import ABILITIES, MAX_FIELD, Block, field_for
from campaigns.library.importers.words import clean
from rules.kernel.rulebook import Rulebook
from rules.model import limits
from rules.model.terms import term
from rules.registry import RULESETS

SCORE = re.compile(r"\b(Str|Dex|Con|Int|Wis|Cha):? ?(\d{1,3}|-)", re.I)
SAVE = re.compile(r"\b([a-z]{3})[a-z]{0,10}(?: save)?:? ?([+-]? ?\d{1,3})\b", re.I)
SKILL = re.compile(r"([a-z][a-z ]{1,30}?) ?(?:\(([^()]{1,120})\))?:? ?([+-] ?\d{1,3}|\d{1,3})\b", re.I)
REMARK = re.compile(r"(?<=\d) ?\([^()]{0,200}\)")
DISTANCE = re.compile(r"(?<![\d.,])(\d{1,4}(?:[.,]5)?) ?(m\b|met)?", re.I)
FEET_IN_A_METRE = 10 / 3  # As translated books have it.
ARMOR_BONUS = re.compile(r"[(,] ?([+-]) ?(\d{1,2}) ?([a-z][a-z ]{1,30}?)\.?(?= ?(?:[,;)\[]|$))", re.I)
BONUS_WORDS = {"mage armor": "armor", "deflect": "deflection", "nat": "natural armor"}
OTHER_ARMOR = {
    "touch_ac": re.compile(r"touch:? \+?(-?\d{1,3})", re.I),
    "flat_footed_ac": re.compile(r"flat[- ]{0,2}footed:? \+?(-?\d{1,3})", re.I),
}
STORED_LINE = re.compile(r"\*\*([^*]{1,40})\*\* ?(.*)")


def figures_in(text: str, ruleset: str) -> dict[str, Any]:
    """The sheet's fields that a stat block gives, from the text that an import stored. Prose gives none."""
    block = Block()
    for line in text.splitlines():
        if found := STORED_LINE.match(clean(line[:MAX_FIELD])):
            name = field_for(found[1])
            whole = {"str": "abilities", "fort": "saves", "init": "senses"}.get(name or "")
            block.fill([(whole, f"{found[1]} {found[2]}") if whole else (name, found[2])])
    return printed(block, RULESETS[ruleset]) if ruleset in RULESETS else {}


def printed(block: Block, rules: Rulebook) -> dict[str, Any]:
    """A score that the creature lacks, printed as a dash, keeps the default: its modifier is +0."""
    block.fill((ability.lower(), score) for ability, score in SCORE.findall(block["abilities"]))
    armor = f"{block['ac']} {block['ac_mods']}"
    figures = {
        **{ability: _within(block.figure(ability), 1, limits.SCORE) for ability in ABILITIES},
        **dict(_saves(block, rules)),
        **{name: _bonus(found[1]) for name in rules.armor_classes if (found := OTHER_ARMOR[name].search(armor))},
        "speed": speed(block["speed"]),
        "skills": dict(list(dict(_skills(block, rules)).items())[: limits.SKILLS]) or None,
        "included": list(_armor_bonuses(armor, rules))[: limits.MODIFIERS] or None,
    }
    return {name: value for name, value in figures.items() if value is not None}


def _within(number: int | None, least: int, most: int) -> int | None:
    return number if number is not None and least <= number <= most else None


def _bonus(written: str) -> int | None:
    return _within(int(written.replace(" ", "")), -limits.BONUS, limits.BONUS)


def _saves(block: Block, rules: Rulebook) -> Iterator[tuple[str, int | None]]:
    """What follows a semicolon, or stands in brackets, holds only at times: "+2 vs. fear"."""
    stated = {name.lower(): bonus for name, bonus in reversed(SAVE.findall(REMARK.sub("", block["saves"])))}
    for name, figure in rules.saves.items():
        if bonus := stated.get(name[:3]) or stated.get(figure[:3]):
            yield figure, _bonus(bonus)


def speed(text: str) -> int | None:
    """The first that is printed, which is on foot. A ghost's "0 ft., fly 40 ft." is 40."""
    found = DISTANCE.findall(text)
    feet = (float(far.replace(",", ".")) * (FEET_IN_A_METRE if metres else 1) for far, metres in found)
    return _within(round(next(filter(None, feet), 0)), 0, limits.SPEED) if found else None


def _skills(block: Block, rules: Rulebook) -> Iterator[tuple[str, int]]:
    """ "Knowledge (arcana, planes) +9" is two skills. A block may print Perception only among its senses."""
    senses = re.sub(r"passive.*", "", block["senses"], flags=re.I)
    listed = re.split(r"racial mod", block["skills"], flags=re.I)[0]
    for name, fields, written in SKILL.findall(REMARK.sub("", f"{senses}; {listed}")):
        name, bonus = term(name), _bonus(written)
        if name in rules.skills and bonus is not None:
            for field in re.split(r", ?(?:and )?", term(fields)):
                yield (f"{name} ({field[:50]})" if field else name), bonus


def _armor_bonuses(armor: str, rules: Rulebook) -> Iterator[dict[str, Any]]:
    breakdown = re.search(r"\([+-][^();]*", armor)
    for sign, amount, word in ARMOR_BONUS.findall(breakdown[0] if breakdown else ""):
        kind = term(word).removesuffix(" bonus")
        kind = BONUS_WORDS.get(kind, term(kind))
        if kind in rules.bonus_types and int(amount):
            yield {"to": "ac", "by": int(sign + amount), "type": kind}
