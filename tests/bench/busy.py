"""A hit beside another campaign's hardest requests

Each is sent again and again for a few seconds. `neighbours` does the same for imports and exports.
"""

import time

from tests.bench.history import age
from tests.bench.kit import Caller, Fight
from tests.bench.neighbours import beside
from tests.servers import Server

SECONDS = 3


def repeated(request):
    def job():
        end = time.perf_counter() + SECONDS
        while time.perf_counter() < end:
            request()

    return job


def a_day_for_trolls(server):
    caller = Caller(server.campaign("pf1"))
    troll = {"name": "Troll", "kind": "monster", "max_hp": 63, "con": 23, "regeneration": {"amount": 5}}
    trolls = caller.do("add_creature", count=5, **troll)["created"]
    caller.do("add_effect", targets=trolls, name="Wound", bleed=1)
    return lambda: caller.do("pass_time", days=1)


def run(folder):
    with Server(folder) as server:
        old, fight = Fight(server, 10, start=False), Fight(server, 10)
        age(server, old)
        caller, reader = Caller(fight.table), Caller(old.table)

        def hit():
            caller.do("damage", targets=[fight.mira], amount=1)

        for name, request in {
            "Nothing": lambda: time.sleep(SECONDS),
            "A day for five bleeding trolls": a_day_for_trolls(server),
            "A search of a long history": lambda: reader.page("history?name=nobody"),
            "That history as CSV": lambda: reader.page("log.csv"),
        }.items():
            beside(name, hit, repeated(request))
