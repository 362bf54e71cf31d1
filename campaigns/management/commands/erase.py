from campaigns.management.deleted import DeletedCampaignCommand
from campaigns.models import Campaign
from campaigns.transfer import erasing
from campaigns.upkeep import backups


class Command(DeletedCampaignCommand):
    help = "Remove a deleted campaign for good, and free its room on the disk. With no id, list the deleted campaigns."

    def act_on(self, campaign: Campaign) -> str:
        erasing.erase(campaign.id)
        lines = [f"{campaign.name} is erased. Exports, and backups kept elsewhere, still hold it."]
        if holding := backups.holding(campaign.id):
            lines += [f"So do these, in {backups.folder()}:", *(f"  {backup.name}" for backup in holding)]
        return "\n".join(lines)
