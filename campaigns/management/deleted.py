"""Deleted campaigns, as the commands name them."""

from campaigns import erasing
from campaigns.hosting.environment import HostingError
from campaigns.models import Campaign


def list_deleted() -> str:
    lines = [f"{each.id}  deleted {each.deleted_at:%Y-%m-%d}  {each.name}" for each in erasing.deleted()]
    return "\n".join(lines) or "No campaign has been deleted."


def find_deleted(campaign_id: str) -> Campaign:
    if campaign := erasing.deleted().filter(id=campaign_id).first():
        return campaign
    raise HostingError(f"No deleted campaign has the id {campaign_id}: `bloodied undelete` lists them.")
