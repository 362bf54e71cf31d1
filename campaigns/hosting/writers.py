"""One writer at a time among processes, such as the server and `bloodied import`.

SQLite's own lock ends before the checkpoint that follows a commit. Until 3.51.3, a commit from another connection
at that instant can be lost, or damage the file: https://sqlite.org/wal.html#walresetbug
"""

import atexit
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.db import OperationalError

LOCK_FILE = "writer.lock"
POLL_SECONDS = 0.001


@contextmanager
def turn(patience: float) -> Iterator[None]:
    """For one thread of a process at a time, which may nest its turns."""
    lock = _lock()
    if lock.in_transaction:
        yield
        return
    deadline = time.monotonic() + patience
    try:
        while not _taken(lock):
            if time.monotonic() > deadline:
                raise OperationalError("database is locked")
            time.sleep(POLL_SECONDS)
        yield
    finally:
        lock.rollback()


def _taken(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise OperationalError(str(error)) from error
    return lock.in_transaction


@cache
def _lock() -> sqlite3.Connection:
    """An empty database is a lock on every system, and costs each hit far less than opening a lock file would."""
    lock = sqlite3.connect(settings.DATA_DIR / LOCK_FILE, timeout=0, isolation_level=None, check_same_thread=False)
    lock.execute("PRAGMA journal_mode=OFF")
    atexit.register(lock.close)
    return lock
