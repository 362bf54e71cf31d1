"""What was typed in a form is kept, and what was chosen is what happens: the parts that take a browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk, copies
from tests.browser.phones import press
from tests.browser.test_creature_sheet import shows_maximum
from tests.servers import wait_for


@pytest.fixture
def table(server):
    return server.campaign("5e2024")


def test_a_sheet_keeps_its_rolls_and_names_a_wrong_field_by_its_label(open_page, table):
    rolls = [{"name": "fighter", "hit_die": 10, "levels": 4, "rolls": [9, 9, 9]}]
    mira = table.add("Mira", classes=rolls)
    desk = Desk(open_page, table)
    dialog = desk.dialog
    desk.pick(mira)
    press(desk.panel, "Edit")
    dialog.get_by_label("Level", exact=True).fill("")
    shows_maximum(dialog, 10)
    dialog.get_by_label("Level", exact=True).fill("5")
    shows_maximum(dialog, 43)

    press(dialog, "Add a class")
    dialog.get_by_label("Level", exact=True).last.fill("2")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert").first).to_have_text("Hit Die: Fill this in.")
    expect(dialog.get_by_label("Hit Die").last).to_be_focused()
    dialog.locator(".class").last.get_by_role("button", name="Remove").click()

    table.do("level_up", target=mira, roll=True, rolls=[1])
    press(dialog, "Save")
    expect(dialog.get_by_role("alert").first).to_contain_text("Class: This was changed elsewhere")
    press(dialog, "Save")
    desk.comes_to(mira, max_hp=43)


def test_the_quick_forms_do_what_was_typed(open_page, table):
    mira, orcs = table.add("Mira", max_hp=30), copies(table, "Orc", 2, max_hp=15)
    table.do("start_encounter", initiative={mira: 20, orcs[0]: 10, orcs[1]: 5})
    desk = Desk(open_page, table)
    dialog, keyboard = desk.dialog, desk.page.keyboard

    def enter(keys):
        version = table.state()["version"]
        keyboard.type(keys + "\n")
        wait_for(lambda: table.state()["version"] > version, keys)
        expect(dialog).to_have_count(0)

    desk.pick(mira)
    enter("cexh2")
    enter("cPhase 2")
    enter("cbless")
    held = table.creature(mira)
    assert (held["exhaustion"], held["concentrating"]) == (2, "bless")
    assert "Phase 2" in [effect["name"] for effect in held["effects"]]

    desk.pick(orcs[0])
    desk.pick(orcs[1], "Control")
    keyboard.type("cpoi")
    dialog.get_by_label("Counted in").select_option("start_of_turn:target")
    dialog.get_by_label("Hidden").check()
    press(dialog, "More options")
    expect(dialog.get_by_role("checkbox", name="Hidden from players")).to_be_checked()
    press(dialog, "Add: poisoned")
    expect(dialog).to_have_count(0)
    assert [(e["name"], e["hidden"]) for orc in orcs for e in table.creature(orc)["effects"]] == [
        ("poisoned", True)
    ] * 2
    table.do("next_turn")
    assert [len(table.creature(orc)["effects"]) for orc in orcs] == [0, 1]

    enter("aBandit 2")
    keyboard.type("aR2D2")
    expect(dialog.get_by_label("Name")).to_have_value("R2D2")
    assert [creature["name"] for creature in table.state()["creatures"][3:]] == ["Bandit 2"]


def test_pages_that_save_as_they_go_survive_back_and_a_second_tab(open_page, table):
    page = Desk(open_page, table).page
    base = page.url
    page.goto(base + "settings")
    secret = page.locator("[type=checkbox][name=secret_death_saves]")
    secret.check()
    expect(page.locator("#notice")).to_have_text("Saved.")
    page.goto(base + "encounters")
    table.do("undo")
    page.go_back()
    expect(secret).not_to_be_checked()
    table.do("redo")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(secret).to_be_checked()

    page.goto(base + "encounters")
    page.get_by_label("A new encounter").fill("Ambush")
    press(page, "Prepare")
    page.wait_for_url("**/encounter-*")
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Notes").fill("Mine")
    with other.expect_response("**/describe"):
        other.get_by_label("Notes").blur()
    with page.expect_response("**/describe"):
        page.get_by_label("Notes").fill("Theirs")
    expect(page.get_by_label("Notes")).to_have_value("Mine\nTheirs")
