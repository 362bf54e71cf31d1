"""What the table screen says of an action."""

import pytest

from campaigns.seats import lifecycle
from tests.campaigns.test_screen import words

ROAR = {"name": "Roar", "save": {"ability": "wis", "dc": 23}}


@pytest.mark.parametrize("display", ["figures", "words"])
def test_it_says_who_attacks_whom_and_how_it_went(party, display):
    lifecycle.amend(party.table.id, hero_display=display)
    party.table.do("act", source=party.ogre, action={"name": "Club", "attack": 6}, targets=[party.mira], rolls=[1])
    assert all(word in words(party.table, "last") for word in ("Ogre", "miss", "Mira"))
    assert "Club" not in words(party.table, "last")


def test_it_names_those_who_have_still_to_save(party):
    party.table.do("act", source=party.ogre, action=ROAR, targets=[party.mira, party.tor])
    assert words(party.table, "awaited") == "Still to roll Mira · Tor"
    party.as_mira("answer", target=party.mira, prompt="save")
    assert words(party.table, "awaited") == "Still to roll Tor"
    party.as_tor("answer", target=party.tor, prompt="save")
    assert words(party.table, "awaited") == ""


def test_names_that_would_be_cut_are_counted(party):
    long = party.table.add("Seoni of the Seven Veils and the Ninth Gate", max_hp=9)
    party.table.do("act", action=ROAR, targets=[party.mira, long])
    assert words(party.table, "awaited") == "Still to roll 2 heroes"
