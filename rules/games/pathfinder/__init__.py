"""Pathfinder, first edition."""

from rules.games.pathfinder.ruleset import Pathfinder

RULESETS = (Pathfinder(),)
