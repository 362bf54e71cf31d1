from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from django.db import connection

from campaigns.hosting import backups, database, folder
from campaigns.hosting.environment import DATABASE_FILE


class Command(migrate.Command):
    """Django's own, after a backup."""

    def handle(self, *args: Any, **options: Any) -> None:
        ours = connection.settings_dict["NAME"] == settings.DATA_DIR / DATABASE_FILE
        if ours:
            folder.create()
        changes = (database.is_behind() or options["migration_name"]) and not (
            options["plan"] or options["check_unapplied"]
        )
        if ours and changes and connection.introspection.table_names():
            backups.make(backups.Reason.UPGRADE)
        super().handle(*args, **options)
