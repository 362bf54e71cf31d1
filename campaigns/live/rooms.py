"""The pages that one process has open on one campaign. Each distinct page is rendered once for all its sockets."""

import asyncio
import logging
import time
from typing import Protocol

from django.utils import translation

from campaigns.audience.tables import ViewBuilder
from campaigns.models import Role
from campaigns.pages import fragments
from campaigns.pages.roles import fragments_of
from campaigns.seats.access import Visit
from campaigns.state.snapshots import Snapshot

logger = logging.getLogger(__name__)


class Socket(Protocol):
    async def send(self, text_data: str) -> None: ...

    async def close(self) -> None: ...


class Audience:
    """The sockets of one seat in one language, and what their page shows."""

    def __init__(self, visit: Visit, language: str, snapshot: Snapshot) -> None:
        self.link, self.language = visit.link, language
        self.sockets: set[Socket] = set()
        self._views = ViewBuilder(visit.viewer)
        self.revision = snapshot.revision
        with translation.override(language):
            self._fragments = list(fragments_of(self._views.look(snapshot)).values())

    def admitted(self, snapshot: Snapshot) -> bool:
        return snapshot.admits(self.link)

    def greeting(self, page_revision: str) -> str:
        if page_revision == str(self.revision):
            return self.heartbeat()
        with translation.override(self.language):
            return f"* {self.revision}\n{fragments.whole(self._fragments)}"

    def heartbeat(self) -> str:
        return f"{self.revision} {self.revision} {time.time() * 1000:.0f}\n"

    def advance(self, snapshot: Snapshot) -> str:
        with translation.override(self.language):
            shown = list(fragments_of(self._views.look(snapshot)).values())
            push = f"{self.revision} {snapshot.revision}\n{fragments.difference(self._fragments, shown)}"
        self.revision, self._fragments = snapshot.revision, shown
        return push

    async def send(self, push: str) -> None:
        for socket in list(self.sockets):
            await socket.send(push)

    async def dismiss(self) -> None:
        sockets, self.sockets = self.sockets, set()
        for socket in sockets:
            await socket.close()


class Room:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.audiences: dict[tuple[str, str], Audience] = {}

    def audience(self, visit: Visit, language: str) -> Audience:
        key = (visit.link.token, language)
        if key not in self.audiences:
            self.audiences[key] = Audience(visit, language, self.snapshot)
        return self.audiences[key]

    def leave(self, socket: Socket) -> None:
        for audience in self.audiences.values():
            audience.sockets.discard(socket)
        self.audiences = {key: audience for key, audience in self.audiences.items() if audience.sockets}

    async def advance(self, snapshot: Snapshot) -> None:
        if snapshot.revision <= self.snapshot.revision:
            return
        self.snapshot = snapshot
        # The GM's page is the largest, and its reader already knows what is coming.
        for audience in sorted(self.audiences.values(), key=lambda audience: audience.link.role is Role.GM):
            # A newer snapshot may have come in while the last push was leaving.
            if audience.revision < self.snapshot.revision:
                push = _push(audience, self.snapshot)
                await (audience.dismiss() if push is None else audience.send(push))
                await _let_it_leave()

    async def beat(self) -> None:
        for audience in list(self.audiences.values()):
            await audience.send(audience.heartbeat())

    async def close(self) -> None:
        for audience in list(self.audiences.values()):
            await audience.dismiss()


def _push(audience: Audience, snapshot: Snapshot) -> str | None:
    try:
        return audience.advance(snapshot) if audience.admitted(snapshot) else None
    except Exception:
        # A page that cannot be drawn must say that it is not live, and must not hold up the others.
        logger.exception("A page could not be updated")
        return None


async def _let_it_leave() -> None:
    """Twisted writes on the next turn of the loop, after waiting tasks. One page draws while the next is made."""
    await asyncio.sleep(0)
    await asyncio.sleep(0)
