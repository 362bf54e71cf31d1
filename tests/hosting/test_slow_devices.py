"""A device that falls silent or reads slowly is dropped, and holds up nobody meanwhile."""

import socket
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest

from campaigns.asgi import THREADS
from tests.hosting.helpers import database_of, sqlite_only
from tests.servers import HOST_KEY, REPO, Server

IMPATIENT = f"""
import sys
sys.path.insert(0, {str(REPO)!r})
from campaigns.cli import manage
from campaigns.hosting import limits

limits.IDLE_SECONDS = 0.3
manage()
"""
UNFINISHED = b"POST /api/campaigns HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("impatient"), (sys.executable, "-c", IMPATIENT)) as server:
        yield server


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=20)


@contextmanager
def held_up_request(server):
    """A request that cannot be answered before the block ends."""
    body = '{"name": "Ambush", "ruleset": "pf1"}'
    headers = f"Host: 127.0.0.1\r\nAuthorization: Bearer {HOST_KEY}\r\nContent-Length: {len(body)}"
    with connect(server) as waiting:
        with closing(sqlite3.connect(database_of(server))) as database:
            database.execute("BEGIN IMMEDIATE")
            waiting.sendall(f"POST /api/campaigns HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode())
            yield
        assert waiting.recv(12) == b"HTTP/1.1 201"


@pytest.mark.parametrize("sent", [b"", b"GET / HT", UNFINISHED], ids=["nothing", "half a line", "half a body"])
def test_silence_ends_a_connection(impatient, sent):
    with connect(impatient) as silent:
        silent.sendall(sent)
        assert silent.recv(1) == b""


@sqlite_only
def test_waiting_for_a_long_answer_is_not_silence(impatient):
    with held_up_request(impatient), connect(impatient) as silent:
        assert silent.recv(1) == b""


@sqlite_only
def test_stopping_waits_for_an_answer(new_server):
    server = new_server((sys.executable, "-c", IMPATIENT)).start()
    with held_up_request(server), connect(server) as silent:
        assert server.request("/healthz").status == 200
        server.process.terminate()
        assert silent.recv(1) == b""
    assert server.process.wait(15) == 0


def test_unfinished_requests_hold_no_thread(server):
    with ExitStack() as senders:
        for _ in range(THREADS * 2):
            senders.enter_context(connect(server)).sendall(UNFINISHED)
        assert server.campaign().state()["creatures"] == []
