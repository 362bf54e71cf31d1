"""Daphne, set up for a table. Each subclass, here and in bodies.py, does what Daphne has no setting for."""

import asyncio
import math
import os
import socket
import sys
import warnings
from contextlib import suppress
from typing import Any, cast

# Autobahn's native code for reading what clients send loads a C parser, and pages send next to nothing.
os.environ.setdefault("AUTOBAHN_USE_NVX", "0")

from daphne.server import Server  # First: importing it installs Twisted's reactor.
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

from campaigns.hosting import limits
from campaigns.hosting.bodies import LimitedFactory, PackerFor

OPEN_FILES = 10_240  # The most that macOS allows.
STOPPING_SECONDS = 5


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


class TableServer:
    """Serves on sockets that are already listening."""

    def __init__(self, application: Any, sockets: list[socket.socket], packer_for: PackerFor) -> None:
        self.application, self.sockets, self.packer_for = application, sockets, packer_for
        self.stop_asked = asyncio.Event()
        self.unanswered: set[asyncio.Future[None]] = set()
        self.loop: asyncio.AbstractEventLoop | None = None
        self.daphne = Server(
            self.serve,
            # None, in a form that Daphne accepts. Its own would only log a failed bind, and could not limit bodies.
            endpoints=iter(()),
            ready_callable=self.begin,
            signal_handlers=False,
            request_buffer_size=sys.maxsize,  # It holds the whole body anyway, and pieces would be copies.
            server_name="",
            websocket_timeout=-1,
            websocket_max_message_size=limits.SOCKET_MESSAGE,
            # Daphne never pings a socket that talks, even one that has stopped reading. Autobahn pings instead.
            ping_interval=math.inf,
            ping_timeout=limits.PONG_SECONDS,
        )

    def run(self) -> None:
        # From Python 3.14 on, Autobahn's own dependency warns at every handshake.
        warnings.filterwarnings("ignore", "'asyncio.iscoroutinefunction' is deprecated", DeprecationWarning, "txaio")
        allow_many_sockets()
        self.daphne.run()
        # Daphne leaves its loop open, and a request's thread would wait on that for ever.
        with asyncio.Runner(loop_factory=asyncio.get_event_loop):
            pass

    def stop(self, *_signal: object) -> None:
        """Safe as a signal's handler, even before `run`."""
        if self.loop is None:
            self.stop_asked.set()
        elif not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.stop_asked.set)

    def begin(self) -> None:
        self.daphne.ws_factory.protocol = PageSocket
        self.daphne.ws_factory.setProtocolOptions(
            autoPingInterval=limits.PING_SECONDS, autoPingRestartOnAnyTraffic=False
        )
        factory = LimitedFactory(self.daphne, self.packer_for)
        ports = [cast(Any, reactor).adoptStreamPort(wire.fileno(), wire.family, factory) for wire in self.sockets]
        self.loop = asyncio.get_event_loop()
        self.ending = self.loop.create_task(self.end_when_asked(ports))

    async def end_when_asked(self, ports: list[Any]) -> None:
        """Waits for answers, which Daphne would cut short, but not for the rest of a request."""
        await self.stop_asked.wait()
        for port in ports:
            port.stopListening()
        if self.unanswered:
            await asyncio.wait(self.unanswered, timeout=STOPPING_SECONDS)
        cast(Any, reactor).callLater(0, self.daphne.stop)  # A turn later, once the last answer has left.

    async def serve(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and (task := asyncio.current_task()):
            self.unanswered.add(task)
            task.add_done_callback(self.unanswered.discard)
        await self.application(scope, receive, send)
