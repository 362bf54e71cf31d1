"""A phone's first load, and its return from a dead network

The slow phone has 1.6 Mbit/s, a round trip of 150 ms and a quarter of the CPU. It opens a seat's link with an empty
cache, and is usable once its hit points show and its scripts have run.
"""

import statistics
import time

from tests.bench.kit import Fight, judged, row
from tests.browsers import Devices, chromium
from tests.servers import Server

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
NOTE_LIVE = "document.addEventListener('bloodied:live', () => window.liveAt ??= performance.now())"
USABLE = """() => Math.max(
  performance.getEntriesByName("first-contentful-paint")[0].startTime,
  performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd,
)"""


def first_load(devices, link):
    page = devices.open("about:blank", "phone")
    tools = page.context.new_cdp_session(page)
    sent = []
    tools.on("Network.loadingFinished", lambda finished: sent.append(finished["encodedDataLength"]))
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", SLOW)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.add_init_script(NOTE_LIVE)
    page.goto(link)
    page.wait_for_timeout(1500)
    figures = sum(sent) / 1000, page.evaluate(USABLE) / 1000, page.evaluate("window.liveAt") / 1000
    page.context.close()
    return figures


def return_from(outage, devices, fight, link):
    page = devices.open(link, "phone")
    page.wait_for_selector("html[data-live=yes]")
    fight.table.server.kill()
    page.wait_for_timeout(outage * 1000)
    fight.table.server.start()
    start = time.perf_counter()
    page.wait_for_selector("html[data-live=yes]")
    page.context.close()
    return time.perf_counter() - start


def run(folder):
    with Server(folder) as server, chromium() as browser, Devices(browser) as devices:
        for size in (10, 60):
            fight = Fight(server, size)
            link = fight.table.join(fight.mira)["link"]
            loads = [first_load(devices, link) for _ in range(7)]
            sent, usable, live = map(statistics.median, zip(*loads, strict=True))
            judged(f"Sent, {size} creatures", f"{sent:.1f} kB", sent, 60, " kB")
            judged(f"Usable on the slow phone, {size} creatures", f"{usable:.2f} s", usable, 1, " s")
            row(f"Its socket is live, {size} creatures", f"{live:.2f} s")
        for outage in (1, 30):
            seconds = return_from(outage, devices, fight, link)
            judged(f"Live again after the server was away for {outage} s", f"{seconds:.2f} s", seconds, 2, " s")
