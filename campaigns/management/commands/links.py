from typing import Any

from campaigns.hosting import addresses, database, folder
from campaigns.management.base import HostCommand
from campaigns.models import Campaign
from campaigns.seats.links import SHARED_ROLES, url_of
from campaigns.state.keys import host_key


class Command(HostCommand):
    help = "Print the host's link, and each campaign's links."

    def handle(self, *args: Any, **options: Any) -> str:
        database.require_current()
        folder.recall_listener()
        lines = [f"Host: {addresses.host_link(host_key())}"]
        for campaign in Campaign.objects.filter(deleted_at=None).order_by("created_at"):
            tokens = dict(campaign.seats.values_list("role", "token"))
            lines += ["", f"{campaign.name} ({campaign.ruleset})"]
            lines += [f"  {role:8} {url_of(tokens[role])}" for role in SHARED_ROLES]
        return "\n".join(lines)
