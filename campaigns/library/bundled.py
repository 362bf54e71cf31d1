"""What a game's bundle may bring to the library: monsters of its own, and advice on where to find more."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import Any, NamedTuple

from django.utils.functional import Promise

from campaigns.wording.bundles import part_of
from rules.kernel.rulebook import Rulebook
from rules.registry import RULESETS

Body = dict[str, Any]
Words = str | Promise


class Tool(NamedTuple):
    """How to get a character's file out of a tool that only this game has."""

    name: str
    how: Words
    address: str = ""


class Downloads(NamedTuple):
    """What an empty library offers. `files` are addresses by name."""

    why: Words
    files: Mapping[str, str]
    how: Words


@dataclass(frozen=True)
class Bestiary:
    """A bundle has this as `bestiary.BESTIARY`."""

    monsters: Mapping[str, Body] = field(default_factory=dict)  # Bodies of `add_creature`, by id.
    listed: Callable[[], Iterable[Body]] = tuple  # Of each, its id, ruleset and what a search shows.
    credit: Words = ""
    editions: Mapping[str, str] = field(default_factory=dict)  # The mark on an entry, seen from another edition.
    tools: tuple[Tool, ...] = ()
    formats: Words = ""  # The published bestiaries that can be imported.
    downloads: Downloads | None = None


def optional_part(ruleset: str, part: str) -> ModuleType | None:
    try:
        return part_of(ruleset, part)
    except ModuleNotFoundError as missing:
        if not (missing.name or "").startswith("campaigns.games."):
            raise
        return None


@cache
def bestiary_of(ruleset: str) -> Bestiary:
    part = optional_part(ruleset, "bestiary")
    return part.BESTIARY if part else Bestiary()


def editions_of(game: str) -> list[str]:
    """The rulesets that share their monsters with this one. `game` may also be the name of their family."""
    family = RULESETS[game].family if game in RULESETS else game
    return [name for name, rules in RULESETS.items() if rules.family == family]


def rules_of(game: str) -> Rulebook:
    """A family is read by its first edition's rules."""
    return RULESETS.get(game) or RULESETS[editions_of(game)[0]]
