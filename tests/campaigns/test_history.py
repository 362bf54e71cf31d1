import re

import pytest

from campaigns.history import browsing
from tests.campaigns.tables import Page


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


def versions(response):
    return [int(version) for version in re.findall(r'hx-get="log/(\d+)"', response.text)]


def hit(party, target, amount, **more):
    return party.table.do("damage", targets=[target], amount=amount, **more)["version"]


def test_the_working_shows_the_dice_and_the_rule(party, gm):
    party.table.do("edit_creature", target=party.mira, defenses=[{"kind": "resist", "to": "fire"}])
    page = gm.get(f"log/{hit(party, party.mira, '2d6', damage_type='fire', rolls=[6, 5])}").text
    assert "d6: 6 (typed)" in page
    assert "Resistance halves the damage" in page


def test_a_player_opens_only_what_the_table_saw(party):
    tor = Page(party.tors["link"])
    secret, seen = hit(party, party.assassin, 17), hit(party, party.ogre, 23)
    assert [tor.get(f"log/{version}").status_code for version in (secret, 999, 10**30)] == [404] * 3
    assert "Ogre" in tor.get(f"log/{seen}").text
    assert not re.search(r"\b23\b|\b36\b|Refund", tor.get(f"log/{seen}").text)
    assert secret not in versions(tor.get("log"))
    assert versions(tor.get("log", name="Assassin")) == versions(tor.get("log"))
    assert versions(tor.get("log", creature=party.assassin)) == []
    assert (tor.get("history").status_code, tor.post(f"log/{seen}/refund", {}).status_code) == (403, 403)


@pytest.mark.storage
def test_history_is_searched_by_creature_even_one_that_has_left(party, gm):
    gone = party.table.add('Żmij "(the old)"', kind="monster", max_hp=20)
    wanted = hit(party, gone, 3)
    hit(party, party.mira, 3)
    party.table.do("remove_creature", target=gone)
    for search in ({"name": "żmij"}, {"name": '"(the'}, {"creature": gone}):
        assert versions(gm.get("history", **search)) == [wanted + 2, wanted, wanted - 1]


@pytest.mark.storage
def test_history_is_searched_by_fight_and_lists_none_that_was_undone(party, gm):
    start = party.table.do("start_encounter", name="Ford", initiative={party.mira: 3, party.ogre: 2})["version"]
    party.table.do("end_encounter")
    party.table.do("start_encounter", name="Never", initiative={party.mira: 3})
    party.table.do("undo")
    [fight] = browsing.fights(party.snapshot)
    assert fight.name == "Ford"
    assert versions(gm.get("history", fight=fight.id)) == [start + 1, start]


def test_pages_follow_on_without_gaps_or_repeats(party, monkeypatch):
    monkeypatch.setattr(browsing, "PAGE", 3)
    monkeypatch.setattr(browsing, "PAGES_SIFTED", 2)
    hits = [(target, hit(party, target, 1)) for target in [party.mira] * 4 + [party.assassin] * 9 + [party.mira] * 4]
    tor, address, seen = Page(party.tors["link"]), "log/lines?", []
    while address:
        page = tor.client.get(tor.base + address.replace("&amp;", "&"))
        seen += versions(page)
        address = "".join(re.findall(r'hx-get="(log/lines[^"]*)"', page.text))
    assert seen == [*(version for target, version in reversed(hits) if target == party.mira), 3, 2, 1]


@pytest.mark.storage
def test_a_hit_is_refunded_once_until_that_is_undone(party, gm):
    party.table.do("temp_hp", targets=[party.mira], amount=5)
    address = f"log/{hit(party, party.mira, 14)}/refund"
    hit(party, party.mira, 2)
    assert [gm.post(address, {"target": party.mira}).status_code for _ in range(2)] == [204, 409]
    assert (party.hp(party.mira), party.table.creature(party.mira)["temp_hp"]) == (28, 5)
    party.table.do("undo")
    assert gm.post(address, {"target": party.mira}).status_code == 204
    assert party.hp(party.mira) == 28


def test_a_refund_mends_a_ward_with_a_limit(party, gm):
    party.table.do(
        "add_effect", targets=[party.mira], name="ward", defenses=[{"kind": "dr", "amount": 9}], stops_up_to=9
    )
    version = party.table.do("damage", targets=[party.mira], amount=6, damage_type="slashing")["version"]
    assert gm.post(f"log/{version}/refund", {"target": party.mira}).status_code == 204
    party.table.do("damage", targets=[party.mira], amount=10, damage_type="slashing")
    assert party.hp(party.mira) == 29


def test_a_moved_hit_keeps_its_dice_and_meets_the_new_targets_defences(party, gm):
    party.table.do("edit_creature", target=party.tor, defenses=[{"kind": "resist", "to": "fire"}])
    parts = [{"amount": "2d6", "damage_type": "fire"}, {"amount": 3}, {"amount": "1d4", "damage_type": "cold"}]
    version = party.table.do("damage", targets=[party.mira, party.ogre], parts=parts, rolls=[6, 4, 2])["version"]
    gm.post(f"log/{version}/refund", {"target": party.mira, "move_to": party.tor})
    assert [party.hp(who) for who in (party.mira, party.tor, party.ogre)] == [30, 30, 44]
    gm.post(f"log/{version + 1}/refund", {"target": party.tor, "move_to": party.assassin, "saved": "true"})
    assert [party.hp(who) for who in (party.tor, party.assassin)] == [40, 71]


def test_a_hit_that_a_player_offered_can_be_moved(party, gm):
    party.as_mira("offer", source=party.mira, target=party.ogre, kind="damage", amount=9)
    [offer] = party.table.creature(party.ogre)["offers"]
    version = party.table.do("accept_offer", target=party.ogre, offer=offer["id"])["version"]
    gm.post(f"log/{version}/refund", {"target": party.ogre, "move_to": party.assassin})
    assert [party.hp(party.ogre), party.hp(party.assassin)] == [59, 69]


def test_an_undone_hit_cannot_be_refunded(party, gm):
    version = hit(party, party.mira, 9)
    party.table.do("undo")
    assert {gm.post(f"log/{v}/refund", {"target": party.mira}).status_code for v in (version, version + 1)} == {409}
