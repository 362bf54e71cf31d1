"""An action is one line in the log, worded for whoever reads it."""

import pytest

from campaigns.audience.line_text import line_text
from campaigns.audience.tables import ViewBuilder
from campaigns.audience.viewer import Viewer
from campaigns.models import Role
from campaigns.wording.events import headline
from tests.campaigns.tables import Page

BITE = {"name": "Bite", "attack": 5, "parts": [{"amount": "1d4+12"}]}
FIREBALL = {"name": "Fireball", "save": {"ability": "dex", "dc": 12, "success": "half"}, "parts": [{"amount": 20}]}


@pytest.fixture
def party(party):
    routine = {"name": "Full attack", "sequence": ["Bite"] * 4}
    party.table.do("edit_creature", target=party.ogre, actions=[BITE, routine, FIREBALL])
    party.orcs = party.table.do("add_creature", name="Orc", kind="monster", max_hp=60, count=7)["created"]
    return party


def read(party, role=Role.GM, back=0):
    view = ViewBuilder(Viewer(role, party.tor if role is Role.PLAYER else "")).look(party.snapshot)
    return line_text(view.log[back])


def maul(party):
    rolls = [15, 4, 2, 15, 4]
    return party.table.do("act", source=party.ogre, action="Full attack", targets=[party.mira], rolls=rolls)


def test_a_routine(party):
    entry = maul(party)["version"]
    assert read(party) == "Ogre uses Full attack: 2 of 3 hit Mira, for 32. Mira is dying."
    assert read(party, Role.PLAYER) == "Ogre attacks: 2 of 3 hit Mira, for 32. Mira is dying."
    working = Page(party.table.links["gm"]).get(f"log/{entry}").text
    assert (working.count('class="opens"'), working.count("Total 20 against AC 10")) == (3, 2)


def test_seven_saves(party):
    party.table.do("act", source=party.mira, action=FIREBALL, targets=party.orcs, rolls=[20] * 3 + [1] * 4)
    assert read(party) == "Mira uses Fireball. Saves (Dexterity) against 20 damage: 4 fail, 3 pass."
    assert read(party, Role.SCREEN) == "Mira uses Fireball. Saves (Dexterity): 4 fail, 3 pass."


def test_a_breath_that_waits_for_the_phones(party):
    party.table.do("act", source=party.ogre, action=FIREBALL, targets=[party.mira, party.tor])
    assert read(party, Role.PLAYER) == "Mira has to save (Dexterity). Tor has to save (Dexterity)."
    party.as_tor("answer", target=party.tor, prompt="save", rolls=[12])
    assert read(party, Role.PLAYER) == "Tor saves (Dexterity). Tor takes 10 damage."


def test_one_buff_on_five(party):
    party.table.do(
        "act", source=party.mira, action={"name": "Bless", "effect": {"preset": "bless"}}, targets=party.orcs[:5]
    )
    assert read(party) == read(party, Role.PLAYER) == "Mira uses Bless on 5 creatures."


def test_an_offer(party):
    party.as_tor("act", source=party.tor, action=FIREBALL, targets=party.orcs)
    assert read(party) == read(party, Role.SCREEN) == "Tor aims Fireball at 7 creatures."
    party.as_tor("act", source=party.tor, action=BITE, targets=[party.ogre], rolls=[12])
    assert read(party, Role.PLAYER) == "Tor aims Bite at Ogre. To hit: 17."


def test_an_overruled_line_tells_what_now_stands(party):
    played, builder = maul(party), ViewBuilder(Viewer(Role.PLAYER, party.tor))
    builder.look(party.snapshot)
    line, gm = played["results"][0]["line"], Page(party.table.links["gm"])
    for outcome in ("critical", "miss"):
        party.table.do("overrule", target=party.mira, entry=played["version"], line=line, outcome=outcome, rolls=[2])
    now = "1 of 4 hits Mira, for 16. Mira is bloodied. (Changed by the GM.)"
    assert line_text(builder.look(party.snapshot).log[2]) == f"Ogre attacks: {now}"
    assert read(party, back=1) == "The GM rules a critical hit on Mira."
    for page in (gm.get("history", name="full att"), gm.get(f"log/{played['version']}"), gm.get("log.csv")):
        assert now in page.text
        assert "2 of 3" not in page.text


def test_one_effect_on_a_party_is_one_sentence_that_names_them(party):
    party.table.do("add_effect", targets=[party.mira, party.tor, party.ogre], name="haste", duration={"rounds": 3})
    record = party.snapshot.recent[0].record
    names = {key: part.name for key, part in record.cast.items()}
    assert headline(record.events, names) == "Mira, Tor, Ogre: haste, for 3 rounds."
