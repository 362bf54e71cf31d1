import pytest

from tests.campaigns.tables import Page


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


def test_only_those_ticked_rest_and_each_gets_an_account(party, gm):
    party.table.do("damage", targets=[party.mira, party.tor], amount=9)
    account = gm.post("time/pass", {"rest": "long", "targets": party.mira}).text
    assert (party.hp(party.mira), party.hp(party.tor)) == (30, 31)
    assert "Regains 9 hit points." in account


@pytest.mark.parametrize("form", [{"rest": "long"}, {}, {"amount": "0"}, {"amount": "99999", "unit": "days"}])
def test_a_half_filled_form_is_refused_and_has_no_warning(party, gm, form):
    assert gm.post("time/pass", form).status_code == 422
    assert gm.get("time/outlook", **form).status_code in (200, 204)
    assert party.table.state()["clock"] == 0


def test_nobody_dies_of_passing_time_without_a_warning(party, gm):
    party.table.do("damage", targets=[party.mira], amount=30)
    assert "kills" not in gm.get("time/outlook", amount=1, unit="rounds").text
    assert "this kills: Mira" in gm.get("time/outlook", amount=2, unit="rounds").text
    assert gm.post("time/pass", {"amount": "۲", "unit": "rounds"}).status_code == 409
    assert gm.post("time/pass", {"amount": "۲", "unit": "rounds", "warned": party.mira}).status_code == 200
    assert party.table.state()["clock"] == 12


def test_a_retry_passes_no_more_time(party, gm):
    first, second = (gm.post("time/pass", {"amount": 3}, **{"Bloodied-Key": "tap-1"}).text for _ in range(2))
    assert first == second
    assert party.table.state()["clock"] == 3 * 3600


def test_it_waits_for_the_fight_to_end_and_is_the_gms(party, gm):
    party.table.do("start_encounter", initiative={party.mira: 3})
    assert "End the fight" in gm.get("time").text
    assert Page(party.miras["link"]).post("time/pass", {"amount": 1}).status_code == 403


def test_real_dice_decide_the_rolls(party, gm):
    party.table.do("damage", targets=[party.mira], amount=30)
    form = {"amount": 2, "unit": "rounds", "warned": party.mira}
    for dice in ("4 x", "4, 21", "0"):
        assert gm.post("time/pass", form | {"dice": dice}).status_code == 422
    assert "Wakes after 2 rounds" in gm.post("time/pass", form | {"dice": "4, ۲۰"}).text


def test_those_who_are_awake_stand_up_after_a_rest(party, gm):
    party.table.do("damage", targets=[party.mira], amount=30)
    party.table.do("heal", targets=[party.mira], amount=1)
    gm.post("time/pass", {"rest": "short", "targets": party.mira})
    assert party.table.creature(party.mira)["conditions"] == []


def test_a_certain_death_is_named_apart_from_bad_luck(local):
    table = local.campaign("pf1")
    mira, _ann = table.add("Mira", max_hp=20, level=5), table.add("Ann", max_hp=20, hp=-1)
    table.do("add_effect", targets=[mira], preset="bear's endurance", caster_level=3)
    table.do("set_hp", target=mira, hp=-6)
    outlook = Page(table.links["gm"]).get("time/outlook", amount=1).text
    assert "Mira dies within 3 minutes. Cause: bear&#39;s endurance ends." in outlook
    assert "With bad luck, this kills: Ann." in outlook


def test_a_late_retry_gets_the_same_account(party, gm):
    party.table.do("damage", targets=[party.mira], amount=9)
    for _ in range(2):
        account = gm.post("time/pass", {"rest": "long", "targets": party.mira}, **{"Bloodied-Key": "tap-1"}).text
        assert "Regains 9 hit points." in account
        party.table.do("damage", targets=[party.mira], amount=2)


def test_one_who_leaves_the_table_meanwhile_is_named(party, gm):
    wolf = party.table.add("Wolf", kind="ally", max_hp=5, traits=["summoned"])
    party.table.do("add_effect", targets=[wolf], name="acid", ongoing={"amount": 50})
    assert "Wolf" in gm.post("time/pass", {"amount": 1, "warned": wolf}).text
