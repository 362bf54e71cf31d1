"""Double taps by a real finger, controls that move under it, and repeats that are meant."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone, comes_to
from tests.browsers import Network

# Holds every guard up until `letGo()`, so that a busy machine cannot make two quick taps into slow ones.
HOLD = """() => {
  const { play } = Animation.prototype, held = [];
  Animation.prototype.play = function () { held.push(this); this.pause(); };
  window.letGo = () => { Animation.prototype.play = play; held.forEach((guard) => guard.finish()); };
  window.lengths = () => held.map((guard) => guard.effect.getTiming().duration);
}"""


@pytest.fixture
def table(server):
    return server.campaign("5e2024")


def middle(control):
    control.click(trial=True)
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_dying_heros_roll_neither_moves_nor_takes_a_second_tap(table, open_page):
    mira, tor = table.add("Mira", max_hp=30), table.add("Tor", max_hp=30)
    table.do("damage", targets=[mira], amount=30)
    phone = Phone(open_page, table, mira)
    page, one = phone.page, phone.character.get_by_role("button", name="1", exact=True)
    spot = middle(one)
    table.do("offer", source=tor, target=mira, kind="heal", amount=4)
    phone.says("Tor offers healing")
    assert middle(one) == spot

    page.evaluate(HOLD)
    page.touchscreen.tap(*spot)
    expect(phone.character.get_by_label("Failures: 2 of 3")).to_be_visible()
    page.touchscreen.tap(*spot)
    assert all(200 < length <= 350 for length in page.evaluate("lengths()"))
    page.evaluate("letGo()")
    phone.tap("Accept")
    comes_to(table, mira, hp=4, status="up")


def test_a_button_that_has_just_appeared_takes_no_tap_and_says_so(table, open_page):
    mira, tor = table.add("Mira", max_hp=30, hp=10), table.add("Tor", max_hp=30)
    phone = Phone(open_page, table, mira)
    phone.page.evaluate(HOLD)
    table.do("offer", source=tor, target=mira, kind="heal", amount=4)
    accept = phone.character.get_by_role("button", name="Accept")
    expect(accept).to_have_attribute("data-ui-unsettled", "")
    box = accept.bounding_box()
    phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(phone.page.locator("#notice")).to_contain_text("nothing was sent")
    assert table.creature(mira)["hp"] == 10
    phone.page.evaluate("letGo()")
    phone.tap("Accept", "1", "1", "Heal")
    phone.shows(25)


def test_on_a_slow_network_keys_repeat_at_once_and_an_impatient_enter_does_not(table, open_page):
    mira, tor, ana = (table.add(name, max_hp=30) for name in ("Mira", "Tor", "Ana"))
    table.do("start_encounter", initiative={mira: 20, tor: 10, ana: 5})
    desk = Desk(open_page, table)
    Network(desk.page, 150)
    desk.keys("n", "n")
    expect(desk.page.locator("#go")).to_have_attribute("data-turn", ana)
    desk.keys("Control+z", "Control+z")
    expect(desk.page.locator("#go")).to_have_attribute("data-turn", mira)
    desk.pick(tor)
    desk.keys("7", "Enter", "7", "Enter")
    desk.shows(tor, 16)

    desk.keys("f")
    desk.dialog.get_by_label("Hit points").fill("0")
    held = []
    desk.page.route("**/do", lambda route: held.append(route))
    before = table.state()["version"]
    desk.keys("Enter", "Enter")
    expect(desk.page.locator("#notice")).to_contain_text("already on its way")
    desk.page.unroute("**/do")
    desk.shows(tor, 0)
    assert table.state()["version"] == before + 1
