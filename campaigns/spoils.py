"""What one fight is worth. The recap and each hero's total both go by this."""

from collections.abc import Container, Iterable

from msgspec import Struct

from campaigns.course import Course, Life
from rules.experience import worth
from rules.maximum import Health
from rules.sheet import Kind
from rules.table import Table
from rules.vitals import vitals

FALLEN = (Health.DOWN, Health.DEAD)


class Spoils(Struct, frozen=True, kw_only=True):
    heroes: list[str]  # Those who share it.
    defeated: list[str]
    earned: int
    left: int  # The worth of those who fled, gave up or still stand.

    @property
    def each(self) -> int:
        return self.earned // (len(self.heroes) or 1)


def spoils_of(table: Table, course: Course, fighters: Iterable[str], paid_for: Container[str]) -> Spoils:
    """Among the `fighters` that the reader knows of. Foes who were `paid_for` by an earlier fight are worth nothing."""
    ended = [course.last(key) for key in fighters]
    foes = [creature for creature in ended if not creature.in_party]
    worths = {foe.id: 0 if foe.id in paid_for else worth(table.ruleset, foe.sheet) or 0 for foe in foes}
    defeated = [foe.id for foe in foes if _was_defeated(table, course.lives[foe.id])]
    earned = sum(worths[key] for key in defeated)
    return Spoils(
        heroes=[creature.id for creature in ended if creature.kind is Kind.PC],
        defeated=defeated,
        earned=earned,
        left=sum(worths.values()) - earned,
    )


def _was_defeated(table: Table, life: Life) -> bool:
    """It ended dead or down, and did not just lie so from first to last."""
    healths = (vitals(table, creature).health for creature in reversed(life.values()))
    end = next(healths)
    return end in FALLEN and any(health is not end for health in healths)
