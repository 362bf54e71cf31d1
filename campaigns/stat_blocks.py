"""A stat block's text, cut into headings, labels and dice for a page to lay out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.terms import DAMAGE_TYPES

LABEL = re.compile(r"\*\*(.+?)\*\*")
DICE = re.compile(
    rf"\b(\d{{1,3}}d\d{{1,3}}(?: ?[-+−] ?\d{{1,4}}(?![\dd]))?)\b(?=(?:\)? ({'|'.join(DAMAGE_TYPES)})\b)?)",
    re.IGNORECASE,
)


class Piece(NamedTuple):
    """`amount` is what these dice put in the amount box, such as "2d6+3 fire"."""

    text: str
    amount: str = ""


class Paragraph(NamedTuple):
    heading: str
    label: str
    pieces: list[Piece]


def paragraphs(stat_block: str) -> Iterator[Paragraph]:
    for line in filter(None, map(str.strip, stat_block.splitlines())):
        if line.startswith("## "):
            yield Paragraph(line.removeprefix("## "), "", [])
        elif label := LABEL.match(line):
            text = line[label.end() :]
            yield Paragraph("", label[1], [Piece(text)] if label[1].casefold() == "hp" else list(_pieces(text)))
        else:
            yield Paragraph("", "", list(_pieces(line)))


def _pieces(text: str) -> Iterator[Piece]:
    start = 0
    for dice in DICE.finditer(text):
        yield Piece(text[start : dice.start()])
        yield Piece(dice[1], f"{dice[1].replace(' ', '')} {dice[2] or ''}".strip())
        start = dice.end()
    yield Piece(text[start:])
