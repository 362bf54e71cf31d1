"""How hard an encounter is for a party, by each game's own method."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto

from rules.commands import AddCreature
from rules.experience import XP_PATHFINDER, worth
from rules.sheet import Kind, Value
from rules.table import RulesetName, Table


class Grade(StrEnum):
    TRIVIAL = auto()
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    DEADLY = auto()
    LOW = auto()
    MODERATE = auto()
    HIGH = auto()
    BEYOND_HIGH = auto()
    AVERAGE = auto()
    CHALLENGING = auto()
    EPIC = auto()
    BEYOND_EPIC = auto()


class Rating(Value, frozen=True, kw_only=True):
    grade: Grade
    danger: int  # 0 to 3, comparable between the games.
    weighed: int  # The experience that is held against the steps.
    steps: dict[Grade, int]
    multiplier: float | None = None
    cr: str | None = None
    party_level: int | None = None


class Difficulty(Value, frozen=True):
    xp: int
    foes: int
    unrated: int  # Foes with no challenge rating, which the figures leave out.
    rating: Rating | None  # None without a party or a rated foe.


# For one character of level 1 to 20.
THRESHOLDS_2014 = {
    Grade.EASY: (25, 50, 75, 125, 250, 300, 350, 450, 550, 600,
                 800, 1000, 1100, 1250, 1400, 1600, 2000, 2100, 2400, 2800),
    Grade.MEDIUM: (50, 100, 150, 250, 500, 600, 750, 900, 1100, 1200,
                   1600, 2000, 2200, 2500, 2800, 3200, 3900, 4200, 4900, 5700),
    Grade.HARD: (75, 150, 225, 375, 750, 900, 1100, 1400, 1600, 1900,
                 2400, 3000, 3400, 3800, 4300, 4800, 5900, 6300, 7300, 8500),
    Grade.DEADLY: (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2400, 2800,
                   3600, 4500, 5100, 5700, 6400, 7200, 8800, 9500, 10900, 12700),
}  # fmt: skip
BUDGETS_2024 = {
    Grade.LOW: (50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600,
                1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400),
    Grade.MODERATE: (75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300,
                     2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10700, 13200),
    Grade.HIGH: (100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100,
                 4100, 4700, 5400, 6200, 7800, 9800, 11700, 14200, 17200, 22000),
}  # fmt: skip
MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
CROWDS = (1, 2, 3, 7, 11, 15)  # Each of these numbers of foes takes the next multiplier.

PATHFINDER_GRADES = (Grade.EASY, Grade.AVERAGE, Grade.CHALLENGING, Grade.HARD, Grade.EPIC)  # From APL - 1 up.
CRS = list(XP_PATHFINDER)


def present_party(table: Table) -> list[int]:
    """The levels of the player characters who would fight now."""
    heroes = (creature for creature in table.creatures.values() if creature.kind is Kind.PC)
    return [hero.level for hero in heroes if not (hero.absent or hero.archived or hero.dead)]


def difficulty(ruleset: RulesetName, levels: Sequence[int], creatures: Sequence[AddCreature]) -> Difficulty:
    foes = [(worth(ruleset, foe), foe.count) for foe in creatures if foe.kind in (Kind.MONSTER, Kind.NPC)]
    xp = sum(each * count for each, count in foes if each)
    rated = sum(count for each, count in foes if each is not None)
    everyone = sum(count for _, count in foes)
    rating = METHODS[ruleset](levels, xp, rated) if levels and rated else None
    return Difficulty(xp, everyone, everyone - rated, rating)


def by_thresholds(levels: Sequence[int], xp: int, foes: int) -> Rating:
    """2014: the highest threshold that is reached, once numbers have multiplied the experience."""
    multiplier = MULTIPLIERS[bisect_right(CROWDS, foes) + (len(levels) < 3) - (len(levels) >= 6)]
    weighed = int(xp * multiplier)
    steps = _for_party(THRESHOLDS_2014, levels)
    reached = bisect_right(list(steps.values()), weighed)
    grade = (Grade.TRIVIAL, *steps)[reached]
    return Rating(grade=grade, danger=max(reached - 1, 0), weighed=weighed, steps=steps, multiplier=multiplier)


def by_budget(levels: Sequence[int], xp: int, foes: int) -> Rating:
    """2024: the smallest budget that pays for it."""
    steps = _for_party(BUDGETS_2024, levels)
    exceeded = bisect_left(list(steps.values()), xp)
    return Rating(grade=(*steps, Grade.BEYOND_HIGH)[exceeded], danger=exceeded, weighed=xp, steps=steps)


def by_party_level(levels: Sequence[int], xp: int, foes: int) -> Rating:
    """Pathfinder: the challenge rating whose award is nearest to the total, against the average party level."""
    size = len(levels)
    party_level = (2 * sum(levels) + size) // (2 * size) + (size >= 6) - (size <= 3)
    # Below CR 1, each fraction is one step.
    easy = min(CRS.index("1") + party_level - 2, len(CRS) - len(PATHFINDER_GRADES))
    steps = {grade: XP_PATHFINDER[CRS[easy + step]] for step, grade in enumerate(PATHFINDER_GRADES)}
    cr = min(reversed(CRS), key=lambda cr: abs(XP_PATHFINDER[cr] - xp))
    above_easy = CRS.index(cr) - easy
    grade = (Grade.TRIVIAL, *steps, Grade.BEYOND_EPIC)[min(max(above_easy + 1, 0), len(steps) + 1)]
    danger = min(max(above_easy - 1, 0), 3)
    return Rating(grade=grade, danger=danger, weighed=xp, steps=steps, cr=cr, party_level=party_level)


def _for_party(table: Mapping[Grade, Sequence[int]], levels: Sequence[int]) -> dict[Grade, int]:
    return {grade: sum(row[min(level, len(row)) - 1] for level in levels) for grade, row in table.items()}


METHODS: dict[RulesetName, Callable[[Sequence[int], int, int], Rating]] = {
    "pf1": by_party_level,
    "5e2014": by_thresholds,
    "5e2024": by_budget,
}
