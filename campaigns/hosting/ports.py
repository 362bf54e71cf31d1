"""Taking a port, so that everything sent to it reaches Bloodied."""

import errno
import socket
import sys
from contextlib import ExitStack, suppress

from django.conf import settings

from campaigns.hosting import folder, limits
from campaigns.hosting.addresses import EVERY_INTERFACE, LOOPBACK, listener
from campaigns.hosting.environment import HostingError

USUAL = 8000
SPARE = range(USUAL, USUAL + 100)
MOVED_FILE = "port"
# Every phone in a hall reconnects at once after a restart.
BACKLOG = 1024


class PortTaken(HostingError):
    pass


def preferred() -> int:
    """Where it last moved to, since phones have kept links with that port."""
    with suppress(OSError, ValueError):
        if (port := int((settings.DATA_DIR / MOVED_FILE).read_text(encoding="ascii"))) in SPARE:
            return port
    return USUAL


def listen_where_free(host: str) -> list[socket.socket]:
    first = preferred()
    with suppress(PortTaken):
        return listen(host, first)
    for port in SPARE:
        with suppress(PortTaken):
            sockets = listen(host, port)
            _remember(port)
            return sockets
    raise HostingError(f"Ports {SPARE[0]} to {SPARE[-1]} are all in use: choose another with --port.")


def listen(host: str, port: int) -> list[socket.socket]:
    try:
        with ExitStack() as opened:
            sockets = [opened.enter_context(_listening(host, port))]
            bound_host, bound_port = sockets[0].getsockname()[:2]
            # Other systems let a second program have loopback, and would send it the host's link with its key.
            if bound_host in EVERY_INTERFACE and sys.platform != "linux":
                sockets.append(_listening(LOOPBACK, bound_port))
            opened.pop_all()
    except OSError as error:
        raise _explained(error, host, port) from error
    listener.host, listener.port = bound_host, bound_port
    return sockets


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with ExitStack() as opened:
        wire = opened.enter_context(socket.socket(family, socket.SOCK_STREAM))
        if sys.platform != "win32":  # There, this would take a port that is in use.
            wire.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if sys.platform == "linux":  # Gives up on a device that has stopped reading what was sent to it.
            wire.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, int(limits.IDLE_SECONDS * 1000))
        if family == socket.AF_INET6:
            wire.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, False)
        wire.bind((host, port))
        wire.listen(BACKLOG)
        wire.setblocking(False)
        opened.pop_all()
    return wire


def _explained(error: OSError, host: str, port: int) -> HostingError:
    # Windows denies access to a port that it has reserved, or that a program holds exclusively.
    denied = sys.platform == "win32" and isinstance(error, PermissionError)
    if error.errno == errno.EADDRINUSE or denied:
        return PortTaken(f"Port {port} is in use: close the program that has it, or choose another with --port.")
    return HostingError(f"Bloodied cannot listen on {host}, port {port} ({error.strerror}): check --host and --port.")


def _remember(port: int) -> None:
    with suppress(OSError, HostingError):  # Not worth refusing to serve for.
        folder.create()
        (settings.DATA_DIR / MOVED_FILE).write_text(str(port), encoding="ascii")
