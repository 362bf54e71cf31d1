"""Chromium for tests and scripts, as the devices at a table.

with chromium() as browser, Devices(browser) as devices:
    devices.open(table.links["gm"], "laptop").screenshot(path="/tmp/gm.png")
"""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

SIZES = {"phone": (360, 640), "tablet": (1024, 768), "laptop": (1366, 768), "tv": (1920, 1080)}
PATIENCE_MS = 10_000
# Chromium reports every refusal and every lost connection as an error, and tests cause both on purpose.
EXPECTED_ERRORS = ("the server responded with a status of 4", "net::ERR_", "WebSocket connection to")
# After a tap, pages guard against a second one for as long as an animation runs. Playwright waits that out by itself,
# and taps far faster than a person does, so its animations are made faster to match.
HURRY = """{
  const play = Animation.prototype.play;
  Animation.prototype.play = function () {
    this.playbackRate = 30;
    play.call(this);
  };
}"""


@contextmanager
def chromium():
    path = os.environ.get("BLOODIED_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    # Any name under .test reaches loopback, so a test can play a change of address. No other name resolves.
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[rules, "--disable-gpu", "--no-proxy-server"])
        try:
            yield browser
        finally:
            browser.close()


class Network:
    """A page's Wi-Fi, which delays each request and can be cut."""

    def __init__(self, page, delay_ms):
        self.session, self.delay_ms = page.context.new_cdp_session(page), delay_ms
        self.session.send("Network.enable")
        self.restore()

    def cut(self):
        self._set(offline=True)

    def restore(self):
        self._set(offline=False)

    def _set(self, offline):
        conditions = {"offline": offline, "latency": self.delay_ms, "downloadThroughput": -1, "uploadThroughput": -1}
        self.session.send("Network.emulateNetworkConditions", conditions)


class Devices:
    """Opens pages, each with its own cookies, and collects in `faults` whatever no page should ever do."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.faults = []
        self.expected_errors = list(EXPECTED_ERRORS)

    def __enter__(self):
        return self

    def __exit__(self, error, *details):
        faults = list(self.faults)
        for context in self.contexts:
            context.close()
        assert error or not faults, "\n".join(faults)

    def open(self, link, device="laptop", language="en", hurried=True, **options):
        """Open a link on a new device. Other options, such as `color_scheme`, go to Playwright's `new_context`."""
        width, height = SIZES[device]
        defaults = {
            "viewport": {"width": width, "height": height},
            "locale": language,
            "color_scheme": "dark",
            "has_touch": device in ("phone", "tablet"),
            "is_mobile": device == "phone",
        }
        context = self.browser.new_context(**defaults | options)
        self.contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if hurried:
            context.add_init_script(HURRY)
        context.on("console", self._console)
        context.on("weberror", lambda error: self.faults.append(f"uncaught: {error.error.stack or error.error}"))
        context.on("request", self._request)
        page = context.new_page()
        page.goto(link)
        return page

    def _console(self, message):
        # Breaches of the Content-Security-Policy arrive here too.
        if message.type == "error" and not any(text in message.text for text in self.expected_errors):
            self.faults.append(f"console: {message.text} ({message.location['url']})")

    def _request(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and not url.hostname.endswith((".test", "127.0.0.1")):
            self.faults.append(f"request to another host: {request.url}")
