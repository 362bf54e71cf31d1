"""A phone on a poor network: what it downloads, and what becomes of its taps."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone


@pytest.fixture
def table(server):
    return server.campaign("pf1")


def test_a_tap_whose_answer_is_lost_counts_once(table, open_page):
    mira = table.add("Mira", max_hp=30)
    phone = Phone(open_page, table, mira)
    lost = []

    def lose_the_answer(route):
        request = route.request
        address = request.url.removeprefix(table.server.url)
        headers = {**request.all_headers(), "Host": table.server.url.removeprefix("http://")}
        lost.append(table.server.request(address, request.post_data_buffer, headers).status)
        route.abort()

    phone.page.route("**/do", lose_the_answer, times=2)
    phone.tap("7", "Damage")
    expect(phone.page.locator("#sending")).to_have_text("−7")
    expect(phone.page.locator("#sending")).to_be_hidden()
    assert lost == [204, 204]
    assert table.creature(mira)["hp"] == 23


def test_a_tap_made_offline_lands_when_the_network_is_back(table, open_page):
    phone = Phone(open_page, table, table.add("Mira", max_hp=30))
    phone.page.context.set_offline(True)
    phone.tap("7", "Damage", "2", "Heal")
    expect(phone.page.locator("#notice")).to_contain_text("not confirmed")
    expect(phone.page.get_by_text("not live")).to_be_visible()
    phone.page.context.set_offline(False)
    phone.shows(25)
    expect(phone.page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("creatures", [10, 60])
def test_the_first_load_and_each_hit_stay_small(table, open_page, creatures):
    mira, tor = table.add("Mira Thornwood", max_hp=130), table.add("Tor", max_hp=140)
    goblins = table.do("add_creature", name="Goblin", kind="monster", max_hp=20, count=creatures - 2)["created"]
    table.do("start_encounter", initiative=dict.fromkeys([mira, tor, *goblins], 10) | {goblins[0]: 20})
    table.do("temp_hp", targets=[mira], amount=9)
    phone = Phone(open_page, table, mira)
    sent = phone.page.evaluate("performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)")
    assert 20_000 < sent <= 60_000

    pushes = []
    phone.page.on("websocket", lambda socket: socket.on("framereceived", lambda push: pushes.append(push)))
    phone.page.reload()
    expect(phone.page.locator("html")).to_have_attribute("data-live", "yes")
    phone.tap("7", "Damage")
    phone.says("2 temporary")
    table.do("damage", targets=[goblins[1]], amount=11)
    table.do("damage", targets=[tor], amount=7)
    expect(phone.page.locator("#party")).to_contain_text("133/140")
    sizes = [len(push.encode()) for push in pushes if "hx-partial" in push and not push.startswith("*")]
    assert len(sizes) >= 2
    assert max(sizes) <= 1_000


def test_the_page_can_go_on_the_home_screen(table, open_page):
    mira = table.add("Mira", max_hp=30)
    page = Phone(open_page, table, mira).page
    manifest = page.evaluate("fetch(document.querySelector('[rel=manifest]').href).then((answer) => answer.json())")
    assert [table.server.request(icon["src"]).body[1:4] for icon in manifest["icons"]] == [b"PNG", b"PNG"]
    # It starts without cookies. Loopback counts as a secure address, where the screen can be kept on.
    app = open_page(f"http://127.0.0.1:{table.server.port}{manifest['start_url']}", "phone")
    expect(app.get_by_role("heading", name="Mira")).to_be_visible()
    app.get_by_role("button", name="More").tap()
    expect(app.get_by_label("Keep the screen on")).to_be_checked()
    expect(app.get_by_label("Keep the screen on")).to_be_visible()
