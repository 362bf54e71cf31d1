"""Regenerates docs/screenshots from a demo fight, played in each language: `make screenshots`."""

from io import BytesIO
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browsers import Devices, chromium
from tests.servers import REPO, Server, Table

FOLDER = REPO / "docs" / "screenshots"
# What the GM is typing, in each language's words and digits.
AMOUNTS = {"en": "9 fire", "pl": "9 ogień", "fa": "۹ آتش"}
STILL = {"reduced_motion": "reduce"}
LAPTOP = {"viewport": {"width": 1366, "height": 680}, "device_scale_factor": 2, **STILL}
PHONE = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 2, **STILL}
BEZEL, GAP, CORNER = 16, 64, 56


def start_demo(gm, server):
    gm.locator("button[name=ruleset][value='5e2014']").dispatch_event("click")
    gm.wait_for_url("**/gm/")
    [token] = [cookie["value"] for cookie in gm.context.cookies(gm.url) if cookie["name"] == "bloodied_gm"]
    gm.locator("[data-menu=menu]").click()
    gm.locator("#menu [hx-get=invite]").click()
    links = {role: gm.locator(f"#link-{role}").input_value() for role in ("join", "screen")}
    gm.keyboard.press("Escape")
    tokens = {role: link.rpartition("/")[2] for role, link in links.items()}
    return Table(server, gm.url.split("/")[-3], tokens | {"gm": token}, links)


def picture(page):
    expect(page.locator("html")).to_have_attribute("data-live", "yes")
    expect(page.locator(".htmx-request")).to_have_count(0)
    return Image.open(BytesIO(page.screenshot())).convert("RGB")


def side_by_side(screens):
    """Each in a phone's outline, on a transparent ground that suits a light page or a dark one."""
    width, height = (side + 2 * BEZEL for side in screens[0].size)
    both = Image.new("RGBA", (len(screens) * (width + GAP) - GAP, height))
    for place, screen in enumerate(screens):
        left = place * (width + GAP)
        ImageDraw.Draw(both).rounded_rectangle((left, 0, left + width - 1, height - 1), CORNER, "#4a4039")
        glass = Image.new("L", screen.size)
        ImageDraw.Draw(glass).rounded_rectangle((0, 0, screen.width - 1, screen.height - 1), CORNER - BEZEL, 255)
        both.paste(screen, (left + BEZEL, BEZEL), glass)
    return both


def save(image, name, width):
    path = FOLDER / f"{name}.webp"
    image.resize((width, image.height * width // image.width), Image.LANCZOS).save(path, quality=80, method=6)
    print(f"{path.relative_to(REPO)}: {path.stat().st_size // 1000} kB")


def photograph(server, devices, language):
    gm = devices.open(server.host_link, "laptop", language, **LAPTOP)
    table = start_demo(gm, server)
    creatures = table.state()["creatures"]
    heroes = {creature["name"]: creature["id"] for creature in creatures if creature["kind"] == "pc"}
    ogre = next(creature["id"] for creature in creatures if creature["kind"] == "monster")
    borin, mira = heroes["Borin"], heroes["Mira"]
    phones = [devices.open(table.join(hero)["link"], "phone", language, **PHONE) for hero in (borin, mira)]
    tv = devices.open(table.links["screen"], "tv", language, **STILL)

    # On to Mira's second death save.
    table.do("next_turn", groups=True)
    table.do("next_turn", groups=True)
    table.do("damage", targets=[borin], amount=6, damage_type="slashing")
    table.do("next_turn", groups=True)
    expect(phones[1].locator("form.ask")).to_be_visible()
    expect(tv.locator(".throws .awaited")).to_be_visible()
    save(side_by_side([picture(phone) for phone in phones]), f"phone-{language}", 1000)
    save(picture(tv), f"screen-{language}", 1440)

    gm.locator(f'[data-creature="{ogre}"] .name').click()
    gm.locator("#box [name=typed]").fill(AMOUNTS[language])
    expect(gm.locator("#preview")).not_to_be_empty()
    gm.mouse.move(0, 0)
    save(picture(gm), f"gm-{language}", 1708)


def main():
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, Server(folder) as server, chromium() as browser:
        for language in AMOUNTS:
            with Devices(browser) as devices:
                photograph(server, devices, language)


if __name__ == "__main__":
    main()
