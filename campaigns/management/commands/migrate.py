from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from campaigns.hosting import database
from campaigns.upkeep import backups


class Command(migrate.Command):
    """Django's own, after a backup."""

    def handle(self, *args: Any, **options: Any) -> None:
        in_data_folder = connection.settings_dict["NAME"] == backups.database_file()
        if in_data_folder:
            backups.require_not_lost()
        may_change = database.is_behind() or options["migration_name"]
        only_asking = options["plan"] or options["check_unapplied"]
        if in_data_folder and may_change and not only_asking and connection.introspection.table_names():
            backups.make(backups.Reason.UPGRADE)
        super().handle(*args, **options)
