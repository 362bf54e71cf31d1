"""The scores, saves, speed, skills and armour that a stat block prints. The ruleset says which of them its game has."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from campaigns.library.importers import features
from campaigns.library.importers.block import ABILITIES, SAVE_COLUMNS, Block
from campaigns.library.importers.checking import valid
from campaigns.library.importers.dialect import Dialect, dialect_of
from campaigns.library.importers.words import first_number, visible
from rules.kernel.rulebook import Rulebook
from rules.model import limits
from rules.model.terms import term
from rules.registry import RULESETS

SCORE = re.compile(r"\b(Str|Dex|Con|Int|Wis|Cha):? ?(\d{1,3}|-)", re.I)
SAVE = re.compile(r"\b([a-z]{3})[a-z]{0,10}(?: save)?:? ?([+-]? ?\d{1,3})\b", re.I)
SKILL = re.compile(r"([a-z][a-z. ]{1,30}?) ?(?:\(([^()]{1,120})\))?:? ?([+-] ?\d{1,3}|\d{1,3})\b", re.I)
REMARK = re.compile(r"(?<=\d) ?\([^()]{0,200}\)")
DISTANCE = re.compile(r"(?<![\d.,])(\d{1,4}(?:[.,]5)?) ?(m\b|met)?", re.I)
FEET_IN_A_METRE = 10 / 3  # As translated books have it.
OTHER_ARMOR = {
    "touch_ac": re.compile(r"touch:? \+?(-?\d{1,3})", re.I),
    "flat_footed_ac": re.compile(r"flat[- ]{0,2}footed:? \+?(-?\d{1,3})", re.I),
}


def printed(block: Block, dialect: Dialect) -> dict[str, Any]:
    """A score that the creature lacks, printed as a dash or 0, keeps the default, whose modifier is +0."""
    block.fill((ability.lower(), score) for ability, score in SCORE.findall(block["abilities"]))
    return {
        **{ability: block.figure(ability) or None for ability in ABILITIES},
        **dict(_saves(block, dialect.rules)),
        **{name: _other_armor(block, name) for name in dialect.rules.armor_classes},
        "speed": speed(block["speed"]),
        "skills": dict(_skills(block, dialect.rules)) or None,
        "included": list(dialect.included(block)) or None,
    }


def _other_armor(block: Block, name: str) -> int | None:
    """The bestiaries let the last figure slip into the next column."""
    found = OTHER_ARMOR[name].search(f"{block['ac']} {block['ac_mods']}") if name in OTHER_ARMOR else None
    return int(found[1]) if found else block.figure(name)


def _saves(block: Block, rules: Rulebook) -> Iterator[tuple[str, int | None]]:
    """Each save's first mention counts. A later one, or one in brackets, holds only at times: "+2 vs. fear"."""
    stated = {name.lower(): bonus for name, bonus in reversed(SAVE.findall(REMARK.sub("", block["saves"])))}
    yield from ((figure, block.figure(column)) for column, figure in SAVE_COLUMNS.items() if block[column])
    for name, figure in rules.saves.items():
        if bonus := stated.get(name[:3]) or stated.get(figure[:3]):
            yield figure, first_number(bonus)


def speed(text: str) -> int | None:
    """The first that is printed, which is on foot. A ghost's "0 ft., fly 40 ft." is 40."""
    found = DISTANCE.findall(text)
    feet = (float(far.replace(",", ".")) * (FEET_IN_A_METRE if metres else 1) for far, metres in found)
    return round(next(filter(None, feet), 0)) if found else None


def _in_full(name: str, rules: Rulebook) -> str:
    """A crowded block prints "S. Motive"."""
    if "." not in name:
        return name
    fitting = [skill for skill in rules.skills if re.fullmatch(name.replace(".", "[a-z]*", 2), skill)]
    return fitting[0] if len(fitting) == 1 else name


def _skills(block: Block, rules: Rulebook) -> Iterator[tuple[str, int]]:
    """Knowledge (arcana, planes) is two skills. A block may print Perception only among its senses."""
    senses = re.sub(r"passive.*", "", block["senses"], flags=re.I)
    listed = re.split(r"racial mod", block["skills"], flags=re.I)[0]
    for name, fields, written in SKILL.findall(REMARK.sub("", f"{senses}; {listed}")):
        name, bonus = _in_full(term(name), rules), first_number(written)
        if name in rules.skills and bonus is not None:
            for field in re.split(r", ?(?:and )?", term(fields)):
                yield (f"{name} ({field[:50]})" if field else name), bonus


# A source that has these as numbers gives them to the sheet directly, and the text is only for show.


def give_saves(block: Block, saves: Mapping[str, int | None]) -> None:
    """By ability."""
    known = {ability: bonus for ability, bonus in saves.items() if bonus is not None}
    block.sheet |= {f"{ability}_save": bonus for ability, bonus in known.items()}
    block.put(saves=", ".join(f"{ability.title()} {bonus:+d}" for ability, bonus in known.items()))


def give_skills(block: Block, skills: Mapping[str, int | None]) -> None:
    known = {term(visible(name[: limits.NAME])): bonus for name, bonus in skills.items() if bonus is not None}
    known.pop("", None)
    block.sheet["skills"] = known or None
    block.put(skills=", ".join(f"{name.title()} {bonus:+d}" for name, bonus in known.items()))


def give_speeds(block: Block, speeds: Mapping[str, int]) -> None:
    """In feet, by the way of moving. A "walk" of 0 and nothing else is a creature that cannot move."""
    shown = {way: feet for way, feet in sorted(speeds.items(), key=lambda way: way[0] != "walk") if feet > 0}
    if shown or "walk" in speeds:
        block.sheet["speed"] = next(iter(shown.values()), 0)
        block.put(speed=", ".join(f"{way} {feet} ft.".removeprefix("walk ") for way, feet in shown.items()) or "0 ft.")


def figures_in(text: str, ruleset: str) -> dict[str, Any]:
    """The sheet's fields that a stat block gives, from the text that an import stored. Prose gives none."""
    if "**" not in text or ruleset not in RULESETS:
        return {}
    dialect = dialect_of(ruleset)
    block = dialect.stored(text.splitlines())
    figures = printed(block, dialect)
    described = features.read(block, dialect, figures)
    return valid(figures | {name: described.get(name) for name in ("actions", "counters")}, block)
