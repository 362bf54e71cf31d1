"""Copies of the SQLite database: made daily, before each upgrade and on request."""

import logging
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings

from campaigns.hosting.database import is_newer, is_sqlite
from campaigns.hosting.environment import DATABASE_FILE, HostingError

logger = logging.getLogger(__name__)

STAMP = "%Y-%m-%d-%H%M%S.%f"
CHECK_SECONDS = 600


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    MANUAL = "manual"


# Counted, not aged: a long break between games must not use them up. What a person asked for is never pruned.
KEEP = {Reason.DAILY: 14, Reason.UPGRADE: 5}


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def existing(reason: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"*_{reason}.sqlite3"))


def require_sqlite() -> None:
    if not is_sqlite():
        raise HostingError(
            "This server keeps its data in PostgreSQL: use pg_dump to back it up and pg_restore to go back."
        )


def make(reason: Reason, target: Path | None = None) -> Path:
    """Copy the database as it stood at one moment. Players can go on writing meanwhile."""
    target = target or _new_path(reason)
    try:
        folder().mkdir(exist_ok=True)
        _copy(settings.DATA_DIR / DATABASE_FILE, target)
    except (OSError, sqlite3.Error) as error:
        raise HostingError(f"Bloodied could not write the backup {target}: {error}.") from error
    if reason in KEEP:
        for old in existing(reason)[: -KEEP[reason]]:
            old.unlink()
    return target


def make_daily() -> None:
    """Make today's backup, unless it is there already."""
    today = datetime.now(UTC).strftime("%Y-%m-%d")
    if not any(path.name.startswith(today) for path in existing(Reason.DAILY)):
        make(Reason.DAILY)


def keep_making_daily() -> None:
    # Short sleeps, because a laptop's sleep stops the timer.
    while True:
        try:
            make_daily()
        except (HostingError, OSError) as error:
            logger.error("%s", error)
        time.sleep(CHECK_SECONDS)


def restore(backup: Path) -> Path | None:
    """Put a backup in the database's place, and return where the replaced one went. The caller holds the folder."""
    _check(backup)
    database = settings.DATA_DIR / DATABASE_FILE
    incoming = database.with_suffix(".incoming")
    try:
        _copy(backup, incoming)
        replaced = _set_aside(database) if database.exists() else None
        # A log left by the old database would be replayed into the new one.
        for log in ("-wal", "-shm"):
            Path(f"{database}{log}").unlink(missing_ok=True)
        incoming.replace(database)
    except (OSError, sqlite3.Error) as error:
        raise HostingError(f"Bloodied could not restore {backup}: {error}.") from error
    return replaced


def _set_aside(database: Path) -> Path:
    """Copy the files as they are, since a database that is being replaced may be too damaged to read."""
    target = _new_path(Reason.RESTORE)
    folder().mkdir(exist_ok=True)
    for suffix in ("", "-wal"):
        if Path(f"{database}{suffix}").exists():
            shutil.copy(f"{database}{suffix}", f"{target}{suffix}")
    return target


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise HostingError(f"There is no file {backup}.")
    try:
        with closing(_open(backup)) as database:
            [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
            applied = database.execute("SELECT app, name FROM django_migrations WHERE app = 'campaigns'").fetchall()
    except sqlite3.Error as error:
        raise HostingError(f"{backup} is not a backup of Bloodied, or is damaged ({error}).") from error
    if verdict != "ok" or not applied:
        raise HostingError(f"{backup} is not a backup of Bloodied, or is damaged.")
    if is_newer(applied):
        raise HostingError(f"{backup} was written by a newer release of Bloodied: upgrade Bloodied to restore it.")


def _new_path(reason: Reason) -> Path:
    return folder() / f"{datetime.now(UTC).strftime(STAMP)[:-3]}_{reason}.sqlite3"


def _open(path: Path) -> sqlite3.Connection:
    # Without a mode, SQLite would create a missing file and call it an empty database.
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)


def _copy(source: Path, target: Path) -> None:
    """A copy takes its name only when it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(_open(source)) as original, closing(_open(partial)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, which can be carried off.
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
