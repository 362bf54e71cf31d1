import pytest

from tests.campaigns.tables import Page, Party

SECRETS = [
    ("5e2024", {"name": "exhaustion", "amount": 2}),
    ("pf1", {"name": "energy drained"}),
    ("pf1", {"name": "curse", "conditions": ["shaken"], "modifiers": [{"to": "dex", "by": -6}]}),
]


@pytest.mark.parametrize(("ruleset", "effect"), SECRETS)
def test_only_the_gm_sees_what_a_hidden_effect_moves(local, ruleset, effect):
    party = Party(local.campaign(ruleset))
    party.table.do("edit_creature", target=party.tor, level=5)
    known, real = party.seen_by_tor(party.tor), party.table.creature(party.tor)
    party.table.do("add_effect", targets=[party.tor], hidden=True, **effect)
    assert party.table.creature(party.tor)["figures"] != real["figures"]
    always_real = {"hp": None, "max_hp": None}
    assert party.seen_by_tor(party.tor) | always_real == known | always_real


def test_nor_does_its_coming_or_going_reach_a_players_history(local):
    party = Party(local.campaign("5e2024"))
    party.table.do("add_effect", targets=[party.tor], hidden=True, name="exhaustion", duration={"rounds": 1})
    party.table.do("pass_time", minutes=1)
    assert "exhaustion" in Page(party.table.links["gm"]).get("history").text.lower()
    assert "exhaustion" not in Page(party.tors["link"]).get("history").text.lower()


def test_the_modifiers_on_a_monster_are_the_gms(local):
    party = Party(local.campaign("pf1"))
    party.table.do("add_effect", targets=[party.mira, party.ogre], name="ward", ac=4)
    [on_mira], [on_ogre] = (party.seen_by_tor(each)["effects"] for each in (party.mira, party.ogre))
    assert ([each["by"] for each in on_mira["modifiers"]], on_ogre["modifiers"]) == ([4], [])


def test_the_screen_counts_the_afflictions_that_are_no_secret(local):
    party = Party(local.campaign("5e2024"))
    party.table.do("afflict", target=party.tor, exhaustion=1)
    party.table.do("add_effect", targets=[party.tor], hidden=True, name="exhaustion", amount=2)
    assert "<bdi>Exhaustion 1</bdi>" in Page(party.table.links["screen"]).get().text


def test_the_gms_printout_of_the_party_shows_nothing_of_one(local):
    party = Party(local.campaign("pf1"))
    gm = Page(party.table.links["gm"])
    before = gm.get("party").text.partition('class="party"')[2]
    weakness = [{"kind": "vulnerable", "to": "fire"}]
    party.table.do("add_effect", targets=[party.tor], hidden=True, name="curse", ac=-2, saves=-4, defenses=weakness)
    assert "Will&nbsp;+0" in before
    assert gm.get("party").text.partition('class="party"')[2] == before
