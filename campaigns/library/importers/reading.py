"""What an import gives, how it refuses, and how much it takes on."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from campaigns.library.bundled import editions_of

MEGABYTE = 1024 * 1024
MAX_BYTES = 32 * MEGABYTE
MAX_UNPACKED_BYTES = 32 * MEGABYTE
MAX_ARCHIVE_MEMBERS = 2_000
MAX_NESTING = 64
MAX_VALUES = 2_000_000
MAX_LINES = 200_000
MAX_PREAMBLE = 2_000_000  # Characters before the first stat block.
MAX_CREATURES = 10_000


class Unreadable(Exception):
    """A refusal, with a stable code and a message that names the cause."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    @property
    def status(self) -> int:
        return 413 if self.code in ("too_large", "too_deep") else 422


def too_many_creatures(limit: int = MAX_CREATURES) -> Unreadable:
    message = _("The file holds more than %(limit)d creatures. Split it into smaller files.")
    return Unreadable("too_large", message % {"limit": limit})


@dataclass(frozen=True, slots=True)
class ReadCreature:
    body: dict[str, Any]
    """The fields of an `add_creature` command."""
    warnings: list[str]
    game: str | None
    """A ruleset, a family for any of its editions, or None where the file does not say."""
    encounter: str | None = None
    """The saved encounter that this copy belongs to."""

    def is_foreign_to(self, ruleset: str) -> bool:
        return self.game is not None and ruleset not in editions_of(self.game)


@dataclass(frozen=True, slots=True)
class SavedEncounter:
    name: str
    creatures: list[ReadCreature]


@dataclass(frozen=True, slots=True)
class Reading:
    source: str
    creatures: list[ReadCreature]
    notes: list[str] = field(default_factory=list)

    @property
    def encounters(self) -> list[SavedEncounter]:
        members: dict[str, list[ReadCreature]] = {}
        for creature in self.creatures:
            if creature.encounter:
                members.setdefault(creature.encounter, []).append(creature)
        return [SavedEncounter(name, creatures) for name, creatures in members.items()]
