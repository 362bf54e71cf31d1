"""Holds whatever a page is showing to WCAG 2.2 AA, in both themes and at every size."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browsers import SIZES

ZOOMED = (683, 384)  # A laptop at 200%.
NARROW = (320, 568)  # The width at which WCAG asks for reflow.
OTHER_SIZES = {"phone": [NARROW], "laptop": [ZOOMED, NARROW], "tv": [ZOOMED, NARROW]}

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    "rules": {"color-contrast": {"enabled": False}},
}
CONTRAST = {"runOnly": ["color-contrast"]}
VIOLATIONS = """async (rules) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const { violations } = await axe.run(scope, { ...rules, resultTypes: ["violations"], preload: false });
  return violations.map(({ id, nodes: [node] }) => `${id}: ${node.html} ${node.failureSummary}`);
}"""
# A theme is only colours, so it is switched in place. Returns each part's ink and size, with every ground behind it.
PAINT = """(theme) => {
  document.documentElement.dataset.theme = theme;
  const inks = new Set();
  (function walk(part, ground) {
    const { color, fontSize, fontWeight, background, opacity, display } = getComputedStyle(part);
    if (display === "none") return;
    if (!background.startsWith("rgba(0, 0, 0, 0) none") || opacity !== "1") ground += background + opacity;
    inks.add([color, fontSize, fontWeight, ground].join());
    for (const child of part.children) walk(child, ground);
  })(document.querySelector("dialog[open]") ?? document.body, "");
  return [...inks];
}"""
SIDEWAYS = """() => {
  const root = document.documentElement, scope = document.querySelector("dialog[open]") ?? root;
  const scrolls = (part) => part === root || ["auto", "scroll"].includes(getComputedStyle(part).overflowX);
  return [scope, ...scope.querySelectorAll("*")]
    .filter((part) => part.scrollWidth > part.clientWidth + 1 && scrolls(part))
    .map((part) => part.cloneNode().outerHTML.slice(0, 80));
}"""
# Axe sees neither inside a closed fold, nor under a sticky bar, from which a user would scroll things clear.
UNFOLD = """() => {
  for (const part of (document.querySelector("dialog[open]") ?? document).querySelectorAll("*")) {
    if (part.matches("details")) part.open = true;
    if (getComputedStyle(part).position === "sticky") part.style.position = "static";
  }
}"""


class Inspector:
    """One device, which adds all that is wrong with what it is shown to `faults`.

    Contrast is by far axe's slowest rule, and seldom differs by language. So `judged` remembers the inks of each page
    that it has been run on, and it runs again only if another language brings a new one.
    """

    def __init__(self, open_page, device, language, faults, judged):
        self.device, self.language, self.faults, self.judged = device, language, faults, judged
        self.page = open_page("about:blank", device, language, reduced_motion="reduce")
        self.page.add_init_script(Axe().axe_script)

    def go(self, address):
        """Returns the address that it arrives at."""
        self.page.goto(address)
        expect(self.page.locator("html")).to_have_attribute("lang", self.language)
        return self.page.url

    def visit(self, name, address):
        arrived = self.go(address)
        self.check(name)
        return arrived

    def check(self, name):
        expect(self.page.locator(".htmx-request:not([hx-trigger^=every])")).to_have_count(0)
        self.page.evaluate(UNFOLD)
        self.faults += [f"{name}, {violation}" for violation in self.page.evaluate(VIOLATIONS, WCAG)]
        for theme in ("light", "dark"):
            inks = {(name, ink) for ink in self.page.evaluate(PAINT, theme)}
            if not inks <= self.judged:
                self.judged |= inks
                self.faults += [f"{name}, {theme} {fault}" for fault in self.page.evaluate(VIOLATIONS, CONTRAST)]
        for width, height in (*OTHER_SIZES[self.device], SIZES[self.device]):
            self.page.set_viewport_size({"width": width, "height": height})
            self.faults += [f"{name} scrolls sideways at {width}: {part}" for part in self.page.evaluate(SIDEWAYS)]

    def check_dialog(self, name):
        expect(self.page.locator("dialog[open]")).to_be_visible()
        self.check(name)
        self.page.evaluate("document.querySelector('dialog[open]').close()")

    def dialogs(self, *addresses):
        for address in addresses:
            self.page.evaluate("address => htmx.ajax('GET', address, '#dialog')", address)
            self.check_dialog(address)
