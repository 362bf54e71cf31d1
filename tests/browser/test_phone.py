"""A player's phone in a fight."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import Phone, comes_to

FIGHTER = {"classes": [{"name": "fighter", "hit_die": 10, "levels": 4}], "con": 14}  # 36 hit points

SMALL_OR_OUT_OF_SIGHT = """async () => {
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("[data-ui-unsettled], #shield:not([hidden])"));
    return [...document.querySelectorAll("button, .pick input")]
        .filter((target) => target.checkVisibility() && !target.closest(".marks"))
        .filter((target) => {
            const { width, height, x, y } = target.getBoundingClientRect();
            const uncovered = target.contains(document.elementFromPoint(x + width / 2, y + height - 3));
            return width < 44 || height < 44 || !uncovered;
        })
        .map((target) => target.outerHTML);
}"""


@pytest.fixture
def table(server):
    return server.campaign("5e2024")


def test_a_hit_takes_two_taps_and_can_be_undone(table, open_page):
    phone = Phone(open_page, table, table.add("Mira", max_hp=30))
    phone.tap("7", "Damage")
    phone.shows(23)
    expect(phone.page.get_by_role("status").filter(has_text="Mira takes 7")).to_be_visible()
    phone.tap("Undo")
    phone.shows(30)

    phone.tap("1", "3", "Erase", "2", "Damage", "5", "Heal")
    phone.shows(23)
    phone.amount.fill("2d")
    phone.tap("Damage")
    expect(phone.page.locator("#unsent small")).to_contain_text("2d")
    expect(phone.amount).to_be_empty()


def test_chips_offer_the_defences_that_matter_for_one_hit_only(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=30, defenses=[{"kind": "resist", "to": "fire", "amount": 5}])
    phone = Phone(open_page, table, mira)
    expect(phone.pad.get_by_label("cold")).to_have_count(0)
    phone.pad.get_by_label("fire").tap()
    phone.tap("8", "Damage", "8", "Damage")
    phone.shows(19)
    phone.pad.get_by_label("Nonlethal").tap()
    phone.tap("4", "Damage")
    phone.says("4 nonlethal")
    phone.pad.get_by_label("fire").tap()
    phone.tap("1", "Heal")
    phone.shows(20)


def test_in_5e_the_smaller_temporary_hit_points_are_still_on_offer(table, open_page):
    phone = Phone(open_page, table, table.add("Mira", max_hp=30))
    phone.tap("9", "Temp", "4", "Temp", "Take 4 instead")
    phone.says("4 temporary")
    phone.tap("Temp")
    phone.dialog.get_by_label("Amount or dice").fill("2")
    phone.dialog.get_by_label("Source").fill("Pep talk")
    phone.dialog.get_by_label("Lasts").select_option("minutes")
    phone.answer("Take the new ones")
    phone.says("2 temporary")
    table.do("pass_time", minutes=1)
    expect(phone.character).not_to_contain_text("temporary")


def test_conditions_are_added_explained_and_removed_and_counters_spent(table, open_page):
    phone = Phone(open_page, table, table.add("Mira", max_hp=30, counters=[{"name": "Ki", "maximum": 3}]))
    phone.tap("Condition")
    phone.dialog.get_by_role("combobox", name="Lasts").select_option("rounds")
    phone.dialog.get_by_role("textbox", name="Rounds").fill("3")
    phone.answer("poisoned")
    phone.tap("poisoned 3 rounds")
    expect(phone.dialog).to_contain_text("isadvantage")
    phone.answer("Remove")
    expect(phone.character).not_to_contain_text("poisoned")
    phone.tap("Use one", "Use one", "Give one back")
    phone.says("2/3")


def test_a_player_enters_initiative_is_called_and_ends_their_turn(server, open_page):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=30)
    ogre, imp = (table.add(name, kind="monster", max_hp=20) for name in ("Ogre", "Imp"))
    phone = Phone(open_page, table, mira)
    phone.page.evaluate("() => { window.buzzes = []; navigator.vibrate = (pattern) => buzzes.push(pattern); }")
    table.do("start_encounter", initiative={mira: None, ogre: 20, imp: 15}, gather=True)
    phone.tap("My total")
    phone.dialog.get_by_role("textbox").fill("11")
    phone.answer("Enter")
    expect(phone.character.get_by_role("button", name="Change")).to_be_visible()
    expect(phone.turn).to_have_text("Waiting for the GM")
    table.do("begin_encounter")
    expect(phone.turn).to_contain_text("You follow: Imp")

    phone.tap("Party")
    phone.page.evaluate("buzzes.length = 0")
    table.do("next_turn")
    expect(phone.turn).to_contain_text("You are next")
    table.do("next_turn")
    expect(phone.turn).to_contain_text("Your turn")
    expect(phone.pad).to_be_visible()
    assert phone.page.evaluate("buzzes") == [120, [200, 100, 200]]
    assert phone.page.evaluate(SMALL_OR_OUT_OF_SIGHT) == []
    phone.tap("End turn")
    expect(phone.turn).to_contain_text("Round 2")

    table.do("set_turn", target=mira)
    phone.tap("Ready", "Act now")
    expect(phone.last).to_contain_text("Mira acts now")
    table.do("set_turn", target=mira)
    phone.tap("Delay")
    phone.says("You are delaying")


def test_dying_is_a_page_of_its_own_with_real_dice(table, open_page):
    mira, ogre = table.add("Mira", **FIGHTER), table.add("Ogre", kind="monster", max_hp=59)
    phone = Phone(open_page, table, mira)
    table.do("start_encounter", initiative={mira: 5, ogre: 20})
    table.do("damage", targets=[mira], amount=36)
    table.do("next_turn")
    for words in ("10 or more", "40%", "Medicine check"):
        phone.says(words)
    assert phone.page.evaluate(SMALL_OR_OUT_OF_SIGHT) == []
    phone.tap("12")
    expect(phone.character.get_by_label("Successes: 1 of 3. Failures: 0 of 3.")).to_be_visible()

    phone.tap("Damage or heal")
    phone.pad.get_by_label("Critical").tap()
    phone.tap("3", "Damage")
    expect(phone.character.get_by_label("Successes: 1 of 3. Failures: 2 of 3.")).to_be_visible()

    table.do("edit_creature", target=mira, traits=["death_save_advantage"])
    table.do("next_turn")
    table.do("next_turn")
    phone.says("with advantage")
    phone.tap("2", "20")
    phone.shows(1)


def test_an_open_roll_stays_in_reach_under_many_conditions(table, open_page):
    mira = table.add("Mira", **FIGHTER)
    table.do("add_effect", targets=[mira], name="Bless", source=mira, concentration=True)
    for name in ("blinded", "charmed", "deafened", "frightened", "grappled", "poisoned", "prone", "restrained"):
        table.do("add_effect", targets=[mira], name=name, duration={"rounds": 3})
    table.do("damage", targets=[mira], amount=4)
    phone = Phone(open_page, table, mira)
    phone.says("8 or more")
    assert phone.page.evaluate(SMALL_OR_OUT_OF_SIGHT) == []
    phone.tap("My die")
    phone.answer("7")
    comes_to(table, mira, concentrating=None)


def test_offers_wait_for_the_friend_or_the_gm(table, open_page):
    mira, tor = table.add("Mira", max_hp=30), table.add("Tor", max_hp=40, hp=0)
    ogre = table.add("Ogre", kind="monster", max_hp=59, defenses=[{"kind": "resist", "to": "fire"}])
    miras, tors = Phone(open_page, table, mira), Phone(open_page, table, tor)
    miras.says("Who needs your help")
    miras.tap("Tor")
    miras.dialog.get_by_label("Medicine").fill("14")
    miras.answer("First aid")
    tors.tap("Accept")
    comes_to(table, tor, status="stable")
    expect(miras.character).not_to_contain_text("Tor")
    miras.offer_to("Tor")
    miras.dialog.get_by_label("Amount or dice").fill("6")
    miras.answer("Heal")
    tors.tap("Accept")
    tors.shows(6)

    miras.offer_to("Ogre")
    miras.dialog.get_by_label("Amount or dice").fill("12")
    miras.dialog.get_by_label("Damage type").select_option("fire")
    assert "resist" not in miras.dialog.inner_html()
    miras.answer("Damage")
    expect(miras.page.locator("#party")).to_contain_text("offer waiting")
    miras.offer_to("Ogre")
    miras.dialog.get_by_text("Condition or effect").tap()
    miras.answer("prone")
    expect(miras.dialog).to_have_count(0)
    assert table.creature(ogre)["hp"] == 59
    for offer in table.creature(ogre)["offers"]:
        table.do("accept_offer", target=ogre, offer=offer["id"])
    comes_to(table, ogre, hp=53, conditions=["prone"])


def test_one_phone_holds_several_characters(table, open_page):
    mira = table.add("Mira", max_hp=30)
    phone = Phone(open_page, table, mira)
    wolf = table.add("Wolf", kind="ally", owner=mira, max_hp=11)
    phone.tap("Wolf", "3", "Damage")
    phone.shows(8)
    table.do("start_encounter", initiative={mira: 20, wolf: 3})
    phone.shows(30)
    phone.tap("End turn")
    phone.shows(8)
    table.do("remove_creature", target=wolf)
    phone.shows(30)
    phone.tap("2", "Damage")
    phone.shows(28)


def test_a_character_that_is_put_away_says_so_and_comes_back(table, open_page):
    mira = table.add("Mira", max_hp=30)
    phone = Phone(open_page, table, mira)
    for command in ({"type": "edit_creature", "archived": True}, {"type": "remove_creature"}):
        table.do(target=mira, **command)
        expect(phone.page.get_by_role("heading", name="Your seat has ended")).to_be_visible()
        expect(phone.pad).to_be_hidden()
        table.do("undo")
        phone.shows(30)
    phone.tap("2", "Damage")
    phone.shows(28)


def test_on_a_laptop_the_keyboard_works_and_the_party_is_in_sight(table, open_page):
    phone = Phone(open_page, table, table.add("Mira", max_hp=30), "laptop")
    expect(phone.page.locator("#party")).to_be_visible()
    for key in ("1", "2", "Enter", "5", "Shift+Enter"):
        phone.page.keyboard.press(key)
    phone.shows(23)
