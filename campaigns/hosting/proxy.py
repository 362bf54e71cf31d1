"""Who is really asking, when an https proxy stands in front."""

from ipaddress import ip_address
from typing import Any

from django.conf import settings


def seen_through_proxy(scope: dict[str, Any]) -> dict[str, Any]:
    """The scope with the visitor's own address and scheme. Anyone can send these headers: only a proxy's count."""
    if not settings.TRUSTED_PROXIES or not scope.get("client"):
        return scope
    peer = ip_address(scope["client"][0])
    if not any(peer in network for network in settings.TRUSTED_PROXIES):
        return scope
    headers = dict(scope["headers"])
    # A proxy appends to whatever the visitor claimed, so only the last entry is its own word.
    if visitor := headers.get(b"x-forwarded-for", b"").rpartition(b",")[2].strip():
        scope = scope | {"client": [visitor.decode("latin-1"), 0]}
    if headers.get(b"x-forwarded-proto") == b"https":
        scope = scope | {"scheme": "https" if scope["type"] == "http" else "wss"}
    return scope
