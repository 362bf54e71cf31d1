"""The parts of the figure forms that take a browser: what follows typing, and what an edit leaves alone."""

from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import press


def test_figures_modifiers_and_tracks_beside_another_tab(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=30, ac=16, skills={"climb": 4})
    desk = Desk(open_page, table)
    dialog, keyboard = desk.dialog, desk.page.keyboard
    desk.pick(mira)

    def save(button="Save"):
        press(dialog, button)
        expect(dialog).to_have_count(0)

    press(desk.panel, "Edit")
    dialog.get_by_text("Other scores, saves and skills").click()
    dialog.get_by_label("Wisdom", exact=True).fill("18")
    expect(dialog.get_by_label("Will", exact=True)).to_have_attribute("placeholder", "+4")
    dialog.get_by_text("Armour and other bonuses").click()
    press(dialog, "Add a bonus")
    dialog.get_by_label("Bonus type").select_option("armor")
    dialog.get_by_label("Bonus", exact=True).last.fill("6")
    expect(dialog.get_by_label("Touch AC", exact=True)).to_have_attribute("placeholder", "10")
    table.do("edit_creature", target=mira, dex_save=7, speed=20, skills={"swim": 2})
    save()
    sheet = table.creature(mira)["sheet"]
    assert [sheet[name] for name in ("wis", "dex_save", "speed", "skills")] == [18, 7, 20, {"swim": 2}]

    press(desk.panel, "More…")
    press(dialog, "Afflictions")
    press(dialog, "Strength")
    keyboard.type("4")
    table.do("afflict", target=mira, dex_damage=1)
    save()
    desk.comes_to(mira, str_damage=4, dex_damage=1)

    desk.page.locator("body").press("c")
    keyboard.type("Mage ward")
    dialog.get_by_text("Figures that it changes").click()
    press(dialog, "Add a modifier")
    dialog.get_by_label("Applies to").select_option("saves")
    dialog.get_by_label("How").select_option("advantage")
    dialog.get_by_label("Applies to").select_option("ac")  # Which is not rolled, so it takes a number again.
    dialog.get_by_label("Number or dice").fill("8")
    dialog.get_by_label("Bonus type").select_option("armor")
    save("Apply")
    desk.comes_to(mira, ac={"melee": 18, "ranged": 18})  # The better of two armours.

    keyboard.type("cdazz1d4")
    expect(dialog.get_by_label("Lasts")).to_have_value("1d4")
    expect(dialog.get_by_label("Applies to")).to_have_count(0)
