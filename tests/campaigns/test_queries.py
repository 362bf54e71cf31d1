"""The common commands cost the same few queries, however large the fight."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.campaigns.tables import Page


def queries(action):
    with CaptureQueriesContext(connection) as captured:
        assert action().status_code in (200, 204)
    return len([query for query in captured if "SAVEPOINT" not in query["sql"]])


@pytest.mark.parametrize("goblins", [6, 56])
def test_the_number_of_queries(party, goblins):
    table = party.table
    horde = table.do("add_creature", name="Goblin", kind="monster", max_hp=7, count=goblins)["created"]
    table.do("start_encounter", initiative=dict.fromkeys([party.mira, *horde]))
    gm, phone = Page(table.links["gm"]), Page(party.miras["link"])
    counts = {
        "hit": queries(lambda: gm.do("damage", targets=party.mira, amount=1)),
        "own hit": queries(lambda: phone.do("damage", targets=party.mira, amount=2)),
        "area spell": queries(lambda: gm.do("damage", targets=horde, amount=1)),
        "next turn": queries(lambda: gm.do("next_turn")),
        "undo": queries(lambda: gm.do("undo")),
        "page": queries(gm.get),
        "sheet": queries(phone.get),
    }
    assert counts == {"hit": 5, "own hit": 5, "area spell": 5, "next turn": 4, "undo": 6, "page": 1, "sheet": 1}
