"""The channel layer for a single process."""

import time

from channels.layers import InMemoryChannelLayer

SWEEP_SECONDS = 5


class LocalLayer(InMemoryChannelLayer):
    """Channels' in-memory layer, which would otherwise look through every group on each send and receive."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() >= self._next_sweep:
            self._next_sweep = time.monotonic() + SWEEP_SECONDS
            super()._clean_expired()  # type: ignore[misc]
