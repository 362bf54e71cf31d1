"""Actions on the GM's page, each within its budget of taps and keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.campaigns.bestiary import Lair


@pytest.fixture
def lair(server):
    return Lair(server.campaign("5e2024"))


def card(desk):
    return desk.page.locator("#cards > li").first


def rows(desk):
    return card(desk).locator("ol > li")


def choose(desk, name, within="#acts"):
    desk.touch_or_click(desk.page.locator(f'{within} [data-action="{name}"]'))


def to_the_goblins(desk, lair):
    lair.move_on(5)
    expect(desk.page.locator("#acts")).to_contain_text("Scimitar")


def test_by_keys_alone(open_page, lair):
    desk = Desk(open_page, lair.table)

    with desk.within(2):
        desk.keys("Shift+Digit2", "b")
    expect(card(desk).locator("header")).to_contain_text("Bite")
    expect(card(desk).locator("header")).to_contain_text("Seelah")

    with desk.within(2):
        desk.keys("Shift+Digit1", "a")
    expect(rows(desk)).to_have_count(6)

    with desk.page.expect_request("**/do") as sent:
        desk.keys("Shift+Digit3", "Equal", "Shift+a", "Shift+b", "Enter")
    assert "advantage=true" in sent.value.post_data
    expect(rows(desk)).to_contain_text(["Kyra", "Seelah"])

    with desk.within(6):
        desk.keys("Shift+Digit6", "a", "b", "c", "d", "Enter")
    expect(rows(desk).filter(has_text="waiting")).to_have_count(4)
    desk.keys("Shift+r")
    expect(card(desk).locator(".dealt")).to_have_count(4)

    to_the_goblins(desk, lair)
    with desk.within(5):
        desk.keys("Shift+Digit1", "b", "b", "b", "c")
    expect(rows(desk)).to_contain_text(["Kyra", "Kyra", "Kyra", "Seelah"])

    # A digit is an amount, whatever was chosen before it.
    desk.keys("Shift+Digit1", "7")
    expect(desk.page.locator("#aiming")).to_be_hidden()
    desk.pick(lair.dragon)
    desk.keys("Enter")
    desk.shows(lair.dragon, 249)

    kyra = lair.heroes[0]
    seat = lair.table.join(kyra)["token"]
    lair.table.do("act", seat, source=kyra, action="Longsword", targets=lair.goblins[:2], outcome="hit", amount=3)
    expect(desk.page.locator("#waiting .offer")).to_have_count(1)
    with desk.within(1):
        desk.keys("y")
    desk.shows(lair.goblins[1], 4)


def test_by_touch_alone(open_page, lair):
    desk, (kyra, seelah, *_) = Desk(open_page, lair.table, "tablet"), lair.heroes

    with desk.within(2):
        choose(desk, "Bite")
        expect(desk.cell(seelah)).to_have_attribute("data-ui-chance", "70% to hit")
        desk.pick(seelah)
    expect(rows(desk)).to_have_count(1)

    with desk.within(2):
        choose(desk, "Full attack")
        desk.pick(kyra)
    expect(rows(desk)).to_have_count(6)

    before = [lair.table.creature(hero)["hp"] for hero in lair.heroes]
    with desk.within(6):
        choose(desk, "Fire Breath")
        for hero in lair.heroes:
            desk.pick(hero)
        desk.button("Play")
    desk.button("Roll", rows(desk).first)
    expect(card(desk).locator(".dealt")).to_have_count(1)
    desk.button("Undo the action")
    expect(rows(desk)).to_have_count(6)
    assert [lair.table.creature(hero)["hp"] for hero in lair.heroes] == before

    to_the_goblins(desk, lair)
    with desk.within(5):
        choose(desk, "Scimitar")
        desk.pick(kyra)
        desk.pick(seelah)
        desk.button("Play")
    expect(rows(desk)).to_contain_text(["Kyra", "Seelah", "Kyra", "Seelah"])


def test_on_a_phone_no_row_moves_and_a_double_tap_attacks_once(open_page, lair):
    desk = Desk(open_page, lair.table, "phone", hurried=False)
    name, version = desk.cell(lair.heroes[0]).locator(".name"), lair.table.state()["version"]
    row, button = name.bounding_box(), desk.page.locator('#acts [data-action="Bite"]').bounding_box()
    desk.page.touchscreen.tap(button["x"] + 20, button["y"] + 20)
    expect(desk.page.locator("#aiming")).to_contain_text("Advantage")
    assert name.bounding_box() == row
    desk.page.mouse.dblclick(row["x"] + 10, row["y"] + 10)
    expect(card(desk)).to_be_in_viewport()
    assert lair.table.state()["version"] == version + 1


def test_real_dice_and_a_change_of_mind(open_page, lair):
    desk, (kyra, seelah, *_) = Desk(open_page, lair.table), lair.heroes
    desk.pick(lair.dragon)
    desk.button("Bite.", desk.panel)
    desk.button("My own dice", desk.page.locator("#aiming"))
    desk.pick(kyra)
    expect(desk.dialog).to_contain_text("4 or more")
    version = lair.table.state()["version"]
    desk.dialog.get_by_label("My die").fill("4")
    desk.dialog.get_by_placeholder("2d10+8").fill("21")
    desk.dialog.get_by_placeholder("2d6").fill("9")
    desk.keys("Enter")
    desk.shows(kyra, 370)
    assert lair.table.state()["version"] == version + 1

    desk.button("Half damage", card(desk))
    desk.shows(kyra, 386)
    desk.button("Miss", card(desk))
    desk.shows(kyra, 400)

    desk.pick(lair.dragon)
    desk.amount.fill("28 fire dex 15")
    expect(desk.page.locator("#results")).to_contain_text("70% to fail")
    desk.keys("Enter")
    desk.dialog.get_by_label("Failed").check()
    desk.button("Play", desk.dialog)
    desk.button("Use Legendary Resistance")
    desk.shows(lair.dragon, 242)

    lair.move_on()
    choose(desk, "Tail Attack")
    desk.button("My own dice", desk.page.locator("#aiming"))
    desk.pick(seelah)
    expect(desk.page.locator("#acts .legend")).to_contain_text("1/3")
    expect(desk.page.locator("#acts .legend button")).to_have_count(1)
