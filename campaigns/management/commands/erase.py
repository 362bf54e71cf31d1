from typing import Any

from django.core.management.base import CommandParser

from campaigns import erasing
from campaigns.hosting import backups, database
from campaigns.management.base import HostCommand
from campaigns.management.deleted import find_deleted, list_deleted


class Command(HostCommand):
    help = "Remove a deleted campaign for good, and free its room on the disk. With no id, list the deleted campaigns."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", nargs="?", help="an id from the list")

    def handle(self, *args: Any, id: str | None, **options: Any) -> str:
        database.require_current()
        if id is None:
            return list_deleted()
        campaign = find_deleted(id)
        erasing.erase(campaign.id)
        lines = [f"{campaign.name} is erased. Exports, and backups kept elsewhere, still hold it."]
        if holding := backups.holding(campaign.id):
            lines += [f"So do these, in {backups.folder()}:", *(f"  {backup.name}" for backup in holding)]
        return "\n".join(lines)
