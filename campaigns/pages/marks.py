"""What both the GM's list and a phone show beside a creature's hit points."""

from campaigns.audience.figures import Figures
from rules.model.sheet import Sheet
from rules.queries.standing import Trend, trend

Armor = tuple[tuple[int, Trend], ...]

DRAWN_WITH_HIT_POINTS = frozenset({"nonlethal", "successes", "failures", "tended"})


def armor(figures: Figures, sheet: Sheet) -> Armor:
    """AC in melee, and at range where that differs, each with the way that play has moved it."""
    melee, ranged = figures.ac.melee, figures.ac.ranged
    return tuple((ac, trend(ac - sheet.ac)) for ac in ((melee,) if melee == ranged else (melee, ranged)))


def tracks(figures: Figures) -> list[tuple[str, int]]:
    """Each of the game's totals that needs a chip."""
    return [(name, total) for name, total in figures.totals.items() if total and name not in DRAWN_WITH_HIT_POINTS]
