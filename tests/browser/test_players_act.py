"""Players act and save on their phones, in few taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone, comes_to

SWORD = {"name": "Longsword", "attack": 7, "parts": [{"amount": "1d8+4", "damage_type": "slashing"}]}
BLAST = {"save": {"ability": "dex", "dc": 30, "success": "half"}, "parts": [{"amount": 20, "damage_type": "fire"}]}
FIREBALL = BLAST | {"name": "Fireball", "cost": {"counter": "Slot 3"}}


@pytest.fixture
def table(server):
    return server.campaign("5e2024")


def test_an_attack_takes_two_taps_and_a_fireball_three_with_one_for_the_gm(table, open_page):
    mira = table.add("Mira", max_hp=30, actions=[SWORD, FIREBALL], counters=[{"name": "Slot 3", "maximum": 1}])
    ogre = table.add("Ogre", kind="monster", max_hp=59, ac=15)
    goblins = table.do("add_creature", name="Goblin", kind="monster", max_hp=25, count=7)["created"]
    phone, gm = Phone(open_page, table, mira), open_page(table.links["gm"], "tablet")
    sword, fireball = (phone.character.get_by_role("button", name=name) for name in ("Longsword", "Fireball"))

    def accept():
        gm.get_by_role("button", name="Accept").tap()
        expect(phone.character.locator(".plan")).to_have_count(0)

    sword.tap()
    phone.tap("Ogre")
    expect(phone.character.locator(".plan")).to_contain_text("d20")
    phone.tap("Withdraw")
    expect(phone.character.locator(".plan")).to_have_count(0)

    sword.tap()
    phone.dialog.get_by_text("Real dice").tap()
    phone.dialog.get_by_label("Your d20").fill("8")
    phone.dialog.get_by_label("Total damage").fill("9")
    phone.tap("Ogre")
    accept()
    comes_to(table, ogre, hp=50)
    expect(phone.last.locator("em")).to_have_text("Hit")

    fireball.tap()
    phone.dialog.get_by_label("Goblin ×7").tap()
    phone.tap("Roll")
    accept()
    assert {table.creature(goblin)["hp"] for goblin in goblins} == {5}
    expect(fireball).to_be_disabled()


def test_a_save_takes_one_tap_and_two_leave_hit_points_in_sight(table, open_page):
    mira = table.add("Mira", max_hp=50)
    phone = Phone(open_page, table, mira, viewport={"width": 320, "height": 568})
    expect(phone.character.locator(".at-hand")).to_have_count(0)
    table.do("start_encounter", initiative={mira: 10})
    for name in ("Breath", "Trap"):
        table.do("act", action=BLAST | {"name": name}, targets=[mira])
    rolls = phone.character.get_by_role("button", name="Roll")
    expect(rolls).to_have_count(2)
    expect(phone.character.locator(".hp")).to_be_in_viewport(ratio=1)
    points, asks = (phone.character.locator(part).bounding_box() for part in (".hp", ".asks"))
    assert points["y"] + points["height"] <= asks["y"]
    rolls.first.tap()
    phone.shows(30)
    expect(phone.last.locator("em")).to_have_text("Failed")


def test_a_short_screen_shows_actions_on_ones_own_turn(table, open_page):
    mira = table.add("Mira", max_hp=50, actions=[SWORD])
    phone = Phone(open_page, table, mira, viewport={"width": 320, "height": 568})
    table.do("start_encounter", initiative={mira: 10})
    expect(phone.turn).to_contain_text("Your turn")
    for part in (".hp", ".at-hand"):
        expect(phone.character.locator(part)).to_be_in_viewport(ratio=1)
    phone.tap("Damage or heal", "7", "Damage")
    phone.shows(43)


def test_a_player_adds_a_weapon_with_a_rider(table, open_page):
    phone = Phone(open_page, table, table.add("Mira", max_hp=30))
    phone.tap("Sheet", "Edit the sheet")
    phone.dialog.get_by_text("Actions", exact=True).tap()
    phone.tap("Add an action")
    row = phone.dialog.locator(".entry.action")
    for label, text in (("Name", "Dagger"), ("To hit", "+5"), ("Damage", "1d4+3")):
        row.get_by_role("textbox", name=label, exact=True).fill(text)
    phone.tap("Range, effects, uses and more")
    row.get_by_text("After a hit").tap()
    phone.tap("Add what follows")
    for label, text in (("Name", "Venom"), ("DC", "11"), ("Damage", "1d6 poison")):
        row.last.get_by_role("textbox", name=label, exact=True).fill(text)
    phone.tap("Save")
    phone.character.get_by_role("button", name="Dagger +5 · 1d4+3").tap()
    expect(phone.dialog).to_contain_text("then Strength DC 11 · 1d6 poison")
