"""What axe cannot see: where the keyboard's focus is, what a screen reader is told, and what moves."""

from playwright.sync_api import expect

from tests.browser.gm_desk import Desk
from tests.browser.phones import Phone

# Null once the focus has left the page, or is back where it has been.
FOCUS = """() => {
  const part = document.activeElement;
  if (part === document.body || part.visited) return null;
  part.visited = true;
  const marked = document.getElementById(part.getAttribute("aria-activedescendant")) ?? part;
  const { x, y, width, height } = marked.getBoundingClientRect();
  const inView = marked.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  const seen = inView && getComputedStyle(marked).outlineStyle !== "none";
  return { name: part.ariaLabel ?? part.innerText.trim(), seen, size: Math.round(Math.min(width, height)) };
}"""
LISTEN = """() => {
  window.spoken = [];
  for (const region of document.querySelectorAll("[role=status], [aria-live]")) {
    const observer = new MutationObserver(() => spoken.push(region.textContent));
    observer.observe(region, { subtree: true, childList: true, characterData: true });
  }
}"""
WATCH_FOR_MOTION = """() => {
  window.moved = [];
  for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => moved.push(type));
  Element.prototype.animate = () => moved.push("animate");
}"""


def tab_to_the_end(page):
    stops = []
    while True:
        page.keyboard.press("Tab")
        if not (stop := page.evaluate(FOCUS)):
            return stops
        stops.append(stop)


def hears(page, words):
    page.wait_for_function("words => spoken.splice(0).join().includes(words)", arg=words)


def test_a_phone_by_keyboard_and_screen_reader(server, open_page):
    table = server.campaign()
    page = Phone(open_page, table, table.add("Mira", max_hp=30), reduced_motion="reduce").page
    stops = tab_to_the_end(page)
    names = [stop["name"] for stop in stops]
    assert names.index("Amount or dice") < names.index("1") < names.index("Damage") < names.index("More")
    assert [stop for stop in stops if not stop["seen"] or stop["size"] < 44] == []
    page.evaluate(LISTEN)
    page.evaluate(WATCH_FOR_MOTION)
    for words in ("Mira takes 3 damage.", "24"):
        page.keyboard.type("3\n")
        hears(page, words)
    assert page.evaluate("moved") == []


def test_the_gms_page_by_keyboard_and_screen_reader(server, open_page):
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    desk = Desk(open_page, table)
    desk.pick(mira)
    desk.page.evaluate(LISTEN)
    for _ in range(2):
        desk.keys("3", "Enter")
        hears(desk.page, "Mira takes 3 damage.")
    desk.keys("e")
    expect(desk.dialog).to_be_visible()
    desk.keys("Escape")
    expect(desk.page.get_by_role("grid")).to_be_focused()
    desk.page.locator("#go button, button#go").focus()
    stops = tab_to_the_end(desk.page)
    assert {"Undo", "Amount", "Creatures", "All history"} <= {stop["name"] for stop in stops}
    assert [stop for stop in stops if not stop["seen"]] == []
