"""Today's Chromium, with what came after a floor taken out. `make floors` checks the rest against MDN's data."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import comes_to

AFTER_IOS_15 = (
    "AbortSignal.timeout",
    "AbortSignal.any",
    "Document.parseHTMLUnsafe",
    "Element.prototype.checkVisibility",
    "Element.prototype.moveBefore",
    "HTMLElement.prototype.showPopover",
    "HTMLElement.prototype.hidePopover",
    "HTMLFormElement.prototype.requestSubmit",
)
AFTER_CHROMIUM_99 = (*AFTER_IOS_15, "AbortSignal.prototype.throwIfAborted")
AFTER_CHROMIUM_85 = (*AFTER_CHROMIUM_99, "Element.prototype.replaceChildren")
AFTER_CHROMIUM_84 = (*AFTER_CHROMIUM_85, "String.prototype.replaceAll")
NO_COMPLEX_NOT = """
const { querySelector } = DocumentFragment.prototype;
DocumentFragment.prototype.querySelector = function (selector) {
  if (/:not\\([^)]* /.test(selector)) throw new DOMException(selector, "SyntaxError");
  return querySelector.call(this, selector);
};
"""


@pytest.fixture
def open_without(open_page):
    def opened(missing, link, *device, until="load"):
        page = open_page("about:blank", *device)
        page.add_init_script("".join(f"delete {name};" for name in missing))
        if "Element.prototype.replaceChildren" in missing:
            page.add_init_script(NO_COMPLEX_NOT)
        page.goto(link, wait_until=until)
        return page

    return opened


def test_the_oldest_tv_pairs_reconnects_and_shows_the_recap(server, open_page, open_without):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    table.do("start_encounter", initiative={mira: 10})
    tv = open_without(AFTER_CHROMIUM_85, server.url, "tv")
    gm = open_page(table.links["gm"])
    gm.evaluate("htmx.ajax('GET', 'invite', '#dialog')")
    gm.locator("#pairing-code").fill(tv.locator(".code").inner_text())
    gm.keyboard.press("Enter")
    expect(tv.locator("html")).to_have_attribute("data-live", "yes")
    tv.context.set_offline(True)
    expect(tv.locator("html")).to_have_attribute("data-live", "no")
    table.do("damage", targets=[mira], amount=7)
    tv.context.set_offline(False)
    expect(tv.locator("#order")).to_contain_text("23/30")
    table.do("end_encounter")
    expect(tv.locator(".recap")).to_contain_text("Mira")


def test_the_oldest_ipad_sends_a_hit_from_its_keyboard(server, open_without):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    gm = open_without(AFTER_IOS_15, table.links["gm"])
    gm.locator(f'[data-creature="{mira}"] .name').click()
    gm.keyboard.type("7\n")
    comes_to(table, mira, hp=23)


def test_the_supplied_request_submit_submits_once_and_leaves_no_trace(server, open_without):
    page = open_without(AFTER_IOS_15, f"{server.url}/pair")
    seen = page.evaluate("""() => {
      const form = document.body.appendChild(document.createElement("form")), seen = [];
      form.innerHTML = "<button name=heal></button>";
      form.onsubmit = (event) => (seen.push(event.submitter.name), false);
      form.requestSubmit();
      form.requestSubmit(form.elements.heal);
      return [...seen, form.length];
    }""")
    assert seen == ["", "heal", 1]


@pytest.mark.parametrize(
    ("missing", "role", "language", "words"),
    [(AFTER_CHROMIUM_84, "screen", "en", "too old"), (AFTER_CHROMIUM_99, "gm", "pl", "za stara")],
)
def test_an_older_browser_gets_a_plain_message_and_nothing_else(server, open_without, missing, role, language, words):
    page = open_without(missing, server.campaign().links[role], "laptop", language, until="commit")
    expect(page.locator("body > :only-child")).to_contain_text(words)
