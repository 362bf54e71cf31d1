"""Opening a SQLite file without Django, and telling whether it is sound."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.dispatch import Signal

# SQLite checks how pages fit together, and not what they hold. The end of a long value has a page to itself.
JSON_COLUMNS = {
    "campaigns_campaign": ("table",),
    "campaigns_character": ("state",),
    "campaigns_logentry": ("record", "change"),
    "campaigns_encounter": ("creatures",),
    "campaigns_libraryentry": ("body",),
}
EMPTY = "it is empty"

damage_met = Signal()  # With the `error` that a request ran into.


@contextmanager
def opened(path: Path, timeout: float = 5) -> Iterator[sqlite3.Connection]:
    """By its plain path, since SQLite refuses a URI that names a server, as that of a Windows share does."""
    if not path.is_file():  # SQLite would create it.
        raise sqlite3.OperationalError(f"there is no file {path}")
    with closing(sqlite3.connect(path, timeout=timeout, isolation_level=None)) as database:
        database.execute("PRAGMA fullfsync=ON")
        yield database


def is_damage(error: BaseException) -> bool:
    """Whether an error from SQLite, or from Django on its behalf, is the file's fault. A lock or a full disk is not."""
    code = getattr(error.__cause__ or error, "sqlite_errorcode", 0)
    return code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)  # The higher bits only add detail.


def is_empty(path: Path) -> bool:
    # Opening a file of no bytes would delete its write-ahead log.
    if not path.is_file() or path.stat().st_size == 0:
        return True
    with opened(path) as database:
        return not _tables(database)


def fault(path: Path) -> str | None:
    """The first thing that is wrong with a database. It reads the whole file, and keeps no writer waiting."""
    try:
        if is_empty(path):
            return EMPTY
        with opened(path) as database:
            [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
            return _garbled_value(database) if verdict == "ok" else str(verdict).splitlines()[-1]
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return str(error)
        raise


def _tables(database: sqlite3.Connection) -> set[str]:
    return {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _garbled_value(database: sqlite3.Connection) -> str | None:
    for table in sorted(_tables(database) & JSON_COLUMNS.keys()):
        garbled = " OR ".join(f"([{column}] != '' AND NOT json_valid([{column}]))" for column in JSON_COLUMNS[table])
        if row := database.execute(f"SELECT rowid FROM {table} WHERE {garbled} LIMIT 1").fetchone():
            return f"row {row[0]} of {table} is garbled"
    return None
