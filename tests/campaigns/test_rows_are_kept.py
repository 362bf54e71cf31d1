"""A push builds again only the rows that a command touched, and yet misses no change."""

import pytest

from campaigns.audience.tables import ViewBuilder
from campaigns.audience.viewer import Viewer
from campaigns.models import Role
from campaigns.pages.roles import fragments_of


@pytest.mark.parametrize(("role", "rows"), [(Role.GM, "rows"), (Role.PLAYER, "party")])
def test_a_hit_leaves_the_other_rows_the_very_ones_that_they_were(party, role, rows):
    table, viewer = party.table, Viewer(role, party.mira if role is Role.PLAYER else "")
    goblins = table.do("add_creature", name="Goblin", kind="monster", max_hp=7, count=2)["created"]
    table.do("start_encounter", initiative=dict.fromkeys(party.snapshot.table.creatures, 5))
    builder = ViewBuilder(viewer)

    def drawn(builder):
        return fragments_of(builder.look(party.snapshot))[rows].children

    before = drawn(builder)
    table.do("damage", targets=[goblins[1]], amount=5)
    assert sum(old is not new for old, new in zip(before, drawn(builder), strict=True)) == 1
    assert drawn(builder) == drawn(ViewBuilder(viewer))
    table.do("next_turn")
    assert drawn(builder) == drawn(ViewBuilder(viewer))
