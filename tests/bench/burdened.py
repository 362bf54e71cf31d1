"""A hit with a dozen effects on each of 60 creatures

It goes through the GM's page, with that page, a phone and a table screen listening. The figure is the server's
processor time, which other work on the machine hardly moves. BLOODIED_BENCH_BESIDE names another checkout to take
turns with.
"""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.bench.kit import Caller, Fight, judged, medians, row
from tests.servers import Server

CREATURES, EFFECTS, HITS, ROUNDS = 60, 12, 10, 7


def processor_time(process):
    """In milliseconds, over all its threads. Only Linux tells this so finely."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def samplers(stack, server, ruleset):
    fight = Fight(server, CREATURES, ruleset)
    table, caller = fight.table, Caller(fight.table)
    for number in range(EFFECTS):
        effect = {"name": f"Aura {number}", "ac": 1, "saves": 1, "duration": {"minutes": 600}}
        table.do("add_effect", targets=fight.heroes + fight.goblins, **effect)
    phone = f"player-{fight.mira}"
    table.tokens[phone] = table.join(fight.mira)["token"]
    sockets = [stack.enter_context(table.watch(slot, max_queue=None)) for slot in ("gm", phone, "screen")]

    def cost(**form):
        start = processor_time(server.process)
        for _ in range(HITS):
            caller.page("do", form)
            for socket in sockets:
                while (push := socket.recv(20).split(maxsplit=2))[0] in ("*", push[1]):
                    pass  # A snapshot or a heartbeat.
        return (processor_time(server.process) - start) / HITS

    return {
        "A hit on a hero": lambda: cost(type="damage", targets=fight.mira, typed=1),
        "A hit on a monster": lambda: cost(type="damage", targets=fight.goblins[0], typed=1),
        "A hit on ten monsters": lambda: cost(type="damage", targets=fight.goblins[:10], typed=1),
    }


def run(folder):
    if sys.platform != "linux":
        row("Processor time", "needs Linux")
        return
    other = os.environ.get("BLOODIED_BENCH_BESIDE")
    with ExitStack() as running:
        servers = [running.enter_context(Server(folder / "this"))]
        if other:
            command = (sys.executable, str(Path(other, "manage.py").resolve()))
            servers.append(running.enter_context(Server(folder / "other", command)))
        for ruleset in ("5e2024", "pf1"):
            with ExitStack() as listening:
                sides = [samplers(listening, server, ruleset) for server in servers]
                for name in sides[0]:
                    report(f"{name}, {ruleset}", *medians(dict(enumerate(s[name] for s in sides)), ROUNDS, 1).values())


def report(measure, this, other=None):
    if other is None:
        row(measure, f"{this:.2f} ms")
    else:
        judged(measure, f"{this:.2f} ms, {other:.2f} ms", this / other, 1)
