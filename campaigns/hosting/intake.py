"""Taking in a request's body, up to its limit, before it gets a thread: a slow sender must not hold one."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any

from campaigns.hosting import limits

LINGER_SECONDS = 10


class Refused(Exception):
    def __init__(self, status: HTTPStatus, code: str, message: str) -> None:
        self.status = status
        self.body = json.dumps({"error": code, "message": message}).encode()


class Intake:
    """Refuses a body as soon as its stated length, or what has arrived of it, passes the limit."""

    def __init__(self, application: Any) -> None:
        self.application = application
        # The size so far of each large body that has not been answered yet.
        self.uploads: dict[BytesIO, int] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            with self.room() as body:
                if await self.take_in(scope, receive, body):
                    await self.hand_on(scope, body, receive, send)
        except Refused as refusal:
            await _refuse(refusal, receive, send)

    @contextmanager
    def room(self) -> Iterator[BytesIO]:
        with BytesIO() as body:
            try:
                yield body
            finally:
                self.uploads.pop(body, None)

    async def take_in(self, scope: Any, receive: Any, body: BytesIO) -> bool:
        """Whether all of it came before the sender left."""
        limit = limits.body_limit(scope["raw_path"].decode("latin-1"))
        _check_size(int(dict(scope["headers"]).get(b"content-length", 0)), limit)
        while (message := await receive())["type"] == "http.request":
            body.write(message.get("body", b""))
            _check_size(body.tell(), limit)
            if body.tell() > limits.BODY:
                self.make_room(body)
            if not message.get("more_body"):
                return True
        return False

    def make_room(self, body: BytesIO) -> None:
        self.uploads[body] = body.tell()
        if sum(self.uploads.values()) > limits.UPLOADS_AT_ONCE:
            busy = "Other large files are on their way. Try again shortly."
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "busy", busy)

    async def hand_on(self, scope: Any, body: BytesIO, receive: Any, send: Any) -> None:
        size = body.tell()
        body.seek(0)

        async def replay() -> Any:
            if body.closed:
                return await receive()
            piece = body.read(limits.BODY)
            if body.tell() == size:
                body.close()  # Frees it, now that the reader has its own copy.
            return {"type": "http.request", "body": piece, "more_body": not body.closed}

        # A chunked request states no length, and WSGI reads no further than the stated one.
        headers = [header for header in scope["headers"] if header[0] != b"content-length"]
        await self.application(scope | {"headers": [*headers, (b"content-length", b"%d" % size)]}, replay, send)


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        message = f"That is too large to send. The limit here is {limit // limits.MB} MB."
        raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)


async def _refuse(refusal: Refused, receive: Any, send: Any) -> None:
    headers = [
        (b"content-type", b"application/json"),
        (b"content-length", b"%d" % len(refusal.body)),
        (b"connection", b"close"),
    ]
    await send({"type": "http.response.start", "status": refusal.status.value, "headers": headers})
    await send({"type": "http.response.body", "body": refusal.body, "more_body": True})
    # Most clients read nothing until they have sent everything, so closing now would lose them the reason.
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})
