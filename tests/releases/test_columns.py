"""The columns that migrations fill in hold what this release would have written."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import msgspec
import pytest

from campaigns.state import log
from tests.hosting.helpers import database_of
from tests.releases.record import HERE
from tests.servers import Server

BODIES = [{"max_hp": 7, "ac": -1, "xp": 0}, {"max_hp": 59, "xp": None}]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("upgraded"), BLOODIED_HOST_KEY="", DATABASE_URL="")
    server.data.mkdir()
    shutil.copy(HERE / "1.0.0" / "database.sqlite3", database_of(server))
    with closing(sqlite3.connect(database_of(server))) as database, database:
        database.executemany(
            "INSERT INTO campaigns_libraryentry "
            "(id, library, ruleset, name, cr, creature_type, origin, body, changed_at) "
            "VALUES (?, 'host', 'pf1', 'Orc', '', '', '', ?, '2026-01-01')",
            [(f"orc{place}", json.dumps({"name": "Orc", **body})) for place, body in enumerate(BODIES)],
        )
    with server:
        pass
    with closing(sqlite3.connect(database_of(server))) as database:
        database.row_factory = sqlite3.Row
        yield database


def test_the_logs(upgraded):
    rows = upgraded.execute("SELECT * FROM campaigns_logentry").fetchall()
    assert rows
    for row in rows:
        record = msgspec.json.decode(row["record"], type=log.Record)
        stored = dict(row, at=datetime.fromisoformat(row["at"]).replace(tzinfo=UTC))
        assert log.columns(log.Entry(row["version"], "", "", row["fight"], None, record)).items() <= stored.items()


def test_the_librarys(upgraded):
    rows = upgraded.execute("SELECT max_hp, ac, xp FROM campaigns_libraryentry WHERE id LIKE 'orc_' ORDER BY id")
    assert list(map(tuple, rows)) == [(7, -1, 0), (59, None, None)]
