"""A double tap on any control of any page sends one request."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone
from tests.servers import REPO

pytestmark = pytest.mark.long

CRAWL = Path(__file__).with_name("double_taps.js").read_text(encoding="utf-8")
FIGHTER = {"classes": [{"name": "fighter", "hit_die": 10, "levels": 4}], "con": 14}
COMMANDS = re.compile(r'(?:ui\.command\(|parts\.form\(|moves_on\(|(?:fields|hidden)\(type=)"(\w+)"')
ADDRESSES = re.compile(r'hx-post="([^"]+)"')
NOT_SENT_BY_A_TAP = {"working", "encounters/{{ id }}/describe", "import"}


def in_the_templates():
    """Every command and every address that some control is written to send."""
    text = "".join(path.read_text(encoding="utf-8") for path in (REPO / "templates").rglob("*.html"))
    return set(COMMANDS.findall(text)), set(ADDRESSES.findall(text)) - NOT_SENT_BY_A_TAP


def fits(written, sent):
    return re.fullmatch(".+".join(map(re.escape, re.split(r"{{.*?}}", written))), sent)


def crawl(page, *dialogs):
    return page.evaluate(CRAWL, dialogs)


def post(page, address, **values):
    """Really sent, for the controls that only its answer holds."""
    page.evaluate("([address, values]) => htmx.ajax('POST', address, {target: '#dialog', values})", [address, values])


def aimed_at(creature, desk):
    desk.pick(creature)
    expect(desk.page.locator(f"#p-{creature}")).to_be_visible()
    return desk


def caught_up(desk):
    expect(desk.page.locator("#moves")).to_have_attribute("data-undo", str(desk.table.state()["version"]))
    return desk.page


def a_pathfinder_fight(server, open_page):
    table = server.campaign("pf1")
    mira, tor, ana = (table.add(name, **FIGHTER) for name in ("Mira", "Tor", "Ana"))
    ogre, rat = table.add("Ogre", kind="monster", max_hp=59), table.add("Rat", kind="monster", max_hp=2)
    table.do("edit_creature", target=table.add("Old Bob", max_hp=5), archived=True)
    table.do("start_encounter", initiative={ana: 25, tor: 20, mira: 15, ogre: 10, rat: 5})
    table.do("add_reminder", name="Lair", count=1)
    table.do("set_counter", target=mira, name="Rage", maximum=3)
    table.do("edit_creature", target=mira, actions=[{"name": "Sword", "attack": 5}])
    table.do("add_effect", targets=[mira], name="shaken")
    table.do("afflict", target=mira, negative_levels=1)
    table.do("damage", targets=[rat], amount=40)
    table.do("damage", targets=[tor], amount=38)
    hit = table.state()["version"]
    table.do("remove_creature", target=table.add("Bat", kind="monster", max_hp=1))
    removal = table.state()["version"]
    table.do("correct", target=mira, hp=0)
    table.do("ready", target=ana)
    table.do("offer", source=ana, target=mira, kind="heal", amount=3)

    desk = aimed_at(mira, Desk(open_page, table))
    post(desk.page, "move-on", type="next_turn")
    yield from crawl(desk.page)
    table.do("next_turn", rolls=[2])  # Tor stays dying.
    table.do("act", source=ogre, action={"name": "Club", "attack": 5}, targets=[ana])
    actions = [f"creatures/{creature}/actions" for creature in (mira, tor, rat)]
    yield from crawl(caught_up(desk), *actions, f"log/{hit}", f"log/{removal}")

    phone = Phone(open_page, table, mira)
    phone.tap("Damage or heal", "7")
    yield from crawl(phone.page, f"creatures/{tor}/offer?source={mira}")
    table.do("end_encounter")
    yield from crawl(caught_up(desk), f"creatures/{mira}/actions")
    table.do("start_encounter", initiative={mira: None}, gather=True)
    yield from crawl(caught_up(desk), "fight/begin")


def a_rest_in_fifth_edition(server, open_page):
    table = server.campaign("5e2024")
    mira, tor = table.add("Mira", **FIGHTER), table.add("Tor", **FIGHTER)
    table.do("damage", targets=[mira], amount=9)
    table.do("rest", kind="short")
    table.do("damage", targets=[tor], amount=36)
    for hero in (mira, tor):
        yield from crawl(Phone(open_page, table, hero).page)

    newcomer = open_page(table.links["join"], "phone")
    yield from crawl(newcomer)
    newcomer.get_by_role("button", name="Mira").click()
    newcomer.wait_for_url("**/waiting")
    newcomer.goto(newcomer.url.replace("waiting", "new-character"))
    yield from crawl(newcomer)

    page = aimed_at(mira, Desk(open_page, table)).page
    yield from crawl(page, f"creatures/{mira}/actions", f"creatures/{mira}/maximum?levelling")
    base = page.url
    page.goto(f"{base}import")
    page.locator("textarea").fill("Name,HP,AC\nSnark,30,15")
    yield from crawl(page)
    page.locator("#box button").click()
    page.locator("#saving button.primary").click()
    expect(page.locator("#outcome")).to_contain_text("saved")
    page.goto(f"{base}encounters")
    page.locator("[name=name]").fill("Ambush")
    page.keyboard.press("Enter")
    page.get_by_role("searchbox").fill("Snark")
    page.locator(".finds button", has_text="Snark").click()
    page.get_by_label("A reminder each round").fill("Lair")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Remove Lair")).to_be_visible()
    yield from crawl(page)
    for address in ("encounters", "library?q=Snark&own=on", "settings"):
        page.goto(base + address)
        yield from crawl(page)
    page.goto(server.host_link)
    yield from crawl(page)
    page.goto(f"{base}settings")
    page.on("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Delete").click()
    page.locator(f"a[href*='{table.id}/erase']").evaluate("link => link.click()")
    page.wait_for_url("**/erase")
    yield from crawl(page)


def test_a_double_tap_on_any_control_sends_once(server, open_page):
    tapped = [*a_pathfinder_fight(server, open_page), *a_rest_in_fifth_edition(server, open_page)]
    posts = [sent for tap in tapped for sent in tap["posts"]]
    commands, addresses = in_the_templates()
    faults = [str(tap) for tap in tapped if (len(tap["posts"]), tap["clicks"]) != (1, 1)]
    faults += [f"no tour reaches the command {name}" for name in commands - {name for _, name in posts}]
    faults += [f"no tour reaches {each}" for each in addresses if not any(fits(each, sent) for sent, _ in posts)]
    assert not faults, "\n".join(faults)
