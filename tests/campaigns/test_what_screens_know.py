"""Bars and words, a portrait behind an alias, and a death that is certain, as each seat is told of them."""

import re

import pytest

from campaigns.audience.tables import ViewBuilder
from campaigns.audience.viewer import Viewer
from campaigns.models import Role
from campaigns.pages.roles import fragments_of
from campaigns.seats import lifecycle
from campaigns.wording.doom import doom_text
from tests.campaigns.tables import Page, Party
from tests.promises.visitors import paint


def seen(party, role, character=""):
    return ViewBuilder(Viewer(role, character)).look(party.snapshot)


def stage(party):
    return " ".join(re.sub("<.*?>", " ", fragments_of(seen(party, Role.SCREEN))["stage"].__html__()).split())


def doomed(local, hidden=False, **options):
    """Mira is at -8, and dies at -14. The spell's end takes 8 more, and 4 of her Constitution."""
    party = Party(local.campaign("pf1", **options))
    party.table.do("edit_creature", target=party.mira, level=4)
    spell = {"name": "Toughen", "con": 4, "duration": {"rounds": 5}, "hidden": hidden}
    party.table.do("add_effect", targets=[party.mira], **spell)
    party.table.do("damage", targets=[party.mira], amount=party.hp(party.mira) + 8)
    return party


@pytest.mark.parametrize("role", ["screen", "overlay"])
@pytest.mark.parametrize("display", ["bars", "words"])
def test_the_api_gives_a_screen_without_figures_a_word_for_a_hero_as_for_a_monster(party, role, display):
    lifecycle.amend(party.table.id, hero_display=display)
    mira, _tor, ogre = party.table.state(party.table.tokens[role])["creatures"]
    assert mira.keys() == ogre.keys()
    assert party.seen_by_tor(party.mira)["hp"] == 30


def test_an_open_screen_forgets_the_figures_in_its_log_when_they_are_switched_off(party):
    party.table.do("damage", targets=[party.mira], amount=7)
    builder = ViewBuilder(Viewer(Role.SCREEN))
    assert builder.look(party.snapshot).log[0].events[0].number("hp") == 23
    lifecycle.amend(party.table.id, hero_display="bars")
    view = builder.look(party.snapshot)
    assert (view.log[0].events[0].figures, view.creatures[party.mira].figures) == ({}, None)


def test_the_rolls_against_death_still_land_on_a_screen_without_figures(party):
    lifecycle.amend(party.table.id, hero_display="words")
    party.table.do("damage", targets=[party.tor], amount=40)
    party.table.do("answer", target=party.tor, prompt="death_save", rolls=[4])
    assert "4 Failed" in stage(party)


def test_a_troll_at_0_has_no_tally(party):
    traits = {"regeneration": {"amount": 10}, "traits": ["regenerates_at_zero"]}
    troll = party.table.add("Troll", kind="ally", max_hp=84, **traits)
    party.table.do("damage", targets=[troll], amount=84)
    party.table.do("damage", targets=[party.mira], amount=30)
    creatures = seen(party, Role.SCREEN).creatures
    assert (creatures[troll].glance.status, creatures[troll].glance.tally) == ("dying", None)
    assert creatures[party.mira].glance.tally


def test_an_alias_hides_a_portrait_from_all_but_the_gm_and_its_player(party):
    digest = paint(party.table, party.mira, "red")
    party.table.do("edit_creature", target=party.mira, alias="Masked rider")
    links = party.table.links | {"mira": party.miras["link"], "tor": party.tors["link"]}
    pages = {name: Page(link) for name, link in links.items()}
    served = {name for name, page in pages.items() if page.get(f"portraits/{party.mira}/{digest}").status_code == 200}
    shown = {name for name, page in pages.items() if digest in page.get("seats" if name == "join" else "").text}
    assert served == {"gm", "mira"}
    assert {"mira"} <= shown <= served
    party.table.do("edit_creature", target=party.mira, alias="")
    assert digest in pages["screen"].get().text


def test_a_new_true_name_behind_an_alias_is_told_only_to_its_player(party):
    party.table.do("edit_creature", target=party.mira, alias="Masked rider")
    version = party.table.do("edit_creature", target=party.mira, name="Queen Mira")["version"]
    assert seen(party, Role.PLAYER, party.mira).log[0].version == version
    assert seen(party, Role.PLAYER, party.tor).log[0].version < version


def test_a_certain_death_is_named_to_whoever_knows_the_odds(local):
    party = doomed(local)
    doom = seen(party, Role.PLAYER, party.mira).creatures[party.mira].figures.doom
    assert doom_text(doom) == "Dies when Toughen ends, in 5 rounds"
    assert party.table.creature(party.mira)["doom"] == {"effect": "Toughen", "seconds": 30}
    assert party.seen_by_tor(party.mira)["doom"] is None
    assert seen(party, Role.SCREEN).creatures[party.mira].glance.doom is None


def test_the_phone_the_gms_list_and_the_screen_name_a_certain_death_in_place_of_the_odds(local):
    party = doomed(local, public_odds=True)
    lifecycle.amend(party.table.id, hero_display="words")
    for link in (party.miras["link"], party.table.links["gm"], party.table.links["screen"]):
        words = re.sub("<[^>]*>", " ", Page(link).get().text)
        assert "Dies when Toughen ends, in 5 rounds" in words
        assert "100%" not in words


def test_a_hidden_effect_is_named_as_a_cause_of_death_to_the_gm_alone(local):
    party = doomed(local, hidden=True, public_odds=True)
    assert party.table.creature(party.mira)["doom"]["effect"] == "Toughen"
    assert "Toughen" not in repr([seen(party, Role.PLAYER, party.mira), seen(party, Role.SCREEN)])


def test_a_stable_hero_whose_death_is_certain_keeps_the_stage(local):
    party = doomed(local, public_odds=True)
    party.table.do("stabilize", target=party.mira)
    party.table.do("damage", targets=[party.ogre], amount=1)
    assert "Mira" in stage(party)
