"""Daphne, set up for a table."""

import errno
import math
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from daphne.server import Server  # First: importing it installs Twisted's reactor.
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor
from twisted.internet.error import CannotListenError

from campaigns.hosting import limits
from campaigns.hosting.addresses import listener
from campaigns.hosting.bodies import LimitedFactory
from campaigns.hosting.environment import HostingError

# Every phone in a hall reconnects at once after a restart.
BACKLOG = 1024
OPEN_FILES = 10_240  # The most that macOS allows.


def allow_many_sockets() -> None:
    """A shell's usual limit on open files is 256 or 1,024, and each page takes one or two."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < OPEN_FILES else OPEN_FILES, hard))


class PageSocket(WebSocketProtocol):  # type: ignore[misc]
    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state not in (self.STATE_CONNECTING, self.STATE_OPEN):
            return  # Autobahn would raise, in the middle of a push to everyone else.
        # Autobahn has one size limit for both directions, and ours is only for what comes in.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = limits.SOCKET_MESSAGE


class TableServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, on_ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            # None, in a form that Daphne accepts. Its own would load Twisted's plugins, and only log a failed bind.
            endpoints=iter(()),
            ready_callable=self.listen,
            request_buffer_size=64 * 1024,
            server_name="",
            websocket_timeout=-1,
            websocket_max_message_size=limits.SOCKET_MESSAGE,
            # Daphne never pings a socket that talks, even one that has stopped reading. Autobahn pings instead.
            ping_interval=math.inf,
            ping_timeout=limits.PONG_SECONDS,
        )
        self.host, self.port, self.on_ready = host, port, on_ready

    def listen(self) -> None:
        # From Python 3.14 on, Autobahn's own dependency warns at every handshake.
        warnings.filterwarnings("ignore", "'asyncio.iscoroutinefunction' is deprecated", DeprecationWarning, "txaio")
        allow_many_sockets()
        self.ws_factory.protocol = PageSocket
        self.ws_factory.setProtocolOptions(autoPingInterval=limits.PING_SECONDS, autoPingRestartOnAnyTraffic=False)
        factory = LimitedFactory(self)
        factory.timeOut = limits.IDLE_SECONDS
        try:
            bound = cast(Any, reactor).listenTCP(self.port, factory, BACKLOG, self.host).getHost()
        except CannotListenError as error:
            raise HostingError(self.explain(error.socketError)) from error
        listener.host, listener.port = bound.host, bound.port
        self.on_ready()

    def explain(self, error: OSError) -> str:
        if error.errno == errno.EADDRINUSE:
            return f"Port {self.port} is in use: close the program that has it, or choose another with --port."
        return f"Bloodied cannot listen on {self.host}, port {self.port} ({error.strerror}): check --host and --port."
