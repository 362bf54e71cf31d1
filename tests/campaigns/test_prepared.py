import pytest

from campaigns.library import prepared
from tests.campaigns.tables import Page
from tests.campaigns.test_archive import exported, imported


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


@pytest.fixture
def plan(gm):
    """The address of an encounter with two goblins."""
    address = gm.post("encounters/new", {"name": "Ambush"})["HX-Redirect"].replace("encounter-", "encounters/")
    for _ in range(2):
        gm.post(f"{address}/foes", {"entry": "srd-goblin"})
    return address


def stored(party):
    return list(prepared.plans(party.table.id).values())


@pytest.mark.storage
def test_it_starts_in_one_command_with_those_who_are_present(party, gm, plan):
    gm.post(f"{plan}/foes/0", {"name": "Goblin", "count": 3, "hidden": "true", "roll_hp": "true"})
    gm.post(f"{plan}/remind", {"name": "Rockfall", "count": 20})
    version = party.table.do("edit_creature", target=party.tor, absent=True)["version"]
    gm.post(f"{plan}/start", {})
    table = party.snapshot.table
    fight, fighting = table.encounter, [table.creatures[key] for key in table.encounter.order]
    assert [(c.name, c.hidden) for c in fighting] == [("Mira", False), *((f"Goblin {n}", True) for n in (1, 2, 3))]
    assert (fight.name, fight.gathering, fight.grouped, fight.reminders[0].name) == ("Ambush", True, True, "Rockfall")
    assert (party.snapshot.version, party.snapshot.to_undo.record.rolled) == (version + 1, True)


def test_it_can_be_used_again_as_reinforcements(party, gm, plan):
    gm.post(f"{plan}/start", {})
    party.table.do("begin_encounter")
    assert f"{plan}/reinforce" in gm.get("encounters/pick").text
    assert gm.post(f"{plan}/start", {}).status_code == 409
    assert gm.post(f"{plan}/reinforce", {"stay": 1}).status_code == 204
    assert len(party.snapshot.table.encounter.places) == 6


def test_its_rating_follows_the_party(party, gm, plan):
    assert "Low</span>" in gm.get("encounters").text
    party.table.do("edit_creature", target=party.tor, absent=True)
    assert "High</span>" in gm.get("encounters").text


def test_a_copy_is_changed_and_deleted_apart(party, gm, plan):
    copy = gm.post(f"{plan}/copy", {})["HX-Redirect"].replace("encounter-", "encounters/")
    gm.post(f"{copy}/foes/0", {"name": "Goblin", "press": "more"})
    assert [(each.name, each.creatures[0].count) for each in stored(party)] == [("Ambush", 2), ("Ambush (copy)", 3)]
    gm.post(f"{plan}/delete", {})
    assert [each.name for each in stored(party)] == ["Ambush (copy)"]


@pytest.mark.parametrize(
    ("address", "form", "status"),
    [
        ("foes", {"name": "Rat"}, 422),
        ("foes", {"name": "Rat", "hp_dice": "2d"}, 422),
        ("foes", {"entry": "srd-nothing"}, 404),
        ("foes", {"entry": "srd-goblin", "name": "Rat"}, 422),
        ("foes/0", {"name": "Goblin", "count": 999}, 422),
        ("foes/0", {"name": "Ogre", "press": "remove"}, 409),
        ("foes/7", {"name": "Goblin", "press": "remove"}, 409),
        ("describe", {"name": "a\0b"}, 422),
    ],
)
def test_a_bad_change_is_refused_and_loses_nothing(party, gm, plan, address, form, status):
    before = stored(party)
    assert gm.post(f"{plan}/{address}", form).status_code == status
    assert stored(party) == before


def test_it_is_this_gms_alone(local, party, plan):
    assert Page(party.miras["link"]).get("encounters").status_code == 403
    other = Page(local.campaign().links["gm"])
    assert other.post(f"{plan}/start", {}).status_code == 404
    other.post(f"{plan}/delete", {})
    assert len(stored(party)) == 1


def test_enter_in_the_search_adds_the_best_match(party, gm, plan):
    gm.post(f"{plan}/foes", {"query": "ogr"})
    assert gm.post(f"{plan}/foes", {"query": "snark"}).status_code == 422
    assert [foe.name for foe in stored(party)[0].creatures] == ["Goblin", "Ogre"]


def test_its_notes_are_at_hand_while_it_is_fought_and_then_it_is_marked_as_played(party, gm, plan):
    gm.post(f"{plan}/describe", {"name": "Ambush", "notes": "They flee at dawn."})
    assert "flee" not in gm.get("encounters/notes").text
    assert "played" not in gm.get("encounters/pick").text
    gm.post(f"{plan}/start", {})
    assert "They flee at dawn." in gm.get("encounters/notes").text
    party.table.do("end_encounter")
    assert "played" in gm.get("encounters/pick").text


def marks(gm):
    return ["played" in card for card in gm.get("encounters").text.split('<li class="card">')[1:]]


@pytest.mark.storage
def test_notes_and_the_mark_stay_with_it_through_a_renaming_and_beside_a_namesake(party, gm, plan):
    twin = gm.post("encounters/new", {"name": "Ambush"})["HX-Redirect"].replace("encounter-", "encounters/")
    gm.post(f"{twin}/describe", {"name": "Ambush", "notes": "They stand firm."})
    gm.post(f"{plan}/start", {})
    gm.post(f"{plan}/describe", {"name": "The ford", "notes": "They flee at dawn."})
    notes = gm.get("encounters/notes").text
    assert ("flee" in notes, "firm" in notes, marks(gm)) == (True, False, [True, False])
    party.table.do("undo")
    party.table.do("start_encounter", name="The ford", initiative={party.mira: 1})
    assert (gm.get("encounters/notes").text.strip(), marks(gm)) == ("", [False, False])


def test_the_mark_survives_an_export(local, party, gm, plan):
    gm.post(f"{plan}/copy", {})
    gm.post(f"{plan}/start", {})
    copy = imported(local, exported(party.table))
    assert marks(Page(copy.links["gm"])) == [True, False]
    assert exported(copy) == exported(party.table)


def test_starting_a_fight_with_no_foes_at_the_table_offers_the_prepared_ones(party, gm, plan):
    foes = [creature.id for creature in party.snapshot.table.creatures.values() if not creature.in_party]
    party.table.do("remove_creatures", targets=foes)
    assert gm.get("fight/start")["Location"].endswith("encounters/pick")
    assert "Who fights" in gm.get("fight/start?unprepared").text
