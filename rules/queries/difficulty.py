"""How hard an encounter is for a party, by each game's own method."""

from collections.abc import Sequence

from rules.model.commands import AddCreature
from rules.model.ratings import Rating
from rules.model.sheet import Kind, Sheet
from rules.model.table import Table
from rules.model.terms import latin_digits
from rules.model.values import Value
from rules.registry import RULESETS


class Difficulty(Value, frozen=True):
    xp: int
    foes: int
    unrated: int  # Foes with no challenge rating, which the figures leave out.
    rating: Rating | None  # None without a party or a rated foe.


def present_party(table: Table) -> list[int]:
    """The levels of the player characters who would fight now."""
    heroes = (creature for creature in table.creatures.values() if creature.kind is Kind.PC)
    return [hero.level for hero in heroes if not (hero.absent or hero.archived or hero.dead)]


def difficulty(ruleset: str, levels: Sequence[int], creatures: Sequence[AddCreature]) -> Difficulty:
    foes = [(worth(ruleset, foe), foe.count) for foe in creatures if foe.kind in (Kind.MONSTER, Kind.NPC)]
    xp = sum(each * count for each, count in foes if each)
    rated = sum(count for each, count in foes if each is not None)
    everyone = sum(count for _, count in foes)
    rating = RULESETS[ruleset].rate(levels, xp, rated) if levels and rated else None
    return Difficulty(xp, everyone, everyone - rated, rating)


def worth(ruleset: str, sheet: Sheet) -> int | None:
    """The figure in its stat block, or else its challenge rating's. None if it has neither."""
    return RULESETS[ruleset].experience.get(latin_digits((sheet.cr or "").strip())) if sheet.xp is None else sheet.xp
