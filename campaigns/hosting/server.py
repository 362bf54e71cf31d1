"""Daphne, with the limits that it lacks."""

import errno
import json
import math
from collections.abc import Callable
from typing import Any

from daphne.server import Server  # isort: skip  # First: importing it installs Twisted's reactor.
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from twisted.web.http import HTTPChannel

from campaigns.hosting import limits
from campaigns.hosting.addresses import listener
from campaigns.hosting.environment import HostingError

# Every phone in a hall reconnects at once after a restart.
BACKLOG = 1024
IDLE_SECONDS = 75
LINGER_SECONDS = 10


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body as soon as its stated length, or what has arrived of it, passes the limit."""

    refused = False

    def __init__(self, channel: HTTPChannel, queued: bool) -> None:
        # Twisted would otherwise parse every form too, on the event loop, for nobody.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        self.limit = limits.body_limit(self.channel._path.decode("latin-1"))
        if (length or 0) > self.limit:
            self.refuse()
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        if self.content.tell() + len(data) > self.limit:
            self.refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def refuse(self) -> None:
        self.refused = True
        self.requestHeaders.removeHeader(b"Expect")
        message = f"That is too large to send. The limit here is {self.limit // limits.MB} MB."
        body = json.dumps({"error": "too_large", "message": message}).encode()
        headers = b"Content-Type: application/json\r\nContent-Length: %d\r\nConnection: close" % len(body)
        self.channel.write(b"HTTP/1.1 413 Content Too Large\r\n" + headers + b"\r\n\r\n" + body)
        # Most clients read nothing until they have sent everything, so closing now would lose them the reason.
        self.channel.callLater(LINGER_SECONDS, self.channel.transport.abortConnection)


class TableServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, host: str, port: int, on_ready: Callable[[], None]) -> None:
        [endpoint] = build_endpoint_description_strings(host=host, port=port)
        super().__init__(
            application,
            endpoints=[f"{endpoint}:backlog={BACKLOG}"],
            ready_callable=self.ready,
            request_buffer_size=64 * 1024,
            server_name="",
            websocket_timeout=-1,
            websocket_max_message_size=limits.SOCKET_MESSAGE,
            websocket_max_frame_size=limits.SOCKET_MESSAGE,
            # Daphne never pings a socket that talks, even one that has stopped reading. Autobahn pings instead.
            ping_interval=math.inf,
            ping_timeout=limits.PONG_SECONDS,
        )
        self.host, self.port, self.on_ready = host, port, on_ready
        self.failure: BaseException | None = None

    def ready(self) -> None:
        """Daphne has made its factories and bound the port, and has not yet accepted anyone."""
        self.ws_factory.setProtocolOptions(autoPingInterval=limits.PING_SECONDS, autoPingRestartOnAnyTraffic=False)
        self.http_factory.timeOut = IDLE_SECONDS
        build = self.http_factory.buildProtocol

        def build_limited(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = LimitedRequest
            return protocol

        self.http_factory.buildProtocol = build_limited
        listener.host, listener.port = self.listening_addresses[0]
        self.on_ready()

    def listen_error(self, failure: Any) -> None:
        self.failure = getattr(failure.value, "socketError", failure.value)
        self.stop()

    def run(self) -> None:
        super().run()
        if getattr(self.failure, "errno", None) == errno.EADDRINUSE:
            raise HostingError(f"Port {self.port} is in use: close the program that has it, or choose one with --port.")
        if self.failure:
            reason = getattr(self.failure, "strerror", self.failure)
            raise HostingError(f"Bloodied cannot listen on {self.host}, port {self.port}: {reason}.")
