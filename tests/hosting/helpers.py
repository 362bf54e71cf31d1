import sqlite3
from contextlib import closing

import pytest

from tests.servers import POSTGRESQL

sqlite_only = pytest.mark.skipif(bool(POSTGRESQL), reason="about SQLite's files")


def serve_again(server, port=0):
    """Try a `bloodied serve` that is expected to refuse."""
    return server.run("serve", "--host", "127.0.0.1", "--port", port, "--no-browser")


def one_sentence(done):
    assert done.returncode == 1, done
    [line] = done.stderr.splitlines()
    return line


def printed(done):
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def database_of(server):
    return server.data / "bloodied.sqlite3"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement).fetchall()
