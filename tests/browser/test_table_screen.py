from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

LONG_NAME = "Seraphina Valdrakken of the Ninefold Thunder-Crowned Mountain"
CONDITIONS = ("poisoned", "frightened", "blinded", "deafened", "prone", "restrained", "charmed")
# Parts that leave the display or spill out of their box, and text too small for three metres.
FAULTS = """() => {
  const root = document.documentElement;
  const faults = root.scrollHeight > innerHeight || root.scrollWidth > innerWidth ? ["scrolls"] : [];
  for (const part of document.querySelectorAll("#order > li, .spotlight > *, .fallen, .recap, footer")) {
    const box = part.getBoundingClientRect();
    if (box.bottom > innerHeight + 1 || box.right > innerWidth + 1) faults.push(`${part.id} is off the screen`);
    const spills = part.scrollHeight > part.clientHeight + 2 || part.scrollWidth > part.clientWidth + 2;
    if (spills && !part.matches("#moment, footer")) faults.push(`${part.id} overflows`);
  }
  for (const name of document.querySelectorAll("#order .name")) {
    if (parseFloat(getComputedStyle(name).fontSize) < innerHeight / 40) faults.push(`${name.textContent} is small`);
  }
  return faults;
}"""


def test_nothing_scrolls_or_spills_from_three_creatures_to_sixty(server, open_page):
    table = server.campaign()
    heroes = [table.add(name, max_hp=120, temp_hp=15) for name in (LONG_NAME, "Mira", "Tor")]
    for name in CONDITIONS:
        table.do("add_effect", targets=heroes[:1], name=name, duration={"rounds": 9})
    table.do("start_encounter", initiative=dict(zip(heroes, (20, 19, 18), strict=True)))
    tv = open_page(table.links["screen"], "tv", reduced_motion="reduce")
    present = 3
    for total in (3, 8, 9, 16, 17, 30, 60):
        if total > present:
            table.add("Hobgoblin skirmisher", kind="monster", max_hp=9, count=total - present, initiative=5)
        present = total
        expect(tv.locator("#order > li")).to_have_count(min(total, 30))
        for dying in (0, 1, 3):
            if dying:
                table.do("damage", targets=heroes[:dying], amount=135)
            expect(tv.locator(".fallen")).to_have_count(dying)
            assert tv.evaluate(FAULTS) == [], (total, dying)
            if dying:
                table.do("undo")
    expect(tv.locator("#beyond")).to_have_text("and 31 more")
    tv.set_viewport_size({"width": 3840, "height": 2160})
    assert tv.evaluate(FAULTS) == []


def test_the_screen_follows_a_fight_from_initiative_to_the_recap(server, open_page):
    table = server.campaign()
    mira, ogre = table.add("Mira", max_hp=30), table.add("Ogre", kind="monster", max_hp=59)
    tv = open_page(table.links["screen"], "tv", reduced_motion="reduce")
    expect(tv.get_by_text("Scan to join")).to_be_visible()
    table.do("start_encounter", initiative={ogre: 15, mira: None}, gather=True)
    expect(tv.locator("#turn")).to_contain_text("1 still to roll")
    table.do("begin_encounter", initiative={mira: 9})
    expect(tv.locator("#turn h2")).to_have_text("Ogre")
    expect(tv.locator("#next b")).to_have_text("Mira")
    table.do("damage", targets=[mira], amount=20)
    expect(tv.locator(".herald")).to_have_text("Bloodied Mira")
    expect(tv.locator(".herald")).to_be_visible()
    table.do("damage", targets=[mira], amount=10)
    table.do("next_turn")
    expect(tv.locator(".throws")).to_contain_text("Needs 10")
    table.do("answer", target=mira, prompt="death_save", rolls=[14])
    expect(tv.locator(".throws .passed b")).to_have_text("14")
    expect(tv.locator(".fallen .tally .passed")).to_have_count(1)
    table.do("end_encounter")
    expect(tv.locator(".recap")).to_contain_text("Mira")
    expect(tv.locator(".fallen .tally")).to_be_visible()
    assert tv.evaluate(FAULTS) == []


def test_a_long_run_of_death_saves_fits_the_stage_in_a_crowd(server, open_page):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    table.do("start_encounter", initiative={mira: 15})
    table.do("damage", targets=[mira], amount=30)
    for roll in (12, 4, 13, 5):
        table.do("next_turn")
        table.do("answer", target=mira, prompt="death_save", rolls=[roll])
    table.do("next_turn")
    tv = open_page(table.links["screen"], "tv", "pl", reduced_motion="reduce")
    for total in (11, 21):
        table.add("Zombie", kind="monster", max_hp=9, count=10, initiative=5)
        expect(tv.locator("#order > li")).to_have_count(total)
        expect(tv.locator(".throws .awaited")).to_be_visible()
        assert tv.evaluate(FAULTS) == [], total


def test_the_overlay_is_transparent_and_live_while_hidden(server, open_page):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    overlay = open_page(table.links["overlay"])
    with Image.open(BytesIO(overlay.screenshot(omit_background=True))) as frame:
        assert frame.getpixel((600, 300))[3] == 0
    # Headless Chromium never hides a page, so this does what hiding would.
    overlay.evaluate("""() => {
      Object.defineProperties(document, { hidden: { value: true }, visibilityState: { value: "hidden" } });
      window.requestAnimationFrame = () => 0;
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    table.do("damage", targets=[mira], amount=7)
    expect(overlay.locator("#party")).to_contain_text("23/30")


def test_a_portrait_from_a_phone_reaches_the_screen(server, open_page, tmp_path):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    tv, phone = open_page(table.links["screen"], "tv"), open_page(table.join(mira)["link"], "phone")
    Image.new("RGB", (1200, 1600), "teal").save(tmp_path / "me.jpg")
    phone.get_by_role("button", name="Sheet", exact=True).click()
    phone.get_by_role("button", name="Portrait").click()
    phone.get_by_label("Choose a picture").set_input_files(tmp_path / "me.jpg")
    expect(tv.locator("#order img")).to_have_js_property("naturalWidth", 384)
    expect(phone.get_by_role("dialog")).to_be_hidden()
