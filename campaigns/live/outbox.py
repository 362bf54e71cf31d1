"""What is waiting to go to one socket. The server makes a sender wait for a slow device, and a table must not."""

import asyncio
from contextlib import suppress
from typing import Any

from campaigns.hosting import limits


class Outbox:
    def __init__(self) -> None:
        self._waiting: asyncio.Queue[tuple[float, Any]] = asyncio.Queue()

    async def put(self, message: Any) -> None:
        self._waiting.put_nowait((asyncio.get_running_loop().time() + limits.PONG_SECONDS, message))

    async def deliver(self, send: Any) -> None:
        """Send each message in turn. Returns once the socket is closed, or has fallen too far behind."""
        # A socket that is gone raises OSError, as a timeout does, or RuntimeError if it went by missing a ping.
        with suppress(OSError, RuntimeError):
            while True:
                deadline, message = await self._waiting.get()
                async with asyncio.timeout_at(deadline):
                    await send(message)
