"""The limit on a request's body, which Daphne would otherwise take in whole, however large."""

import json
from http import HTTPStatus
from io import BytesIO
from typing import Any, ClassVar

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.web.http import HTTPChannel

from campaigns.hosting import limits

LINGER_SECONDS = 10


class LimitedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body as soon as its stated length, or what has arrived of it, passes the limit."""

    # The size so far of each large body that has not been answered yet.
    uploads: ClassVar[dict["LimitedRequest", int]] = {}
    refused = False

    def __init__(self, channel: HTTPChannel, queued: bool) -> None:
        # Twisted would otherwise parse every form too, on the event loop, for nobody.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        is_socket = (self.getHeader("Upgrade") or "").lower() == "websocket"
        self.limit = limits.BODY if is_socket else limits.body_limit(self.channel._path.decode("latin-1"))
        if (length or 0) > self.limit:
            self.refuse_as_too_large()
        else:
            # Twisted's temporary file would drop the connection on a full disk, and Daphne reads it all back anyway.
            self.content = BytesIO()

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        size = self.content.tell() + len(data)
        if size > self.limit:
            self.refuse_as_too_large()
        elif size > limits.BODY and not self.make_room(size):
            self.refuse(HTTPStatus.TOO_MANY_REQUESTS, "busy", "Other large files are on their way. Try again shortly.")
        else:
            self.content.write(data)

    def make_room(self, size: int) -> bool:
        if self not in self.uploads:
            self.notifyFinish().addBoth(lambda _outcome: self.uploads.pop(self, None))
        self.uploads[self] = size
        return sum(self.uploads.values()) <= limits.UPLOADS_AT_ONCE

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self.refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(command, path, version)

    def refuse_as_too_large(self) -> None:
        message = f"That is too large to send. The limit here is {self.limit // limits.MB} MB."
        self.refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)

    def refuse(self, status: HTTPStatus, code: str, message: str) -> None:
        self.refused = True
        self.content = BytesIO()
        self.uploads.pop(self, None)
        self.requestHeaders.removeHeader(b"Expect")
        body = json.dumps({"error": code, "message": message})
        headers = f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\nConnection: close"
        self.channel.write(f"HTTP/1.1 {status.value} {status.phrase}\r\n{headers}\r\n\r\n{body}".encode())
        # Most clients read nothing until they have sent everything, so closing now would lose them the reason.
        self.channel.callLater(LINGER_SECONDS, self.channel.transport.abortConnection)


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = LimitedRequest
        return protocol
