"""A tap that did not count stays listed, and never goes back into the box."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone, press


@pytest.fixture
def table(server):
    return server.campaign("pf1")


def listed(*taps):
    return [re.compile(r"^\W*" + r"\W+".join(tap.split()) + r"\W*$") for tap in taps]


def test_late_taps_are_each_listed_through_a_reload_and_above_a_dialog(table, open_page):
    mira = table.add("Mira", max_hp=30)
    phone = Phone(open_page, table, mira)
    page, unsent = phone.page, phone.page.locator("#unsent li")
    page.route("**/do", lambda route: route.abort())
    page.evaluate("bloodied.serverTime = () => Date.now() - 60000")  # As if they had waited for a minute.
    phone.pad.get_by_label("Nonlethal").tap()
    phone.tap("7", "Damage", "5", "Damage", "2", "Heal")
    page.reload()
    expect(unsent.locator("b")).to_have_text(listed("Damage 7 Nonlethal Mira", "Damage 5 Mira", "Heal 2 Mira"))
    page.unroute("**/do")
    expect(unsent.filter(has_text="did not count")).to_have_count(3)
    expect(phone.amount).to_be_empty()
    phone.tap("3", "Damage")
    phone.shows(27)

    page.reload()
    phone.tap("History")
    expect(phone.dialog).to_be_visible()
    press(unsent.nth(2), "Dismiss")
    press(unsent.nth(1), "Send again")
    phone.shows(22)
    press(unsent.first, "Send again")
    phone.says("7 nonlethal")
    page.reload()
    phone.shows(22)
    expect(unsent).to_have_count(0)


def test_the_gms_refusals_outlast_the_preview_and_keep_their_target(table, open_page):
    mira, ogre = table.add("Mira", max_hp=30), table.add("Ogre", kind="monster", max_hp=59)
    desk = Desk(open_page, table)
    unsent = desk.page.locator("#unsent li")
    desk.pick(mira)
    desk.page.keyboard.type("5 fire")
    desk.keys("Shift+Enter")
    expect(unsent).to_contain_text("Only damage has types")

    desk.page.evaluate("void (window.now = bloodied.serverTime, bloodied.serverTime = () => 0)")
    desk.keys("7", "Enter")
    desk.page.evaluate("void (bloodied.serverTime = now)")
    desk.pick(ogre)
    desk.keys("3")
    expect(desk.page.locator("#results")).to_contain_text("59 → 56")
    expect(unsent.locator("b")).to_have_text(listed("Heal 5 fire Mira", "Damage 7 Mira"))
    press(unsent.last, "Send again")
    desk.shows(mira, 23)
    expect(desk.amount).to_have_value("3")
    assert table.creature(ogre)["hp"] == 59

    # A tap that a reload interrupts still counts, and the keys work after it.
    desk.page.route("**/do", lambda route: route.abort())
    desk.amount.press("Enter")
    desk.page.reload()
    desk.page.unroute("**/do")
    desk.shows(ogre, 56)
    desk.keys("Control+z")
    desk.shows(ogre, 59)
