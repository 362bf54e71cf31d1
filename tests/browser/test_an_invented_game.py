"""Lanternfall (tests/toy) is played on every screen, although no shared file knows of it."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.servers import HOST_KEY, REPO, Server, Table, accepted

WITH_THE_GAME = (sys.executable, "-m", "tests.toy")
OF_OTHER_GAMES = re.compile(
    r"death saves?|stabilis|fortitude|exhaustion|negative level|nonlethal|con damage|medicine|heal check|1d4 hours",
    re.IGNORECASE,
)


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("toy"), WITH_THE_GAME, PYTHONPATH=str(REPO)) as server:
        yield server


@pytest.fixture
def table(server):
    return server.campaign("lanternfall")


def test_a_fight_on_all_three_screens(table, open_page):
    wren, wisp = table.add("Wren", max_hp=24, ac=15), table.add("Wisp", kind="monster", max_hp=30)
    table.do("start_encounter", initiative={wren: 20, wisp: 10})
    gm = Desk(open_page, table)
    phone, tv = open_page(table.join(wren)["link"], "phone"), open_page(table.links["screen"], "tv")
    places = (gm.cell(wren), phone.locator(".character"), tv.locator("#order > li", has_text="Wren"))

    def enter(amount, key="Enter"):
        gm.pick(wren)
        gm.keys(*amount, key)

    def all_show(pattern):
        for place in places:
            expect(place).to_contain_text(re.compile(pattern, re.IGNORECASE))
            assert not OF_OTHER_GAMES.search(place.page.locator("body").inner_text())

    enter("11")
    all_show(r"Rattled\s+2")
    gm.comes_to(wren, hp=13, ac={"melee": 13, "ranged": 13})
    gm.next_turn()
    all_show(r"Rattled\s+1")

    enter("20")
    all_show("stable")
    all_show(r"Scars\s+1")
    enter("5", "Shift+Enter")
    gm.comes_to(wren, hp=5, status="up")
    enter("5")
    all_show(r"Scars\s+2")
    enter("1")
    all_show("dead")
    gm.button("Undo")
    all_show("stable")


def test_the_api_and_a_campaign_file_carry_its_state(server, table):
    wren = table.add("Wren", max_hp=24, ac=15)
    table.do("add_effect", targets=[wren], name="rattled", amount=2, duration={"rounds": 2})
    table.do("add_effect", targets=[wren], preset="lantern light")
    table.do("afflict", target=wren, tracks={"scars": 2})
    now = table.creature(wren)
    assert (now["tracks"], now["conditions"]) == ({"scars": 2, "rattled": 2}, ["rattled"])
    assert (now["ac"]["melee"], now["figures"]["speed"], now["figures"]["wis_save"]) == (13, 20, 2)
    assert table.send("afflict", target=wren, exhaustion=1).json["error"] == "not_in_this_game"
    assert "last_scar" in [event["rule"] for event in table.do("damage", targets=[wren], amount=30)["events"]]

    file = server.api(f"/campaigns/{table.id}/export", table.tokens["gm"]).body
    made = accepted(server.api("/campaigns/import", HOST_KEY, file))
    copy = Table(server, made["id"], made["tokens"], made["links"])
    assert copy.state()["creatures"] == table.state()["creatures"]
    copy.do("undo")
    copy.do("rest", kind="vigil")
    assert copy.creature(wren)["tracks"] == {"scars": 1, "rattled": 0}


def test_its_other_pages_speak_of_no_other_game(server, table):
    wren = table.add("Wren", max_hp=24)
    table.do("start_encounter", initiative={wren: 1})
    version = table.do("damage", targets=[wren], amount=30)["version"]
    table.do("end_encounter")
    table.do("heal", targets=[wren], amount=1)
    own = f"creatures/{wren}"
    expected = {
        **dict.fromkeys(("", "settings", "library", "import", "encounters", "monsters", "experience", "history"), ""),
        **dict.fromkeys(("creatures/new", f"{own}/maximum", f"{own}/actions", f"{own}/actions/temp_hp"), ""),
        **dict.fromkeys(("party", "log", "log.csv", f"panel/{wren}", f"{own}/actions/afflict"), "Scars"),
        f"panel/{wren}/correct": "Scars",
        f"{own}/edit": "Nerve",
        f"{own}/actions/add_effect": "Lantern light",
        f"log/{version}": "leaves a scar",
        "conditions/rattled": "comes off AC",
        "time": "A vigil",
        "rules": "The third scar kills.",
    }
    cookie = {"Cookie": f"bloodied_gm={table.tokens['gm']}"}
    faults = {}
    for address, text in expected.items():
        answer = server.request(f"/c/{table.id}/gm/{address}", headers=cookie)
        page = answer.body.decode()
        if answer.status != 200 or text not in page or OF_OTHER_GAMES.search(page):
            faults[address] = (answer.status, text in page, OF_OTHER_GAMES.findall(page))
    assert not faults, faults


def test_the_host_starts_its_demo(server, open_page):
    page = open_page(server.host_link)
    page.get_by_text("Lights in the Marsh").dispatch_event("click")
    expect(page.locator("[data-creature]", has_text="Wren")).to_contain_text("Rattled")
