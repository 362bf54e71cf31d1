"""The games that can be played: those of every folder in `rules/games`."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Literal

from rules import games
from rules.kernel.scene import Ruleset
from rules.model.creature import Creature
from rules.model.table import Table

_GAMES = {found.name: import_module(f"{games.__name__}.{found.name}") for found in iter_modules(games.__path__)}
RULESETS: dict[str, Ruleset] = {rules.name: rules for game in _GAMES.values() for rules in game.RULESETS}
FOLDERS: dict[str, str] = {rules.name: folder for folder, game in _GAMES.items() for rules in game.RULESETS}


if TYPE_CHECKING:
    RulesetName = str
else:
    RulesetName = Literal[tuple(RULESETS)]


def table_class(ruleset: str) -> type[Table]:
    """What to read a stored table of this game as."""
    kind: type[Table] = Table.__class_getitem__(creature_class(ruleset))  # type: ignore[attr-defined]
    return kind


def creature_class(ruleset: str) -> type[Creature]:
    """What to read a stored creature of this game as."""
    kind: type[Creature] = RULESETS[ruleset].creature
    return kind
