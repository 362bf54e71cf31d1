"""How often players and strangers may ask. The GM's token and the host key have no limit, so that scripts work."""

import threading
import time

from cachetools import LRUCache
from django.utils.translation import gettext as _

from campaigns.problems import Problem


class Rate:
    """A token bucket for each caller, in this process."""

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(10_000)
        self._lock = threading.Lock()

    def spend(self, caller: str) -> None:
        now = time.monotonic()
        with self._lock:
            left, then = self._buckets.get(caller, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.per_second)
            self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        if left < 1:
            raise Problem(429, "too_many_requests", _("Too many requests at once. Wait a few seconds and try again."))


SEATS = Rate(burst=300, per_second=30)
STRANGERS = Rate(burst=120, per_second=2)
