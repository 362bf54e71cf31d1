"""The hours and days after a fight, on the GM's page and the players' phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone, comes_to, press

pytestmark = pytest.mark.long


def rest(desk, kind, verb="Rest", hours=None):
    desk.page.get_by_title("Rest or pass time").click()
    desk.dialog.get_by_role("radio", name=kind).check()
    if hours:
        desk.dialog.get_by_label("How many").fill(str(hours))
    press(desk.dialog, verb)
    press(desk.dialog, "Done")


def test_an_abandoned_pathfinder_hero_goes_from_dying_to_full_health(server, open_page):
    table = server.campaign("pf1")
    # The dice of passing time are real ones. With this Constitution no check can fail, from -3 or above.
    mira = table.add("Mira", max_hp=20, level=5, con=34)
    desk, phone = Desk(open_page, table), Phone(open_page, table, mira)
    phone.tap("2", "3", "Damage")
    phone.says("Death comes at -34")
    phone.tap("9")
    phone.says("Nobody is tending you")
    rest(desk, "Time passes", "Pass the time", hours=1)
    phone.says("disabled")
    phone.shows(-3)

    rest(desk, "Night")
    phone.shows(2)
    rest(desk, "Day")
    phone.shows(12)
    rest(desk, "Day")
    phone.shows(20)
    comes_to(table, mira, status="up", tended=False)


def test_a_5e_party_takes_both_rests(server, open_page):
    table = server.campaign("5e2014")
    mira = table.add("Mira", classes=[{"name": "fighter", "hit_die": 10, "levels": 4}], con=14, hp=3)
    tor = table.add("Tor", classes=[{"name": "wizard", "hit_die": 6, "levels": 4}], hp=2)
    desk, miras, tors = Desk(open_page, table), Phone(open_page, table, mira), Phone(open_page, table, tor)
    expect(miras.character).not_to_contain_text("Hit Dice")

    rest(desk, "Short rest")
    miras.tap("My die")
    for face, left in (("6", 3), ("1", 2), ("10", 1)):
        miras.answer(face)
        expect(miras.dialog).to_contain_text(f"d10: {left} left")
    miras.answer("Done")
    miras.shows(26)
    tors.tap("Spend one")
    tors.says("3d6")
    expect(tors.last.locator(".thrown")).to_have_text(str(table.creature(tor)["hp"] - 2))

    rest(desk, "Long rest")
    miras.shows(36)
    tors.shows(18)
    expect(miras.character).not_to_contain_text("Hit Dice")
    comes_to(table, mira, hit_dice={"d10": 3})
    comes_to(table, tor, hit_dice={"d6": 4})
