from typing import Any

from django.core.management.base import CommandParser

from campaigns import seating
from campaigns.hosting import database
from campaigns.hosting.environment import HostingError
from campaigns.management.base import HostCommand
from campaigns.models import Campaign


class Command(HostCommand):
    help = "Bring back a deleted campaign, with its links. With no id, list the deleted campaigns."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", nargs="?", help="an id from the list")

    def handle(self, *args: Any, id: str | None, **options: Any) -> str:
        database.require_current()
        deleted = Campaign.objects.exclude(deleted_at=None).order_by("deleted_at")
        if id is None:
            lines = [f"{campaign.id}  deleted {campaign.deleted_at:%Y-%m-%d}  {campaign.name}" for campaign in deleted]
            return "\n".join(lines) or "No campaign has been deleted."
        if not seating.undelete(id):
            raise HostingError(f"No deleted campaign has the id {id}: `bloodied undelete` lists them.")
        return f"{Campaign.objects.get(id=id).name} is back."
