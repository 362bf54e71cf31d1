import re

import pytest

from campaigns.audience.viewer import Viewer
from campaigns.history.recap import recap
from campaigns.models import Role
from campaigns.seats import lifecycle
from campaigns.state import snapshots
from tests.campaigns.tables import Page

GM, SCREEN = Viewer(Role.GM), Viewer(Role.SCREEN)


@pytest.fixture
def fight(party):
    party.table.do("damage", targets=[party.tor], amount=4)
    party.table.do("edit_creature", target=party.ogre, cr="2")
    party.table.do("edit_creature", target=party.assassin, cr="8")
    order = {party.mira: 20, party.tor: 15, party.ogre: 10, party.assassin: 5}
    party.table.do("start_encounter", name="The traitor's ambush", initiative=order)
    return party.snapshot.table.encounter.id


def hit(party, target, amount, by):
    return party.table.do("damage", targets=[target], amount=amount, by=by)["version"]


def points(hero):
    return [(moment.round, moment.hp) for moment in hero.moments]


def test_it_tells_the_fight_as_it_stood_whatever_came_later(party, fight):
    hit(party, party.ogre, 20, party.mira)
    for _ in range(4):
        party.table.do("next_turn")
    hit(party, party.mira, 27, party.ogre)
    hit(party, party.tor, 30, party.ogre)
    party.table.do("undo")
    party.table.do("heal", targets=[party.mira], amount=10)
    hit(party, party.ogre, 60, party.tor)
    party.table.do("end_encounter", clear=True)
    party.table.do("rest", kind="long")
    party.table.do("remove_creature", target=party.tor)
    story = recap(party.snapshot, GM, fight)
    mira, tor = story.heroes
    assert (points(mira), points(tor)) == ([(1, 30), (2, 3), (2, 13)], [(1, 36)])
    assert [(hero.dealt, hero.share, hero.taken) for hero in story.heroes] == [(20, 25, 27), (60, 75, 0)]
    assert (story.rounds, story.defeated, story.closest_call, story.hardest_hitter) == (2, 1, mira, tor)
    assert (story.experience.earned, story.experience.each, story.experience.left) == (450, 225, 3900)


def test_a_refunded_hit_is_not_counted(party, fight):
    version = hit(party, party.mira, 9, party.ogre)
    Page(party.table.links["gm"]).post(f"log/{version}/refund", {"target": party.mira, "move_to": party.tor})
    assert [hero.taken for hero in recap(party.snapshot, GM, fight).heroes] == [0, 9]


def test_others_learn_nothing_of_the_hidden_or_of_a_monsters_figures(party, fight):
    hit(party, party.ogre, 4321, party.mira)
    party.table.do("end_encounter")
    before = recap(party.snapshot, SCREEN, fight)
    party.table.do("undo")
    hit(party, party.assassin, 99, party.tor)
    party.table.do("end_encounter")
    assert recap(party.snapshot, SCREEN, fight) == before
    for link in (party.tors["link"], party.table.links["screen"]):
        page = Page(link).get(f"recap/{fight}").text
        assert "225 XP each" in page
        assert not re.search("4321|Assassin|traitor|3900", page)


def test_secret_death_saves_stay_secret(party, fight):
    party.table.do("set_options", secret_death_saves=True)
    hit(party, party.mira, 30, party.ogre)
    down = recap(party.snapshot, SCREEN, fight).heroes[0]
    hit(party, party.mira, 1, party.ogre)
    party.table.do("kill", target=party.mira)
    seen = recap(party.snapshot, SCREEN, fight).heroes[0]
    assert [(moment.health, moment.failures) for moment in seen.moments] == [("healthy", 0), ("down", 0)]
    assert seen.taken == down.taken
    assert recap(party.snapshot, Viewer(Role.PLAYER, party.mira), fight).heroes[0].died


@pytest.mark.parametrize(("display", "height"), [("bars", 9 / 20), ("words", 0.25)])
def test_a_screen_without_figures_gets_none(party, fight, display, height):
    lifecycle.amend(party.table.id, hero_display=display)
    hit(party, party.mira, 17, party.ogre)
    mira = recap(party.snapshot, SCREEN, fight).heroes[0]
    assert (mira.taken, mira.lowest.hp, mira.lowest.max_hp, mira.lowest.height) == (None, None, None, height)
    words = re.sub("<[^>]*>", " ", Page(party.table.links["screen"]).get(f"recap/{fight}").text)
    assert "Mira" in words
    assert not re.search(r"\b(13|17|30)\b", words)


def test_a_fight_that_was_undone_has_no_recap(party, fight):
    party.table.do("undo")
    assert Page(party.table.links["gm"]).get(f"recap/{fight}").status_code == 404


def test_lying_unconscious_is_a_closer_call_than_fighting_on_below_zero(local):
    table = local.campaign("pf1")
    heroes = [table.add("Borin", max_hp=20, con=16, traits=["diehard"]), table.add("Mira", max_hp=22, con=16)]
    table.do("start_encounter", initiative=dict.fromkeys(heroes, 10))
    table.do("damage", targets=heroes, amount=25)
    snapshot = snapshots.current(table.id)
    assert recap(snapshot, GM, snapshot.table.encounter.id).closest_call.name == "Mira"
