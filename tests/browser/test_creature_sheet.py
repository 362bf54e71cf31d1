"""Making, editing and levelling a character."""

from urllib.parse import parse_qs, urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone, comes_to, press

pytestmark = pytest.mark.long


def shows_maximum(within, maximum):
    expect(within.locator(".sum > :last-child dd")).to_have_text(str(maximum))


def test_a_newcomer_sees_the_maximum_worked_out_as_they_type(server, open_page):
    table = server.campaign("5e2014")
    page = open_page(table.links["join"], "phone")
    page.goto(urljoin(page.url, "new-character"))
    page.get_by_label("Name").fill("Mira")
    page.get_by_label("Class").first.select_option("fighter")
    shows_maximum(page, 10)
    page.get_by_label("Level", exact=True).fill("3")
    page.get_by_label("Constitution", exact=True).fill("۱۴")
    shows_maximum(page, 28)
    page.get_by_label("Roll for level 3").fill("9")
    shows_maximum(page, 31)
    page.get_by_label("Constitution", exact=True).fill("lots")
    expect(page.locator("#worked-total")).to_contain_text("Constitution: Enter a whole number")
    page.get_by_label("Constitution", exact=True).fill("16")
    shows_maximum(page, 34)
    press(page, "Take my seat")
    expect(page.locator(".hp b")).to_have_text("34")
    assert table.state()["creatures"][0]["sheet"]["classes"][0]["rolls"] == [None, 9]


def test_a_player_levels_up_multiclasses_and_edits_defences(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", classes=[{"name": "fighter", "hit_die": 10, "levels": 2, "rolls": [3]}], con=12)
    phone = Phone(open_page, table, mira)
    dialog = phone.dialog
    phone.tap("Sheet")
    shows_maximum(dialog, 15)
    dialog.locator("summary", has_text="Level up").tap()
    phone.answer("Take the fixed value")
    shows_maximum(dialog, 22)
    dialog.locator("summary", has_text="Level up").tap()
    dialog.get_by_label("Class").select_option("wizard")
    dialog.get_by_label("Your real die").fill("2")
    phone.answer("Level up")
    shows_maximum(dialog, 25)

    phone.answer("Edit the sheet")
    dialog.get_by_text("Traits").first.tap()
    dialog.get_by_label("Toughness").check()
    shows_maximum(dialog, 29)
    dialog.get_by_text("Defences").tap()
    phone.answer("Add a defence")
    dialog.get_by_role("combobox", name="Defence").select_option("dr")
    dialog.get_by_label("Amount").fill("5")
    dialog.get_by_label("Except").select_option("silver")
    phone.answer("Save")
    phone.shows(29)
    assert table.creature(mira)["sheet"]["defenses"] == [{"kind": "dr", "amount": 5, "unless": "silver"}]

    phone.tap("Sheet")
    phone.answer("Edit the sheet")
    dialog.locator(".class").last.get_by_role("button", name="Remove").tap()
    shows_maximum(dialog, 25)
    phone.answer("Save")
    phone.shows(25)


def test_an_edit_sends_only_what_changed(server, open_page):
    table = server.campaign("pf1")
    troll = table.add(
        "Troll",
        kind="monster",
        max_hp=63,
        level=6,
        con=23,
        alias="Something big",
        notes="Hates\nfire.",
        regeneration={"amount": 5, "stopped_by": ["acid", "fire"]},
        defenses=[{"kind": "immune", "to": "disease"}],
        counters=[{"name": "Rend", "refill": "recharge"}],
    )
    desk = Desk(open_page, table)
    desk.pick(troll)
    press(desk.panel, "Edit")
    desk.dialog.get_by_label("Constitution", exact=True).fill("25")
    desk.dialog.get_by_text("Alias, player and notes").click()
    desk.dialog.get_by_label("Name that others see").fill("")
    with desk.page.expect_request("**/do") as sent:
        press(desk.dialog, "Save")
    fields = parse_qs(sent.value.post_data)
    assert fields == {"type": ["edit_creature"], "target": [troll], "con": ["25"]}
    comes_to(table, troll, max_hp=69, alias="", notes="Hates\nfire.")

    press(desk.panel, "Edit")
    desk.dialog.get_by_text("Fast healing and regeneration").click()
    desk.dialog.get_by_label("It regenerates").uncheck()
    desk.dialog.get_by_text("Defences").click()
    press(desk.dialog, "Remove")
    press(desk.dialog, "Save")
    expect(desk.dialog).to_have_count(0)
    assert table.creature(troll)["sheet"].keys() == {"max_hp", "level", "con", "counters"}


def test_the_gm_adds_creatures_from_the_whole_sheet(server, open_page):
    table = server.campaign("5e2024")
    table.do("start_encounter", initiative={table.add("Mira", max_hp=30): 10})
    desk = Desk(open_page, table)
    dialog = desk.dialog
    desk.page.evaluate("htmx.ajax('GET', 'creatures/new?kind=monster', '#dialog')")
    dialog.get_by_label("Name", exact=True).fill("Troll")
    press(dialog, "Add")
    expect(dialog.get_by_role("alert").first).to_contain_text("Give its maximum")
    dialog.get_by_label("Maximum, if").fill("84")
    dialog.get_by_label("How many").fill("2")
    dialog.get_by_text("Fast healing and regeneration").click()
    dialog.get_by_label("It regenerates").check()
    dialog.get_by_label("Regeneration, each turn").fill("10")
    dialog.get_by_role("checkbox", name="acid").check()
    press(dialog, "Add")
    expect(dialog).to_have_count(0)
    state = table.state()
    assert [creature["name"] for creature in state["creatures"]] == ["Mira", "Troll 1", "Troll 2"]
    assert state["creatures"][2]["sheet"]["regeneration"] == {"amount": 10, "stopped_by": ["acid"]}
    assert len(state["encounter"]["order"]) == 3


def test_filling_in_a_quick_monsters_sheet_keeps_its_maximum(server, open_page):
    table = server.campaign("pf1")
    troll = table.add("Troll", kind="monster", max_hp=63)
    desk = Desk(open_page, table)
    desk.pick(troll)
    desk.button("More…")
    desk.button("Edit the sheet", desk.dialog)
    desk.dialog.get_by_label("Constitution", exact=True).fill("23")
    desk.dialog.get_by_text("Defences", exact=True).click()
    desk.button("Add a defence")
    desk.dialog.get_by_label("Except").select_option("other")
    desk.dialog.get_by_label("In English words").fill("magic and good")
    desk.button("Save", desk.dialog)
    desk.comes_to(troll, max_hp=63, dies_at=-23)
    assert table.creature(troll)["sheet"]["defenses"][0]["unless"] == "magic and good"
