"""A campaign file that the host sends to the API is compressed as it arrives, and its limit counts what is left.

So a script can send back whatever the API exported: a log shrinks to about a twentieth.
"""

from contextlib import suppress
from typing import Any

from campaigns.problems import Problem
from campaigns.seats import rates
from campaigns.seats.access import same
from campaigns.state import keys, streams

PATH = "/api/campaigns/import"


class Squeezing:
    def __init__(self) -> None:
        self.host_key = keys.host_key()  # Read now, since the event loop must not wait for the database.

    def __call__(self, scope: dict[str, Any]) -> Any:
        """A compressor for this request's body, if it is such a file."""
        return streams.packer() if scope["path"] == PATH and self.is_host(scope) else None

    def is_host(self, scope: dict[str, Any]) -> bool:
        token = dict(scope["headers"]).get(b"authorization", b"").decode("latin-1").partition(" ")[2].strip()
        with suppress(Problem):
            rates.STRANGERS.spend(scope["client"][0])  # As any other try at the key is.
            return same(token, self.host_key)
        return False
