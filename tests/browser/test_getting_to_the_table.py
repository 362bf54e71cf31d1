import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def invitations(gm):
    gm.on("dialog", lambda question: question.accept())
    gm.get_by_role("button", name="Seats, TV and links").first.click()
    return gm.get_by_role("dialog")


def live(page):
    expect(page.locator("html")).to_have_attribute("data-live", "yes")
    return page


def test_a_host_starts_a_campaign_and_a_player_makes_a_character(server, open_page):
    gm = open_page(server.host_link)
    gm.get_by_label("Name", exact=True).fill("Ashes of Vell")
    gm.get_by_role("radio").first.check()
    gm.get_by_role("button", name="Create campaign").click()
    dialog = invitations(live(gm))
    join = dialog.locator("#link-join").input_value()
    dialog.locator("[data-copy=link-join]").click()
    expect(dialog.get_by_text("Copied").first).to_be_visible()
    dialog.locator("#pairing-code").press("Control+V")
    expect(dialog.locator("#pairing-code")).to_have_value(join)

    phone = open_page(join, "phone")
    phone.get_by_role("link", name="Make a new character").click()
    phone.get_by_label("Name", exact=True).fill("Wren")
    phone.get_by_role("combobox", name="Class").select_option(index=1)
    phone.get_by_role("button", name="Take my seat").click()
    seat = live(phone).url
    expect(dialog.locator("#seats li")).to_have_text(re.compile(r"Wren\s*connected"))
    expect(dialog.locator("#pairing-code")).to_have_value(join)
    phone.goto(join)
    assert phone.url == seat


def test_at_a_new_address_a_player_is_back_with_one_scan_and_one_tap_from_the_gm(new_server, open_page):
    server = new_server(BLOODIED_HOSTS="moved.test").start()
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    phone = open_page(table.links["join"], "phone")
    phone.get_by_role("button", name="Mira").click()
    live(phone)

    gm = open_page(table.links["gm"].replace("table.test", "moved.test"))
    dialog = invitations(gm)
    dialog.get_by_role("button", name="Close joining").click()
    expect(dialog.get_by_role("button", name="Open joining")).to_be_visible()
    phone.goto(table.links["join"].replace("table.test", "moved.test"))
    phone.get_by_role("button", name="Mira").click()
    code = phone.locator(".code").inner_text()
    expect(dialog.locator(".applicant")).to_contain_text(code)
    expect(gm.locator("#applicants")).to_contain_text(code)
    dialog.get_by_role("button", name="Let in").click()
    assert live(phone).url == f"http://moved.test:{server.port}/c/{table.id}/player-{mira}/"
    expect(gm.locator(".applicant")).to_have_count(0)


def test_a_tv_is_paired_by_its_code(server, open_page):
    table = server.campaign()
    table.add("Mira", max_hp=30)
    tv = open_page(server.url, "tv")
    dialog = invitations(open_page(table.links["gm"]))
    field = dialog.locator("#pairing-code")
    field.fill("00000")
    field.press("Enter")
    expect(dialog).to_contain_text("No device is showing that code")
    expect(field).to_have_value("00000")
    field.fill(tv.locator(".code").inner_text().lower())
    field.press("Enter")
    expect(live(tv).locator("#order")).to_contain_text("Mira")
    tv.goto(server.url)
    tv.get_by_role("link", name="Back to the last table").press("Enter")
    assert live(tv).url.endswith("/screen/")


def test_a_freed_seat_and_replaced_links_lose_their_open_pages(server, open_page):
    table = server.campaign()
    phone = live(open_page(table.join(table.add("Mira", max_hp=30))["link"], "phone"))
    tv, other_gm, gm = (live(open_page(table.links[role])) for role in ("screen", "gm", "gm"))
    dialog = invitations(gm)
    for button, page in (
        (dialog.get_by_role("button", name="Free seat"), phone),
        (dialog.locator("#replace-screen"), tv),
        (dialog.locator("#replace-gm"), other_gm),
    ):
        button.click()
        expect(page.get_by_text("This link does not work any more")).to_be_visible()
    expect(dialog).to_be_hidden()
    live(gm)


def test_settings_reach_the_table_screen_as_they_are_changed(server, open_page):
    table = server.campaign("pf1")
    table.add("Mira", max_hp=30, hp=14)
    tv = live(open_page(table.links["screen"], "tv"))
    gm = open_page(table.links["gm"])
    gm.goto(gm.url + "settings")
    gm.get_by_label("Campaign name").fill("Ashes of Vell")
    gm.get_by_role("button", name="Rename").click()
    expect(tv.get_by_role("heading", level=1)).to_have_text("Ashes of Vell")
    gm.get_by_label("Words").check()
    expect(tv.locator("#order .v")).to_have_text("wounded", ignore_case=True)
    gm.get_by_label("Half or less").check()
    expect(tv.locator("#order .v")).to_have_text("bloodied", ignore_case=True)
    gm.on("dialog", lambda question: question.accept())
    gm.get_by_role("button", name="Delete").click()
    expect(tv.get_by_text("There is no such campaign")).to_be_visible()
