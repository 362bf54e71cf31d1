"""D&D 5e, in its 2014 and 2024 editions."""

from rules.games.dnd5e.editions import EDITION_2014, EDITION_2024
from rules.games.dnd5e.ruleset import FifthEdition

RULESETS = (FifthEdition(EDITION_2014), FifthEdition(EDITION_2024))
