"""Running a fight from the GM's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk, copies
from tests.servers import wait_for

pytestmark = pytest.mark.long


def test_reordering_by_keys_mouse_and_finger(open_page, server):
    table = server.campaign("pf1")
    a, b, c = (table.add(name, max_hp=10) for name in "ABC")
    table.do("start_encounter", initiative={a: 20, b: 15, c: 10})
    desk, tablet = Desk(open_page, table), Desk(open_page, table, "tablet")

    def comes_to(*order):
        wait_for(lambda: desk.order() == tablet.order() == list(order), order, seconds=10)

    desk.pick(c)
    desk.keys("Alt+k")
    comes_to(a, c, b)
    desk.page.locator(f"#i-{b}").drag_to(desk.page.locator(f"#i-{a}"), target_position={"x": 9, "y": 2})
    comes_to(b, a, c)
    expect(desk.dialog).to_have_count(0)

    screen = tablet.page.context.new_cdp_session(tablet.page)
    grip = tablet.page.locator(f"#i-{b}").bounding_box()
    for kind, down in (("touchStart", 20), ("touchMove", 60), ("touchMove", 200), ("touchEnd", None)):
        points = [{"x": grip["x"] + 20, "y": grip["y"] + down}] if down else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    comes_to(a, c, b)


def test_delaying_joining_leaving_and_setting_the_turn(open_page, server):
    table = server.campaign("pf1")
    a, b, late = (table.add(name, max_hp=10) for name in ("A", "B", "Late"))
    table.do("start_encounter", initiative={a: 20, b: 15})
    desk = Desk(open_page, table)
    turn = desk.page.locator("#go")

    desk.pick(a)
    desk.button("Delay")
    expect(turn).to_have_attribute("data-turn", b)
    desk.button("Act now")
    expect(turn).to_have_attribute("data-turn", a)

    desk.pick(late)
    desk.button("Join the fight", desk.panel)
    desk.dialog.get_by_label("Total").fill("30")
    desk.keys("Enter")
    expect(desk.page.locator(f"#i-{late}")).to_have_text("30")
    desk.keys("i")
    desk.dialog.get_by_label("Round").fill("4")
    desk.keys("Enter")
    expect(turn).to_have_attribute("data-turn", late)
    expect(desk.page.locator("#heading")).to_contain_text("Round 4")
    expect(desk.dialog).to_have_count(0)
    desk.keys("i")
    desk.button("Leave the fight")
    expect(turn).to_have_attribute("data-turn", b)
    assert table.state()["encounter"]["order"] == [b, a]


def test_the_gm_chooses_before_a_heros_die_is_rolled(open_page, server):
    table = server.campaign(secret_death_saves=True)
    mira, ogre = table.add("Mira", max_hp=30), table.add("Ogre", kind="monster", max_hp=59)
    table.do("start_encounter", initiative={ogre: 20, mira: 3})
    table.do("damage", targets=[mira], amount=30)
    table.do("next_turn")
    desk = Desk(open_page, table)
    version = table.state()["version"]

    desk.keys("n")
    desk.button("Wait")
    assert table.state()["version"] == version
    desk.keys("n")
    desk.button("Roll and go on")
    expect(desk.page.locator("#go")).to_have_attribute("data-turn", ogre)
    expect(desk.dialog).to_have_count(0)
    assert table.creature(mira)["prompts"] == []

    table.do("undo")
    desk.pick(mira)
    desk.button("Reveal the fate")
    wait_for(lambda: table.state(table.tokens["screen"])["creatures"][0].get("status") == "dying", "the reveal")
    desk.button("End the fight")
    desk.button("End the fight", desk.dialog)
    desk.button("Roll and go on")
    expect(desk.dialog.locator(".recap")).to_be_visible()
    assert desk.order() == [mira]


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_a_hard_fight_for_three_rounds_while_phones_act(open_page, server, ruleset):
    table = server.campaign(ruleset)
    heroes = [table.add(name, max_hp=40, con=14) for name in ("Mira", "Torvald", "Selene", "Pip", "Aldous")]
    mira, torvald, selene, *_ = heroes
    wolf = table.add("Wolf", kind="ally", owner=mira, max_hp=11)
    boss = table.add("Dragon", kind="monster", max_hp=200)
    minions = copies(table, "Kobold", 12, max_hp=5)
    seats = {hero: table.join(hero) for hero in heroes}
    phones = {hero: open_page(seats[hero]["link"], "phone") for hero in (mira, torvald)}
    desk = Desk(open_page, table)
    go, waiting = desk.page.locator("#go"), desk.page.locator("#waiting")

    def on_phone(hero, digit, verb):
        phones[hero].get_by_role("button", name=digit, exact=True).tap()
        phones[hero].get_by_role("button", name=verb, exact=True).tap()

    def play_on_to(creature):
        for _ in range(9):
            desk.next_turn()
            if go.get_attribute("data-turn") == creature:
                return
        pytest.fail("the turn never came")

    desk.keys("n")
    desk.dialog.get_by_label("Name", exact=True).fill("The lair")
    desk.button("Ask players for initiative")
    expect(go).to_contain_text("Begin")
    for total, hero in zip((18, 16, 14, 12), heroes, strict=False):
        table.do("set_initiative", seats[hero]["token"], target=hero, initiative=total)
        expect(desk.page.locator(f"#i-{hero}")).to_have_text(str(total))
    desk.keys("n")
    for name, total in (("Aldous", 4), ("Wolf", 6), ("Dragon", 22), ("Kobold 1", 10)):
        desk.dialog.get_by_label(f"Initiative: {name}").fill(str(total))
    desk.keys("Enter")
    expect(go).to_have_attribute("data-turn", boss)
    assert desk.order() == [boss, *heroes[:4], *minions, wolf, heroes[4]]
    desk.button("Reminder")
    desk.button("Add", desk.dialog)
    expect(desk.page.locator("#list")).to_contain_text("Lair action")

    # Round 1. A phone enters a hit of its own while the GM is half way through typing the breath.
    desk.pick(mira)
    desk.pick(torvald, "Alt")
    desk.pick(selene, "Control")
    desk.page.keyboard.type("2")
    on_phone(mira, "3", "Damage")
    desk.shows(mira, 37)
    desk.page.keyboard.type("0 fire\n")
    desk.shows(mira, 17)
    play_on_to(mira)
    expect(waiting).to_contain_text("Lair action")
    desk.touch_or_click(desk.page.get_by_role("rowheader"))
    for minion in minions[:4]:
        desk.ring(minion)
    desk.page.keyboard.type("30\n")
    desk.comes_to(minions[-1], status="dead")
    play_on_to(minions[0])
    desk.next_turn()
    expect(go).to_have_attribute("data-turn", wolf)

    # Round 2. Selene falls, and the GM enters her die.
    play_on_to(boss)
    desk.pick(selene)
    desk.page.keyboard.type("22")
    on_phone(torvald, "5", "Heal")
    desk.shows(torvald, 35)
    desk.keys("Enter")
    expect(desk.cell(selene)).to_contain_text("dying")
    play_on_to(selene)
    desk.keys("n")
    desk.touch_or_click(desk.dialog.get_by_role("listitem").get_by_role("button"))
    desk.button("Failed", desk.dialog)
    expect(waiting).not_to_contain_text("Selene")
    expect(desk.dialog).to_have_count(0)

    # Round 3. Two players make offers, and the GM accepts them.
    play_on_to(boss)
    table.do("offer", seats[torvald]["token"], source=torvald, target=selene, kind="heal", amount=9)
    desk.button("Accept", waiting)
    desk.comes_to(selene, status="up", hp=6 if ruleset == "pf1" else 9)
    expect(waiting).not_to_contain_text("Selene")
    table.do("offer", seats[mira]["token"], source=mira, target=boss, kind="damage", amount=200 + 10)
    desk.button("Accept", waiting)
    expect(desk.cell(boss)).to_contain_text("dead")
    play_on_to(heroes[4])
    expect(desk.page.locator("#heading")).to_contain_text("Round 3")

    followed = desk.page.locator("#rows").inner_text()
    desk.page.reload()
    assert desk.page.locator("#rows").inner_text() == followed
    desk.button("End the fight")
    desk.button("End the fight", desk.dialog)
    expect(desk.dialog.locator(".recap")).to_be_visible()
    assert desk.order() == [*heroes, wolf]
    assert [table.creature(hero)["hp"] for hero in (mira, torvald)] == [17, 35]
