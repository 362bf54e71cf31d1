"""One listener and one heartbeat for the whole process. Sockets never poll, and never touch the database."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

from campaigns.live.rooms import Room, Socket
from campaigns.models import Campaign
from campaigns.problems import Problem
from campaigns.seats import presence
from campaigns.seats.access import Visit
from campaigns.state import channel, snapshots

T = TypeVar("T")
logger = logging.getLogger(__name__)

HEARTBEAT = 1.0
RENEWAL_BEATS = 10

# Not Channels' one shared thread, where a single slow call would stall every table.
_threads = ThreadPoolExecutor(4, "live")


async def in_thread(work: Callable[[], T]) -> T:
    def with_connection() -> T:
        close_old_connections()
        return work()

    return await asyncio.get_running_loop().run_in_executor(_threads, with_connection)


class Relay:
    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._loop: asyncio.AbstractEventLoop | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._present: set[presence.SeatKey] = set()
        self._beats = 0

    def attach(self) -> None:
        """Start on the running loop, once."""
        loop = asyncio.get_running_loop()
        if loop is self._loop:
            return
        self._loop = loop
        channel.use_loop(loop)
        self._channel = loop.create_task(channel.layer().new_channel())
        for step in (self._listen, self._beat, self._check):
            self._spawn(_forever(step))

    async def enter(self, socket: Socket, visit: Visit, language: str, page_revision: str) -> None:
        campaign_id = visit.snapshot.id
        opened = campaign_id not in self.rooms
        room = self.rooms.setdefault(campaign_id, Room(visit.snapshot))
        audience = room.audience(visit, language)
        audience.sockets.add(socket)
        if not audience.admitted(room.snapshot) and room.snapshot.revision >= visit.snapshot.revision:
            await audience.dismiss()
            return
        await socket.send(audience.greeting(page_revision))
        await room.advance(visit.snapshot)
        if opened:
            await self._subscribe(campaign_id)
            await self._catch_up(campaign_id)  # Something may have happened before the subscription.

    def leave(self, socket: Socket, campaign_id: str) -> None:
        if room := self.rooms.get(campaign_id):
            room.leave(socket)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _subscribe(self, campaign_id: str) -> None:
        try:
            await channel.layer().group_add(channel.group(campaign_id), await self._channel)
        except Exception as error:
            logger.warning("Pages will follow by heartbeat, since the channel layer failed: %r", error)

    async def _listen(self) -> None:
        message = await channel.layer().receive(await self._channel)
        room = self.rooms.get(message["campaign"])
        if room is None or room.snapshot.revision >= message["revision"]:
            return
        snapshot = snapshots.remembered(message["campaign"])
        if snapshot and snapshot.revision >= message["revision"]:
            await room.advance(snapshot)
        else:
            self._spawn(self._catch_up(message["campaign"]))

    async def _catch_up(self, campaign_id: str) -> None:
        try:
            snapshot = await in_thread(lambda: snapshots.current(campaign_id))
        except Problem:
            snapshot = None  # It was deleted.
        if room := self.rooms.get(campaign_id):
            await (room.advance(snapshot) if snapshot else room.close())

    async def _beat(self) -> None:
        """Spread over the second, so that a tap never waits behind thousands of heartbeats."""
        loop = asyncio.get_running_loop()
        start, rooms = loop.time(), list(self.rooms.values())
        for number, room in enumerate(rooms):
            await asyncio.sleep(start + HEARTBEAT * number / len(rooms) - loop.time())
            await room.beat()
        await asyncio.sleep(start + HEARTBEAT - loop.time())

    async def _check(self) -> None:
        """Find the changes whose announcement was lost, and record who is connected."""
        await asyncio.sleep(HEARTBEAT)
        self._beats += 1
        for campaign_id in [key for key, room in self.rooms.items() if not room.audiences]:
            if not self.rooms[campaign_id].audiences:
                del self.rooms[campaign_id]
                await channel.layer().group_discard(channel.group(campaign_id), await self._channel)
        if not self.rooms and not self._present:
            return
        open_ids = list(self.rooms)
        alive = Campaign.objects.filter(id__in=open_ids, deleted_at=None).values_list("id", "revision")
        revisions = await in_thread(lambda: dict(alive))
        for campaign_id in open_ids:
            if revisions.get(campaign_id, float("inf")) > self.rooms[campaign_id].snapshot.revision:
                await self._catch_up(campaign_id)
                await self._subscribe(campaign_id)  # A restarted Redis has forgotten its groups.
        await self._record_presence()
        if self._beats % RENEWAL_BEATS == 0:
            await in_thread(lambda: presence.renew(self._present))
            for campaign_id in open_ids:
                await self._subscribe(campaign_id)  # Channel layers let groups expire.

    async def _record_presence(self) -> None:
        links = {
            (campaign_id, audience.link.seat): room.snapshot.links.get(audience.link.slot)
            for campaign_id, room in self.rooms.items()
            for audience in room.audiences.values()
        }
        arrived = {key for key, link in links.items() if link and not link.connected}
        gone = self._present - links.keys()
        self._present = set(links)
        if arrived or gone:
            await in_thread(lambda: presence.record(arrived, gone))


async def _forever(step: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await step()
        except Exception as error:
            logger.warning("Live updates hit a fault, and will go on: %r", error)
            await asyncio.sleep(HEARTBEAT)


relay = Relay()
