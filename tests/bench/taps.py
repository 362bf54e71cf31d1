"""From a tap on one page to the change on another

Both pages are in Chromium and note the time themselves. The floor's two pages are open all the while, and its samples
take turns with Bloodied's.
"""

import json
import time
from contextlib import closing

from tests.bench.kit import Caller, Fight, Wire, floor, judged, medians, row, timed
from tests.browsers import Devices, chromium
from tests.servers import Server

ROUNDS = 30
SETTLE_MS = 120  # A person's pause between taps, in which each page finishes painting the last.

NOW = "performance.timeOrigin + performance.now()"
NOTE_KEYS = f"addEventListener('keydown', () => window.pressed = {NOW}, true)"
AWAIT_CHANGE = f"""(selector) => {{
  const text = () => document.querySelector(selector).textContent;
  const before = text();
  window.changed = new Promise((resolve, reject) => {{
    setTimeout(() => reject(`${{selector}} did not change`), 10000);
    const observer = new MutationObserver(() => text() !== before && (resolve({NOW}), observer.disconnect()));
    observer.observe(document.body, {{ subtree: true, childList: true, characterData: true }});
  }});
}}"""


def key_to_change(actor, key, watcher, selector):
    watcher.evaluate(AWAIT_CHANGE, selector)
    actor.wait_for_timeout(SETTLE_MS)
    actor.keyboard.press(key)
    time.sleep(SETTLE_MS / 1000)  # Asking the pages now would take a core from them.
    return watcher.evaluate("window.changed") - actor.evaluate("window.pressed")


def call_to_change(call, watcher, selector):
    watcher.evaluate(AWAIT_CHANGE, selector)
    time.sleep(SETTLE_MS / 1000)
    # The page's clock and this one have the same source, but each is only steady against itself.
    offset = min(watcher.evaluate(NOW) * -1 + time.time() * 1000 for _ in range(3))
    sent = time.time() * 1000 - offset
    call()
    time.sleep(SETTLE_MS / 1000)
    return watcher.evaluate("window.changed") - sent


def live(page):
    page.wait_for_selector("html[data-live=yes]")
    page.evaluate(NOTE_KEYS)
    return page


def floors_page(devices, address, device):
    """Now and then htmx starts before its socket extension has loaded, and never connects."""
    page, sockets = devices.open("about:blank", device), []
    page.on("websocket", lambda socket: sockets.append(socket))
    while not sockets:
        page.goto(address)
        page.wait_for_timeout(500)
    return page


class Pages:
    def __init__(self, devices, fight):
        self.fight, self.caller = fight, Caller(fight.table)
        self.gm = live(devices.open(fight.table.links["gm"]))
        self.phone = live(devices.open(fight.table.join(fight.mira)["link"], "phone"))

    def aim(self, targets):
        for number, target in enumerate(targets):
            self.gm.locator(f'[data-creature="{target}"] .meter').click(modifiers=["Control"] if number else [])

    def hit(self):
        self.gm.keyboard.type("1")
        self.gm.wait_for_timeout(SETTLE_MS * 2)  # The preview comes and goes.
        return key_to_change(self.gm, "Enter", self.phone, ".character .hp b")

    def next_turn(self):
        return key_to_change(self.gm, "n", self.phone, "#turn")

    def undo(self):
        self.caller.do("damage", targets=[self.fight.mira], amount=1)
        time.sleep(SETTLE_MS / 1000)
        return key_to_change(self.gm, "Control+z", self.phone, ".character .hp b")

    def own_hit(self):
        self.phone.get_by_role("button", name="1", exact=True).click()
        self.phone.get_by_role("button", name="Damage", exact=True).focus()
        return key_to_change(self.phone, "Enter", self.gm, f'[data-creature="{self.fight.mira}"] .meter')

    def close(self):
        self.gm.context.close()
        self.phone.context.close()


