"""The games that can be played. A new one is a folder and a line here."""

from rules import dnd5e, pathfinder
from rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {rules.name: rules for rules in (pathfinder.RULES, dnd5e.RULES_2014, dnd5e.RULES_2024)}
