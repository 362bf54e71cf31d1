"""Every other feature, at the usual size and at ten times that

Each figure is a whole request on a kept-alive connection. The last column is the growth.
"""

import csv
import io
import json
import time
from urllib.parse import urlencode

from tests.bench.kit import BLOCK, Caller, Fight, Wire, floor, judged, medians, row, timed
from tests.servers import HOST_KEY, Server

USUAL = 20
LIBRARY = 5000
ROUTINE = [
    {"name": "Claw", "attack": 9, "parts": [{"amount": "2d6+4", "damage_type": "slashing"}]},
    {"name": "Multiattack", "sequence": ["Claw"] * 6},
]
BLAST = {"name": "Blast", "save": {"ability": "dex", "dc": 15, "success": "half"}, "parts": [{"amount": "8d6"}]}


def undone(caller, type, **fields):
    def sample():
        taken = timed(lambda: caller.do(type, **fields))
        caller.do("undo")
        return taken

    return sample


def measure(server, size):
    """Milliseconds by feature, for a fight of this many creatures in which each is hit five times."""
    fight = Fight(server, size)
    caller, everyone = Caller(fight.table), fight.heroes + fight.goblins
    seat = {"slot": f"player-{fight.mira}", "token": fight.table.join(fight.mira)["token"]}
    for target in everyone * 5:
        version = caller.do("damage", targets=[target], amount=3)["version"]
        caller.do("next_turn")
    fight_id = json.loads(caller.api("/export"))["table"]["encounter"]["id"]
    exported = caller.api("/export")
    host = {"Authorization": f"Bearer {HOST_KEY}"}
    requests = {
        "The GM's page": caller.page,
        "A phone's page": lambda: caller.page(**seat),
        "The screen's page": lambda: caller.page(slot="screen"),
        "The API's state": caller.api,
        "Preview of one hit": lambda: caller.page("preview", {"typed": "2d6+3 fire", "targets": fight.mira}),
        "Preview of a spell on half": lambda: caller.page("preview", {"typed": "8d6 fire", "targets": everyone[::2]}),
        "A creature's panel": lambda: caller.page(f"panel/{fight.goblins[0]}"),
        "A line's working": lambda: caller.page(f"log/{version}"),
        "History": lambda: caller.page("history"),
        "History of one creature": lambda: caller.page(f"history?creature={fight.mira}"),
        "Recap": lambda: caller.page(f"recap/{fight_id}"),
        "The log as CSV": lambda: caller.page("log.csv"),
        "Export": lambda: caller.api("/export"),
        "Import of that export": lambda: caller.send("/api/campaigns/import", exported, host),
        "The rules page": lambda: caller.page("rules"),
    }
    taken = medians({name: lambda request=request: timed(request) for name, request in requests.items()}, 5, 1)
    attacker = fight.goblins[0]
    caller.do("edit_creature", target=attacker, actions=ROUTINE)
    commands = {
        "A hit": undone(caller, "damage", targets=[fight.mira], amount=1),
        "Next turn": undone(caller, "next_turn"),
        "Six attacks on one": undone(caller, "act", source=attacker, action="Multiattack", targets=[fight.mira]),
        "A save for 20": undone(caller, "act", action=BLAST, targets=everyone[-20:], roll_all=True),
        "A spell on everyone": undone(caller, "damage", targets=everyone, amount="8d6", damage_type="fire"),
        "Undo of that spell": lambda: caller.do("redo") and timed(lambda: caller.do("undo")),
        "Ending the fight": undone(caller, "end_encounter", clear=True),
    }
    taken |= medians(commands, 9)
    caller.do("end_encounter")
    between = {
        "A long rest for everyone": undone(caller, "rest", kind="long", targets=everyone),
        "A day passes": undone(caller, "pass_time", days=1),
        "The time dialog": lambda: timed(lambda: caller.page("time")),
        "Starting a fight": undone(caller, "start_encounter", initiative=dict.fromkeys(everyone)),
    }
    return taken | medians(between, 9)


def a_year(server, ruleset):
    """Fifty hurt creatures, half of them dying."""
    table = server.campaign(ruleset)
    for hp in (-3 if ruleset == "pf1" else 0, 5):
        hurt = table.do("add_creature", name="Hero", max_hp=60, level=3, con=16, hp=hp, count=25)["created"]
        table.do("add_effect", targets=hurt, name="blinded", duration={"days": 30})
    return medians({"year": undone(Caller(table), "pass_time", days=365)}, 9)["year"]


def bestiary(monsters):
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["Name", "CR", "Type", "HP", "HD", "AC", "DR", "Immune", "AbilityScores", "Description"])
    for n in range(monsters):
        name = f"{('Cave', 'Frost', 'Dire', 'Bog')[n % 4]} {('troll', 'wight', 'bear', 'drake', 'hag')[n % 5]} {n}"
        scores = "Str 21, Dex 14, Con 23, Int 6, Wis 9, Cha 6"
        defenses = ["16, touch 11, flat-footed 14", "10/cold iron or good", "fire, poison"]
        sheet.writerow([name, n % 20 + 1, "undead", 63, "(6d8+36)", *defenses, scores, BLOCK[:720]])
    return text.getvalue().encode()


def fill(caller, sheets):
    for first in range(0, len(sheets), 100):
        form = {"key": f"batch-{first}"}
        for n, sheet in enumerate(sheets[first : first + 100]):
            form |= {f"items.{n}.take": "true", f"items.{n}.ruleset": "pf1", f"items.{n}.sheet": sheet}
        caller.page("import", form)


def library(server, bare):
    caller, wire = Caller(server.campaign("pf1")), Wire(bare.port)
    for monsters in (LIBRARY // 10, LIBRARY):
        file = bestiary(monsters)
        start = time.perf_counter()
        read = json.loads(caller.api("/read?filename=bestiary.csv", file))["creatures"]
        seconds = time.perf_counter() - start
        judged(f"Reading {monsters} monsters, {len(file) / 1e6:.1f} MB", f"{seconds:.2f} s", seconds, 3, " s")
    sheets = [json.dumps(body) for body in read if body.pop("warnings") is not None]
    row(f"Saving those {LIBRARY} in the library", f"{timed(lambda: fill(caller, sheets)):.0f} ms")
    for query in ("b", "frost wi", "undead cr 3-5"):
        searches = {
            "floor": lambda: timed(lambda: wire.send("/hit", b"")),
            "ours": lambda query=query: timed(lambda: caller.page(f"library/rows?{urlencode({'q': query})}")),
        }
        taken = medians(searches, 30)
        figures = f"{taken['ours']:.1f} and {taken['floor']:.1f} ms"
        judged(f"Searching {LIBRARY} for “{query}”, by POST /hit", figures, taken["ours"] / taken["floor"], 2)


def run(folder):
    with Server(folder) as server, floor() as bare:
        usual, large = measure(server, USUAL), measure(server, USUAL * 10)
        for name, figure in usual.items():
            row(
                f"{name}, {USUAL} and {USUAL * 10} creatures",
                f"{figure:.1f} and {large[name]:.1f} ms",
                f"{large[name] / figure:.1f} x",
            )
        for ruleset in ("pf1", "5e2024"):
            year = a_year(server, ruleset)
            judged(f"A year for 50 creatures, {ruleset}", f"{year:.1f} ms", year, 100, " ms")
        library(server, bare)
