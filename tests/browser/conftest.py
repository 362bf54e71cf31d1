import pytest

from tests.browsers import Devices, chromium


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running in this thread, under which Django refuses to query and `asyncio.run`
    refuses to start. So Chromium lives only while this package's tests run, and they reach data through the server.
    """
    with chromium() as browser:
        yield browser


@pytest.fixture
def devices(browser):
    """Fails the test on a console error, a breach of the security policy or a request to another host."""
    with Devices(browser) as devices:
        yield devices


@pytest.fixture
def open_page(devices):
    """`open_page(link, "phone", "pl")` gives a Playwright page in a browser of its own."""
    return devices.open
