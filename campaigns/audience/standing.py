"""A creature's figures with their workings, for the GM and for its player."""

from campaigns.audience.creatures import known_to
from campaigns.audience.viewer import Viewer
from rules.model.creature import Creature
from rules.model.table import Table
from rules.queries.standing import Standing, standing
from rules.registry import RULESETS


def standing_of(table: Table, creature: Creature, viewer: Viewer, asked: str | None = None) -> Standing:
    """For a creature that the viewer commands. A player's are as they would be without hidden effects."""
    return standing(RULESETS[table.ruleset], known_to(viewer, creature), asked)
