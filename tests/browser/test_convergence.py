"""Whatever happens to its pushes, a page ends equal to a fresh load."""

import random
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.servers import wait_for

pytestmark = pytest.mark.long

# Stands between each socket and its page. `window.weather` is the chance of a mishap for each message.
UNRELIABLE_SOCKETS = """
let seed = 7;
const chance = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
window.weather = 0;
window.snapshots = 0;
window.WebSocket = class extends WebSocket {
  set onmessage(deliver) {
    let held, silent;
    super.onmessage = deliver && ((message) => {
      if (silent) return;
      if (message.data.startsWith("*")) {
        window.snapshots += 1;
        window.parts = [...message.data.matchAll(/<hx-partial id="(.*?)"/g)].map((found) => found[1]);
      }
      const mishap = chance() < window.weather ? Math.floor(chance() * 7) : null;
      if (mishap === 0) silent = true;
      else if (mishap === 1 || mishap === 2) return;
      else if (mishap === 3 || mishap === 4) held = message;
      else {
        for (const one of [message, mishap && message, held]) if (one && super.onmessage) deliver(one);
        held = null;
      }
    });
  }
};
"""
# Every element's tag, attributes and text, less what the page's own scripts keep there.
CONTENT = """(ids) => {
  const own = /^(data-ui|data-htmx|aria-selected|open$|style$)/;
  const describe = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
    node.tagName,
    ...[...node.attributes].filter((a) => !own.test(a.name) && a.value).map((a) => a.name + a.value.trim()).sort(),
    ...[...node.childNodes].map(describe),
  ].filter(Boolean).join("\\n");
  return ids.map((id) => describe(document.getElementById(id))).join("\\n");
}"""


def random_command(table, luck):
    state = table.state()
    ids = [creature["id"] for creature in state["creatures"]]
    one, some = luck.choice(ids), luck.sample(ids, 2)
    if state["encounter"] is None:
        return {"type": "start_encounter", "initiative": {id: luck.randint(1, 20) for id in ids}, "groups": True}
    lasting = {"duration": {"rounds": luck.randint(1, 3)}}
    return luck.choice(
        [
            *[{"type": "damage", "targets": some, "amount": luck.randint(1, 18)}] * 3,
            *[{"type": "next_turn", "rolls": [luck.randint(1, 20), 1]}] * 3,
            {"type": "heal", "targets": [one], "amount": 9},
            {"type": "temp_hp", "targets": [one], "amount": 4, **lasting},
            {"type": "add_effect", "targets": some, "name": luck.choice(["blinded", "stunned"]), **lasting},
            {"type": "add_creature", "name": "Rat", "kind": "monster", "max_hp": 9, "count": 2, "initiative": 11},
            {"type": "remove_creature", "target": ids[-1] if len(ids) > 4 else "nobody"},
            {"type": "set_hidden", "targets": [ids[-1]], "hidden": luck.random() < 0.5},
            {"type": "set_initiative", "target": one, "initiative": luck.randint(1, 20)},
            {"type": "edit_creature", "target": one, "name": luck.choice(["Ash", "Briar", "Cinder"])},
            {"type": "undo"},
            {"type": "redo"},
        ]
    )


def assert_equal_to_a_fresh_load(page):
    fresh = page.context.new_page()
    fresh.add_init_script(UNRELIABLE_SOCKETS)
    fresh.goto(page.url)
    fresh.evaluate("dispatchEvent(new Event('offline'))")  # This brings a snapshot, which names the live parts.
    parts = wait_for(lambda: fresh.evaluate("window.parts"), "a snapshot")
    fresh.reload()
    with suppress(AssertionError):  # The comparison below shows the difference.
        wait_for(lambda: page.evaluate(CONTENT, parts) == fresh.evaluate(CONTENT, parts), "equal pages", seconds=8)
    assert page.evaluate(CONTENT, parts) == fresh.evaluate(CONTENT, parts)
    fresh.close()


@pytest.mark.parametrize(("ruleset", "weather"), [("pf1", 0), ("5e2024", 0), ("5e2014", 0.3)])
def test_pages_converge(server, open_page, ruleset, weather):
    table = server.campaign(ruleset)
    mira, _ = (table.add(name, max_hp=30) for name in ("Mira", "Tor"))
    table.add("Orc", kind="monster", max_hp=25, count=2)
    links = [table.links["gm"], table.join(mira)["link"], table.links["screen"], table.links["overlay"]]
    pages = [open_page(link) for link in links]
    for page in pages:
        page.add_init_script(UNRELIABLE_SOCKETS)
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-live", "yes")
        page.evaluate("weather => window.weather = weather", weather)

    luck = random.Random(ruleset)
    for _ in range(60):
        assert table.send(**random_command(table, luck)).status < 500
        pages[0].wait_for_timeout(30 if weather else 0)

    for page in pages:
        page.evaluate("window.weather = 0")
        assert_equal_to_a_fresh_load(page)
        if weather:
            assert page.evaluate("window.snapshots") > 0
