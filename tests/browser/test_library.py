from playwright.sync_api import expect

from tests.importers import samples


def visit(open_page, link, address, device="laptop"):
    page = open_page(link, device)
    page.goto(page.url.rpartition("/")[0] + f"/{address}")
    return page


def choose(page, sample):
    page.set_input_files("[type=file]", {"name": "file", "mimeType": "text/plain", "buffer": samples.as_bytes(sample)})


def test_a_long_import_is_saved_in_batches_and_can_be_searched(server, open_page):
    page = visit(open_page, server.campaign("pf1").links["gm"], "import")
    choose(page, "name,hp,ac\n" + "".join(f"Newt {letter}x{n},5,12\n" for letter in "abc" for n in range(80)))
    expect(page.get_by_role("heading", name="240 creatures were read")).to_be_focused()
    page.get_by_role("button", name="Import what is ticked").click()
    expect(page.locator("#outcome")).to_have_text("240 creatures were saved in the library.")
    page.get_by_role("link", name="Open the library").click()
    page.get_by_role("searchbox").press_sequentially("cx79")
    expect(page.locator("tbody th")).to_have_text(["Newt cx79"])


def test_a_dropped_file_is_read(server, open_page):
    page = visit(open_page, server.campaign("5e2014").links["gm"], "import")
    carrying = (
        "text => { const carried = new DataTransfer(); carried.items.add(new File([text], 'a')); return carried }"
    )
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(carrying, samples.BOG_WARDEN)})
    expect(page.locator("#preview .understood").first).to_contain_text("Regeneration 7")


def test_a_player_pastes_a_sheet_after_a_refusal(server, open_page, devices):
    table = server.campaign("5e2014")
    mira = table.add("Mira", max_hp=30)
    page = visit(open_page, table.join(mira)["link"], "import", "phone")
    devices.expected_errors.append("422")
    choose(page, samples.FEN_STALKER)
    expect(page.locator("#box .problem")).to_contain_text("This is for Pathfinder")
    page.get_by_label("Or paste").fill("Mira\nAC 16\nHP 44")
    page.get_by_role("button", name="Read the text").click()
    page.get_by_role("button", name="Import what is ticked").click()
    expect(page.locator("#outcome")).to_contain_text("1 sheet was updated")
    assert table.creature(mira)["max_hp"] == 44


def test_an_edited_copy_keeps_what_the_rules_know_of_the_original(server, open_page):
    table = server.campaign("5e2014")
    page = visit(open_page, table.links["gm"], "library")
    page.get_by_role("searchbox").fill("troll")
    page.get_by_role("button", name="Troll", exact=True).click()
    page.get_by_role("button", name="Copy and edit").click()
    page.locator("dialog [name=name]").fill("Moss Troll")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_role("button", name="Add Moss Troll to the table").click()
    expect(page.locator("#notice")).to_contain_text("Added to the table")
    (troll,) = table.state()["creatures"]
    table.do("damage", targets=[troll["id"]], amount=84, damage_type="slashing")
    assert table.creature(troll["id"])["status"] == "dying"
