"""Preparing, resting and looking back, from the pages."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.long


def at(page, address):
    page.goto(page.url.rpartition("/")[0] + "/" + address)
    return page


def open_time(gm):
    gm.locator('[hx-get="time"]:visible').first.click()
    return gm.locator("#dialog")


def test_an_abandoned_pathfinder_hero_goes_from_dying_to_full_health(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=20, level=8, con=30, hp=-1)  # With Con 30, no die can fail her.
    dialog = open_time(open_page(table.links["gm"]))
    dialog.get_by_label("Time passes").check()
    dialog.get_by_label("How many").fill("2")
    dialog.get_by_role("button", name="Pass the time").click()
    expect(dialog).to_contain_text("Stable after 1 round. Wakes after 1 hour")
    dialog.get_by_role("button", name="Mira stands up").click()
    expect(dialog).not_to_contain_text("stands up")
    for rest, account in (("A night's rest", "Begins to recover. Regains 8"), ("A day in bed", "Regains 13")):
        dialog.get_by_role("button", name="More time").click()
        dialog.get_by_label(rest).check()
        dialog.get_by_role("button", name="Rest", exact=True).click()
        expect(dialog).to_contain_text(account)
    assert {"hp": 20, "status": "up", "tended": False}.items() <= table.creature(mira).items()


def test_tending_the_stable_lifts_the_warning(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=20, hp=-5)
    table.do("answer", target=mira, prompt="stabilize", outcome="pass")
    dialog = open_time(open_page(table.links["gm"]))
    expect(dialog).to_contain_text("this kills: Mira")
    dialog.get_by_role("button", name="Tend Mira").click()
    expect(dialog).not_to_contain_text("this kills")


def test_long_term_care_keeps_what_was_chosen_in_the_dialog(server, open_page):
    table = server.campaign("pf1")
    mira, tor = (table.add(name, max_hp=30, hp=5) for name in ("Mira", "Tor"))
    dialog = open_time(open_page(table.links["gm"]))
    dialog.get_by_label("A day in bed").check()
    dialog.get_by_label("Days in a row").fill("3")
    dialog.get_by_label("Tor").uncheck()
    dialog.get_by_text("Long-term care for those who rest").click()
    dialog.get_by_label("Heal check's total").fill("18")
    dialog.get_by_role("button", name="Give care").click()
    expect(dialog.locator(".chip")).to_have_count(1)
    dialog.get_by_role("button", name="Rest", exact=True).click()
    expect(dialog).to_contain_text("Regains 12 hit points.")
    assert (table.creature(mira)["hp"], table.creature(tor)["hp"]) == (17, 5)


def test_a_story_award_is_given_and_listed(server, open_page):
    table = server.campaign()
    table.add("Mira", max_hp=30)
    page = open_page(table.links["gm"])
    page.evaluate("htmx.ajax('GET', 'experience', {target: '#dialog'})")
    page.get_by_text("Give a story award").click()
    page.get_by_label("XP for each").fill("250")
    page.get_by_role("button", name="Give the award").click()
    expect(page.locator(".earnings .points")).to_have_text(["250 XP", "250 XP each"])


def test_a_5e_party_takes_both_rests(server, open_page):
    table = server.campaign("5e2014")
    mira, tor = (table.add(name, classes=[{"hit_die": 10, "levels": 4}], hp=5) for name in ("Mira", "Tor"))
    dialog = open_time(open_page(table.links["gm"]))
    dialog.get_by_role("button", name="Rest", exact=True).click()
    expect(dialog).to_contain_text("spend Hit Dice")
    table.do("spend_hit_die", target=mira, rolls=[6])
    dialog.get_by_role("button", name="More time").click()
    dialog.get_by_label("Long rest").check()
    dialog.get_by_label("Tor").uncheck()
    dialog.get_by_role("button", name="Rest", exact=True).click()
    expect(dialog).to_contain_text("Regains 17 hit points. Regains 1 Hit Die.")
    assert (table.creature(mira)["hp"], table.creature(tor)["hp"], table.state()["clock"]) == (28, 5, 9 * 3600)


def test_an_encounter_is_prepared_and_started(server, open_page):
    table = server.campaign("5e2014")
    table.add("Mira", max_hp=30, level=3)
    page = at(open_page(table.links["gm"]), "encounters")
    page.get_by_label("A new encounter").fill("Ambush")
    page.keyboard.press("Enter")
    page.get_by_label("Name, type or challenge rating").fill("gob")
    expect(page.locator(".finds li")).to_have_count(2)
    page.get_by_role("button", name="Hobgoblin").click()
    page.get_by_role("button", name="Goblin humanoid").first.click()
    goblins, hobgoblins = (page.get_by_role("form", name=name, exact=True) for name in ("Goblin", "Hobgoblin"))
    expect(goblins).to_be_visible()
    with page.expect_response("**/foes/0"):
        hobgoblins.get_by_label("Starts hidden").check()
    hobgoblins.get_by_role("button", name="Remove").click()
    expect(hobgoblins).to_have_count(0)
    expect(goblins.get_by_label("Starts hidden")).not_to_be_checked()
    goblins.get_by_label("How many").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("150 XP")
    for _ in range(2):
        goblins.get_by_role("button", name="One more").click()
    expect(goblins.get_by_label("How many")).to_have_value("5")
    page.get_by_role("button", name="Start").click()
    expect(page.locator("body")).to_contain_text("Mira")
    assert [(c["name"], c["hidden"]) for c in table.state()["creatures"][1:]] == [
        (f"Goblin {n}", False) for n in "12345"
    ]


def test_a_hit_is_found_in_the_history_and_moved(server, open_page):
    table = server.campaign()
    mira, tor = table.add("Mira", max_hp=30), table.add("Tor", max_hp=30)
    table.do("damage", targets=[mira], amount=7)
    page = at(open_page(table.links["gm"], "phone"), "history")
    page.get_by_label("Creature").fill("mir")
    expect(page.locator("#lines")).not_to_contain_text("Tor")
    page.get_by_role("button", name="Mira takes 7").click()
    page.get_by_label("Who was hit").select_option(label="Tor")
    page.get_by_role("button", name="Move the hit").click()
    expect(page.locator("#lines")).to_contain_text("Tor takes 7")
    assert (table.creature(mira)["hp"], table.creature(tor)["hp"]) == (30, 23)
