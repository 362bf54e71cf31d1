"""The addresses at which phones can reach this machine."""

import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address
from urllib.parse import quote

import ifaddr
from django.conf import settings

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK = "127.0.0.1"
FRESH_SECONDS = 5
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL_NAMES = ("br-", "bridge", "cni", "lxc", "lxd", "podman", "tap", "tun", "utun", "virbr", "vmnet", "wg", "zt")
VIRTUAL_WORDS = ("docker", "hyper-v", "tailscale", "vbox", "veth", "virtual", "vmware", "vpn", "wireguard", "zerotier")


@dataclass
class Listener:
    host: str = "0.0.0.0"
    port: int = 8000


# The server fills this in once it has its port.
listener = Listener()


def base_url() -> str:
    """The address to put in links and QR codes."""
    return settings.PUBLIC_URL or _urls()[0]


def other_urls() -> list[str]:
    """What else to try when phones cannot reach the first."""
    return [] if settings.PUBLIC_URL else _urls()[1:]


def host_link(key: str) -> str:
    """The host's link for a browser on this machine, whose sign-in then outlasts a change of network."""
    own = settings.PUBLIC_URL or _url(LOOPBACK if listener.host in EVERY_INTERFACE else listener.host)
    return f"{own}/host/{quote(key, safe='')}"


def lan_addresses(adapters: list[ifaddr.Adapter]) -> list[str]:
    """The adapters' IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL_NAMES) or any(word in name for word in VIRTUAL_WORDS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [address for *_rank, address in sorted(ranked)]


@lru_cache(maxsize=1)
def _lan_addresses_at(_moment: float) -> list[str]:
    return lan_addresses(list(ifaddr.get_adapters()))


def _urls() -> list[str]:
    if listener.host not in EVERY_INTERFACE:
        return [_url(listener.host)]
    return [_url(host) for host in _lan_addresses_at(time.monotonic() // FRESH_SECONDS) or [LOOPBACK]]


def _url(host: str) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if listener.port == 80 else f"http://{name}:{listener.port}"
