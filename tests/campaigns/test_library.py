import json

import pytest

from campaigns.library import entries
from campaigns.state import snapshots
from tests.campaigns.tables import Page
from tests.importers.previews import import_all

pytestmark = pytest.mark.storage
NEWT = {"name": "Żółty Newt", "kind": "monster", "max_hp": 5, "cr": "1/2", "creature_type": "beast"}


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


def names(snapshot, query, **options):
    return [row.name for row in entries.search(snapshot, query, **options).rows]


def shelve(snapshot, body=NEWT, ruleset="5e2024"):
    entries.add(snapshot, [(ruleset, body)])
    return entries.entries(snapshot).get(name=body["name"]).id


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("gob", ["Goblin", "Hobgoblin"]),
        ("WOLF", ["Wolf", "Dire Wolf"]),
        ("undead 1/4", ["Skeleton", "Zombie"]),
        ("cr 0.25 undead", ["Skeleton", "Zombie"]),
        ("red dragon cr 17-30", ["Adult Red Dragon", "Ancient Red Dragon"]),
        ("zolty", ["Żółty Newt"]),
    ],
)
def test_search_by_name_type_and_rating(party, query, first):
    shelve(party.snapshot)
    assert names(party.snapshot, query)[:2] == first


def test_built_in_monsters_are_marked_in_2024_and_absent_from_pathfinder(party, local):
    assert entries.search(party.snapshot, "goblin").rows[0].edition == "2014"
    pathfinder = Page(local.campaign("pf1").links["gm"])
    assert "BestiaryShort2.xml" in pathfinder.get("library").text
    assert pathfinder.get("library/srd-goblin").status_code == 404


def test_the_page_credits_the_srd(gm):
    assert "Creative Commons Attribution 4.0" in gm.get("library").text


def test_another_gms_library_is_out_of_reach(party, local):
    newt = shelve(party.snapshot)
    other = local.campaign("5e2024")
    assert names(snapshots.current(other.id), "newt") == []
    assert Page(other.links["gm"]).post(f"library/{newt}/delete", {}).status_code == 404


@pytest.mark.parametrize("address", ["library", "library/rows", "library/export", "library/srd-ogre"])
def test_a_player_cannot_open_the_library(party, address):
    assert Page(party.miras["link"]).get(address).status_code == 403


def test_adding_copies_to_the_table(party, gm):
    gm.post("library/srd-goblin/add", {"count": "2"})
    assert [(c["name"], c["hp"]) for c in party.table.state()["creatures"][-2:]] == [("Goblin 1", 7), ("Goblin 2", 7)]


def test_copying_editing_and_deleting_show_in_the_next_search(party, gm):
    assert "Troll (copy)" in gm.get("library/srd-troll/edit?copy").text
    gm.post("library/srd-troll/edit?copy", {"name": "Moss Troll", "kind": "monster", "max_hp": "90"})
    (row,) = entries.search(party.snapshot, "moss").rows
    gm.post(f"library/{row.id}/edit", {"name": "Moss\x00 King", "kind": "monster", "max_hp": "120"})
    assert [(row.name, row.max_hp) for row in entries.search(party.snapshot, "moss").rows] == [("Moss King", 120)]
    gm.post(f"library/{row.id}/delete", {})
    assert names(party.snapshot, "moss") == []


def test_an_entry_needs_hit_points(gm):
    assert gm.post("library/new/edit", {"name": "Wisp"}).status_code == 422


def test_deleting_a_search_takes_only_what_was_counted(party, gm):
    shelve(party.snapshot)
    shelve(party.snapshot, NEWT | {"name": "Toad"})
    assert gm.post("library/delete", {"q": "beast", "seen": "1"}).status_code == 422
    gm.post("library/delete", {"q": "newt", "seen": "1"})
    assert names(party.snapshot, "", own_only=True) == ["Toad"]


def test_an_exported_library_imports_to_an_equal_one(party, gm, local):
    shelve(party.snapshot, entries.entry(party.snapshot, "srd-vampire-spawn"), "5e2014")
    shelve(party.snapshot, NEWT | {"kind": "pc", "notes": "a\\u0000"}, "pf1")
    exported = gm.get("library/export").content
    other = Page(local.campaign("pf1").links["gm"])
    import_all(other, exported)
    assert json.loads(other.get("library/export").content) == json.loads(exported)
