"""Finds what a game brings to the pages: the folder of `campaigns/games` that is named like its rules' folder."""

from functools import cache
from importlib import import_module
from types import ModuleType

from rules.registry import FOLDERS


@cache
def part_of(ruleset: str, part: str) -> ModuleType:
    """One module of a game's bundle. Each is loaded when first asked for, so an unplayed game costs nothing."""
    return import_module(f"campaigns.games.{FOLDERS[ruleset]}.{part}")
