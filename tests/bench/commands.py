"""The command line"""

import statistics

from tests.bench.kit import Caller, Fight, judged, megabytes, row, timed
from tests.servers import Server


def succeed(server, *arguments):
    result = server.run(*arguments)
    assert result.returncode == 0, result.stderr


def run(folder):
    with Server(folder) as server:
        fight = Fight(server, 10)
        for tables in (1, 50):
            for _ in range(tables - 1):
                Fight(server, 60)
            starts = []
            for _ in range(5):
                server.stop()
                starts.append(timed(server.start) / 1000)
            start = statistics.median(starts)
            judged(f"Start to ready, {tables} campaigns", f"{start:.2f} s", start, 1.5, " s")
            if tables == 1:
                memory_with_one_table(server, fight)
            backup = folder / f"{tables}.sqlite3"
            row(f"links, {tables} campaigns", f"{timed(lambda: succeed(server, 'links')):.0f} ms")
            row(f"backup, {tables} campaigns", f"{timed(lambda to=backup: succeed(server, 'backup', to)):.0f} ms")
            export = folder / f"{tables}.bloodied.json"
            export.write_bytes(Caller(Fight(server, 10 if tables == 1 else 100).table).api("/export"))
            taken = timed(lambda of=export: succeed(server, "import", of))
            row(f"import, {export.stat().st_size // 1000} kB", f"{taken:.0f} ms")
            server.stop()
            row(f"restore, {tables} campaigns", f"{timed(lambda of=backup: succeed(server, 'restore', of)):.0f} ms")
            server.start()


def memory_with_one_table(server, fight):
    caller = Caller(fight.table)
    with fight.table.watch("gm"), fight.table.watch("screen"):
        caller.page()
        caller.page(slot="screen")
        caller.page(slot=f"player-{fight.mira}", token=fight.table.join(fight.mira)["token"])
        for _ in range(100):
            caller.do("damage", targets=[fight.mira], amount=1)
            caller.do("next_turn")
        memory = megabytes(server.process)
    judged("Memory with one table", f"{memory:.0f} MB", memory, 90, " MB")
    caller.api("/read?filename=monsters.csv", b"Name,HP\nOrc,15")
    row("Memory once it has imported a file", f"{megabytes(server.process):.0f} MB")
