"""What one fight is worth. The recap and each hero's total both go by this."""

from collections.abc import Container, Iterable

from msgspec import Struct

from campaigns.history.course import Course, States
from rules.kernel.max_hp import Health
from rules.model.sheet import Kind
from rules.model.table import Table
from rules.queries.difficulty import worth
from rules.queries.vitals import vitals

FALLEN = (Health.DOWN, Health.DEAD)


class Experience(Struct, frozen=True):
    earned: int
    each: int
    left: int | None  # For the GM: the worth of those left standing.


class Spoils(Struct, frozen=True, kw_only=True):
    heroes: list[str]  # Those who share it.
    defeated: dict[str, int]  # Each foe's worth, by id.
    standing: dict[str, int]  # The same for those who fled, gave up or still stand.

    def experience(self, paid_for: Container[str]) -> Experience:
        """Foes who were `paid_for` by an earlier fight are worth nothing."""
        earned, left = (
            sum(points for key, points in foes.items() if key not in paid_for)
            for foes in (self.defeated, self.standing)
        )
        return Experience(earned, earned // (len(self.heroes) or 1), left)


def spoils_of(table: Table, course: Course, fighters: Iterable[str]) -> Spoils:
    """Among the `fighters` that the reader knows of."""
    spoils = Spoils(heroes=[], defeated={}, standing={})
    for creature in map(course.last, fighters):
        if creature.kind is Kind.PC:
            spoils.heroes.append(creature.id)
        elif not creature.in_party:
            foes = spoils.defeated if _was_defeated(table, course.states[creature.id]) else spoils.standing
            foes[creature.id] = worth(table.ruleset, creature.sheet) or 0
    return spoils


def _was_defeated(table: Table, states: States) -> bool:
    """It ended dead or down, and did not just lie so from first to last."""
    healths = (vitals(table, creature).health for creature in reversed(states.values()))
    end = next(healths)
    return end in FALLEN and any(health is not end for health in healths)
