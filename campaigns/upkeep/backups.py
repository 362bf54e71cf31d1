"""Copies of the SQLite database: made daily, before each upgrade and on request, and never of a damaged one."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from django.conf import settings

from campaigns.hosting import integrity
from campaigns.hosting.database import is_sqlite
from campaigns.hosting.environment import DATABASE_FILE, HostingError
from campaigns.upkeep import copying

STAMP = "%Y-%m-%d-%H%M%S.%f"


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    MANUAL = "manual"


# Counted, not aged: a long break between games must not use them up. What a person asked for is never pruned.
KEEP = {Reason.DAILY: 14, Reason.UPGRADE: 5}


class Damaged(HostingError):
    """The database has this fault. `way_back` is the command that restores the newest sound backup, if there is one."""

    def __init__(self, fault: str) -> None:
        self.fault, self.way_back = fault, way_back()
        advice = (
            f"stop Bloodied and go back to the newest sound backup with `{self.way_back}`"
            if self.way_back
            else "there is no sound backup here, so use `bloodied restore FILE` with a copy from elsewhere"
        )
        super().__init__(f"The database is damaged ({fault}), and is not backed up any more: {advice}.")


def database_file() -> Path:
    return settings.DATA_DIR / DATABASE_FILE


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def existing(reason: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"*_{reason}.sqlite3"))


def new_path(reason: Reason) -> Path:
    folder().mkdir(exist_ok=True)
    return folder() / f"{datetime.now(UTC).strftime(STAMP)[:-3]}_{reason}.sqlite3"


def require_sqlite() -> None:
    if not is_sqlite():
        raise HostingError(
            "This server keeps its data in PostgreSQL: use pg_dump to back it up and pg_restore to go back."
        )


def require_sound() -> None:
    if fault := integrity.fault(database_file()):
        raise Damaged(fault)


def require_not_lost() -> None:
    """Beside backups, an empty or missing database is no new install: its own backups would push the good ones out."""
    if integrity.is_empty(database_file()) and (command := way_back()):
        raise HostingError(
            f"The database in {settings.DATA_DIR} is empty or missing, though it has backups: go back to the newest "
            f"with `{command}`, or start afresh in another folder with --data."
        )


def way_back() -> str | None:
    # What a restore replaced is what somebody chose to leave.
    for backup in sorted({*existing()} - {*existing(Reason.RESTORE)}, reverse=True):
        with suppress(OSError, sqlite3.Error):
            if integrity.fault(backup) is None:
                return f'bloodied restore {backup.name} --data "{settings.DATA_DIR}"'
    return None


def make(reason: Reason, target: Path | None = None) -> Path:
    try:
        require_sound()
        with copying.alone():
            target = target or new_path(reason)
            with copying.whole(target) as partial:
                copying.copy_database(database_file(), partial)
            if reason in KEEP:
                # By a clock that is wrong, the new one may seem the oldest.
                newest_first = [target, *(other for other in reversed(existing(reason)) if other != target)]
                for old in newest_first[KEEP[reason] :]:
                    old.unlink()
    except (OSError, sqlite3.Error) as error:
        raise HostingError(f"Bloodied could not write the backup {target or folder()}: {error}.") from error
    return target


def make_daily() -> None:
    """Make today's backup, unless it is there already."""
    today = datetime.now(UTC).strftime("%Y-%m-%d")
    if not any(path.name.startswith(today) for path in existing(Reason.DAILY)):
        make(Reason.DAILY)


def holding(campaign_id: str) -> list[Path]:
    """The backups that have a campaign in them. One that cannot be read is taken to have it."""

    def holds(backup: Path) -> bool:
        try:
            if integrity.is_empty(backup):
                return False
            with integrity.opened(backup) as copy:
                return bool(copy.execute("SELECT 1 FROM campaigns_campaign WHERE id = ?", [campaign_id]).fetchall())
        except sqlite3.Error:
            return True

    return list(filter(holds, existing()))
