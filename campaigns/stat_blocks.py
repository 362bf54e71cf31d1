"""A stat block's text, cut into headings, labels, ability scores and dice for a page to lay out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.sheet import modifier
from rules.terms import DAMAGE_TYPES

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


class Piece(NamedTuple):
    """`amount` is what these dice put in the amount box, such as "2d6+3 fire"."""

    text: str
    amount: str = ""


class Score(NamedTuple):
    ability: str
    score: str
    modifier: str


class Paragraph(NamedTuple):
    heading: str = ""
    label: str = ""
    pieces: Sequence[Piece] = ()
    scores: Sequence[Score] = ()


def paragraphs(stat_block: str) -> Iterator[Paragraph]:
    for line in filter(None, map(str.strip, stat_block.splitlines())):
        if line.startswith("## "):
            yield Paragraph(heading=line.removeprefix("## "))
        elif scores := SCORES.fullmatch(line.replace("**", "")):
            yield Paragraph(scores=list(map(_score, ABILITIES, scores.groups())))
        elif label := LABEL.match(line):
            text = line[label.end() :]
            pieces = [Piece(text)] if label[1].casefold() == "hp" else list(_pieces(text))
            yield Paragraph(label=label[1], pieces=pieces)
        else:
            yield Paragraph(pieces=list(_pieces(line)))


def attacks_first(parts: list[Paragraph], rest: str) -> list[Paragraph]:
    """For the creature's own turn. What stood above its attacks follows them, under the heading `rest`."""
    start = next((place for place, part in enumerate(parts) if part.heading.casefold() in ATTACKS), 0)
    return [*parts[start:], Paragraph(heading=rest), *parts[:start]] if start else parts


def _score(ability: str, score: str) -> Score:
    return Score(ability, score, f"{modifier(int(score)):+d}") if score.isdecimal() else Score(ability, "", "–")


def _pieces(text: str) -> Iterator[Piece]:
    start = 0
    for dice in DICE.finditer(text):
        yield Piece(text[start : dice.start()])
        yield Piece(dice[0], f"{dice[2].replace(' ', '')} {dice[3] or ''}".strip())
        start = dice.end()
    yield Piece(text[start:])
