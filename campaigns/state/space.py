"""Giving the disk back what SQLite no longer needs, in steps between which the tables play."""

import shutil
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from django.db import OperationalError, connection

from campaigns.hosting import integrity
from campaigns.hosting.database import is_sqlite
from campaigns.hosting.limits import MB
from campaigns.state import storage

INCREMENTAL = 2  # As `PRAGMA auto_vacuum` gives it.
PAGES_AT_ONCE = 128
# Deleting is writing too, so what has filled a disk to the brim cannot be taken out again.
RESERVE = 16 * MB
# Longer than a waiting writer sleeps, in this process or another.
PAUSE_SECONDS = 0.003


def give_way() -> None:
    """Between a long job's transactions. Whoever waits goes next, and is left none of the job's log to write back."""
    if _in_files():
        time.sleep(PAUSE_SECONDS)
        with storage.one_writer(), connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
        time.sleep(PAUSE_SECONDS)


def require_room() -> None:
    if is_sqlite() and shutil.disk_usage(_file().parent).free < RESERVE:
        raise OperationalError("database or disk is full")


def can_shrink() -> bool:
    with integrity.opened(_file()) as database:
        return _pragma(database, "auto_vacuum") == INCREMENTAL


def make_shrinkable() -> None:
    """Rewrites the whole file, once in its life."""
    with storage.one_writer(), integrity.opened(_file()) as database:
        database.executescript("PRAGMA auto_vacuum=INCREMENTAL; VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")


def release() -> None:
    """Cut the unused pages off the file, and empty its log. PostgreSQL sees to this by itself."""
    if not _in_files():
        return
    # With no timeout, so as never to wait for a reader while the tables wait for this.
    with connection.wrap_database_errors, integrity.opened(_file(), timeout=0) as database:
        while _pragma(database, "auto_vacuum") == INCREMENTAL and _pragma(database, "freelist_count"):
            with storage.one_writer():
                database.executescript(f"PRAGMA incremental_vacuum({PAGES_AT_ONCE})")
            with suppress(OperationalError):  # On a full disk, the log may fit only once the file has shrunk.
                give_way()
        with storage.one_writer():
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _in_files() -> bool:
    """Within a larger transaction, nothing has reached them yet."""
    return is_sqlite() and not connection.in_atomic_block


def _file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])
