"""The addresses at which phones can reach this machine."""

import re
import time
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import quote

import ifaddr
from django.conf import settings
from django.urls import reverse

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK = "127.0.0.1"
FRESH_SECONDS = 5
# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|cscotun|feth|gpd|ham\d|ipsec|lx[cd]|podman|ppp|tap|tun|utun|virbr|vmnet|wg|wt\d|zt)"
    r"|docker|hyper-v|vbox|veth|virtual|vmware"
    r"|vpn|tunnel|anyconnect|hamachi|mullvad|nordlynx|proton|surfshark|tailscale|warp|wintun|wireguard|zerotier"
)
# What Linux and macOS call real Wi-Fi and Ethernet, and what their makers call them on Windows.
PHYSICAL = re.compile(r"^(en|eth|wl)|wi-?fi|wireless|wlan|802\.11|ethernet|gbe")
# What a laptop gives itself on a network with only IPv6. No other device can reach it.
TRANSLATED = IPv4Network("192.0.0.0/29")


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
    return own + reverse("host") + quote(key, safe="")  # `reverse` would leave the slashes in a key as they are.


def lan_addresses(adapters: list[ifaddr.Adapter]) -> list[str]:
    """The adapters' IPv4 addresses, the likeliest to be the Wi-Fi's first."""
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual, physical = bool(VIRTUAL.search(name)), bool(PHYSICAL.search(name))
        for ip in (ip for ip in adapter.ips if ip.is_IPv4):
            address = IPv4Address(ip.ip)
            if not (address.is_loopback or address.is_link_local):
                # With no room for a neighbour it is a tunnel, whatever its name.
                unreachable = virtual or ip.network_prefix > 30 or address in TRANSLATED
                at_home = str(address).startswith("192.168.")
                ranked.append((unreachable, not physical, not address.is_private, not at_home, str(address)))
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
