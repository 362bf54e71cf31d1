"""The dialog in which a player aims one of their actions."""

import pytest

from tests.campaigns.html_forms import form_in
from tests.campaigns.tables import Page, Party

SWORD = {"name": "Sword", "attack": 7, "iteratives": [2], "parts": [{"amount": "1d8+4"}]}
ACTIONS = [
    SWORD,
    {"name": "Full attack", "sequence": ["Sword", "Sword"]},
    {"name": "Channel", "heal": 5, "energy": "positive", "save": {"ability": "will", "dc": 13, "success": "half"}},
    {"name": "Rage", "effect": {"preset": "rage"}},
    {"name": "Touch", "heal": 0, "cost": {"counter": "Pool", "amount": "chosen"}},
]


@pytest.fixture
def party(local):
    party = Party(local.campaign("pf1", trust_players=True))
    party.table.do("edit_creature", target=party.mira, actions=ACTIONS, counters=[{"name": "Pool", "maximum": 25}])
    party.phone = Page(party.miras["link"])
    return party


def aimed(party, name):
    return form_in(party.phone.get(f"creatures/{party.mira}/aim", action=name))


def targets(form):
    return [each.get("value") for each in form.all("button", "input") if each.get("name") == "targets"]


def test_buttons_have_the_present_figures_but_for_hidden_effects(party):
    for name, by, hidden in (("Song", 1, False), ("Curse", -4, True)):
        modifiers = [{"to": to, "by": by} for to in ("attack", "damage")]
        party.table.do("add_effect", targets=[party.mira], name=name, modifiers=modifiers, hidden=hidden)
    html = party.phone.get().text
    assert all(figures in html for figures in ("+8 · 1d8+5", "+8/+3", "25/25"))


def test_foes_come_first_for_harm_and_friends_for_help_and_the_hidden_never(party):
    assert targets(aimed(party, "Sword")) == [party.ogre, party.mira, party.tor]
    assert targets(aimed(party, "Channel")) == [party.mira, party.tor, party.ogre]


def test_a_buff_starts_on_its_user(party):
    party.phone.post("do", aimed(party, "Rage").filled())
    assert [effect["name"] for effect in party.table.creature(party.mira)["effects"]] == ["rage"]


def test_a_pool_heals_the_amount_that_is_typed(party):
    party.table.do("damage", targets=[party.tor], amount=30)
    party.phone.post("do", aimed(party, "Touch").filled() | {"targets": party.tor, "amount": "20"})
    assert party.hp(party.tor) == 30


def test_a_real_die_stays_with_its_own_attack(party):
    party.table.do("edit_creature", target=party.tor, ac=1)
    typed = {"targets": [party.ogre, party.tor], "calls.1.die": "10", "calls.1.amount": "31"}
    party.phone.post("do", aimed(party, "Full attack").filled() | typed)
    assert party.hp(party.tor) == 9


def test_a_typed_total_says_which_dice_it_leaves_out(party):
    flaming = SWORD | {"parts": [*SWORD["parts"], {"amount": "1d6", "damage_type": "fire"}]}
    party.table.do("edit_creature", target=party.mira, actions=[flaming])
    assert "(1d6 fire is rolled for you)" in party.phone.get(f"creatures/{party.mira}/aim", action="Sword").text


def test_an_action_that_was_removed_meanwhile_is_refused_by_name(party):
    response = party.phone.get(f"creatures/{party.mira}/aim", action="Axe")
    assert (response.status_code, "Axe" in response.text) == (422, True)
