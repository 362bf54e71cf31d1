"""Pages that are shut out, or not yet let in, go on by themselves."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_getting_to_the_table import live
from tests.promises.test_sockets import post_as_gm


def test_undo_and_bring_back_return_every_page_and_a_dead_overlay_keeps_off_the_stream(server, open_page):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    phone = live(open_page(table.join(mira)["link"], "phone"))
    stream = live(open_page(table.links["overlay"]))
    table.do("remove_creature", target=mira)
    expect(phone.get_by_role("heading", name="Your seat has ended")).to_be_visible()
    table.do("undo")
    live(phone)

    post_as_gm(table, "settings/delete")
    expect(phone.get_by_text("There is no such campaign")).to_be_visible()
    expect(stream.locator("script[data-while]")).to_have_count(1)
    opacity = Image.open(BytesIO(stream.screenshot(omit_background=True))).getchannel("A")
    assert opacity.histogram()[0] > 0.98 * opacity.width * opacity.height
    assert server.run("undelete", table.id).returncode == 0
    live(phone)
    live(stream)


def test_the_pairing_and_waiting_pages_move_on_where_htmx_cannot_run(server, open_page):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    table.join(mira)
    tv, phone = open_page(server.url, "tv"), open_page(table.links["join"], "phone")
    phone.get_by_role("button", name="Mira").click()
    phone.wait_for_url("**/waiting")
    for page, address in ((tv, "**/screen/"), (phone, f"**/player-{mira}/")):
        page.route(lambda url: url.endswith(".js") and "waiting" not in url, lambda route: route.abort())
        page.reload()
        post_as_gm(table, "invite/pair", code=page.locator(".code").inner_text())
        page.wait_for_url(address)
