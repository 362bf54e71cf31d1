"""A figure's working is one tap or key away, and follows play while it is open."""

from playwright.sync_api import expect

from tests.browser.gm_desk import Desk


def test_an_open_working_follows_play_for_the_gm_and_on_the_phones_sheet(open_page, server):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=30, ac=16, wis_save=5)
    phone, desk = open_page(table.join(mira)["link"], "phone"), Desk(open_page, table)
    phone.get_by_role("button", name="Sheet").tap()
    phone.get_by_role("button", name="Will").tap()
    desk.cell(mira).get_by_role("button", name="AC").click()
    expect(desk.dialog.locator("#workings")).to_contain_text("16")

    table.do("add_effect", targets=[mira], name="Ward", ac=2, saves=1)
    expect(desk.dialog.locator("#workings h3")).to_contain_text("18")
    expect(phone.locator("#workings")).to_contain_text("Ward")
    expect(phone.locator("#workings h3")).to_contain_text("+6")

    desk.keys("Escape", "j")
    expect(desk.panel.locator("#p-saves-wis_save")).to_contain_text("+6")
    table.do("remove_effect", target=mira, name="Ward")
    expect(desk.panel.locator("#p-saves-wis_save")).to_contain_text("+5")
    expect(desk.dialog).to_have_count(0)
    desk.keys("w")
    expect(desk.dialog.locator("#workings h3")).to_contain_text("16")
