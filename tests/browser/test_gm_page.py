"""The amount box, the panel and the dialogs of the GM's page."""

from playwright.sync_api import expect

from tests.browser.gm_desk import Desk, copies


def test_legendary_actions_are_spent_from_the_row_and_an_effect_ends_in_one_click(open_page, server):
    table = server.campaign("5e2024")
    mira = table.add("Mira", max_hp=30)
    (wyrm,) = copies(table, "Wyrm", 1, max_hp=90, counters=[{"name": "Legendary", "maximum": 3, "refill": "turn"}])
    table.do("start_encounter", initiative={mira: 20, wyrm: 5})
    table.do("add_effect", targets=[mira], name="prone")
    desk = Desk(open_page, table)
    desk.cell(wyrm).get_by_role("button", name="Legendary").click()
    expect(desk.cell(wyrm).locator(".uses b")).to_have_text("2")
    desk.button("Remove: prone", desk.panel)
    desk.comes_to(mira, conditions=[])


def test_the_preview_comes_from_the_rules_and_gives_a_range_for_dice(open_page, server):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=30, hp=6, con=14, traits=["evasion"])
    wolf = table.add("Werewolf", kind="monster", max_hp=21, defenses=[{"kind": "dr", "amount": 10, "unless": "silver"}])
    desk = Desk(open_page, table)
    results = desk.page.locator("#results")

    desk.pick(mira)
    desk.page.keyboard.type("14")
    expect(results).to_contain_text("6 → -8 dying")
    desk.button("Mira saved for half")
    expect(results).to_contain_text("6 → -1")
    desk.button("Evasion counts")
    expect(results).to_contain_text("6 → 6")
    desk.keys("Escape")
    desk.page.keyboard.type("2d10+1")
    expect(results).to_contain_text("6 → -15…3 may die")

    desk.amount.fill("12")
    desk.pick(wolf)
    desk.button("slashing")
    expect(results).to_contain_text("21 → 19")
    desk.button("silver")
    expect(results).to_contain_text("21 → 9")
    desk.keys("Enter")
    desk.shows(wolf, 9)
    desk.keys("3")
    desk.button("Nonlethal")
    desk.keys("Enter", "2", "Enter")
    desk.comes_to(wolf, hp=7, nonlethal=3)


def test_a_bad_amount_is_explained_and_nothing_typed_is_lost(open_page, server):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    desk = Desk(open_page, table)
    problem = desk.page.locator("#box .problem")

    desk.keys("7", "Enter")
    expect(problem).to_contain_text("Choose a creature")
    expect(desk.amount).to_have_value("7")
    desk.pick(mira)
    desk.page.keyboard.type(" frie\n")
    expect(desk.page.locator("#unsent")).to_contain_text("“frie” is not a damage type")
    expect(desk.page.locator("#unsent b")).to_contain_text("7 frie")
    assert table.creature(mira)["hp"] == 30

    desk.keys("a")
    desk.page.keyboard.type("Snark\n")
    expect(desk.dialog.get_by_role("alert")).to_contain_text("Give its hit points")
    desk.page.keyboard.type("12\n")
    expect(desk.page.locator("[data-creature]").last).to_contain_text("Snark 12/12")


def test_a_push_keeps_focus_typing_selection_and_menus(open_page, server):
    table = server.campaign()
    mira, ogre = table.add("Mira", max_hp=30), table.add("Ogre", kind="monster", max_hp=59)
    desk = Desk(open_page, table)

    desk.pick(ogre)
    desk.page.keyboard.type("12 fi")
    table.do("start_encounter", initiative={ogre: 20, mira: 3})
    expect(desk.page.locator("#heading")).to_contain_text("Round 1")
    desk.page.keyboard.type("re\n")
    desk.shows(ogre, 47)

    desk.button("Manage")
    table.do("add_effect", targets=[ogre], name="prone")
    expect(desk.panel).to_contain_text("prone")
    desk.button("Notes and alias")
    desk.dialog.get_by_label("Notes that only you see").fill("Afraid of mice")
    desk.dialog.get_by_label("The name that players see").fill("Huge shape")
    table.do("damage", targets=[ogre], amount=1)
    desk.shows(ogre, 46)
    desk.keys("Enter")
    expect(desk.panel).to_contain_text("Afraid of mice")
    assert [creature["name"] for creature in table.state(table.tokens["screen"])["creatures"]] == ["Mira", "Huge shape"]


