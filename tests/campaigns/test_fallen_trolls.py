"""What the GM's list says of a creature that regenerates at 0 hit points."""

from tests.campaigns.tables import Page

TROLL = {"max_hp": 84, "regeneration": {"amount": 10, "stopped_by": ["fire"]}, "traits": ["regenerates_at_zero"]}


def test_only_those_who_roll_death_saves_have_a_tally(local):
    table = local.campaign("5e2014")
    troll, mira = table.add("Troll", kind="monster", **TROLL), table.add("Mira", max_hp=30)
    gm = Page(table.links["gm"])
    table.do("damage", targets=[troll], amount=84)
    assert table.creature(troll)["status"] == "dying"
    assert 'class="tally"' not in gm.get().text
    table.do("damage", targets=[mira], amount=30)
    assert gm.get().text.count('class="tally"') == 1


def test_not_regenerating_goes_with_the_turn_that_missed_it(local):
    table = local.campaign("5e2014")
    troll, mira = table.add("Troll", kind="monster", **TROLL), table.add("Mira", max_hp=30)
    gm = Page(table.links["gm"])
    table.do("start_encounter", initiative={mira: 20, troll: 10})
    table.do("damage", targets=[troll], parts=[{"amount": 9, "damage_type": "fire"}])
    assert ">not regenerating<" in gm.get().text
    table.do("next_turn")
    assert ">not regenerating<" not in gm.get().text
