"""The data folder, and the lock that keeps a second server out of it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

from campaigns.hosting.addresses import listener
from campaigns.hosting.environment import HostingError

LISTENER_FILE = "last-address"


def create() -> None:
    try:
        # The database holds every link's secret, so other accounts on this machine are kept out.
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise HostingError(
            f"Bloodied cannot write to {settings.DATA_DIR} ({error.strerror}): choose another folder with --data."
        ) from error


@contextmanager
def locked(advice: str) -> Iterator[None]:
    """Hold the folder. The system releases the lock however the process ends."""
    create()
    try:
        lock = FileLock(settings.DATA_DIR / "server.lock").acquire(blocking=False)
    except Timeout:
        raise HostingError(f"Bloodied is already running on {settings.DATA_DIR}: {advice}.") from None
    with lock:
        yield


def note_listener() -> None:
    """So that `bloodied links`, which is another process, prints the right port."""
    with suppress(OSError, HostingError):  # Not worth refusing to serve for.
        create()  # On PostgreSQL nothing else needs the folder.
        (settings.DATA_DIR / LISTENER_FILE).write_text(f"{listener.host} {listener.port}", encoding="ascii")


def recall_listener() -> None:
    with suppress(OSError, ValueError):
        host, port = (settings.DATA_DIR / LISTENER_FILE).read_text(encoding="ascii").split()
        listener.host, listener.port = host, int(port)
