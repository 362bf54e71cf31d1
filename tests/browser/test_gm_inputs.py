"""The common tasks, each within its budget of clicks, taps and keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk, copies
from tests.servers import pushed

pytestmark = pytest.mark.long


@pytest.fixture
def fight(server):
    table = server.campaign("5e2024")
    mira = table.add("Mira", max_hp=30)
    ogre = table.add("Ogre", kind="monster", max_hp=59, defenses=[{"kind": "resist", "to": "fire"}])
    orcs = copies(table, "Orc", 3, max_hp=40)
    table.do("start_encounter", initiative={mira: 18, ogre: 12, **dict.fromkeys(orcs, 8)}, groups=True)
    return table, [mira, ogre, *orcs]


def hit_points(table):
    return [creature["hp"] for creature in table.state()["creatures"]]


def test_by_mouse_and_keys(open_page, fight):
    table, (mira, ogre, *orcs) = fight
    desk = Desk(open_page, table)

    with desk.within(3):
        desk.pick(ogre)
        desk.keys("7", "Enter")
    desk.shows(ogre, 52)

    version = table.state()["version"]
    with desk.within(8):
        desk.pick(mira)
        desk.pick(ogre, "Control")
        desk.pick(orcs[0], "Control")
        desk.pick(orcs[1], "Alt")
        desk.pick(orcs[2], "Alt")
        desk.keys("2", "8", "Enter")
    desk.shows(mira, 2)
    assert hit_points(table) == [2, 24, 12, 26, 26]
    assert table.state()["version"] == version + 1

    with desk.within(1):
        desk.keys("Control+z")
    desk.shows(mira, 30)
    assert hit_points(table) == [30, 52, 40, 40, 40]

    with desk.within(5):
        desk.pick(ogre)
        desk.keys("c", "f", "3", "Enter")
    expect(desk.cell(ogre)).to_contain_text("frightened 3 rounds")

    with desk.within(1):
        desk.next_turn()
    assert table.state()["encounter"]["turn"] == ogre

    with desk.within(7):
        desk.keys("a", "g", "o", "b", "4", "Enter")
    expect(desk.page.get_by_role("rowheader").filter(has_text="Goblin")).to_contain_text("×4")
    state = table.state()
    goblins = state["creatures"][5:]
    assert [(goblin["name"], goblin["hp"]) for goblin in goblins] == [(f"Goblin {n}", 7) for n in (1, 2, 3, 4)]
    assert {goblin["id"] for goblin in goblins} < set(state["encounter"]["order"])


def test_by_touch_alone(open_page, fight):
    table, (mira, ogre, *orcs) = fight
    desk = Desk(open_page, table, "tablet")

    with desk.within(3):
        desk.pick(ogre)
        desk.keypad("7")
        desk.button("Damage")
    desk.shows(ogre, 52)

    for budget, types, ogre_left in ((10, [], 24), (11, ["fire"], 38)):
        with desk.within(budget):
            desk.pick(mira)
            for other in (ogre, *orcs):
                desk.ring(other)
            desk.keypad("28")
            desk.button("Orc 2 saved for half")
            desk.button("Orc 3 saved for half")
            for name in types:
                desk.button(name)
            desk.button("Damage")
        desk.shows(mira, 2)
        assert hit_points(table) == [2, ogre_left, 12, 26, 26]
        with desk.within(1):
            desk.button("Undo")
        desk.shows(mira, 30)

    with desk.within(5):
        desk.pick(ogre)
        desk.button("Condition")
        desk.touch_or_click(desk.dialog.get_by_role("option", name="poisoned"))
        desk.button("3 rounds", desk.dialog)
    expect(desk.cell(ogre)).to_contain_text("poisoned 3 rounds")

    with desk.within(1):
        desk.button("Next turn")
    expect(desk.panel.get_by_role("heading", name="Ogre")).to_be_visible()
    expect(desk.page.locator("#go")).to_have_attribute("data-turn", ogre)

    with desk.within(7):
        desk.button("Monster")
        desk.keys("g", "o", "b", "4")
        desk.touch_or_click(desk.dialog.get_by_role("option").filter(has=desk.page.get_by_text("Goblin", exact=True)))
    expect(desk.page.locator("[data-creature]")).to_have_count(9)


def test_a_player_takes_control_with_a_scan_and_a_tap(open_page, server):
    table = server.campaign("pf1")
    table.add("Mira", max_hp=30)
    desk = Desk(open_page, table)
    expect(desk.page.locator("#invite .qr")).to_be_in_viewport()
    phone = open_page(table.links["join"], "phone")
    phone.get_by_role("button", name="Mira").tap()
    expect(desk.page.locator("#invite")).to_contain_text("Mira")
    phone.wait_for_url("**/player-*/")


def test_by_keys_alone_on_a_persian_layout(open_page, fight):
    table, (mira, ogre, *orcs) = fight
    desk = Desk(open_page, table)
    keyboard = desk.page.context.new_cdp_session(desk.page)

    def press(code, letter):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": letter, "text": letter})
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": code, "key": letter})

    for code, letter in (("KeyJ", "ت"), ("KeyX", "ط"), ("KeyJ", "ت"), ("KeyJ", "ت"), ("KeyS", "س")):
        press(code, letter)
    press("Digit1", "۱")
    press("Digit2", "۲")
    desk.keys("Enter")
    desk.shows(ogre, 47)
    assert hit_points(table) == [30, 47, 40, 34, 40]
    desk.keys("5", "Shift+Enter")
    desk.shows(orcs[1], 39)
    desk.keys("Home", "4", "Alt+Enter")
    desk.comes_to(mira, temp_hp=4)
    desk.keys("?")
    expect(desk.dialog).to_contain_text("Next turn")


@pytest.mark.parametrize("size", [10, 60])
def test_a_hit_costs_one_request_and_at_most_1000_bytes(open_page, server, size):
    table = server.campaign("5e2024")
    heroes = [table.add(f"Hero {number}", max_hp=30) for number in range(4)]
    goblins = copies(table, "Goblin", size - 4, max_hp=40)
    table.do("start_encounter", initiative=dict.fromkeys([*heroes, *goblins]), groups=True)
    for _ in range(30):  # A full log also drops its oldest line.
        table.do("damage", targets=[goblins[-1]], amount=0)
    desk = Desk(open_page, table)
    for target, left in ((heroes[0], 23), (goblins[0], 33)):
        desk.pick(target)
        expect(desk.page.locator(f"#p-{target}")).to_be_visible()
        with table.watch() as socket, desk.requests() as requests:
            socket.recv(10)
            desk.keys("7", "Enter")
            push = pushed(socket, f"h-{target}")
            desk.shows(target, left)
        assert len(push.encode()) <= 1000
        assert [name for name in requests if name != "preview"] == ["do"]
