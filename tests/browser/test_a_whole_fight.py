"""The installed wheel plays a fight in each game, through the pages alone."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def live(page, state="yes"):
    expect(page.locator("html")).to_have_attribute("data-live", state)
    return page


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def sit_down(open_page, link, name):
    phone = open_page(link, "phone")
    phone.get_by_role("link", name="Make a new character").click()
    phone.get_by_label("Name", exact=True).fill(name)
    phone.get_by_role("combobox", name="Class").select_option("fighter")
    phone.get_by_label("Constitution", exact=True).fill("14")
    press(phone, "Take my seat")
    return live(phone)


@pytest.mark.parametrize(
    ("game", "fallen", "after_the_roll", "healed"),
    [("Pathfinder 1e", -3, "-4", 4), ("D&D 5e (2024)", 0, "Failures: 1 of 3", 8)],
)
def test_a_fight_with_a_gm_two_phones_and_a_screen(new_server, wheel, open_page, game, fallen, after_the_roll, healed):
    server = new_server(wheel).start()
    gm = open_page(server.host_link)
    dialog = gm.locator("dialog[open]")
    gm.get_by_label("Name", exact=True).fill("The old mill")
    gm.get_by_role("radio", name=game).check()
    press(gm, "Create campaign")
    press(live(gm), "Seats, TV and links")
    mira, tor = (sit_down(open_page, dialog.locator("#link-join").input_value(), name) for name in ("Mira", "Tor"))
    tv = open_page(server.url, "tv")
    dialog.locator("#pairing-code").fill(tv.locator(".code").inner_text())
    gm.keyboard.press("Enter")
    live(tv)
    press(dialog, "Close")
    pages = (gm, mira, tor, tv)

    def row(name):
        return gm.locator("[data-creature]", has_text=name)

    def enter(name, amount, key="Enter"):
        row(name).locator(".name").click()
        gm.keyboard.type(amount)
        gm.keyboard.press(key)

    def all_show(name, phone, hp):
        expect(row(name).locator(".meter b")).to_have_text(str(hp))
        expect(phone.locator(".character .hp b, .character .distance b")).to_have_text(str(hp))
        expect(tv.locator("#order > li", has_text=name)).to_contain_text(f"{hp}/12")

    press(gm, "Monster")
    dialog.get_by_label("Name", exact=True).fill("Millwight")
    dialog.get_by_label("Hit points", exact=True).fill("57")
    press(dialog, "Add")
    expect(row("Millwight")).to_be_visible()
    gm.locator("#go").get_by_role("button").first.click()
    for name, total in (("Millwight", "20"), ("Mira", "15"), ("Tor", "10")):
        dialog.get_by_label(f"Initiative: {name}").fill(total)
    press(dialog, "Roll and begin")
    expect(tv.get_by_text("Round 1")).to_be_visible()

    # A hit on the wrong hero is undone.
    enter("Tor", "15")
    expect(tv.locator("#order > li", has_text="Tor")).not_to_contain_text("12/12")
    press(gm, "Undo")
    all_show("Tor", tor, 12)

    # Mira falls, and fails a real die on her phone.
    enter("Mira", "15")
    expect(row("Mira").locator(".meter b")).to_have_text(str(fallen))
    press(gm, "Next turn")
    press(mira.locator(".character"), "3")
    for page in (gm, mira, tv):
        shown = page.get_by_label(after_the_roll).or_(page.get_by_text(after_the_roll, exact=True))
        expect(shown.filter(visible=True).first).to_be_visible()

    # Tor's phone misses a hit and a turn.
    tor.context.set_offline(True)
    live(tor, "no")
    expect(tor.get_by_text("not live")).to_be_visible()
    enter("Tor", "5")
    press(gm, "Next turn")
    expect(row("Tor").locator(".meter b")).to_have_text("7")
    tor.context.set_offline(False)
    all_show("Tor", live(tor), 7)
    expect(tor.locator("#turn")).to_contain_text(re.compile("your turn", re.IGNORECASE))

    for page in pages:
        page.evaluate("window.neverReloaded = true")
    server.kill()
    for page in pages:
        live(page, "no")
    server.start()
    assert [live(page).evaluate("window.neverReloaded") for page in pages] == [True] * 4

    enter("Mira", "8", "Shift+Enter")
    all_show("Mira", mira, healed)
    all_show("Tor", tor, 7)
    enter("Millwight", "41")
    expect(tv.locator("#order > li", has_text="Millwight")).to_contain_text("bloodied")
    for page in (mira, tor, tv):
        assert not re.search(r"\b(57|41)\b", page.locator("body").text_content())
    assert "Traceback" not in server.log
