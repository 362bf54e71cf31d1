"""What the parts of the benchmark share."""

import http.client
import json
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from tests.servers import HOST_NAME, free_port, wait_for

HEROES = ("Mira", "Tor", "Selen", "Brann", "Ilyas")
BLOCK = "## Actions\n" + "**Scimitar.** Melee attack: +4 to hit, reach 5 ft. Hit: 5 (1d6 + 2) slashing damage.\n" * 12
CSRF = "b" * 32


def row(measure, figure, ratio="", target=""):
    print(f"{measure:<62} {figure:>22} {ratio:>10}  {target}".rstrip(), flush=True)


def judged(measure, figure, value, limit, unit=" x"):
    verdict = "met" if value <= limit else "MISSED"
    row(measure, figure, f"{value:.2f} x" if unit == " x" else "", f"at most {limit:g}{unit}: {verdict}")


def timed(action):
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def medians(samplers, rounds, warm_up=3):
    """Each sampler returns milliseconds. They take turns, so that a slow spell of the machine falls on all alike."""
    samples = {name: [] for name in samplers}
    for _ in range(warm_up + rounds):
        for name, sample in samplers.items():
            samples[name].append(sample())
    return {name: statistics.median(taken[warm_up:]) for name, taken in samples.items()}


def megabytes(process):
    rss = subprocess.run(["ps", "-o", "rss=", "-p", str(process.pid)], capture_output=True, check=True).stdout
    return int(rss) / 1024


class Fight:
    """Five heroes against enough goblins to make up the number, all too hardy to fall during a run."""

    def __init__(self, server, creatures, ruleset="5e2024", start=True):
        self.table = table = server.campaign(ruleset)
        self.heroes = [table.add(name, max_hp=9000, level=5, con=14) for name in HEROES]
        self.goblins = []
        while (missing := creatures - len(HEROES) - len(self.goblins)) > 0:
            goblin = {"name": "Goblin", "kind": "monster", "max_hp": 9000, "cr": "1/4", "stat_block": BLOCK}
            self.goblins += table.do("add_creature", count=min(missing, 100), **goblin)["created"]
        self.mira = self.heroes[0]
        table.do("add_effect", targets=self.heroes[1:3], name="bless", duration={"minutes": 600})
        if start:
            self.start()

    def burden(self, effects):
        """Everyone gets this many effects, which outlast the run."""
        for number in range(effects):
            everyone = self.heroes + self.goblins
            self.table.do("add_effect", targets=everyone, name=f"Aura {number}", duration={"minutes": 600})

    def start(self):
        self.table.do("start_encounter", initiative={id: -n % 25 for n, id in enumerate(self.heroes + self.goblins)})


class Wire:
    """One kept-alive connection, as a browser or a bot would hold."""

    def __init__(self, port):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def send(self, path, body=None, headers=None):
        try:
            self.connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = self.connection.getresponse()
        except (http.client.RemoteDisconnected, BrokenPipeError):  # It was idle for too long.
            self.connection.close()
            return self.send(path, body, headers)
        content = response.read()
        assert response.status < 300, (path, response.status, content[:300])
        return content

    def close(self):
        self.connection.close()


class Caller(Wire):
    """The API and the pages of one campaign, as its GM."""

    def __init__(self, table):
        super().__init__(table.server.port)
        self.table = table

    def api(self, path="", body=None):
        headers = {"Authorization": f"Bearer {self.table.tokens['gm']}"}
        return self.send(f"/api/campaigns/{self.table.id}{path}", body, headers)

    def do(self, type, **fields):
        return json.loads(self.api("/commands", json.dumps({"type": type, **fields}).encode()))

    def page(self, address="", form=None, slot="gm", token=None):
        headers = {
            "Cookie": f"bloodied_{slot}={token or self.table.tokens[slot]}; bloodied_csrf={CSRF}",
            "X-CSRFToken": CSRF,
            "Content-Type": "application/x-www-form-urlencoded",
            "Accept-Encoding": "gzip",
        }
        body = None if form is None else urlencode(form, doseq=True).encode()
        return self.send(f"/c/{self.table.id}/{slot}/{address}", body, headers)


@contextmanager
def floor():
    """The bare stack, running. Yields its address."""
    port = free_port()
    process = subprocess.Popen([sys.executable, Path(__file__).with_name("floor.py"), str(port)])

    def ready():
        try:
            with closing(Wire(port)) as wire:
                return wire.send("/")
        except OSError:
            return False

    try:
        wait_for(ready, "the floor")
        yield urlsplit(f"http://{HOST_NAME}:{port}/")
    finally:
        process.terminate()
        process.wait()
