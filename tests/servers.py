"""Real servers for tests and scripts: each a process of its own, on a loopback port, with its own data folder.

with Server(Path("/tmp/try")) as server:
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=30)
    table.do("damage", targets=[mira], amount=7)
"""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.sync.client import connect

REPO = Path(__file__).resolve().parent.parent
CHECKOUT = (sys.executable, str(REPO / "manage.py"))
HOST_KEY = "host-key-of-the-tests-0123456789"
# Not localhost, which browsers treat as a secure context although a LAN address is not one.
HOST_NAME = "table.test"
POSTGRESQL = os.environ.get("BLOODIED_TEST_DATABASE_URL", "")
REDIS = os.environ.get("BLOODIED_TEST_REDIS_URL", "")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


def install(source, folder):
    """Install a wheel or a git URL in a new environment, and return its `bloodied` command."""
    _uv("venv", "--python", os.environ.get("BLOODIED_TEST_PYTHON", sys.executable), folder)
    _uv("pip", "install", "--python", folder, "--constraint", REPO / "constraints.txt", source)
    return (str(folder / ("Scripts" if os.name == "nt" else "bin") / "bloodied"),)


def install_wheel(folder):
    _uv("build", "--wheel", "--no-build-isolation", "--python", sys.executable, "--out-dir", folder, REPO)
    [wheel] = folder.glob("*.whl")
    return install(f"{wheel}[cluster]" if POSTGRESQL else wheel, folder / "venv")


def _uv(*arguments):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], check=True)


def new_postgresql_database():
    import psycopg

    name = f"bloodied_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(POSTGRESQL)._replace(path=name).geturl()


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Server:
    """`bloodied serve`, with warnings as errors. Keyword arguments are environment variables; "" unsets one."""

    def __init__(self, folder, command=CHECKOUT, **environment):
        self.folder, self.command = Path(folder), command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.port = free_port()
        self.url = f"http://{HOST_NAME}:{self.port}"
        self.host_link = f"{self.url}/host/{HOST_KEY}"
        self.process = None
        if "DATABASE_URL" not in environment:
            environment["DATABASE_URL"] = POSTGRESQL and new_postgresql_database()
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("BLOODIED_", "DJANGO_"))},
            "BLOODIED_HOST_KEY": HOST_KEY,
            "BLOODIED_URL": self.url,
            "PYTHONDONTWRITEBYTECODE": "",  # Or every start would compile the project anew.
            "PYTHONWARNINGS": "error",
            "REDIS_URL": REDIS if environment["DATABASE_URL"] else "",
            **environment,
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def log(self):
        """All that it has printed, over every start."""
        return (self.folder / "server.log").read_text(encoding="utf-8", errors="replace")

    def start(self, browser=False):
        arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", self.data]
        arguments += [] if browser else ["--no-browser"]
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, *arguments], cwd=self.folder, env=self.environment, stdout=log, stderr=log
            )
        try:
            wait_for(self._ready, "the server to start", seconds=60)
        except BaseException:
            self.kill()
            raise
        return self

    def _ready(self):
        assert self.process.poll() is None, f"the server ended:\n{self.log}"
        try:
            status = self.request("/healthz").status
        except OSError:
            return False
        assert status == 200, self.log
        return True

    def stop(self):
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(15)
            finally:
                self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        self.start()

    def twin(self, folder):
        """Another process on the same PostgreSQL and Redis, not yet started."""
        shared = {name: self.environment[name] for name in ("DATABASE_URL", "REDIS_URL", "BLOODIED_HOST_KEY")}
        return Server(folder, self.command, **shared)

    def run(self, *arguments):
        """Another `bloodied` command on this server's data."""
        command = [*self.command, *map(str, arguments), "--data", self.data]
        return subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, encoding="utf-8", timeout=60
        )

    def request(self, path, body=None, headers=None, method=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def api(self, path, token, body=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        return self.request(
            f"/api{path}", data, {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        )

    def campaign(self, ruleset="5e2024", name="Goblin ambush", **options):
        made = accepted(self.api("/campaigns", HOST_KEY, {"name": name, "ruleset": ruleset, "options": options}))
        return Table(self, made["id"], made["tokens"], made["links"])


def accepted(answer):
    assert answer.status in (200, 201), (answer.status, answer.body)
    return answer.json


@dataclass
class Table:
    """One campaign through the API, as its GM unless another token is given."""

    server: Server
    id: str
    tokens: dict
    links: dict

    def send(self, type, token=None, **fields):
        return self.server.api(f"/campaigns/{self.id}/commands", token or self.tokens["gm"], {"type": type, **fields})

    def do(self, type, token=None, **fields):
        return accepted(self.send(type, token, **fields))

    def add(self, name, **sheet):
        return self.do("add_creature", name=name, **sheet)["created"][0]

    def join(self, character):
        """Take a seat. Returns its `token` and `link`."""
        return accepted(self.server.api(f"/campaigns/{self.id}/join", self.tokens["join"], {"character": character}))

    def state(self, token=None):
        return accepted(self.server.api(f"/campaigns/{self.id}", token or self.tokens["gm"]))

    def creature(self, id):
        return next(creature for creature in self.state()["creatures"] if creature["id"] == id)

    def watch(self, role="gm", host=None, **options):
        """The socket of the GM's page or the screen's. Options go to `websockets`' `connect`."""
        host = host or f"{HOST_NAME}:{self.server.port}"
        defaults = {
            "origin": f"http://{host}",
            "additional_headers": {"Cookie": f"bloodied_{role}={self.tokens[role]}"},
        }
        wire = options.pop("sock", None) or socket.create_connection(("127.0.0.1", self.server.port))
        return connect(f"ws://{host}/c/{self.id}/{role}/live", sock=wire, **defaults | options)


def pushed(connection, text, seconds=20):
    """Read a socket until a push holds this text."""
    deadline = time.monotonic() + seconds
    while text not in (push := connection.recv(deadline - time.monotonic())):
        pass
    return push
