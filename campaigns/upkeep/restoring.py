"""Putting a backup in the database's place."""

import shutil
import sqlite3
from pathlib import Path
from typing import NamedTuple

from campaigns.hosting import integrity
from campaigns.hosting.database import is_newer
from campaigns.hosting.environment import HostingError
from campaigns.upkeep import backups, copying, dead_links


class Restored(NamedTuple):
    replaced: Path | None  # Where the database that it replaced went.
    links: list[str]  # What became of them, in sentences.


def restore(backup: Path) -> Restored:
    """The caller holds the data folder."""
    _check(backup)
    database = backups.database_file()
    try:
        with copying.alone():
            replaced = _set_aside(database) if database.exists() else None
            with copying.whole(database) as incoming:
                copying.copy_database(backup, incoming)
                links = dead_links.keep_dead(database, incoming)
                # A log left by the old database would be replayed into the new one.
                for log in ("-wal", "-shm"):
                    Path(f"{database}{log}").unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise HostingError(f"Bloodied could not restore {backup}: {error}.") from error
    return Restored(replaced, links)


def _set_aside(database: Path) -> Path:
    """Copy the files as they are, since a database that is being replaced may be too damaged to read."""
    target = backups.new_path(backups.Reason.RESTORE)
    with copying.whole(target) as partial:
        shutil.copyfile(database, partial)
        if Path(f"{database}-wal").exists():
            with copying.whole(Path(f"{target}-wal")) as partial_log:
                shutil.copyfile(f"{database}-wal", partial_log)
    return target


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise HostingError(f"There is no file {backup}.")
    refusal = f"{backup} is not a backup of Bloodied, or is damaged"
    try:
        if fault := integrity.fault(backup):
            raise HostingError(f"{refusal} ({fault}).")
        with integrity.opened(backup) as database:
            applied = database.execute("SELECT app, name FROM django_migrations WHERE app = 'campaigns'").fetchall()
    except sqlite3.Error as error:
        raise HostingError(f"{refusal} ({error}).") from error
    if not applied:
        raise HostingError(f"{refusal}.")
    if is_newer(applied):
        raise HostingError(f"{backup} was written by a newer release of Bloodied: upgrade Bloodied to restore it.")
