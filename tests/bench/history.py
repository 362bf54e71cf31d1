"""An old campaign against a new one

The old one has fought 500 monsters and logged 100,000 hits. All but its first thousand entries are copies, made in SQL.
"""

import sqlite3
from contextlib import closing

from tests.bench.kit import Caller, Fight, judged, medians, row, timed
from tests.servers import Server

ENTRIES = 100_000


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
                "INSERT INTO campaigns_logentry (campaign_id, version, seat, key, fight, creatures, record, change) "
                "SELECT campaign_id, version + ?, seat, key, iif(fight = '', '', fight || ?), creatures, record, "
                "change FROM campaigns_logentry WHERE campaign_id = ? AND version BETWEEN ? AND ?",
                (copy * span, copy, fight.table.id, gathered + 1, version),
            )
        total = version + copies * span
        db.execute("UPDATE campaigns_campaign SET version = ?1, revision = ?1 WHERE id = ?2", (total, fight.table.id))
    server.start()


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
            if name == "History":
                row(name, figures, f"{ratio:.2f} x")
            else:
                judged(name, figures, ratio, 1.2)
        row("Its experience so far", f"{timed(lambda: Caller(old.table).page('experience')):.0f} ms")
        row("Export of the old one", f"{timed(lambda: Caller(old.table).api('/export')):.0f} ms")
