"""What foes are worth, and how hard they are for a party."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from rules.model.ratings import Grade, Rating

EXPERIENCE = dict(
    zip(
        ["0", "1/8", "1/4", "1/2", *map(str, range(1, 31))],
        [
            *(10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000),
            *(11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000),
            *(105_000, 120_000, 135_000, 155_000),
        ],
        strict=True,
    )
)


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


def _for_party(table: Mapping[Grade, Sequence[int]], levels: Sequence[int]) -> dict[Grade, int]:
    return {grade: sum(row[min(level, len(row)) - 1] for level in levels) for grade, row in table.items()}
