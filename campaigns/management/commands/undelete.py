from typing import Any

from django.core.management.base import CommandParser

from campaigns import seating
from campaigns.hosting import database
from campaigns.management.base import HostCommand
from campaigns.management.deleted import find_deleted, list_deleted


class Command(HostCommand):
    help = "Bring back a deleted campaign, with its links. With no id, list the deleted campaigns."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", nargs="?", help="an id from the list")

    def handle(self, *args: Any, id: str | None, **options: Any) -> str:
        database.require_current()
        if id is None:
            return list_deleted()
        campaign = find_deleted(id)
        seating.undelete(campaign.id)
        return f"{campaign.name} is back."
