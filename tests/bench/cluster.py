"""What the convention costs each part of a cluster, in processor time. Linux only.

.ci/with-services .venv/bin/python -m tests.bench.cluster
"""

import asyncio
import os
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import psycopg
import redis

from tests.bench.convention import TABLES, Watched, allow_many_sockets, hit_in_turn
from tests.bench.kit import megabytes, row
from tests.servers import REDIS, Server


def processor_seconds(pids):
    stats = [Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids]
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


async def measure(servers, tables, database, messages):
    sockets, listeners = [], []
    for number, watched in enumerate(tables):
        # In turn, as a proxy deals them out, so that every process has pages of every table.
        for place, slot in enumerate(watched.seats):
            watched.table = replace(watched.table, server=servers[(number + place) % len(servers)])
            sockets.append(await watched.open(slot))
            listeners.append(asyncio.create_task(watched.listen(slot, sockets[-1])))
    await asyncio.sleep(10)  # Everyone's arrival is pushed too.

    def used():
        parts = {
            "Bloodied": [server.process.pid for server in servers],
            "PostgreSQL": [
                pid
                for (pid,) in database.execute("SELECT pid FROM pg_stat_activity WHERE NOT backend_type ~ 'autovacuum'")
            ],
            "Redis": [messages.info()["process_id"]],
        }
        return {name: processor_seconds(pids) for name, pids in parts.items()}

    def stored():
        return database.execute("SELECT pg_total_relation_size('campaigns_logentry')").fetchone()[0]

    before, size, start = used(), stored(), time.perf_counter()
    hits = await hit_in_turn(tables)
    await asyncio.sleep(0.5)
    elapsed = time.perf_counter() - start
    for name, seconds in used().items():
        row(name, f"{(seconds - before[name]) / elapsed:.3f} cores")
    row("Commands a second", f"{hits / elapsed:.1f}")
    row("Memory of each process", " and ".join(f"{megabytes(server.process):.0f} MB" for server in servers))
    row("Log, for each hit", f"{(stored() - size) / hits:.0f} bytes")
    await asyncio.gather(*(socket.close() for socket in sockets), *listeners)


if __name__ == "__main__":
    allow_many_sockets()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        first = stack.enter_context(Server(folder / "first"))
        second = stack.enter_context(first.twin(folder / "second"))
        database = stack.enter_context(psycopg.connect(first.environment["DATABASE_URL"], autocommit=True))
        messages = stack.enter_context(redis.Redis.from_url(REDIS))
        asyncio.run(measure([first, second], [Watched(first) for _ in range(TABLES)], database, messages))