def pushed_bytes(fight):
    """The largest push that one hit sends to any kind of page, once the log is full."""
    table = fight.table
    table.tokens |= {f"player-{hero}": table.join(hero)["token"] for hero in fight.heroes[3:]}
    slots = [slot for slot in table.tokens if slot != "join"]
    for _ in range(45):
        table.do("damage", targets=[fight.heroes[3]], amount=1)
    sizes = []
    for slot in slots:
        with table.watch(slot) as socket:
            time.sleep(2.5)  # Its own arrival is pushed first.
            for target in (fight.heroes[3], fight.goblins[0]):
                while True:
                    try:
                        socket.recv(0.05)
                    except TimeoutError:
                        break
                table.do("damage", targets=[target], amount=7)
                while (push := socket.recv(5)).split()[0] == push.split()[1]:
                    pass
                sizes.append(len(push.encode()))
    return max(sizes)


def run(folder):
    with Server(folder) as server, floor() as bare, chromium() as browser, Devices(browser) as devices:
        devices.expected_errors.append("Cross-Origin-Opener-Policy")  # The floor keeps Django's default header.
        bare_gm, bare_phone = (floors_page(devices, bare.geturl(), device) for device in ("laptop", "phone"))
        bare_gm.evaluate(NOTE_KEYS)
        bare_gm.focus("#amount")
        wire = Wire(bare.port)

        def beside_floor(measure, sample, limit):
            taken = medians(
                {"floor": lambda: key_to_change(bare_gm, "Enter", bare_phone, "#hp"), "ours": sample}, ROUNDS
            )
            judged(measure, f"{taken['ours']:.1f} and {taken['floor']:.1f} ms", taken["ours"] / taken["floor"], limit)

        fight = Fight(server, 60)
        fight.burden(12)
        with closing(Pages(devices, fight)) as pages:
            pages.aim([fight.mira])
            beside_floor("A hit, 60 creatures with 12 effects each", pages.hit, 1.3)
            beside_floor("Next turn, 60 creatures with 12 effects each", pages.next_turn, 2)
        for size in (10, 60):
            fight = Fight(server, size)
            with closing(Pages(devices, fight)) as pages:
                pages.aim([fight.mira])
                beside_floor(f"A hit, {size} creatures", pages.hit, 1.3)
                beside_floor(f"A phone's hit to the GM, {size} creatures", pages.own_hit, 1.3)
                beside_floor(f"Undo, {size} creatures", pages.undo, 1.3)
                beside_floor(f"Next turn, {size} creatures", pages.next_turn, 2)
                if size > 20:
                    pages.aim([fight.mira, *fight.goblins[:19]])
                    beside_floor(f"An area spell on 20 of {size}", pages.hit, 4)
            screen = live(devices.open(fight.table.links["screen"], "tv"))
            fight.table.do("set_turn", target=fight.mira)
            body = json.dumps({"type": "damage", "targets": [fight.mira], "amount": 1}).encode()
            caller = Caller(fight.table)
            taken = medians(
                {
                    "call": lambda: time.sleep(SETTLE_MS / 1000) or timed(lambda: wire.send("/hit", b"")),
                    "floor": lambda: call_to_change(lambda: wire.send("/hit", b""), bare_phone, "#hp"),
                    "ours": lambda c=caller, s=screen, b=body: call_to_change(
                        lambda: c.api("/commands", b), s, "#order"
                    ),
                },
                ROUNDS,
            )
            screen.context.close()
            ours = taken["ours"]
            measure = f"An API command to the screen, {size} creatures"
            judged(f"{measure}, by POST /hit", f"{ours:.1f} and {taken['call']:.1f} ms", ours / taken["call"], 3)
            row(f"{measure}, by its push", f"{ours:.1f} and {taken['floor']:.1f} ms", f"{ours / taken['floor']:.2f} x")
            most = pushed_bytes(fight)
            judged(f"Bytes to any one viewer for a hit, {size} creatures", f"{most} B", most, 1000, " B")
