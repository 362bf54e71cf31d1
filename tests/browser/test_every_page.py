"""Every page and the main dialogs, in each language and theme, with very long names and many conditions."""

import re
from types import SimpleNamespace

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.browser.inspection import Inspector
from tests.servers import REPO, Server

pytestmark = pytest.mark.long

LONG = "Seraphina Valdrakken of the Ninefold Thunder-Crowned Mountain"
UNBROKEN = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwarengewissenhaft"
PERSIAN = "اسفندیار رویین‌تن پسر گشتاسپ از دودمان کیانیان"
CONDITIONS = ("frightened", "blinded", "deafened", "prone", "grappled", "invisible", UNBROKEN)
TOURS = {}


def shows(*templates):
    def listed(tour):
        TOURS[tour] = templates
        return tour

    return listed


def fight(server, ruleset):
    """One hero is laden with conditions, and another is dying, with a roll to make."""
    table = server.campaign(ruleset, name=UNBROKEN)
    laden = table.add(LONG, classes=[{"name": "fighter", "hit_die": 10, "levels": 3}], con=14, temp_hp=15)
    dying = table.add(UNBROKEN, max_hp=20, con=14)
    free = table.add(PERSIAN, max_hp=20)
    foe = table.add(UNBROKEN[:40], kind="monster", count=2, max_hp=40, cr="2", notes=LONG)
    lurker = table.add("Lurker", kind="monster", max_hp=9, hidden=True)
    table.do("start_encounter", name=LONG, initiative={free: 20, dying: 15, laden: 10, foe: 5, lurker: 1})
    for name in CONDITIONS:
        table.do("add_effect", targets=[laden, foe], name=name, duration={"rounds": 9})
    table.do("set_counter", target=laden, name=UNBROKEN[:40], maximum=3)
    table.do("damage", targets=[dying, laden, foe], amount=24)
    hit = table.state()["version"]
    table.do("next_turn")
    seats = {hero: table.join(hero)["link"] for hero in (laden, dying)}
    return SimpleNamespace(table=table, links=table.links, seats=seats, laden=laden, dying=dying, foe=foe, hit=hit)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """A server of its own, since the host's page lists every campaign."""
    with Server(tmp_path_factory.mktemp("pages")) as server:
        over = fight(server, "5e2014")
        over.table.do("answer", target=over.dying, prompt="death_save", rolls=[12])
        over.table.do("end_encounter")
        yield SimpleNamespace(server=server, dnd=fight(server, "5e2024"), pathfinder=fight(server, "pf1"), over=over)
        assert "Traceback" not in server.log, server.log


@shows("join/pair.html", "screen/page.html", "screen/overlay.html")
def screens(world, tv, **_):
    tv.visit("pairing", f"{world.server.url}/pair")
    tv.visit("table screen", world.dnd.links["screen"])
    tv.visit("overlay", world.dnd.links["overlay"])
    tv.go(world.over.links["screen"])
    expect(tv.page.locator(".recap li").first).to_have_css("display", "grid")
    tv.check("table screen with a recap")


@shows("join/seats.html", "join/new.html", "join/waiting.html", "problem.html")
def joining(world, phone, **_):
    phone.visit("seats", world.dnd.links["join"])
    phone.page.locator(f"button[value='{world.dnd.laden}']").click()
    phone.page.wait_for_url("**/waiting")
    phone.check("waiting to be let in")
    phone.visit("new character", phone.page.url.replace("waiting", "new-character"))
    phone.visit("problem", f"{world.server.url}/link/stale")
    phone.dialogs("/preferences")


@shows("phone/page.html", "join/back.html")
def playing(world, phone, **_):
    game = world.dnd
    own = f"creatures/{game.laden}"
    phone.visit("phone", game.seats[game.laden])
    phone.dialogs(f"{own}/maximum", f"{own}/actions", f"{own}/actions/add_effect", f"{own}/effect?name=prone", "log")
    phone.dialogs(f"creatures/{game.dying}/offer?source={game.laden}")
    phone.page.locator("[data-more]").click()
    phone.check_dialog("phone's menu")
    phone.page.locator("[data-tab=party]").click()
    phone.check("phone's party")
    phone.visit("dying in 5e", game.seats[game.dying])
    phone.visit("dying in Pathfinder", world.pathfinder.seats[world.pathfinder.dying])
    phone.visit("welcome back", world.server.url)


