"""Python's collector and threads, tuned so that no tap waits for them and memory still levels off."""

import asyncio
import gc
import sys
from typing import Any

# Collecting the whole heap stalls 250 tables for 0.2 s, and by default Python would do it every few seconds.
GC_THRESHOLDS = (2_000, 3, 150)
# A tap gives up the interpreter at each query and each write, and beside a long request waits this long to get it back.
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.0002  # Windows waits in whole milliseconds.
CLOSED_SOCKETS = 200
RELEASE_SECONDS = 2  # Daphne lets go of closed sockets once a second.


def collect_seldom() -> None:
    """Call before Django is imported: whole collections would slow the start."""
    gc.set_threshold(*GC_THRESHOLDS)


def tune() -> None:
    """Call once everything is imported."""
    gc.freeze()  # Collections would otherwise walk every imported module, in the middle of someone's turn.
    sys.setswitchinterval(SWITCH_SECONDS)


class CollectingAfterSockets:
    """A closed socket leaves cycles inside the server's libraries, too old for any but a whole collection.

    That takes longer the more sockets are open, so it waits until as many have closed.
    """

    def __init__(self, application: Any) -> None:
        self.application = application
        self.open = self.closed = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.open += 1
        try:
            await self.application(scope, receive, send)
        finally:
            self.open -= 1
            self.closed += 1
            if self.closed >= max(self.open, CLOSED_SOCKETS):
                self.closed = 0
                asyncio.get_running_loop().call_later(RELEASE_SECONDS, gc.collect)
