"""What the rules may ask of the log, to take back something that happened long ago."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rules.model.commands import Command
from rules.model.creature import Creature
from rules.model.events import Event
from rules.model.refusals import Reason, Refusal
from rules.model.table import Encounter


class Retake(NamedTuple):
    """What it takes to play part of an entry again."""

    command: Command
    tellings: tuple[tuple[Event, ...], ...]  # Its events, and then those of each overruling of it.
    rewound: Mapping[str, Creature]  # As they would be without it. Left out if anything else has changed the same.


class Recollection(NamedTuple):
    """One entry of the log, as it bears on one creature."""

    before: Creature
    after: Creature | None  # None if the entry removed it.
    events: tuple[Event, ...]  # As its overrulings leave them, like `after`.
    bystanders: Mapping[str, Creature]  # The others whom it changed, with those changes taken back.
    fight: Encounter | None  # The same for the running fight, if the entry belongs to it.
    since: tuple[Creature, ...]  # Each later state of the creature.
    later: tuple[Event, ...]  # What has been told since, of the creature or of the whole table.
    retake: Callable[[], Retake]
    refunded: frozenset[str] = frozenset()  # The steps whose hits on the creature have been given back.


Past = Callable[[int, str], Recollection]  # From an entry's version and a creature's id.


def no_past(entry: int, creature_id: str) -> Recollection:
    raise Refusal(Reason.NO_SUCH_ENTRY)
