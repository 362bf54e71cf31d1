"""Write transactions."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.db import OperationalError, connection
from django.db.transaction import atomic

from campaigns.hosting import writers

PATIENCE = 5  # Seconds. Without a limit, every writer behind a locked database would wait out its own turn.

_sqlite_writer = threading.RLock()
_turns: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
_handing_out = threading.Lock()


@contextmanager
def turn_of(campaign_id: str) -> Iterator[None]:
    """One campaign's commands are worked out one at a time, so that each starts from the one before."""
    with _handing_out:
        turn = _turns.setdefault(campaign_id, threading.RLock())
    with _within_patience(turn):
        yield


@contextmanager
def _within_patience(lock: threading.RLock) -> Iterator[None]:
    if not lock.acquire(timeout=PATIENCE):
        raise OperationalError("database is locked")
    try:
        yield
    finally:
        lock.release()


@contextmanager
def one_writer() -> Iterator[None]:
    """SQLite's own writers wait by sleeping and polling. Queueing them here is quicker, and fair."""
    if connection.vendor != "sqlite":
        yield
        return
    with _within_patience(_sqlite_writer), writers.turn(PATIENCE):
        yield


@contextmanager
def transaction() -> Iterator[None]:
    with one_writer(), atomic():
        yield
