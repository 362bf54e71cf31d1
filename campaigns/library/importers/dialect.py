"""How one game's files and stat blocks are read. Its bundle has this as `reading.DIALECT`, or the defaults serve."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Protocol
from xml.etree.ElementTree import Element

from campaigns.library.bundled import optional_part, rules_of
from campaigns.library.importers import defenses, layout
from campaigns.library.importers.block import Block, Found
from campaigns.library.importers.files import Archive
from campaigns.library.importers.node import Node
from rules.model.qualities import Trait
from rules.registry import RULESETS


class RecordReader(Protocol):
    """A module that reads one tool's JSON."""

    SOURCE: str

    def matches(self, record: Node) -> bool: ...
    def read(self, record: Node) -> Block: ...


class Dialect:
    # Telling this game's files from the rest

    title = ""
    lenient = False  # Its readers take nearly anything, so every other game is asked first.
    readers: tuple[RecordReader, ...] = ()
    columns: frozenset[str] = frozenset()  # Only this game's spreadsheets have one of these.
    bestiary_columns: frozenset[str] = frozenset()  # Its published spreadsheets have all of these.

    def in_archive(self, archive: Archive) -> Found | None:
        return None

    def in_xml(self, document: Element) -> Found | None:
        return None

    def in_lines(self, lines: list[str]) -> list[Block] | None:
        """The stat blocks of a paste. None leaves it to the next game."""
        return None

    def resembles(self, block: Block) -> bool:
        """Asked when neither the file nor the caller names a game."""
        return self.lenient

    def other_edition(self, edition: str) -> str | None:
        """The mark on a creature of that edition, in a campaign of another."""
        return None

    # Understanding a block

    labels: Mapping[str, str] = layout.LINES
    traits: Mapping[str, Trait] = {}
    trait_lists: tuple[str, ...] = ("feats", "traits")
    condition_words: Mapping[str, str] = {}

    def __init__(self, game: str) -> None:
        self.rules = rules_of(game)

    def defenses(self, block: Block) -> Iterable[dict[str, Any]]:
        return defenses.plainly_named(block, self.rules)

    def included(self, block: Block) -> Iterable[dict[str, Any]]:
        """The modifiers that its printed figures hold."""
        return ()

    def add_described(self, block: Block, sheet: dict[str, Any]) -> None:
        """Add the traits, healing and counters that only its features' text gives."""

    def actions(self, block: Block, sheet: dict[str, Any]) -> list[dict[str, Any]]:
        """It may add the counters that they cost to the sheet."""
        return []

    def stored(self, lines: list[str]) -> Block:
        """A block again, from the text that an import stored."""
        return layout.block_in(lines)


@cache
def dialect_of(game: str) -> Dialect:
    reading = optional_part(rules_of(game).name, "reading")
    dialect: Dialect = (reading.DIALECT if reading else Dialect)(game)
    return dialect


def dialects() -> list[Dialect]:
    """One for each family of rules, in the order in which they are asked."""
    families = dict.fromkeys(rules.family for rules in RULESETS.values())
    return sorted(map(dialect_of, families), key=lambda dialect: dialect.lenient)
