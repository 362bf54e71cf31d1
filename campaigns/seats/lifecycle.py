"""Making, changing and deleting a campaign. None of this is logged or undone."""

from typing import Annotated, Literal

import msgspec
from django.utils import timezone
from msgspec import UNSET, Meta, UnsetType

from campaigns.models import HOST_LIBRARY, Campaign, HeroDisplay, Seat, new_id
from campaigns.seats.applicants import unanswered
from campaigns.seats.links import SHARED_ROLES, token_for
from campaigns.state import snapshots, storage
from campaigns.state.snapshots import Snapshot
from rules.model.options import Options
from rules.model.table import Table
from rules.model.values import Value
from rules.registry import RulesetName

CampaignName = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"^(?=.*\S)[^\x00-\x1f]*$")]


class NewCampaign(Value, frozen=True):
    """A shared library is the host's own. Keep one apart for a campaign that somebody else will run."""

    name: CampaignName
    ruleset: RulesetName
    options: Options | None = None
    library: Literal["shared", "own"] = "own"


class Changes(Value, frozen=True):
    """What a GM may change beside the game."""

    name: CampaignName | UnsetType = UNSET
    hero_display: HeroDisplay | UnsetType = UNSET
    archived: bool | UnsetType = UNSET


def create_campaign(new: NewCampaign) -> Snapshot:
    with storage.transaction():
        campaign = Campaign.objects.create(
            name=new.name.strip(),
            ruleset=new.ruleset,
            table=msgspec.json.encode(Table(new.ruleset, new.options or Options())).decode(),
            library=HOST_LIBRARY if new.library == "shared" else new_id(),
        )
        Seat.objects.bulk_create(Seat(campaign=campaign, role=role, token=token_for(role)) for role in SHARED_ROLES)
    return snapshots.current(campaign.id)


def amend(campaign_id: str, **columns: object) -> None:
    """Rename, archive or delete a campaign, or change how it is joined and shown."""
    with snapshots.amending(campaign_id):
        Campaign.objects.filter(id=campaign_id).update(**columns)
        if columns.get("archived"):
            unanswered(campaign_id).delete()


def delete(campaign_id: str) -> None:
    """Everything is kept, so that the host can bring it back."""
    amend(campaign_id, deleted_at=timezone.now())


def undelete(campaign_id: str) -> bool:
    with storage.transaction():
        whole = Campaign.objects.filter(id=campaign_id, importing_at=None)  # Not half imported or half erased.
        return bool(whole.exclude(deleted_at=None).update(deleted_at=None))
