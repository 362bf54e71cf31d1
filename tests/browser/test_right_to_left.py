"""Persian pages: figures keep their order, Persian and Arabic digits count, and one table mixes languages."""

import re

from playwright.sync_api import expect

from campaigns.management.commands.translations import translated
from tests.browser.phones import comes_to

# Dice, fractions and signed numbers, which a right-to-left line would turn around.
FIGURE = r"\d*d\d+(?:[-+−]\d+)?|[-−]?\d+/\d+|(?<![A-Za-z\d])[-+−]\d+"

# Each figure in sight, with its characters in the order in which they are drawn from the left.
AS_DRAWN = """(pattern) => {
    const blocks = new Map();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
        let block = node.parentElement;
        if (!block.checkVisibility()) continue;
        while (getComputedStyle(block).display.startsWith("inline")) block = block.parentElement;
        if (!blocks.has(block)) blocks.set(block, []);
        blocks.get(block).push(...node.data.split("").map((letter, at) => ({ letter, node, at })));
    }
    const left = ({ node, at }) => {
        const range = new Range();
        range.setStart(node, at);
        range.setEnd(node, at + 1);
        return range.getBoundingClientRect().left;
    };
    const text = (letters) => letters.map(({ letter }) => letter).join("");
    return [...blocks.values()].flatMap((letters) =>
        [...text(letters).matchAll(new RegExp(pattern, "g"))].map(({ 0: written, index }) => [
            written,
            text(letters.slice(index, index + written.length).sort((one, other) => left(one) - left(other))),
        ]),
    );
}"""


def reads(page, *figures):
    """These figures are on the page, and no figure on it is drawn out of order."""
    for figure in figures:
        expect(page.locator("body")).to_contain_text(figure)
    drawn = page.evaluate(AS_DRAWN, FIGURE)
    assert [pair for pair in drawn if pair[0] != pair[1]] == []
    assert set(figures) <= {written for written, _seen in drawn}


def test_the_catalogue_isolates_every_figure_that_could_turn_around():
    for message in translated("fa"):
        for text in message.string if message.pluralizable else [message.string] if message.id else []:
            bare = re.sub("[\u2066\u2068].*?\u2069", "", text)
            assert [found for found in re.findall(FIGURE, bare) if not found.startswith("d")] == [], message.id


def test_a_persian_player_shares_a_table_with_an_english_gm_and_a_polish_screen(server, open_page):
    table = server.campaign("pf1")
    phone = open_page(table.links["join"], "phone", "fa")
    phone.get_by_role("link", name="ساخت شخصیت تازه").tap()
    phone.get_by_label("نام", exact=True).fill("آرش 2")
    phone.locator("[data-class]").select_option("wizard")
    phone.locator("[data-levels]").fill("۳")
    phone.get_by_label("استقامت", exact=True).fill("١٢")
    reads(phone, "+1", "d6")
    phone.get_by_role("button", name="بنشینم سر میز").tap()
    reads(phone, "17/17")
    [arash] = (creature["id"] for creature in table.state()["creatures"])
    gm, screen = open_page(table.links["gm"]), open_page(table.links["screen"], "tv", "pl")

    phone.get_by_label("مقدار یا تاس").fill("۱۲ آتش + ٨ سرما")
    phone.get_by_role("button", name="آسیب", exact=True).tap()
    comes_to(table, arash, hp=-3)
    reads(phone, "-3", "-12")
    expect(phone.locator("html")).to_have_attribute("dir", "rtl")
    expect(phone.locator(".fate")).to_contain_text("در حال مرگ")
    expect(gm.locator("body")).to_contain_text("\u2068آرش 2\u2069 takes 20 damage")
    expect(screen.locator("html")).to_have_attribute("lang", "pl")
    expect(screen.locator("body")).to_contain_text(translated("pl").get("dying", "status").string)

    tablet = open_page(table.links["gm"], "tablet", "fa")
    reads(tablet, "-3/17", "-12")
    tablet.goto(tablet.url + "rules")
    reads(tablet, "−13", "+2")
