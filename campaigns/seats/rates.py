"""How much players and strangers may ask. The GM's token and the host key have no limit, so that scripts work."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import LRUCache
from django.utils.translation import gettext as _

from campaigns.problems import Problem


class Rate:
    """A token bucket for each caller, in this process."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(10_000)
        self._lock = threading.RLock()

    def spend(self, caller: str, amount: float = 1) -> None:
        with self._lock:
            if self.charge(caller, 0) < amount:
                message = _("Too many requests at once. Wait a few seconds and try again.")
                raise Problem(429, "too_many_requests", message)
            self.charge(caller, amount)

    def charge(self, caller: str, amount: float) -> float:
        """Returns what is left, which may be a debt."""
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.get(caller, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.per_second) - amount
            self._buckets[caller] = (left, now)
            return left


SEATS = Rate(burst=300, per_second=30)
STRANGERS = Rate(burst=120, per_second=2)
WORK = Rate(burst=10, per_second=0.25)  # In seconds of processor time.
HEAVY_AT_ONCE = 2

_heavy = threading.BoundedSemaphore(HEAVY_AT_ONCE)


@contextmanager
def metered(seat: str) -> Iterator[None]:
    """One request of a seat. A file or an old recap can cost a thousand taps, so its time is counted too."""
    WORK.spend(seat, 0)
    SEATS.spend(seat)
    start = time.thread_time()
    try:
        yield
    finally:
        WORK.charge(seat, time.thread_time() - start)


@contextmanager
def heavy_work() -> Iterator[None]:
    """Large files and pictures may not take all the threads that answer the tables."""
    if not _heavy.acquire(blocking=False):
        raise Problem(429, "busy", _("Other large files are being read. Try again in a few seconds."))
    try:
        yield
    finally:
        _heavy.release()
