from typing import Any

from django.core.management.base import CommandParser

from campaigns.hosting import database
from campaigns.hosting.environment import HostingError
from campaigns.management.base import HostCommand
from campaigns.models import Campaign
from campaigns.transfer import erasing


class DeletedCampaignCommand(HostCommand):
    """Acts on one deleted campaign, or with no id lists them."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", nargs="?", help="an id from the list")

    def handle(self, *args: Any, id: str | None, **options: Any) -> str:
        database.require_current()
        if id is None:
            lines = [f"{each.id}  deleted {each.deleted_at:%Y-%m-%d}  {each.name}" for each in erasing.deleted()]
            return "\n".join(lines) or "No campaign has been deleted."
        if campaign := erasing.deleted().filter(id=id).first():
            return self.act_on(campaign)
        raise HostingError(f"No deleted campaign has the id {id}: `bloodied undelete` lists them.")

    def act_on(self, campaign: Campaign) -> str:
        raise NotImplementedError
