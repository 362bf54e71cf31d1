"""What foes are worth, and how hard they are for a party."""

from collections.abc import Sequence

from rules.model.ratings import Grade, Rating

# From CR 1 and 2 on, the award doubles every two steps.
EXPERIENCE = {"1/8": 50, "1/6": 65, "1/4": 100, "1/3": 135, "1/2": 200} | {
    str(cr): (400 if cr % 2 else 600) * 2 ** ((cr - 1) // 2) for cr in range(1, 41)
}


GRADES = (Grade.EASY, Grade.AVERAGE, Grade.CHALLENGING, Grade.HARD, Grade.EPIC)  # From APL - 1 up.


CRS = list(EXPERIENCE)


def by_party_level(levels: Sequence[int], xp: int, foes: int) -> Rating:
    """The challenge rating whose award is nearest to the total, against the average party level."""
    size = len(levels)
    party_level = (2 * sum(levels) + size) // (2 * size) + (size >= 6) - (size <= 3)
    # Below CR 1, each fraction is one step.
    easy = min(CRS.index("1") + party_level - 2, len(CRS) - len(GRADES))
    steps = {grade: EXPERIENCE[CRS[easy + step]] for step, grade in enumerate(GRADES)}
    cr = min(reversed(CRS), key=lambda cr: abs(EXPERIENCE[cr] - xp))
    above_easy = CRS.index(cr) - easy
    grade = (Grade.TRIVIAL, *steps, Grade.BEYOND_EPIC)[min(max(above_easy + 1, 0), len(steps) + 1)]
    danger = min(max(above_easy - 1, 0), 3)
    return Rating(grade=grade, danger=danger, weighed=xp, steps=steps, cr=cr, party_level=party_level)