def test_a_stat_blocks_dice_go_into_the_amount_box(open_page, server):
    table = server.campaign("5e2014")
    mira = table.add("Mira", max_hp=90)
    desk = Desk(open_page, table)
    desk.keys("a")
    desk.page.keyboard.type("adult red")
    desk.dialog.get_by_label("Hidden").check()
    desk.button("Add", desk.dialog)
    expect(desk.page.locator("[data-creature]")).to_have_count(2)
    dragon = desk.order()[1]
    assert table.creature(dragon)["hidden"]

    desk.pick(dragon)
    desk.keys("h")
    desk.comes_to(dragon, hidden=False)
    desk.touch_or_click(desk.panel.get_by_role("button", name="Use: Legendary Resistance"))
    expect(desk.panel.locator(".counters")).to_contain_text("2/3")
    for dice in desk.panel.locator("p", has_text="Bite.").get_by_title("Put these dice").all():
        dice.click()
    expect(desk.amount).to_have_value("2d10+8 piercing + 2d6 fire")
    desk.pick(mira)
    desk.keys("Enter")
    expect(desk.page.locator("#last")).to_contain_text("Mira takes")
    assert 90 - 40 <= table.creature(mira)["hp"] <= 90 - 12
    desk.touch_or_click(desk.page.locator("#log button").first)
    expect(desk.dialog).to_contain_text("2d10+8")


def test_an_effect_with_a_source_concentration_and_a_repeated_save(open_page, server):
    table = server.campaign()
    mira, ogre = table.add("Mira", max_hp=30), table.add("Ogre", kind="monster", max_hp=59)
    table.do("start_encounter", initiative={mira: 20, ogre: 3})
    desk = Desk(open_page, table)
    desk.pick(ogre)
    desk.page.keyboard.type("cpar10")
    desk.dialog.get_by_label("Concentration").check()
    desk.dialog.get_by_text("A repeated save ends it").click()
    desk.dialog.get_by_label("DC").fill("14")
    desk.keys("Enter")
    expect(desk.cell(ogre)).to_contain_text("paralyzed 10 rounds")
    expect(desk.cell(mira)).to_contain_text("concentrating")

    desk.page.keyboard.type("cMarked for later")
    desk.dialog.get_by_label("Counted in").select_option("end_of_turn:source")
    desk.dialog.get_by_label("Hidden").check()
    desk.button("Apply")
    expect(desk.cell(ogre)).to_contain_text("Marked for later")
    assert [effect["name"] for effect in table.state(table.tokens["screen"])["creatures"][1]["effects"]] == [
        "paralyzed"
    ]
    desk.next_turn()
    expect(desk.page.locator("#waiting")).to_contain_text("Ogre")
    desk.keys("r")
    desk.button("Passed", desk.dialog)
    expect(desk.cell(ogre)).not_to_contain_text("paralyzed")

    desk.pick(mira)
    desk.ring(ogre)
    desk.keys("c")
    desk.button("More options")
    expect(desk.page.locator("#dialog [name=targets]")).to_have_count(2)


def test_the_party_as_it_really_is(open_page, server):
    table = server.campaign()
    mira, pip = table.add("Mira", max_hp=30), table.add("Pip", max_hp=20)
    rats = copies(table, "Rat", 3, max_hp=1)
    token = table.join(mira)["token"]
    desk = Desk(open_page, table, "tablet")

    desk.manage(pip, "Lend to another player")
    desk.dialog.get_by_role("combobox").select_option(mira)
    desk.button("Save")
    expect(desk.panel).to_contain_text("phone of Mira")
    table.do("damage", token, targets=[pip], amount=20)

    desk.manage(pip, "Correct figures")
    desk.dialog.get_by_label("Death saves failed").fill("2")
    desk.button("Correct")
    desk.comes_to(pip, status="dying", death_saves={"successes": 0, "failures": 2})

    desk.manage(mira, "Sit out")
    expect(desk.cell(mira)).to_contain_text("sitting out")
    desk.manage(mira, "Archive")
    expect(desk.cell(mira)).to_have_count(0)
    desk.button("Put away: 1")
    desk.button("Restore Mira")
    expect(desk.cell(mira)).to_be_visible()

    desk.manage(rats[0], "Remove")
    expect(desk.page.get_by_role("rowheader")).to_contain_text("×2")
    desk.touch_or_click(desk.page.get_by_role("rowheader"))
    desk.button("Hide or reveal")
    desk.comes_to(rats[2], hidden=True)
    desk.button("Remove")
    expect(desk.page.locator("[data-creature]")).to_have_count(2)
