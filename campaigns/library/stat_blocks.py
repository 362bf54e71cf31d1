"""A stat block's text, cut into headings, labels, ability scores and dice for a page to lay out."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rules.model.sheet import Sheet, modifier
from rules.model.terms import DAMAGE_TYPES
from rules.queries.difficulty import worth
from rules.registry import RulesetName

LABEL = re.compile(r"\*\*(.+?)\*\*")
DICE = re.compile(
    # Brackets go with their dice, or a line could break between them.
    rf"(\()?\b(\d{{1,3}}d\d{{1,3}}(?: ?[-+−] ?\d{{1,4}}(?![\dd]))?)\b(?(1)\))"
    rf"(?=(?:\)? ({'|'.join(DAMAGE_TYPES)})\b)?)",
    re.IGNORECASE,
)
ATTACKS = ("actions", "offense", "offence")
ABILITIES = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
SCORES = re.compile("(?:Abilities )?" + ", ".join(rf"{name} (\d{{1,3}}|-+)" for name in ABILITIES))

# Where a block states each of the sheet's figures. What stands before the figure is the first group.
_AC = r"^\*\*(?:AC|Armou?r Class)\*\* "
_HP = r"^\*\*(?:HP|Hit Points)\*\* "
_CR = r"^\*\*(?:CR|Challenge)\*\* "
_SCORES = r"^\*\*(?:Abilities\*\* Str|Str\*\*) .*?\b"
_SAVES = r"^\*\*(?=Saves|Saving Throws|Fort).*?\b"
_SAVE_NAMES = {f"{ability.lower()}_save": ability for ability in ABILITIES} | {
    "con_save": "Con|Fort",
    "dex_save": "Dex|Ref",
    "wis_save": "Wis|Will",
}
STATED = {
    name: re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for name, pattern in {
        "ac": rf"({_AC})\d+",
        "touch_ac": rf"({_AC}.*?\btouch )\d+",
        "flat_footed_ac": rf"({_AC}.*?\bflat-footed )\d+",
        "max_hp": rf"({_HP})\d+",
        "hp_dice": rf"({_HP}\d+ \((?:\d+ HD; )?)\d+d[\dd +−-]+(?=\))",
        "cr": rf"({_CR})[\d/]+",
        "initiative_bonus": r"(^\*\*Init\*\* )[+−–-]?\d+",
        "str": r"(^\*\*(?:Abilities\*\* Str|Str\*\*) )\d+",
        **{ability.lower(): rf"({_SCORES}{ability} )\d+" for ability in ABILITIES[1:]},
        **{save: rf"({_SAVES}(?:{names})(?:\*\*)? )[+−–-]\d+" for save, names in _SAVE_NAMES.items()},
        "speed": r"(^\*\*Speed\*\* \D*(?:0 ft\D*)?)[1-9]\d*(?= ft)",
        "xp": rf"({_CR}[\d/]+ \((?:XP )?|^\*\*XP\*\* )\d+(?:,\d{{3}})*",
    }.items()
}
WRITTEN = {"initiative_bonus": "{:+}", "xp": "{:,}"} | dict.fromkeys(_SAVE_NAMES, "{:+}")
UNFILLED = Sheet()


class Piece(NamedTuple):
    """`amount` is what these dice put in the amount box, such as "2d6+3 fire"."""

    text: str
    amount: str = ""
    adds: bool = False  # They belong to one hit with the dice before them.
    plays: str = ""  # The name of an action.


class Score(NamedTuple):
    ability: str
    score: str
    modifier: str


class Paragraph(NamedTuple):
    heading: str = ""
    label: str = ""
    pieces: Sequence[Piece] = ()
    scores: Sequence[Score] = ()
    plays: str = ""  # The action that its label names.


def paragraphs(stat_block: str) -> Iterator[Paragraph]:
    for line in filter(None, map(str.strip, stat_block.splitlines())):
        if line.startswith("## "):
            yield Paragraph(heading=line.removeprefix("## "))
        elif scores := SCORES.fullmatch(line.replace("**", "")):
            yield Paragraph(scores=list(map(_score, ABILITIES, scores.groups())))
        elif label := LABEL.match(line):
            text = line[label.end() :]
            pieces = [Piece(text)] if label[1].casefold() == "hp" else list(pieces_of(text))
            yield Paragraph(label=label[1], pieces=pieces)
        else:
            yield Paragraph(pieces=list(pieces_of(line)))


def restated(sheet: Sheet, ruleset: RulesetName, changed: Collection[str] = ()) -> str:
    """Its stat block, with the sheet's own figures. A default may never have been filled in, unless just `changed`."""
    text = sheet.stat_block
    for name, place in STATED.items():
        value = worth(ruleset, sheet) if name == "xp" else getattr(sheet, name)
        if value is not None and (name in changed or value != getattr(UNFILLED, name)):
            text = _put(text, place, WRITTEN.get(name, "{}").format(value))
    return text


def _put(text: str, place: re.Pattern[str], figure: str) -> str:
    return place.sub(lambda found: found[1] + figure, text, count=1)


def attacks_first(parts: list[Paragraph], rest: str) -> list[Paragraph]:
    """For the creature's own turn. What stood above its attacks follows them, under the heading `rest`."""
    start = next((place for place, part in enumerate(parts) if part.heading.casefold() in ATTACKS), 0)
    return [*parts[start:], Paragraph(heading=rest), *parts[:start]] if start else parts


def _score(ability: str, score: str) -> Score:
    return Score(ability, score, f"{modifier(int(score)):+d}") if score.isdecimal() else Score(ability, "", "–")


def pieces_of(text: str) -> Iterator[Piece]:
    start = 0
    for dice in DICE.finditer(text):
        yield Piece(text[start : dice.start()])
        yield Piece(dice[0], f"{dice[2].replace(' ', '')} {dice[3] or ''}".strip())
        start = dice.end()
    yield Piece(text[start:])
