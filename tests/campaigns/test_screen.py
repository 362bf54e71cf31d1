import re

import pytest
from django.utils import translation

from campaigns.audience.tables import ViewBuilder
from campaigns.audience.viewer import Viewer
from campaigns.models import Role
from campaigns.pages.fragments import difference, whole
from campaigns.pages.roles import fragments_of
from campaigns.pages.screen import cards, news
from campaigns.seats import lifecycle
from campaigns.state import snapshots
from tests.campaigns.tables import Party


def view(table, role=Role.SCREEN):
    return ViewBuilder(Viewer(role)).look(snapshots.current(table.id))


def fragments(table, role=Role.SCREEN):
    return list(fragments_of(view(table, role)).values())


def words(table, id):
    return " ".join(re.sub("<[^>]*>", " ", fragments_of(view(table))[id].__html__()).split())


def fight(party, goblins=0):
    horde = []
    if goblins:
        horde = party.table.do("add_creature", name="Goblin", kind="monster", max_hp=7, count=goblins)["created"]
    order = [party.mira, party.ogre, party.assassin, party.tor, *horde]
    party.table.do("start_encounter", initiative={key: 90 - place for place, key in enumerate(order)})
    return horde


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
@pytest.mark.parametrize("role", [Role.SCREEN, Role.OVERLAY])
@pytest.mark.parametrize("display", ["figures", "bars", "words"])
def test_heroes_figures_are_in_the_markup_only_when_the_gm_wants_them(local, ruleset, role, display):
    table = local.campaign(ruleset)
    mira = table.add("Mira", max_hp=7919, con=77)
    lifecycle.amend(table.id, hero_display=display)
    table.do("start_encounter", initiative={mira: 5})
    shown = ""
    for command, amount in [("damage", 6007), ("heal", 1201), ("temp_hp", 557), ("damage", 3670 + 43)]:
        table.do(command, targets=[mira], amount=amount)
        shown += whole(fragments(table, role))
    found = set(re.findall(r"(?<!\w)(?:7919|6007|1912|1201|3113|557|3713|-43|-77)(?![\w%])", shown))
    assert {"7919", "1912", "557"} <= found if display == "figures" else not found
    assert ('class="bar"' in shown) is (display != "words")


def test_the_join_code_is_shown_between_fights_while_joining_is_open_and_never_on_the_overlay(party):
    def has_code(role=Role.SCREEN):
        return 'class="qr"' in whole(fragments(party.table, role))

    assert has_code()
    assert not has_code(Role.OVERLAY)
    fight(party)
    assert not has_code()
    party.table.do("end_encounter")
    lifecycle.amend(party.table.id, joining_open=False)
    assert not has_code()


def test_an_announcement_outlives_the_next_tap_but_not_an_undo(party):
    fight(party)
    party.table.do("damage", targets=[party.ogre, party.assassin], amount=50)
    assert words(party.table, "herald") == "Bloodied Ogre"
    party.table.do("next_turn")
    assert words(party.table, "herald") == "Bloodied Ogre"
    party.table.do("undo")
    party.table.do("undo")
    assert words(party.table, "herald") == ""


def test_the_roll_that_ends_the_dying_stays_on_stage_until_the_next_change(party):
    fight(party)
    party.table.do("damage", targets=[party.tor], amount=40)
    for roll, turns in [(4, 3), (20, 4)]:
        for _ in range(turns):
            party.table.do("next_turn")
        party.table.do("answer", target=party.tor, prompt="death_save", rolls=[roll])
    assert words(party.table, "stage") == "T Tor Back in the fight 4 Failed 20 Passed"
    party.table.do("next_turn")
    assert words(party.table, "stage") == ""


def test_secret_death_saves_change_nothing_on_the_screen(local):
    party = Party(local.campaign("5e2024", secret_death_saves=True))
    party.table.do("damage", targets=[party.mira], amount=30)
    fight(party)
    before = fragments(party.table)
    party.table.do("answer", target=party.mira, prompt="death_save", rolls=[1])
    assert fragments(party.table) == before
    assert "The rolls are secret." in words(party.table, "stage")


def test_in_a_crowd_the_screen_keeps_the_party_and_those_around_the_turn(party):
    horde = fight(party, goblins=50)
    party.table.do("set_turn", target=horde[10])
    shown, beyond = cards.on_screen(view(party.table))
    assert [creature.id for creature in shown] == [*horde[8:35], party.mira, party.tor]
    assert beyond == 53 - 29


def test_a_card_names_the_conditions_that_fit_with_their_time_and_counts_the_rest(party):
    party.table.do("add_effect", targets=[party.mira], name="paralyzed", duration={"rounds": 3})
    party.table.do("add_effect", targets=[party.mira], name="poisoned", duration={"hours": 8})
    assert words(party.table, "order").startswith("M Mira 30 /30 paralyzed 3 rd poisoned 8 h T Tor")
    for name in ("frightened", "deafened", "charmed"):
        party.table.do("add_effect", targets=[party.mira], name=name)
    assert "poisoned 8 h frightened +2 T Tor" in words(party.table, "order")


def test_the_recap_stays_until_time_passes(party):
    fight(party)
    fought = party.snapshot.table.encounter.id
    party.table.do("end_encounter")
    party.table.do("heal", targets=[party.mira], amount=1)
    assert news.fight_just_ended(view(party.table)) == fought
    party.table.do("pass_time", minutes=10)
    assert news.fight_just_ended(view(party.table)) is None


@pytest.mark.parametrize("goblins", [7, 57])
@pytest.mark.parametrize("target", ["mira", "tor", "ogre"])
def test_a_hit_pushes_under_a_kilobyte(party, goblins, target):
    fight(party, goblins)
    party.table.do("damage", targets=[getattr(party, target)], amount=1)
    before = fragments(party.table)
    party.table.do("damage", targets=[getattr(party, target)], amount=7, damage_type="slashing")
    assert 0 < len(difference(before, fragments(party.table)).encode()) < 980


def test_a_translated_conditions_english_term_gives_way_to_other_conditions(local):
    table = local.campaign()
    mira = table.add("Mira", max_hp=30)
    table.do("add_effect", targets=[mira], name="prone")
    with translation.override("pl"):
        assert words(table, "order").endswith("powalenie (prone)")
    for name in ("frightened", "blinded"):
        table.do("add_effect", targets=[mira], name=name)
    with translation.override("pl"):
        shown = words(table, "order")
    assert "powalenie przerażenie" in shown
    assert not {"(", "+"} & set(shown)
