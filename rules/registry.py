"""The games that can be played: those of every folder in `rules/games`."""

from importlib import import_module
from pkgutil import iter_modules

from rules import games
from rules.kernel.scene import Ruleset
from rules.model.creature import Creature

_FOLDERS = [import_module(f"{games.__name__}.{found.name}") for found in iter_modules(games.__path__)]
RULESETS: dict[str, Ruleset] = {rules.name: rules for folder in _FOLDERS for rules in folder.RULESETS}


def creature_type(ruleset: str) -> type[Creature]:
    """What to read a stored creature of this game as."""
    kind: type[Creature] = RULESETS[ruleset].creature
    return kind
