"""Files that take their names only when they are whole, and leave nothing behind if they never are."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from campaigns.hosting import folder, integrity

PARTIAL = ".partial"
# Names the file being written, which may be anywhere, for whoever comes after a process that was killed.
NOTE_FILE = "unfinished-copy"
PAGES_AT_ONCE = 512


@contextmanager
def alone() -> Iterator[None]:
    """One backup or restore at a time, so that any partial file is known to be abandoned."""
    with folder.lock("copying"):
        _clear_abandoned()
        yield


def clear_up() -> None:
    """Remove what a killed backup or restore left."""
    with folder.lock("copying"):
        _clear_abandoned()


@contextmanager
def whole(target: Path) -> Iterator[Path]:
    """Gives an empty file to fill, which then becomes the target. For use within `alone`."""
    partial = target.absolute().with_name(target.name + PARTIAL)
    note = settings.DATA_DIR / NOTE_FILE
    with suppress(OSError):  # A full disk is a good reason to back up to another.
        note.write_bytes(os.fsencode(partial))
    try:
        _remove(partial)
        partial.touch(mode=0o600)
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)
        _save_names(partial.parent)
    finally:
        _remove(partial)
        note.unlink(missing_ok=True)


def copy_database(source: Path, target: Path) -> None:
    """As it stood at one moment, into one file that can be carried off. Players can go on writing meanwhile."""
    with target.open("r+b") as file, integrity.opened(source) as original, integrity.opened(target) as copy:
        copy.execute("PRAGMA locking_mode=EXCLUSIVE")  # Which needs no shared memory: a network drive has none.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master")  # Fixes the moment, or each hit would restart the copy.
        # Flushing it all at the end would keep the disk from the tables' own writes for as long as that takes.
        original.backup(copy, pages=PAGES_AT_ONCE, progress=lambda *_progress: os.fsync(file.fileno()))
        copy.execute("PRAGMA journal_mode=DELETE")


def _clear_abandoned() -> None:
    note = settings.DATA_DIR / NOTE_FILE
    abandoned = [*settings.DATA_DIR.glob(f"*{PARTIAL}"), *settings.DATA_DIR.glob(f"backups/*{PARTIAL}")]
    if note.exists() and (noted := os.fsdecode(note.read_bytes())).endswith(PARTIAL):
        abandoned.append(Path(noted))
    for partial in abandoned:
        with suppress(OSError):  # Its drive may be gone.
            _remove(partial)
    note.unlink(missing_ok=True)


def _remove(partial: Path) -> None:
    for suffix in ("-journal", "-wal", "-shm", ""):
        Path(f"{partial}{suffix}").unlink(missing_ok=True)


def _save_names(directory: Path) -> None:
    """Or a power cut could undo the renaming, and not the pruning that follows it."""
    if sys.platform != "win32":
        with suppress(OSError):  # Not every file system can.
            handle = os.open(directory, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
