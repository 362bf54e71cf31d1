"""Firefox and WebKit through Selenium, as the devices at a table. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browsers import SIZES
from tests.servers import HOST_NAME, REPO

PATIENCE = 30
NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
COLLECT_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(`${event.message} (${event.filename}:${event.lineno})`));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(`breach of ${event.violatedDirective}`));
addEventListener("htmx:error", (event) => faults.push(String(event.detail.error)));
"""


def program(*names):
    folders = os.pathsep.join([os.environ["PATH"], str(REPO / ".venv/geckodriver/bin")])
    return next(filter(None, (shutil.which(name, path=folders) for name in names)), None)


def required(name):
    path = program(name)
    assert path, f"{name} is missing: `make test-browsers` installs it where it can"
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.binary_location = program("firefox", "firefox-esr") or ""
    options.set_preference("network.dns.localDomains", HOST_NAME)
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(required("geckodriver"))) as driver:
        yield Device(driver, HOST_NAME)


@contextmanager
def webkit():
    with virtual_display() as display:
        # GTK prefers a Wayland desktop to any X display.
        environment = {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(required("WebKitWebDriver"), env=os.environ | environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield Device(driver, "127.0.0.1")  # It cannot be told what a name resolves to.


@contextmanager
def virtual_display():
    """WebKitGTK has no headless mode. Each browser gets a display, so that none takes the keyboard from another."""
    command = [required("Xvfb"), "-displayfd", "1", "-screen", "0", "2000x1300x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


class Device:
    """One browser. Selenium does not wait for a page to catch up, so each step here does."""

    def __init__(self, driver, host):
        self.driver, self.host = driver, host
        driver.command_executor.client_config.timeout = 2 * PATIENCE  # Or a browser that hangs would hang the run.

    def open(self, link, device):
        width, height = SIZES[device]
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self.driver.get(link.replace(HOST_NAME, self.host))
        return self

    def run(self, script):
        return self.driver.execute_script(script)

    def until(self, condition, what):
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.1, NOT_YET).until(lambda _: condition())
        except TimeoutException:
            raise AssertionError(f"no {what} in:\n{self.run('return document.body.innerText')}") from None

    def find(self, selector, text=""):
        def shown():
            parts = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next(
                (part for part in parts if part.is_displayed() and text in part.get_property("innerText")), None
            )

        return self.until(shown, f"{selector} with {text!r}")

    def click(self, selector, text=""):
        self.until(lambda: self.find(selector, text).click() or True, f"click on {selector}")

    def type(self, *keys):
        webdriver.ActionChains(self.driver).send_keys(*keys).perform()

    def live(self, state="yes"):
        self.find(f"html[data-live={state}] body")

    def watch(self):
        """From here on, `faults` holds what went wrong in the page. A reload makes it fail."""
        self.live()
        self.run(COLLECT_FAULTS)

    @property
    def faults(self):
        sideways = self.run("return document.documentElement.scrollWidth > innerWidth")
        return self.run("return faults") + (["scrolls sideways"] if sideways else [])
