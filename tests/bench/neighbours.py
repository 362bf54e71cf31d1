"""A hit beside another campaign's import, export, backup and erasure

The other campaign has 60,000 commands, which is about three years of play.
"""

import json
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tests.bench.kit import CSRF, Caller, Fight, Wire, judged, megabytes, row, timed
from tests.servers import HOST_KEY, Server

ENTRIES = int(os.environ.get("BLOODIED_BENCH_ENTRIES", "60000"))
HOST = {
    "Authorization": f"Bearer {HOST_KEY}",
    "Cookie": f"bloodied_host={HOST_KEY}; bloodied_csrf={CSRF}",
    "X-CSRFToken": CSRF,
    "Content-Type": "application/x-www-form-urlencoded",
}


def old_campaign(server):
    """A file in which one round of hits and healing comes again and again."""
    fight = Fight(server, 10)
    caller, start = Caller(fight.table), fight.table.state()["version"]
    for hero in fight.heroes:
        caller.do("damage", targets=[hero, *fight.goblins[:2]], amount="2d6+3", damage_type="fire")
        caller.do("heal", targets=[hero, *fight.goblins[:2]], amount=100)
    file = json.loads(caller.api("/export"))
    repeated = file["log"][start:]
    file["log"][start:] = [entry | {"version": start + n} for n, entry in enumerate(repeated * (ENTRIES // 10), 1)]
    return json.dumps(file, separators=(",", ":")).encode()


def beside(name, hit, job):
    with ThreadPoolExecutor(1) as thread:
        start, running, taken = time.perf_counter(), thread.submit(job), []
        while not running.done():
            taken.append(timed(hit))
            time.sleep(0.02)
    figure = f"{statistics.median(taken):.0f} and {max(taken):.0f} ms"
    judged(f"{name} ({time.perf_counter() - start:.1f} s): median and slowest hit", figure, max(taken), 50, " ms")
    return running.result()


def run(folder):
    with Server(folder) as server:
        file, fight, host = old_campaign(server), Fight(server, 10), Wire(server.port)
        host.connection.timeout = 3600
        caller = Caller(fight.table)

        def hit():
            caller.do("damage", targets=[fight.mira], amount=0)

        row("The file", f"{len(file) / 2**20:.0f} MB")
        beside("Nothing", hit, lambda: time.sleep(3))
        made = json.loads(beside("Import", hit, lambda: host.send("/api/campaigns/import", file, HOST)))
        row("The server's memory afterwards", f"{megabytes(server.process):.0f} MB")
        gm = {"Authorization": f"Bearer {made['tokens']['gm']}"}
        export = f"/api/campaigns/{made['id']}/export"
        beside("Export", hit, lambda: host.send(export, None, gm))
        packed = beside("Compressed export", hit, lambda: host.send(export, None, gm | {"Accept-Encoding": "gzip"}))
        beside("Backup", hit, lambda: server.run("backup").check_returncode())
        host.send(f"/host/campaigns/{made['id']}/delete", b"", HOST)
        beside("Erasure", hit, lambda: host.send(f"/host/campaigns/{made['id']}/erase", b"sure=on", HOST))
        (folder / "old.gz").write_bytes(packed)
        beside("bloodied import", hit, lambda: server.run("import", folder / "old.gz").check_returncode())
