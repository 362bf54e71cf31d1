"""The data folder, and the locks that keep its users apart."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import BaseFileLock, FileLock, Timeout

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


def lock(name: str, timeout: float = -1) -> BaseFileLock:
    """A lock among the processes and threads that use the folder. The system releases it however they end."""
    return FileLock(settings.DATA_DIR / f"{name}.lock", timeout)


@contextmanager
def locked(advice: str) -> Iterator[None]:
    """Hold the folder."""
    create()
    try:
        held = lock("server", timeout=0).acquire()
    except Timeout:
        raise HostingError(f"Bloodied is already running on {settings.DATA_DIR}: {advice}.") from None
    with held:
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
