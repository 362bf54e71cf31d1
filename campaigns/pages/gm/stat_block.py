"""A stat block at the table: an action's name plays it, and dice say what kind of harm they do."""

import re
from collections.abc import Iterator, Sequence

from campaigns.library.stat_blocks import Paragraph, Piece, pieces_of
from rules.kernel.scene import Ruleset
from rules.model.actions import Action
from rules.model.sheet import Sheet
from rules.model.terms import PHYSICAL, term

__all__ = ["Piece", "playable", "with_dice"]

_ABILITY = (
    r"(?:(str)(?:ength)?|(dex)(?:terity)?|(con)(?:stitution)?|(int)(?:elligence)?|(wis)(?:dom)?|(cha)(?:risma)?)\b"
)
SCORE_AFTER = re.compile(rf" (?:points? of )?{_ABILITY}( drain)?", re.IGNORECASE)
SCORE_BEFORE = re.compile(rf"\b{_ABILITY} score (?:is reduced|decreases) by (?:\d+ )?$", re.IGNORECASE)
# Between the parts of one hit, and so with no second attack in it.
PLUS = re.compile(r"(?:(?![+−–-]\d+ \(|\b(?:or|and)\b)[^.;])*\bplus (?:\d+ )?")
# Before a weapon's dice, where a line of attacks gives no damage type: "bite +25 (".
WEAPON = re.compile(r"[+−–-]\d+ (?:melee |ranged )?\(?$")
OUTSIDE_THE_NAME = re.compile(r"\s*(?:\(.*\))?[.:]?\s*$")


def playable(paragraph: Paragraph, sheet: Sheet, rules: Ruleset) -> Paragraph:
    names = {term(action.name): action for action in sheet.actions}
    label = term(paragraph.label)
    action = names.get(label.rstrip(".:")) or names.get(OUTSIDE_THE_NAME.sub("", label))
    pieces = list(_typed(list(_named(paragraph.pieces, sheet)), names, action, rules.tags))
    return paragraph._replace(pieces=pieces, plays=action.name if action else "")


def with_dice(text: str) -> list[Piece]:
    return list(_typed(list(pieces_of(text)), {}, None, ()))


def _named(pieces: Sequence[Piece], sheet: Sheet) -> Iterator[Piece]:
    """In a line of attacks, a name stands before its bonus, and may be in the plural."""
    attacks = sorted((action.name for action in sheet.actions if action.attack is not None), key=len, reverse=True)
    names = "|".join(f"({re.escape(name)})" for name in attacks)
    pattern = re.compile(rf"(?<!\w)(?:{names})(?:e?s)?(?= [+−–-]\d)", re.IGNORECASE)
    for piece in pieces:
        start = 0
        for found in pattern.finditer(piece.text) if attacks and not piece.amount else ():
            yield Piece(piece.text[start : found.start()])
            yield Piece(found[0], plays=attacks[(found.lastindex or 1) - 1])
            start = found.end()
        yield piece._replace(text=piece.text[start:])


def _typed(
    pieces: Sequence[Piece], names: dict[str, Action], action: Action | None, tags: Sequence[str]
) -> Iterator[Piece]:
    between, follows_a_hit = "", False
    for place, piece in enumerate(pieces):
        action = names[term(piece.plays)] if piece.plays else action
        if not piece.amount:
            between += piece.text
            yield piece
            continue
        dice, _space, damage_type = piece.amount.partition(" ")
        if score := SCORE_AFTER.match(pieces[place + 1].text) or SCORE_BEFORE.search(between):
            yield piece._replace(amount=" ".join([dice, *(word.strip().lower() for word in score.groups() if word)]))
        else:
            adds = follows_a_hit and bool(PLUS.fullmatch(between))
            words = _words(dice, damage_type, action, bool(WEAPON.search(between)), () if adds else tags)
            yield piece._replace(amount=" ".join(filter(None, [dice, *words])), adds=adds)
        between, follows_a_hit = "", not score


def _words(dice: str, damage_type: str, action: Action | None, of_a_weapon: bool, tags: Sequence[str]) -> list[str]:
    """Damage without a type would pass every defence, so a weapon that names none is taken to be blunt."""
    part = next((part for part in action.parts if part.amount == dice.replace("−", "-")), None) if action else None
    if action is None or part is None:
        return [damage_type or (PHYSICAL[0] if of_a_weapon else "")]
    bonus = f"+{action.enhancement} weapon" if action.enhancement and tags else ""
    return [damage_type or part.damage_type or "", *(tag for tag in action.tags if tag in tags), bonus]
