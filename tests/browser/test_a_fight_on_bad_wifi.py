"""A fight in each game on the GM's page, two phones and the screen, with 150 ms of delay and a network cut."""

import pytest
from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone
from tests.browsers import Network


@pytest.mark.parametrize(("game", "healed"), [("pf1", 7), ("5e2024", 10)])
def test_every_tap_counts_once_and_every_page_agrees(server, open_page, game, healed):
    table = server.campaign(game)
    mira, tor = table.add("Mira", max_hp=12, con=14), table.add("Tor", max_hp=30)
    ogre = table.add("Ogre", kind="monster", max_hp=20)
    table.do("start_encounter", initiative={ogre: 20, mira: 15, tor: 10})
    desk, miras, tors = Desk(open_page, table), Phone(open_page, table, mira), Phone(open_page, table, tor)
    tv = open_page(table.links["screen"], "tv")
    pages = (desk.page, miras.page, tors.page, tv)
    networks = [Network(page, 150) for page in pages]
    before = table.state()["version"]

    desk.pick(mira)
    desk.keys("1", "4", "Enter", "n")
    miras.character.get_by_role("button", name="3", exact=True).tap()
    expect(miras.character.locator("form")).to_have_count(0)
    miras.tap("End turn")
    expect(tors.turn).to_contain_text("Your turn")

    for network, page in zip(networks, pages, strict=True):
        network.cut()
        expect(page.locator("html")).to_have_attribute("data-live", "no")
    tors.tap("7", "Damage", "7", "Damage")
    desk.pick(ogre)
    desk.keys("1", "1", "Enter")
    for network in networks:
        network.restore()
    tors.shows(16)
    desk.shows(ogre, 9)

    tors.offer_to("Mira")
    tors.dialog.get_by_label("Amount or dice").fill("10")
    tors.answer("Heal")
    miras.tap("Accept")
    for name, creature, phone, hp in (("Mira", mira, miras, healed), ("Tor", tor, tors, 16)):
        desk.shows(creature, hp)
        expect(phone.page.locator(".hp b")).to_have_text(str(hp))
        expect(tv.locator("#order > li", has_text=name)).to_contain_text(f"{hp}/")
    desk.keys("9", "Enter")
    desk.button("End the fight")
    desk.button("End the fight", desk.dialog)
    expect(tv.locator(".recap")).to_contain_text("Mira")
    assert table.state()["version"] == before + 11
    for page in pages:
        expect(page.locator("#unsent li")).to_have_count(0)
