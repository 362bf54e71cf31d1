"""The rolls that an action asks for, and players' actions that wait, wherever they show."""

import pytest

from tests.campaigns.html_forms import form_in, parsed
from tests.campaigns.tables import Page

BREATH = {
    "name": "Secret breath",
    "save": {"ability": "dex", "dc": 23, "success": "half"},
    "parts": [{"amount": 14, "damage_type": "fire"}],
}
FIREBALL = BREATH | {"name": "Fireball", "parts": [{"amount": "2d6", "damage_type": "fire"}]}


def part(page, id):
    html = page.get().text
    return html[html.index(f'id="{id}"') :]


def asks(page):
    return [form for form in parsed(page.get().text).all("form") if form.has("data-ask")]


def dialog_of(page, party, creature):
    prompt = party.snapshot.table.creatures[creature].prompts[0]
    return page.get(f"creatures/{creature}/roll/{prompt.id}")


def test_a_save_shows_the_ability_and_the_modifier_and_the_dc_only_to_the_gm(party):
    party.table.do("edit_creature", target=party.mira, dex_save=4)
    party.table.do("act", source=party.ogre, action=BREATH, targets=[party.mira])
    phone, gm = Page(party.miras["link"]), Page(party.table.links["gm"])
    for html in (part(phone, "stage"), dialog_of(phone, party, party.mira).text):
        assert "Dexterity save" in html
        assert 'd20<span class="figure">+4' in html
        assert not any(secret in html for secret in ("Secret breath", "or more", "against 23", "passes"))
    told = dialog_of(gm, party, party.mira).text
    assert all(secret in told for secret in ("Dexterity save: Secret breath", "against 23"))

    party.table.do("set_options", show_dcs=True)
    assert "19 or more" in part(phone, "stage")


def test_a_repeated_save_keeps_a_secret_dc(party):
    save = {"ability": "wis", "dc": 17, "when": "start_of_turn", "secret_dc": True}
    party.table.do("add_effect", targets=[party.mira], name="frightened", save=save)
    party.table.do("start_encounter", initiative={party.ogre: 20, party.mira: 10})
    party.table.do("next_turn")
    phone = Page(party.miras["link"])
    for html in (part(phone, "stage"), dialog_of(phone, party, party.mira).text):
        assert "Wisdom save: frightened" in html
        assert not any(secret in html for secret in ("or more", "against 17"))


def test_a_check_needs_no_dc(party):
    party.table.do("act", action={"name": "Look", "check": {"skill": "perception"}}, targets=[party.mira])
    for page in (Page(party.miras["link"]), Page(party.table.links["gm"])):
        html = dialog_of(page, party, party.mira).text
        assert "Perception" in page.get().text
        assert ("Perception check" in html, "None" in html) == (True, False)


@pytest.mark.parametrize(("die", "verdict", "hp"), [(20, "Passed", 23), (3, "Failed", 16)])
def test_the_second_of_two_saves_is_answered_and_its_result_shown(party, die, verdict, hp):
    party.table.do("edit_creature", target=party.mira, dex_save=4)
    for action in ({"name": "Roar", "save": {"ability": "wis", "dc": 12}}, BREATH):
        party.table.do("act", source=party.ogre, action=action, targets=[party.mira])
    phone = Page(party.miras["link"])
    phone.post("do", asks(phone)[1].filled() | {"rolls": die})
    assert party.hp(party.mira) == hp
    assert len(asks(phone)) == 1
    assert f"{die}</b><em>{verdict}</em>" in part(phone, "last")


def test_legendary_resistance_is_a_choice_with_no_die(party):
    party.table.do("set_counter", target=party.ogre, name="Legendary Resistance", maximum=3)
    party.table.do("act", action=BREATH, targets=[party.ogre], rolls=[2])
    gm = Page(party.table.links["gm"])
    assert "Legendary Resistance" in gm.get().text
    form = form_in(dialog_of(gm, party, party.ogre))
    assert [button.get("value") for button in form.all("button")] == ["pass", "fail"]
    gm.post("do", form.filled() | {"outcome": "pass"})
    assert party.hp(party.ogre) == 52


def test_an_action_on_many_is_one_offer_with_its_dice(party):
    party.as_mira("act", source=party.mira, action=FIREBALL, targets=[party.ogre, party.tor], rolls=[6, 5])
    gm, phone = part(Page(party.table.links["gm"]), "waiting"), part(Page(party.miras["link"]), "stage")
    assert (gm.count("accept_offer"), phone.count("Withdraw")) == (1, 1)
    for html in (gm, phone):
        assert "Ogre, Tor" in html
        assert "<small>2d6</small> <b>11</b>" in html


def test_a_cooldown_is_set_kept_and_shown(party):
    gm = Page(party.table.links["gm"])
    form = form_in(gm.get(f"creatures/{party.mira}/actions/set_counter")).filled()
    gm.post("do", form | {"name": "Breath", "cooldown": "1d4"})
    assert form_in(gm.get(f"creatures/{party.mira}/edit")).filled()["counters.0.cooldown"] == ["1d4"]
    assert "rounds to refill: 1d4" in gm.get(f"panel/{party.mira}").text
    party.table.do("use_counter", target=party.mira, name="Breath", rolls=[3])
    assert "back in 3 rounds" in Page(party.miras["link"]).get().text


def test_the_settings_offer_the_house_rules_for_actions(party):
    html = Page(party.table.links["gm"]).get("settings").text
    assert all(f'name="{option}"' in html for option in ("trust_players", "show_dcs"))
