"""The limit on a request's body. Daphne takes in all of it, however large, before any middleware could refuse it."""

import json
from collections.abc import Callable
from http import HTTPStatus
from io import BytesIO
from typing import Any, ClassVar

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.web.http import HTTPChannel

from campaigns.hosting import limits
from campaigns.hosting.proxy import seen_through_proxy

LINGER_SECONDS = 10

# Given the ASGI scope of a request that is over its limit, returns a compressor for its body, or None to refuse it.
PackerFor = Callable[[dict[str, Any]], Any]


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body as soon as its stated length, or what has arrived of it, passes the limit."""

    # The size so far of each large body that has not been answered yet.
    uploads: ClassVar[dict["LimitedRequest", int]] = {}
    refused = False
    packer: Any = None

    def __init__(self, channel: HTTPChannel, queued: bool) -> None:
        # Twisted would otherwise parse every form too, on the event loop, for nobody.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        # Twisted's temporary file would drop the connection on a full disk, and Daphne reads it all back anyway.
        self.content = BytesIO()
        is_socket = (self.getHeader(b"Upgrade") or b"").lower() == b"websocket"
        path = "" if is_socket else self.channel.path
        self.limit = limits.body_limit(path)
        if (length or 0) > self.limit:
            self.packer = self.channel.factory.packer_for(self.scope_so_far(path))
            if self.packer is None:
                self.refuse_as_too_large()

    def scope_so_far(self, path: str) -> dict[str, Any]:
        headers = [(name.lower(), values[-1]) for name, values in self.requestHeaders.getAllRawHeaders()]
        client = [self.getClientAddress().host, 0]
        return seen_through_proxy({"type": "http", "path": path, "client": client, "headers": headers})

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.content.write(self.packer.compress(data) if self.packer else data)
        size = self.content.tell()
        if size > self.limit:
            self.refuse_as_too_large()
        elif size > limits.BODY and not self.make_room(size):
            self.refuse(HTTPStatus.TOO_MANY_REQUESTS, "busy", "Other large files are on their way. Try again shortly.")

    def make_room(self, size: int) -> bool:
        if self not in self.uploads:
            self.notifyFinish().addBoth(lambda _outcome: self.uploads.pop(self, None))
        self.uploads[self] = size
        return sum(self.uploads.values()) <= limits.UPLOADS_AT_ONCE

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.packer:
            ending, self.packer = self.packer.flush(), None
            self.handleContentChunk(ending)
        if self.refused:
            self.channel.loseConnection()
            return
        # Python shares the bytes of a buffer that is read whole. A copy of 64 MB would hold up every table.
        body = self.content.getvalue()
        if body:  # A chunked request states no length, and WSGI reads no further than the stated one.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % len(body)])
        with BytesIO(body) as self.content:
            super().requestReceived(command, path, version)

    def refuse_as_too_large(self) -> None:
        message = f"That is too large to send. The limit here is {self.limit // limits.MB} MB."
        self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)

    def refuse(self, status: HTTPStatus, code: str, message: str) -> None:
        self.refused = True
        self.content.close()
        self.uploads.pop(self, None)
        self.requestHeaders.removeHeader(b"Expect")
        body = json.dumps({"error": code, "message": message})
        headers = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.channel.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{headers}\r\n\r\n{body}".encode())
        # Most clients read nothing until they have sent everything, so closing now would lose them the reason.
        self.channel.callLater(LINGER_SECONDS, self.channel.transport.abortConnection)


class Connection(HTTPChannel):
    """Notes each request's path, which Twisted tells the request only after its body."""

    path = ""

    def lineReceived(self, line: bytes) -> None:
        if not self.requests:
            self.path = line.decode("latin-1").partition(" ")[2].partition(" ")[0].partition("?")[0]
        super().lineReceived(line)  # type: ignore[no-untyped-call]


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    protocol = Connection

    def __init__(self, server: Any, packer_for: PackerFor) -> None:
        super().__init__(server)
        self.packer_for = packer_for
        self.timeOut = limits.IDLE_SECONDS

    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = LimitedRequest
        return protocol
