import re

from tests.campaigns.tables import Page


def test_all_of_the_dead_go_at_once_but_for_heroes_and_those_in_the_fight(party):
    for _ in range(2):
        party.table.do("add_creature", name="Rat", kind="monster", max_hp=1, count=150, wear={"dead": True})
    party.table.do("start_encounter", initiative={party.mira: 3, party.ogre: 2})
    for fallen in (party.ogre, party.tor):
        party.table.do("kill", target=fallen)
    gm = Page(party.table.links["gm"])
    dead = re.findall(r'type="hidden" name="targets" value="(\w+)"', gm.get("put-away").text)
    gm.do("remove_creatures", targets=dead)
    assert list(party.snapshot.table.creatures) == [party.mira, party.tor, party.ogre, party.assassin]


def test_everyone_listed_can_be_ticked_at_once(party):
    for creature in (party.ogre, party.assassin):
        party.table.do("edit_creature", target=creature, archived=True)
    gm = Page(party.table.links["gm"])
    assert [gm.get("put-away", **query).text.count(" checked") for query in ({}, {"ticked": ""})] == [0, 2]
