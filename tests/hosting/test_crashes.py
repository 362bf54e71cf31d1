"""An acknowledged change survives anything that can happen to the process or its disk."""

import http.client
import os
import random
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.hosting.helpers import database_of, sql, sqlite_only
from tests.servers import POSTGRESQL, accepted, wait_for

KILLS = int(os.environ.get("BLOODIED_TEST_KILLS", "4"))
WRITERS = 4
FULL = 100_000


def hit_until_told(table, target, writer, acknowledged, stop):
    """Sends each hit until it is answered, under one key, as a page or a careful script does."""
    while not stop.is_set():
        key = f"{writer}-{len(acknowledged)}"
        deadline = time.monotonic() + 60
        while True:
            try:
                acknowledged.append(table.do("damage", targets=[target], amount=1, key=key)["version"])
                break
            except (OSError, http.client.HTTPException):
                assert time.monotonic() < deadline, "the server never came back"
                time.sleep(0.02)


@pytest.mark.storage
def test_every_change_lands_exactly_once_however_often_the_server_is_killed(new_server):
    server = new_server().start()
    table = server.campaign("pf1")
    ogre = table.add("Ogre", kind="monster", max_hp=FULL)
    start = table.state()["version"]
    answers = [[] for _ in range(WRITERS)]
    stop, chance = threading.Event(), random.Random(7)

    with ThreadPoolExecutor(WRITERS) as pool:
        writers = [pool.submit(hit_until_told, table, ogre, n, answers[n], stop) for n in range(WRITERS)]
        try:
            for _ in range(KILLS):
                goal = sum(map(len, answers)) + chance.randint(5, 25)
                wait_for(lambda goal=goal: sum(map(len, answers)) >= goal, "more hits")
                server.kill()
                server.start()
        finally:
            stop.set()
        for writer in writers:
            writer.result()

    versions = sorted(version for answered in answers for version in answered)
    assert versions == list(range(start + 1, start + 1 + len(versions)))
    assert table.creature(ogre)["hp"] == FULL - len(versions)
    assert table.state()["version"] == versions[-1]
    if not POSTGRESQL:
        assert sql(database_of(server), "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.storage
def test_a_retry_after_a_crash_gets_the_first_answer_and_the_first_dice(new_server):
    server = new_server().start()
    table = server.campaign()
    ogre = table.add("Ogre", kind="monster", max_hp=5000)
    first = table.do("damage", targets=[ogre], amount="20d100", key="fireball")
    state = table.state()
    server.kill()
    server.start()
    assert table.do("damage", targets=[ogre], amount="20d100", key="fireball") == first
    assert table.state() == state


@sqlite_only
@pytest.mark.django_db
def test_commits_wait_for_the_disk():
    """Killing a process cannot show this: only a power cut loses what the system has not yet written."""
    from django.db import connection

    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)


@sqlite_only
def test_a_disk_that_takes_no_more_gives_a_clear_error_and_loses_nothing(new_server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    server = new_server().start()
    table = server.campaign()
    mira = table.add("Mira", max_hp=1000)
    room = (server.data / "bloodied.sqlite3-wal").stat().st_size + 100_000
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))

    answers = [table.send("damage", targets=[mira], amount=1, key=str(n)) for n in range(30)]
    landed = sum(answer.status == 200 for answer in answers)
    assert 0 < landed < 30
    assert (answers[-1].status, answers[-1].json["error"]) == (503, "storage")
    assert "disk" in answers[-1].json["message"]
    assert table.creature(mira)["hp"] == 1000 - landed

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    table.do("damage", targets=[mira], amount=1, key="29")
    server.kill()
    server.start()
    assert table.creature(mira)["hp"] == 1000 - landed - 1


@sqlite_only
def test_a_locked_database_gives_a_clear_error_and_the_table_can_still_be_read(new_server):
    server = new_server().start()
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    with closing(sqlite3.connect(database_of(server))) as other_program, ThreadPoolExecutor(12) as pool:
        other_program.execute("BEGIN IMMEDIATE")
        # More than the server has threads, so that waiting in turn would show.
        hits = [pool.submit(table.send, "damage", targets=[mira], amount=7, key="hit") for _ in range(12)]
        for refused in (hit.result() for hit in hits):
            assert (refused.status, refused.json["error"]) == (503, "storage")
            assert "locked" in refused.json["message"]
        assert table.creature(mira)["hp"] == 30
    accepted(table.send("damage", targets=[mira], amount=7, key="hit"))
    assert table.creature(mira)["hp"] == 23
