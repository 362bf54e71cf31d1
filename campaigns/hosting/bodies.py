"""The limit on a request's body, which Daphne would otherwise take in whole, however large."""

import json
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from twisted.web.http import HTTPChannel

from campaigns.hosting import limits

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


class LimitedFactory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = LimitedRequest
        return protocol
