from campaigns.management.deleted import DeletedCampaignCommand
from campaigns.models import Campaign
from campaigns.seats import lifecycle


class Command(DeletedCampaignCommand):
    help = "Bring back a deleted campaign, with its links. With no id, list the deleted campaigns."

    def act_on(self, campaign: Campaign) -> str:
        lifecycle.undelete(campaign.id)
        return f"{campaign.name} is back."
