"""Write transactions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection
from django.db.transaction import atomic

from campaigns.hosting import writers

PATIENCE = 5  # Seconds. Without a limit, every writer behind a locked database would wait out its own turn.

_sqlite_writer = threading.RLock()


@contextmanager
def one_writer() -> Iterator[None]:
    """SQLite's own writers wait by sleeping and polling. Queueing them here is quicker, and fair."""
    if connection.vendor != "sqlite":
        yield
        return
    if not _sqlite_writer.acquire(timeout=PATIENCE):
        raise OperationalError("database is locked")
    try:
        with writers.turn(PATIENCE):
            yield
    finally:
        _sqlite_writer.release()


@contextmanager
def transaction() -> Iterator[None]:
    with one_writer(), atomic():
        yield
