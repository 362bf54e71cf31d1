import pytest

from campaigns.library import entries, importing, prepared
from campaigns.seats import rates
from tests.campaigns.tables import Page
from tests.importers import samples
from tests.importers.previews import Batches, batches, import_all, preview

MIRA = samples.DND_BEYOND | {"name": "mira"}


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


def read(party, sample, token=None):
    path = f"/campaigns/{party.table.id}/read?filename=file"
    return party.table.server.api(path, token or party.table.tokens["gm"], samples.as_bytes(sample))


def named(party, name):
    return [creature for creature in party.table.state()["creatures"] if creature["name"] == name]


@pytest.mark.parametrize("sample", [samples.DND_BEYOND, samples.BOG_WARDEN, samples.FOUNDRY_5E], ids=range(3))
def test_the_api_gives_bodies_that_can_be_added_and_changes_nothing(party, sample):
    version = party.snapshot.version
    (body,) = read(party, sample, party.miras["token"]).json["creatures"]
    assert isinstance(body.pop("warnings"), list)
    assert party.snapshot.version == version
    assert party.table.creature(party.table.add(**body))["max_hp"] == body["max_hp"]


def test_the_api_refuses_with_a_code_and_the_cause(party):
    refusal = read(party, samples.FEN_STALKER)
    assert (refusal.status, refusal.json["error"]) == (422, "other_game")
    assert read(party, samples.TABLE, party.table.tokens["screen"]).status == 403


def test_large_files_wait_for_each_other_and_small_ones_do_not(party):
    large = samples.TABLE + (" " * 999 + "\n") * (importing.LARGE // 1000)
    with rates.heavy_work(), rates.heavy_work():
        assert (read(party, large).status, read(party, samples.TABLE).status) == (429, 200)
    assert [read(party, large).status for _ in range(3)] == [200] * 3


def test_a_preview_saves_nothing_and_shows_names_as_text(party, gm):
    assert "&lt;script&gt;" in preview(gm, "name,hp\n<script>,3").text
    assert not entries.entries(party.snapshot).exists()


def test_importing_again_updates_the_sheet_and_keeps_damage_and_conditions(party, gm):
    party.table.do("damage", targets=[party.mira], amount=4)
    party.table.do("add_effect", targets=[party.mira], name="poisoned")
    import_all(gm, MIRA)
    mira = party.table.creature(party.mira)
    assert (mira["max_hp"], mira["hp"], mira["conditions"]) == (52, 48, ["poisoned"])


def test_a_corrected_maximum_keeps_the_damage_in_the_file(party, gm):
    import_all(gm, samples.DND_BEYOND, **{"items.0.max_hp": "60"})
    assert [(tamsin["hp"], tamsin["max_hp"]) for tamsin in named(party, "Tamsin")] == [(51, 60)]


def test_a_backup_fills_the_library_the_table_and_the_encounters_once(party, gm):
    for form in batches(gm, samples.BACKUP) * 2:
        assert gm.post("import", form).status_code == 200
    assert [entry.name for entry in entries.entries(party.snapshot)] == ["Grub"]
    assert [pia["hp"] for pia in named(party, "Pia")] == [12]
    (cellar,) = prepared.plans(party.table.id).values()
    assert [(creature.name, creature.count) for creature in cellar.creatures] == [("Grub", 2)]


def test_a_companion_goes_to_its_masters_player(local):
    table = local.campaign("pf1")
    import_all(Page(table.links["gm"]), samples.HERO_LAB)
    oda, burr = (creature["id"] for creature in table.state()["creatures"])
    assert table.send("damage", table.join(oda)["token"], targets=[burr], amount=1).status == 200


def test_a_player_updates_their_own_character_and_nothing_else(party):
    phone = Page(party.tors["link"])
    for destination in (party.mira, "table", "library"):
        assert import_all(phone, MIRA, **{"items.0.to": destination}).status_code == 403
    import_all(phone, samples.DND_BEYOND)
    assert [(tamsin["id"], tamsin["max_hp"]) for tamsin in named(party, "Tamsin")] == [(party.tor, 52)]


def test_a_newcomer_brings_a_character_and_gets_its_seat(party):
    answer = import_all(Page(party.table.links["join"]), samples.DND_BEYOND)
    (tamsin,) = named(party, "Tamsin")
    assert answer["HX-Redirect"].endswith(f"/player-{tamsin['id']}/")


def test_a_party_comes_in_one_go_with_its_conditions_and_a_bad_file_is_named(party, gm):
    shown = preview(gm, samples.DND_BEYOND | {"conditions": [{"id": 11}]}, samples.FEN_STALKER, samples.FOUNDRY_5E).text
    assert "file2: This is for Pathfinder" in shown
    gm.post("import", *Batches(shown).forms)
    assert [hero["conditions"] for name in ("Tamsin", "Wren") for hero in named(party, name)] == [["poisoned"], []]
