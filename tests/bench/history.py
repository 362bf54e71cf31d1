"""An old campaign against a new one

The old one has fought 500 monsters and logged 100,000 hits. All but its first thousand entries are copies, made in SQL.
"""

import os
import sqlite3
from contextlib import closing

from tests.bench.kit import Caller, Fight, judged, medians, row, timed
from tests.servers import Server

ENTRIES = int(os.environ.get("BLOODIED_BENCH_ENTRIES", "100000"))
IN_PLAY = ("A hit", "Undo", "The GM's page")
COPIED = "campaign_id, seat, key, creatures, names, type, at, record, change"


def age(server, fight):
    caller = Caller(fight.table)
    gathered = fight.table.state()["version"]  # The heroes arrive only once.
    for _ in range(50):
        orcs = caller.do("add_creature", name="Orc", kind="monster", max_hp=15, count=10)["created"]
        caller.do("start_encounter", initiative=dict.fromkeys(fight.heroes + orcs))
        for target in orcs + fight.heroes:
            caller.do("damage", targets=[target], amount=15)
        caller.do("next_turn")
        caller.do("end_encounter")
        caller.do("remove_creatures", targets=orcs)
    version = caller.do("heal", targets=fight.heroes, amount=1000)["version"]
    caller.close()
    server.stop()
    with closing(sqlite3.connect(server.data / "bloodied.sqlite3")) as db, db:
        span = version - gathered
        copies = ENTRIES // span
        for copy in range(1, copies + 1):
            db.execute(
                f"INSERT INTO campaigns_logentry (version, fight, {COPIED}) "
                f"SELECT version + ?, iif(fight = '', '', fight || ?), {COPIED} "
                "FROM campaigns_logentry WHERE campaign_id = ? AND version BETWEEN ? AND ?",
                (copy * span, copy, fight.table.id, gathered + 1, version),
            )
        total = version + copies * span
        db.execute("UPDATE campaigns_campaign SET version = ?1, revision = ?1 WHERE id = ?2", (total, fight.table.id))
    server.start()
    for address in ("experience", "history?name=x"):  # The first of each indexes the copies.
        caller.page(address)


def samplers(fight):
    caller = Caller(fight.table)
    fight.start()
    for _ in range(50):  # Both then have a full page of recent lines.
        caller.do("damage", targets=[fight.mira], amount=1)
    return {
        "A hit": lambda: timed(lambda: caller.do("damage", targets=[fight.mira], amount=1)),
        "Undo": lambda: timed(lambda: caller.do("undo")),
        "The GM's page": lambda: timed(caller.page),
        "History": lambda: timed(lambda: caller.page("history")),
        "A search that finds nothing": lambda: timed(lambda: caller.page("history?name=nobody")),
        "Experience so far": lambda: timed(lambda: caller.page("experience")),
    }


def run(folder):
    with Server(folder) as server:
        old, new = Fight(server, 10, start=False), Fight(server, 10, start=False)
        age(server, old)
        both = {(name, fight): sample for fight in (old, new) for name, sample in samplers(fight).items()}
        taken = medians(both, rounds=100)
        for name in dict.fromkeys(name for name, _ in both):
            figures, ratio = (
                f"{taken[name, old]:.1f} and {taken[name, new]:.1f} ms",
                taken[name, old] / taken[name, new],
            )
            judged(name, figures, ratio, 1.2 if name in IN_PLAY else 2)
        row("Export of the old one", f"{timed(lambda: Caller(old.table).api('/export')):.0f} ms")
