"""Which names the server answers to, and which pages may open a socket to it.

A foreign site can point a name of its own at a LAN address (DNS rebinding), so unknown names are refused. It cannot
do that with an IP address, so every address is accepted and the laptop may change networks.
"""

import socket
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.http.request import split_domain_port, validate_host

from campaigns.hosting.headers import Handler


def is_ours(host: str) -> bool:
    """Whether a Host header names this server."""
    name, _port = split_domain_port(host)
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return bool(name) and validate_host(name, _names())
    return True


def may_open_socket(host: str, origin: str) -> bool:
    """Browsers send cookies with any site's socket, so only our own pages may open one."""
    own_origins = [f"http://{host}".lower(), f"https://{host}".lower(), *settings.CSRF_TRUSTED_ORIGINS]
    return is_ours(host) and origin.lower() in own_origins


def _names() -> list[str]:
    machine = socket.gethostname().lower()
    short = machine.partition(".")[0]
    public, _port = split_domain_port(settings.PUBLIC_URL.partition("://")[2])
    # Home routers and mDNS add these endings, and nobody can register a name under them.
    local = [f"{short}.{ending}" for ending in ("local", "lan", "home", "home.arpa", "internal")]
    return [".localhost", machine, short, *local, public, *settings.EXTRA_HOSTS]


class HostMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if is_ours(request.META.get("HTTP_HOST") or "localhost"):
            return self.get_response(request)
        message = "Bloodied does not answer to this host name. Use its IP address, or add the name to BLOODIED_HOSTS."
        return JsonResponse({"error": "unknown_host", "message": message}, status=400)
