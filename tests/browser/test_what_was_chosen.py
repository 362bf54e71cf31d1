"""Keys and chips act on what can be seen, and on nothing else."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone
from tests.browsers import Network

RESISTS_FIRE = [{"kind": "resist", "to": "fire"}]


@pytest.fixture
def table(server):
    return server.campaign("5e2024")


def test_the_gms_keys_and_chips(table, open_page):
    mira = table.add("Mira", max_hp=30)
    imp = table.add("Imp", kind="monster", max_hp=40, defenses=RESISTS_FIRE)
    table.do("start_encounter", initiative={imp: 20, mira: 10})
    desk = Desk(open_page, table)
    desk.keys("Delete")
    expect(desk.page.locator("#notice")).to_contain_text("Choose a creature")

    # A chip stays in sight while its amount does, and goes with it.
    desk.pick(imp)
    desk.keys("8")
    desk.button("fire")
    desk.pick(mira)
    expect(desk.page.locator("#results")).to_contain_text("Mira")
    expect(desk.page.get_by_role("button", name="fire", pressed=True)).to_be_visible()
    desk.keys("Backspace")
    desk.pick(imp)
    desk.keys("8", "Enter")
    desk.shows(imp, 32)

    # The die is typed before its dialog has come.
    table.do("damage", targets=[mira], amount=30)
    table.do("next_turn")
    expect(desk.cell(mira).get_by_role("button", name="Roll")).to_be_visible()
    Network(desk.page, 150)
    with desk.page.expect_request("**/do") as sent:
        desk.keys("r", "1", "9", "Enter")
    assert "rolls=19" in sent.value.post_data
    expect(desk.page.locator("#last")).to_contain_text("passes a death save")
    assert table.creature(imp)["hp"] == 32


def test_a_phones_chips_and_typed_die(table, open_page):
    mira = table.add("Mira", max_hp=30, defenses=RESISTS_FIRE)
    phone = Phone(open_page, table, mira)
    phone.pad.get_by_label("fire").tap()
    phone.tap("8", "Erase", "8", "Damage")
    phone.shows(22)

    table.do("damage", targets=[mira], amount=22)
    phone.tap("Damage or heal")
    phone.pad.get_by_label("Critical").tap()
    table.do("heal", targets=[mira], amount=10)
    phone.shows(10)
    expect(phone.pad.get_by_label("fire")).not_to_be_checked()

    table.do("damage", targets=[mira], amount=10)
    phone.tap("Bonus, advantage, passed or failed")
    expect(phone.dialog).to_be_visible()
    phone.page.keyboard.type("20\n")
    phone.shows(1)
