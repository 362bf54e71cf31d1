"""Uvicorn, set up for a table."""

import asyncio
import sys
from contextlib import suppress
from typing import Any

from uvicorn import Config, Server
from uvicorn.protocols.http.h11_impl import H11Protocol

from campaigns.hosting import limits

# Every phone in a hall reconnects at once after a restart.
BACKLOG = 1024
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


class WatchedConnection(H11Protocol):
    """Hangs up on silence. Uvicorn does so between requests, but has no setting for before or during one."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.silence = self.loop.call_later(limits.IDLE_SECONDS, self.hang_up)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self.silence.cancel()
        is_socket = self.transport.get_protocol() is not self
        if not is_socket:
            self.silence = self.loop.call_later(limits.IDLE_SECONDS, self.hang_up)

    def connection_lost(self, exc: Exception | None) -> None:
        self.silence.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        super().shutdown()
        self.hang_up()  # Stopping waits for answers, but not for the rest of a request.

    def hang_up(self) -> None:
        being_answered = self.cycle and not self.cycle.more_body and not self.cycle.response_complete
        if not being_answered:
            self.transport.close()


def server_for(application: Any) -> Server:
    allow_many_sockets()
    config = Config(
        application,
        # Windows' own kind of loop can stop listening for good when a phone drops out while it connects.
        loop="asyncio:SelectorEventLoop",
        http=WatchedConnection,
        ws="websockets-sansio",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=BACKLOG,
        timeout_keep_alive=limits.IDLE_SECONDS,
        timeout_graceful_shutdown=STOPPING_SECONDS,
        ws_max_size=limits.SOCKET_MESSAGE,
        ws_ping_interval=limits.PING_SECONDS,
        ws_ping_timeout=limits.PONG_SECONDS,
        ws_per_message_deflate=False,  # A push fits in one packet, and each compressor would take 50 kB.
    )
    config.load()
    return Server(config)
