"""Every rule about one creature, from the GM's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone, comes_to, press

pytestmark = pytest.mark.long


def act(desk, action, fields=None, button=None):
    """Picks an action for the selected creature, and fills in its form if it has one."""
    press(desk.panel, "More…")
    press(desk.dialog, action)
    for label, text in (fields or {}).items():
        desk.dialog.get_by_role("textbox", name=label).first.fill(str(text))
    if button:
        press(desk.dialog, button)
    expect(desk.dialog).to_have_count(0)


def test_pathfinder_from_first_aid_to_revival(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=40, level=4, con=14, hp=-2)
    desk = Desk(open_page, table)
    desk.pick(mira)

    def then(**figures):
        assert figures.items() <= table.creature(mira).items()

    act(desk, "First aid", {"Heal check": 15}, "Give first aid")
    then(status="stable", tended=True)
    act(desk, "Bleed spell")
    then(status="dying")
    act(desk, "Stabilise")
    act(desk, "Tend", button="Left alone")
    then(status="stable", tended=False)
    act(desk, "Tend", {"Heal check": 15}, "Give care")
    then(tended=True)
    act(desk, "Positive or negative energy", {"Amount": 2}, "Positive energy")
    then(hp=0, status="disabled")
    act(desk, "Strenuous action", {"Healing": 6}, "Take the action")
    then(hp=5)
    act(desk, "Treat deadly wounds", {"Heal check": 25, "Wis": 3}, "Treat")
    then(hp=12)
    act(desk, "Afflictions", {"Negative levels": 1, "DC of": 14}, "Save")
    press(desk.panel, "More…")
    press(desk.dialog, "Afflictions")
    press(desk.dialog, "Constitution")
    desk.page.keyboard.type("2\n")
    expect(desk.dialog).to_have_count(0)
    then(max_hp=31, negative_levels=1, con_damage=2)
    act(desk, "Save against negative levels", {"Real die 1": 19}, "Roll")
    then(negative_levels=0)
    table.do("add_effect", targets=[mira], name="paralyzed")
    act(desk, "Coup de grace", {"Damage": 2, "real die": 1}, "Damage")
    then(status="dead")

    table.do("pass_time", minutes=1)
    press(desk.panel, "Revive")
    expect(desk.dialog.locator("form", has_text="breath of life")).to_contain_text("Too late")
    raising = desk.dialog.locator("form", has_text="raise dead")
    expect(raising).to_contain_text("2 negative levels")
    raising.get_by_role("button").click()
    comes_to(table, mira, status="up", hp=4)


def test_5e_forms_exhaustion_and_every_way_to_answer_a_roll(server, open_page):
    table = server.campaign("5e2014")
    mira = table.add("Mira", max_hp=40)
    desk = Desk(open_page, table)
    desk.pick(mira)
    act(desk, "Take a form", {"Form": "Bear", "Its hit points": 34}, "Take the form")
    comes_to(table, mira, form="Bear", hp=34)
    act(desk, "End the form")
    press(desk.panel, "More…")
    press(desk.dialog, "Afflictions")
    desk.dialog.get_by_role("radio", name="2").check()
    press(desk.dialog, "Save")
    comes_to(table, mira, form=None, exhaustion=2)
    table.do("damage", targets=[mira], amount=40)

    def death_save(successes, failures, *taps, bonus="", luck=None):
        prompt = table.creature(mira)["prompts"][0]["id"]
        desk.page.locator(f'[hx-get$="/roll/{prompt}"]').first.click()
        desk.dialog.get_by_label("Extra bonus").fill(bonus)
        if luck:
            desk.dialog.get_by_label(luck, exact=True).check()
        for tap in taps:
            press(desk.dialog, tap)
        expect(desk.dialog).to_have_count(0)
        comes_to(table, mira, death_saves={"successes": successes, "failures": failures})

    death_save(1, 0, "7", bonus="+3")
    death_save(1, 1, "20", "4", luck="Disadvantage")
    death_save(2, 1, "Passed")
    death_save(2, 2, "Failed")
    act(desk, "Kill", button="Kill")
    comes_to(table, mira, status="dead")


def test_ready_made_and_home_made_effects(server, open_page):
    table = server.campaign("5e2024")
    mira = table.add("Mira", max_hp=40, ac=15)
    desk = Desk(open_page, table)
    dialog = desk.dialog
    desk.pick(mira)

    def choose(kind):
        press(desk.panel, "More…")
        press(dialog, "Condition or effect")
        dialog.get_by_role("radio", name=kind).check()

    choose("Spell or feature")
    dialog.get_by_role("combobox", name="Spell or feature").select_option("aid")
    press(dialog, "Add")
    comes_to(table, mira, max_hp=45)

    choose("Other")
    dialog.get_by_label("Name").fill("Acid & <fumes>")
    dialog.get_by_text("Figures that it changes").click()
    dialog.get_by_label("Applies to").select_option("ac")
    dialog.get_by_label("Number or dice").fill("-2")
    dialog.get_by_text("Damage each turn").click()
    dialog.get_by_label("Ongoing damage").fill("3")
    dialog.get_by_role("checkbox", name="Hidden from players").check()
    press(dialog, "Add")
    comes_to(table, mira, ac={"melee": 13, "ranged": 13})

    desk.panel.get_by_role("button", name="Acid & <fumes>").first.click()
    dialog.get_by_text("Change how long it lasts").click()
    dialog.get_by_label("Lasts").select_option("rounds")
    press(dialog, "Save")
    expect(dialog).to_have_count(0)
    table.do("pass_time", rounds=5)
    comes_to(table, mira, hp=42, ac={"melee": 15, "ranged": 15})


def test_a_player_gets_no_dialog_that_is_not_theirs(server, open_page):
    table = server.campaign("pf1")
    mira, tor = table.add("Mira", max_hp=30, notes="Is a spy."), table.add("Tor", max_hp=30)
    assassin = table.add("Assassin", kind="monster", max_hp=78, hidden=True)
    table.do("add_effect", targets=[mira], name="Curse", hidden=True, max_hp=-3)
    page = Phone(open_page, table, mira).page

    def get(address):
        return page.evaluate("(address) => fetch(address).then(async (got) => [got.status, await got.text()])", address)

    refused = {
        "creatures/new": 403,
        f"creatures/{tor}/edit": 403,
        f"creatures/{tor}/maximum": 403,
        f"creatures/{mira}/actions/kill": 403,
        f"creatures/{mira}/actions/temp_hp?targets={tor}": 403,
        f"creatures/{mira}/actions/juggle": 404,
        f"creatures/{mira}/effect?name=Curse&hidden": 409,
        f"creatures/{assassin}/offer?source={mira}": 404,
    }
    assert {address: get(address)[0] for address in refused} == refused
    for dialog in ("edit", "maximum", "actions", "actions/add_effect", "actions/temp_hp", "actions/afflict"):
        status, text = get(f"creatures/{mira}/{dialog}")
        assert status == 200
        assert not [secret for secret in ("spy", "Curse", "Assassin") if secret in text]
