"""A campaign file that the host sends to the API is compressed as it arrives, and its limit counts what is left.

So a script can send back whatever the API exported: a log shrinks to about a twentieth.
"""

from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async

from campaigns.hosting import limits
from campaigns.problems import Problem
from campaigns.seats import rates
from campaigns.seats.access import same
from campaigns.state import keys, streams

PATH = "/api/campaigns/import"


class Squeezing:
    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] == PATH and _stated_length(scope) > limits.body_limit(PATH) and await _is_host(scope):
            scope = scope | {"headers": [header for header in scope["headers"] if header[0] != b"content-length"]}
            receive = _squeezed(receive)
        await self.application(scope, receive, send)


def _stated_length(scope: Any) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))


async def _is_host(scope: Any) -> bool:
    token = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1").partition(" ")[2].strip()
    with suppress(Problem):
        rates.STRANGERS.spend(scope["client"][0])  # As any other try at the key is.
        return same(token, await database_sync_to_async(keys.host_key)())
    return False


def _squeezed(receive: Any) -> Any:
    stream = streams.packer()

    async def receive_squeezed() -> Any:
        message = await receive()
        if message["type"] != "http.request":
            return message
        body = stream.compress(message.get("body", b""))
        return message | {"body": body if message.get("more_body") else body + stream.flush()}

    return receive_squeezed
