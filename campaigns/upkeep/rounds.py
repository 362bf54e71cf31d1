"""What a server does for its data: at start, and then every few minutes on a thread of its own."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable

from django.db import DatabaseError, connection
from django.dispatch import receiver

from campaigns.hosting import database, integrity
from campaigns.hosting.environment import HostingError
from campaigns.state import space
from campaigns.transfer import erasing
from campaigns.upkeep import backups, copying
from campaigns.upkeep.backups import Damaged

logger = logging.getLogger(__name__)

ROUND_SECONDS = 600  # Short, because a laptop's sleep stops the timer.
FIRST_CHECK_SECONDS = 2


class Findings:
    """What the host's page warns of."""

    damage: Damaged | None = None
    failed_backup: str | None = None

    def __init__(self) -> None:
        self.checking = threading.Lock()

    def settled(self) -> "Findings":
        """The page opens as the server starts, so it gives the first check a moment to finish."""
        if self.checking.acquire(timeout=FIRST_CHECK_SECONDS):
            self.checking.release()
        return self


findings = Findings()


def start() -> None:
    """Make the database ready to serve from, and look after it from then on. On SQLite the caller holds the folder."""
    if database.is_sqlite():
        backups.require_not_lost()
    database.upgrade()
    if database.is_sqlite() and not space.can_shrink():
        _try(_make_shrinkable)
    threading.Thread(target=_keep_up, name="upkeep", daemon=True).start()


@receiver(integrity.damage_met)
def _note_damage(error: Exception, **_signal: object) -> None:
    if findings.damage is None:
        _report(Damaged(str(error)))


def _keep_up() -> None:
    if database.is_sqlite():
        # Here and not before serving, since it takes as long as the file is large.
        with findings.checking:
            _try(backups.require_sound)
        _try(copying.clear_up)
        _try(space.release)
    while True:
        _try(erasing.clear_up)
        connection.close()
        if database.is_sqlite():
            findings.failed_backup = _try(backups.make_daily)
        time.sleep(ROUND_SECONDS)


def _make_shrinkable() -> None:
    backups.require_sound()  # Rewriting a damaged file could hide what it has lost.
    space.make_shrinkable()


def _try(chore: Callable[[], None]) -> str | None:
    """Returns why it failed. A damaged database is left alone."""
    if findings.damage is None:
        try:
            chore()
        except Damaged as damage:
            _report(damage)
        except (HostingError, OSError, DatabaseError, sqlite3.Error) as error:
            if not integrity.is_damage(error):
                logger.error("%s", error)
                return str(error)
            _note_damage(error)
    return None


def _report(damage: Damaged) -> None:
    findings.damage = damage
    logger.error("%s", damage)
