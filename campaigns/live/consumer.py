"""A page's socket. It only pushes: commands go by HTTP."""

from collections import Counter
from typing import Any
from urllib.parse import parse_qsl

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from campaigns.live.relay import in_thread, relay
from campaigns.models import Role
from campaigns.problems import Problem
from campaigns.seats import rates
from campaigns.seats.access import Visit, link_by_cookie
from campaigns.state import snapshots

SOCKETS_PER_SEAT = 200

_open: Counter[str] = Counter()


class PageConsumer(AsyncWebsocketConsumer):
    # The relay holds the process's one channel. One for each socket would be scanned on every send.
    channel_layer_alias = "none"
    seat: str | None = None

    async def connect(self) -> None:
        visit = await self._visit()
        if visit is None or visit.link.role is Role.JOIN or _open[visit.link.seat] >= SOCKETS_PER_SEAT:
            await self.close()
            return
        self.seat, self.campaign_id = visit.link.seat, visit.snapshot.id
        _open[self.seat] += 1
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        language = query.get("language", "")
        await self.accept()
        language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        await relay.enter(self, visit, language, query.get("at", ""))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            if self.seat:
                relay.leave(self, self.campaign_id)
                _open[self.seat] -= 1
                if not _open[self.seat]:
                    del _open[self.seat]

    async def _visit(self) -> Visit | None:
        address = self.scope["url_route"]["kwargs"]
        try:
            snapshot = await in_thread(lambda: snapshots.current(address["campaign"]))
            link = link_by_cookie(snapshot, address["slot"], self.scope["cookies"])
            if link and link.role is not Role.GM:
                rates.SEATS.spend(link.seat)
        except Problem:
            return None
        return Visit(snapshot, link) if link else None
