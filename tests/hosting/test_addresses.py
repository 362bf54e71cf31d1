import pytest
from ifaddr import IP, Adapter

from campaigns.hosting import addresses


def adapter(name, address):
    return Adapter(name, name, [IP(address, 24, name), IP(("fe80::1", 0, 0), 64, name)])


LAPTOP = [
    adapter("lo", "127.0.0.1"),
    adapter("docker0", "172.17.0.1"),
    adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    adapter("eth0", "169.254.7.7"),
    adapter("wlan0", "10.0.0.23"),
]


@pytest.fixture
def machine(monkeypatch):
    def with_adapters(adapters, host="0.0.0.0", port=8000):
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(addresses, "listener", addresses.Listener(host, port))
        addresses._lan_addresses_at.cache_clear()

    yield with_adapters
    addresses._lan_addresses_at.cache_clear()


def test_links_use_the_wifi_and_offer_virtual_adapters_last(machine):
    machine(LAPTOP)
    assert addresses.base_url() == "http://10.0.0.23:8000"
    assert addresses.other_urls() == ["http://192.168.56.1:8000", "http://172.17.0.1:8000"]


def test_the_hosts_own_link_outlasts_a_change_of_network(machine):
    machine(LAPTOP)
    assert addresses.host_link("a key") == "http://127.0.0.1:8000/host/a%20key"


def test_links_follow_the_laptop_to_another_network(machine, monkeypatch):
    adapters = [adapter("wlan0", "10.0.0.23")]
    machine(adapters)
    monkeypatch.setattr(addresses.time, "monotonic", lambda: 0)
    assert addresses.base_url() == "http://10.0.0.23:8000"
    adapters[0] = adapter("wlan0", "192.168.1.5")
    monkeypatch.setattr(addresses.time, "monotonic", lambda: 60)
    assert addresses.base_url() == "http://192.168.1.5:8000"


def test_with_no_network_links_use_loopback(machine):
    machine(LAPTOP[:1])
    assert addresses.base_url() == "http://127.0.0.1:8000"


@pytest.mark.parametrize(
    ("host", "port", "url"),
    [("127.0.0.1", 81, "http://127.0.0.1:81"), ("::1", 81, "http://[::1]:81"), ("10.0.0.23", 80, "http://10.0.0.23")],
)
def test_a_server_bound_to_one_address_offers_no_other(machine, host, port, url):
    machine(LAPTOP, host, port)
    assert (addresses.base_url(), addresses.other_urls()) == (url, [])


def test_a_configured_address_wins(machine, settings):
    machine(LAPTOP)
    settings.PUBLIC_URL = "https://table.test"
    assert (addresses.base_url(), addresses.other_urls()) == ("https://table.test", [])
