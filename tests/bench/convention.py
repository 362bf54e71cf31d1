"""A convention on one process

250 tables of 8 sockets each take 40 commands a second between them. Then a hundred phones reconnect at once.
"""

import asyncio
import json
import random
import resource
import statistics
import time

from websockets.asyncio.client import connect

from tests.bench.kit import Fight, judged, megabytes, row
from tests.servers import Server

TABLES = 250
RATE = 40
SECONDS = 20


class Watched:
    """A table with a GM, a screen, an overlay and five phones."""

    def __init__(self, server, creatures=10):
        self.fight = Fight(server, creatures)
        table = self.table = self.fight.table
        self.seats = {role: table.tokens[role] for role in ("gm", "screen", "overlay")}
        self.seats |= {f"player-{hero}": table.join(hero)["token"] for hero in self.fight.heroes}
        self.hp = 9000
        self.sent = []  # When each hit was sent, and the figure that it leaves.
        self.pushes = {slot: [] for slot in self.seats}

    async def open(self, slot):
        address = f"127.0.0.1:{self.table.server.port}"
        socket = await connect(
            f"ws://{address}/c/{self.table.id}/{slot}/live",
            origin=f"http://{address}",
            additional_headers={"Cookie": f"bloodied_{slot}={self.seats[slot]}"},
            ping_interval=None,
            compression=None,
            proxy=None,
            open_timeout=60,
        )
        await socket.recv()
        return socket

    async def listen(self, slot, socket):
        async for push in socket:
            before, after = push.split(maxsplit=2)[:2]
            if before != after:
                self.pushes[slot].append(time.perf_counter())

    async def hit(self):
        body = json.dumps({"type": "damage", "targets": [self.fight.mira], "amount": 1})
        self.sent.append(time.perf_counter())
        reader, writer = await asyncio.open_connection("127.0.0.1", self.table.server.port)
        writer.write(
            f"POST /api/campaigns/{self.table.id}/commands HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
            f"Authorization: Bearer {self.seats['gm']}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        assert (await reader.read()).startswith(b"HTTP/1.1 200")
        writer.close()

    def delays(self):
        """Milliseconds from each hit to its last socket."""
        last = [max(arrivals) for arrivals in zip(*self.pushes.values(), strict=False)]
        return [(arrived - sent) * 1000 for sent, arrived in zip(self.sent, last, strict=False)]


def allow_many_sockets():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))


async def hit_in_turn(tables):
    """At the convention's rate, whether or not the earlier hits have been answered. Returns how many there were."""
    start, hits = time.perf_counter(), []
    for number in range(RATE * SECONDS):
        await asyncio.sleep(start + number / RATE - time.perf_counter())
        hits.append(asyncio.create_task(tables[number % len(tables)].hit()))
    await asyncio.gather(*hits)
    return len(hits)


async def convention(server, tables):
    sockets, listeners = [], []
    for table in tables:
        for slot in table.seats:
            sockets.append(await table.open(slot))
            listeners.append(asyncio.create_task(table.listen(slot, sockets[-1])))
    await asyncio.sleep(4)  # Everyone's arrival is pushed too.
    for table in tables:
        table.pushes = {slot: [] for slot in table.seats}
    hits = await hit_in_turn(random.Random(1).sample(tables, len(tables)))
    await asyncio.sleep(1)
    memory = megabytes(server.process)
    delays = [delay for table in tables for delay in table.delays()]
    await asyncio.gather(*(socket.close() for socket in sockets), *listeners)
    p95 = statistics.quantiles(delays, n=20)[-1]
    row("To the last socket, median", f"{statistics.median(delays):.1f} ms")
    judged("To the last socket, 95th percentile", f"{p95:.1f} ms", p95, 100, " ms")
    judged("Memory", f"{memory:.0f} MB", memory, 250, " MB")
    judged("Changes that missed a socket", f"{hits - len(delays)} of {hits}", hits - len(delays), 0, "")


async def reconnect(tables, phones):
    seats = [(table, slot) for table in tables for slot in table.seats if slot.startswith("player")][:phones]
    start = time.perf_counter()
    sockets = await asyncio.gather(*(table.open(slot) for table, slot in seats))
    row(f"{phones} phones reconnect at once, to the last snapshot", f"{(time.perf_counter() - start) * 1000:.0f} ms")
    await asyncio.gather(*(socket.close() for socket in sockets))


def run(folder):
    allow_many_sockets()
    with Server(folder) as server:
        tables = [Watched(server) for _ in range(TABLES)]
        asyncio.run(convention(server, tables))
        for phones in (10, 100, 500):
            time.sleep(4)
            asyncio.run(reconnect(tables, phones))
