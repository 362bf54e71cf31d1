"""Bringing the database up to this release, without ever harming it."""

import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from campaigns.hosting.environment import HostingError

MIGRATION_LOCK = 0xB100D1ED


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def is_newer(applied: Iterable[tuple[str, str]]) -> bool:
    """Whether these migrations include one that this release has never heard of."""
    known = MigrationLoader(None).disk_migrations
    return any(migration[0] == "campaigns" and migration not in known for migration in applied)


def is_behind() -> bool:
    """Whether there are migrations to apply. Refuses a database from a newer release."""
    executor = MigrationExecutor(connection)
    if is_newer(executor.loader.applied_migrations):
        raise HostingError("This database was written by a newer release of Bloodied: upgrade Bloodied to open it.")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def require_present() -> None:
    if is_sqlite() and not connection.settings_dict["NAME"].is_file():
        raise HostingError(f"There is no database in {settings.DATA_DIR}: name the server's folder with --data.")


def require_current() -> None:
    require_present()
    if is_behind():
        raise HostingError("This database is from an older release: run `bloodied serve` once to bring it up to date.")


def upgrade() -> None:
    with _one_process_at_a_time():
        if is_behind():
            call_command("migrate", verbosity=0, skip_checks=True)


def close_with_its_thread(connection: BaseDatabaseWrapper, **_signal: Any) -> None:
    """Django never closes a lasting connection. Closing the last one folds SQLite's log back into its one file."""
    weakref.finalize(connection, connection.connection.close)


@contextmanager
def _one_process_at_a_time() -> Iterator[None]:
    if is_sqlite():  # The folder's lock has seen to it.
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()  # Which releases the lock, even after a failed migration.
