import pytest
from ifaddr import IP, Adapter

from campaigns.hosting import addresses


def adapter(name, address, prefix=24):
    return Adapter(name, name, [IP(address, prefix, name), IP(("fe80::1", 0, 0), 64, name)])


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


@pytest.mark.parametrize("wifi", ["wlp2s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz", "Qualcomm QCA9377"])
@pytest.mark.parametrize(
    "vpn",
    [
        adapter("NordLynx Tunnel", "10.5.0.2", 16),
        adapter("nordlynx", "10.5.0.2", 16),
        adapter("Wintun Userspace Tunnel", "10.2.0.2"),
        adapter("Mullvad", "10.64.0.7", 10),
        adapter("CloudflareWARP", "172.16.0.2"),
        adapter("ipsec0", "10.6.6.1"),
        adapter("ppp0", "192.168.42.10"),
        adapter("PANGP Virtual Ethernet Adapter", "10.9.0.4"),
        adapter("office", "10.8.0.2", 32),
    ],
    ids=lambda vpn: vpn.nice_name,
)
def test_a_phones_hotspot_comes_before_a_vpn(wifi, vpn):
    assert addresses.lan_addresses([vpn, adapter(wifi, "172.20.10.2", 28)]) == ["172.20.10.2", vpn.ips[0].ip]


def test_wifi_comes_before_an_adapter_of_no_known_kind():
    found = addresses.lan_addresses([adapter("office", "192.168.9.2"), adapter("wlan0", "172.20.10.2", 28)])
    assert found == ["172.20.10.2", "192.168.9.2"]


def test_an_address_that_only_stands_in_for_ipv6_comes_last():
    found = addresses.lan_addresses([adapter("en0", "192.0.0.2", 29), adapter("en5", "198.51.100.7")])
    assert found == ["198.51.100.7", "192.0.0.2"]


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
