"""What decided a roll is said where the roll is shown."""

import pytest

from campaigns.pages.gm import action_cards
from tests.campaigns.bestiary import Lair, attack
from tests.campaigns.tables import Page
from tests.campaigns.test_gm_acting import shown, view_of


@pytest.fixture
def lair(local):
    return Lair(local.campaign("5e2024"))


@pytest.mark.parametrize(("option", "words"), [("advantage", "Advantage"), ("disadvantage", "Disadvantage")])
def test_the_card_shows_both_dice(lair, option, words):
    lair.table.do("act", source=lair.dragon, action="Claw", targets=lair.heroes[:1], rolls=[4, 3], **{option: True})
    assert f'{words} <span class="figure">(4, 3)' in shown(lair.table, "cards")


def test_a_halved_attack_was_not_saved_against(lair):
    lair.table.do("act", source=lair.dragon, action="Claw", targets=lair.heroes[:1], outcome="hit", amount=12)
    [row] = action_cards.cards(view_of(lair.table))[0].rows()
    lair.table.do("overrule", target=row.target, entry=row.entry, line=row.line, outcome="hit", halved=True)
    assert action_cards.cards(view_of(lair.table))[0].rows()[0].defenses == [(12, 6, "Half damage")]


@pytest.mark.parametrize(("outcome", "named"), [("pass", True), ("fail", False)])
def test_the_card_names_a_legendary_resistance_that_was_used(lair, outcome, named):
    lair.table.do("act", action={"name": "Hold", "save": {"ability": "wis", "dc": 40}}, targets=[lair.dragon])
    lair.table.do("answer", target=lair.dragon, prompt="legendary_resistance", outcome=outcome)
    assert ("Legendary Resistance" in shown(lair.table, "cards")) is named


@pytest.mark.parametrize("hidden", [False, True])
def test_a_player_learns_of_a_disadvantage_before_throwing_unless_it_is_secret(lair, hidden):
    kyra = lair.heroes[0]
    lair.table.do("add_effect", targets=[kyra], name="Venom", conditions=["poisoned"], hidden=hidden)
    dialog = Page(lair.table.join(kyra)["link"]).get(f"creatures/{kyra}/aim", action="Longsword").text
    assert ("· Disadvantage" in dialog) is not hidden


def test_a_declined_action_is_off_for_all_its_targets(lair):
    kyra = lair.heroes[0]
    lair.table.do("act", lair.table.join(kyra)["token"], source=kyra, action="Longsword", targets=lair.goblins)
    [offer] = lair.table.creature(lair.goblins[0])["offers"]
    events = lair.table.do("decline_offer", target=lair.goblins[0], offer=offer["id"])["events"]
    assert [event["creature"] for event in events] == lair.goblins


@pytest.mark.parametrize(("amount", "nonlethal"), [("1d2-2", True), ("1d2", False)])
def test_the_card_says_when_a_feeble_hit_only_bruises(local, amount, nonlethal):
    table = local.campaign("pf1")
    table.do(
        "act", action=attack("Sling", 3, (amount, "bludgeoning")), targets=[table.add("Kyra", max_hp=9)], rolls=[15]
    )
    assert ("Nonlethal" in shown(table, "cards")) is nonlethal
