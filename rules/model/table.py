"""All that the rules know about one campaign."""

from typing import Generic, Literal

from typing_extensions import TypeVar

from rules.model.creature import Creature
from rules.model.effects import Place
from rules.model.limits import Bonus, Name
from rules.model.options import Options
from rules.model.values import Value


class Reminder(Value, frozen=True):
    """Something for the GM to do each round at an initiative count, losing ties, such as a lair action."""

    name: Name
    count: Bonus = 20


class Hold(Value, frozen=True):
    """A turn or an action that is kept for later."""

    kind: Literal["delay", "ready"]
    round: int


class Encounter(Value, frozen=True, kw_only=True):
    """A fight. In round 0 it is gathering initiative, and nobody has the turn."""

    id: str
    name: str = ""
    round: int
    turn: str | None = None
    acting: tuple[str, ...] = ()  # All who share this turn: one creature, or a group.
    turns: int = 0  # How many have started.
    order: tuple[str, ...] = ()  # Those still without initiative come last.
    places: dict[str, Place] = {}
    grouped: bool = False
    surprise_round: bool = False
    holds: dict[str, Hold] = {}
    reminders: tuple[Reminder, ...] = ()
    due: tuple[str, ...] = ()  # The reminders that play passed on its way to this turn.
    # After the GM has given the turn back, what has been played already and must not be played again.
    started_early: tuple[str, ...] = ()
    round_reached: int = 0

    @property
    def gathering(self) -> bool:
        return self.round == 0

    def initiative(self, creature_id: str) -> int | None:
        place = self.places.get(creature_id)
        return -place[0] if place else None


# Shared code sees a Creature. A game sees its own kind, whose fields mypy then knows too.
Own = TypeVar("Own", bound=Creature, default=Creature, covariant=True)


class Table(Value, Generic[Own], frozen=True):
    ruleset: str
    options: Options = Options()
    clock: int = 0
    encounter: Encounter | None = None
    creatures: dict[str, Own] = {}  # In the order added.