@shows("host/campaigns.html", "gm/page.html")
def running_a_fight(world, laptop, **_):
    game, page = world.dnd, laptop.page
    laptop.visit("host", world.server.host_link)
    laptop.go(game.links["gm"])
    page.locator(f'[data-creature="{game.foe}"] .name').click()
    page.keyboard.press("7")
    expect(page.locator("#preview")).not_to_be_empty()
    laptop.check("GM's page")
    page.keyboard.press("Escape")
    for key in ("c", "a", "Shift+Slash"):
        page.keyboard.press(key)
        laptop.check_dialog(f"GM's key {key}")
    [prompt] = game.table.creature(game.dying)["prompts"]
    laptop.dialogs(f"creatures/{game.laden}/edit", f"creatures/{game.dying}/roll/{prompt['id']}")
    laptop.dialogs(f"panel/{game.laden}/correct", f"log/{game.hit}", "invite", "fight/end")
    laptop.visit("GM's page between fights", world.over.links["gm"])
    laptop.dialogs("fight/start", "time")


@shows("library/page.html", "library/import.html", "encounters/page.html", "encounters/editor.html")
def preparing(world, laptop, **_):
    base, page = laptop.go(world.pathfinder.links["gm"]), laptop.page
    laptop.go(f"{base}import")
    page.locator("textarea").fill(f"Name,HP,AC\n{UNBROKEN},30,15\n{PERSIAN},12,13")
    page.locator("#box button").click()
    expect(page.locator("#saving")).to_be_visible()
    laptop.check("import")
    page.locator("#saving button.primary").click()
    expect(page.locator("#outcome")).not_to_be_empty()
    laptop.visit("library", f"{base}library")
    page.locator("#results .name").first.click()
    laptop.check_dialog("library entry")
    laptop.go(f"{base}encounters")
    page.locator("[name=name]").fill(UNBROKEN)
    page.keyboard.press("Enter")
    page.locator(".finds button").first.click()
    expect(page.locator("#roster")).to_contain_text(re.compile(f"{UNBROKEN}|{PERSIAN}"))
    laptop.check("encounter editor")
    laptop.visit("encounters", f"{base}encounters")


@shows("history/page.html", "settings/page.html", "reference/page.html", "exports/party.html")
def looking_up(world, laptop, **_):
    base = laptop.go(world.over.links["gm"])
    for address in ("history", "settings", "party", "rules"):
        laptop.visit(address, base + address)
    laptop.visit("Pathfinder's rules", laptop.go(world.pathfinder.links["gm"]) + "rules")


@shows("host/erase.html", "problem_overlay.html")
def ending(world, laptop, tv, **_):
    campaign = f"{world.server.url}/host/campaigns/{world.server.campaign(name=UNBROKEN).id}"
    laptop.go(world.server.host_link)
    page = laptop.page
    [csrf] = (cookie["value"] for cookie in page.context.cookies() if cookie["name"] == settings.CSRF_COOKIE_NAME)
    request = {"method": "POST", "headers": {"X-CSRFToken": csrf}}
    assert page.evaluate("async (sent) => (await fetch(...sent)).ok", [f"{campaign}/delete", request])
    laptop.visit("erasing", f"{campaign}/erase")
    tv.visit("dead overlay", f"{world.server.url}/link/overlay-stale")


@pytest.fixture(scope="module")
def judged():
    return set()


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_no_page_breaks_wcag_or_scrolls_sideways(world, open_page, judged, language):
    faults = []
    devices = {device: Inspector(open_page, device, language, faults, judged) for device in ("laptop", "phone", "tv")}
    for tour in TOURS:
        tour(world, **devices)
    assert not faults, "\n".join(faults)


def test_every_page_is_on_a_tour():
    folder = REPO / "templates"
    parents = {
        path.relative_to(folder).as_posix(): parent[1]
        for path in folder.rglob("*.html")
        if (parent := re.search(r'{% extends "(.+?)"', path.read_text(encoding="utf-8")))
    }

    def is_page(template):
        return template == "base.html" or (template in parents and is_page(parents[template]))

    pages = set(filter(is_page, parents)) - set(parents.values())
    assert pages == {template for templates in TOURS.values() for template in templates}
