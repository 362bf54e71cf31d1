"""Campaigns, and the links and seats that lead into them. None of this is logged or undone."""

import secrets
from datetime import timedelta
from typing import Annotated, Literal

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import UNSET, Meta, UnsetType

from campaigns import snapshots, storage
from campaigns.hosting.addresses import base_url
from campaigns.models import HOST_LIBRARY, Campaign, HeroDisplay, Knock, Role, Seat, new_id, new_token
from campaigns.permissions import joining_closed
from campaigns.problems import Problem, no_such_creature
from campaigns.snapshots import Link, Snapshot, slot
from rules.options import Options
from rules.sheet import Kind, Value
from rules.table import RulesetName, Table
from rules.terms import latin_digits

SHARED_ROLES = (Role.GM, Role.JOIN, Role.SCREEN, Role.OVERLAY)
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"  # None that is read as another across a room.
CODE_LENGTH = 5
KNOCK_LIFE = timedelta(minutes=10)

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
        Seat.objects.bulk_create(Seat(campaign=campaign, role=role) for role in SHARED_ROLES)
    return snapshots.current(campaign.id)


def amend(campaign_id: str, **columns: object) -> None:
    """Rename, archive or delete a campaign, or change how it is joined and shown."""
    with snapshots.amending(campaign_id):
        Campaign.objects.filter(id=campaign_id).update(**columns)


def delete(campaign_id: str) -> None:
    """Everything is kept, so that the host can bring it back."""
    amend(campaign_id, deleted_at=timezone.now())


def undelete(campaign_id: str) -> bool:
    with storage.transaction():
        return bool(Campaign.objects.filter(id=campaign_id).exclude(deleted_at=None).update(deleted_at=None))


def url_of(token: str, address: str | None = None) -> str:
    return f"{address or base_url()}/link/{token}"


def seat_character(campaign_id: str, character: str, *, by_gm: bool = False) -> Link:
    """Give a pc its seat. The GM may do so with joining closed, and gets the seat that it has if it has one."""
    name = slot(Role.PLAYER, character)
    with snapshots.amending(campaign_id) as snapshot:
        if not by_gm and not snapshot.joining_open:
            raise joining_closed()
        _check_claimable(snapshot, character, by_gm=by_gm)
        if name not in snapshot.links:
            Seat.objects.create(campaign_id=campaign_id, role=Role.PLAYER, character=character)
        elif not by_gm:
            raise Problem(409, "seat_taken", _("Somebody already plays that character. The GM can free the seat."))
    return snapshots.current(campaign_id).links[name]


def free_seat(campaign_id: str, character: str) -> None:
    with snapshots.amending(campaign_id):
        Seat.objects.filter(campaign_id=campaign_id, role=Role.PLAYER, character=character).delete()


def replace_link(campaign_id: str, name: str) -> Link:
    """Shut out everyone who came by a link."""
    with snapshots.amending(campaign_id) as snapshot:
        if name not in snapshot.links:
            raise Problem(404, "no_such_link", _("There is no such link."))
        Seat.objects.filter(id=snapshot.links[name].seat).update(token=new_token(), connected_until=None)
    return snapshots.current(campaign_id).links[name]


def knock_by(secret: str) -> Knock | None:
    """A browser's own knock, unless it has run out or was turned away."""
    if not secret.isprintable():
        return None
    return Knock.objects.filter(secret=secret, expires_at__gt=timezone.now()).first()


def knock_as_screen() -> Knock:
    with storage.transaction():
        Knock.objects.filter(campaign=None, expires_at__lt=timezone.now()).delete()
        return _knock()


def knock_as_player(campaign_id: str, character: str) -> Knock:
    """Ask for a seat that is taken: at a new address a phone has no cookie, and only the GM knows who holds it.

    Joining may be closed, since the GM decides anyway. A later knock for the same seat replaces an earlier one.
    """
    with snapshots.amending(campaign_id) as snapshot:
        _check_claimable(snapshot, character, by_gm=False)
        Knock.objects.filter(campaign_id=campaign_id, character=character, granted="").delete()
        return _knock(campaign_id=campaign_id, character=character)


def let_in(campaign_id: str, code: str) -> Knock:
    """Agree to a player's knock at this campaign, or to the code that a screen shows."""
    with snapshots.amending(campaign_id) as snapshot:
        knock = Knock.objects.filter(code=_plain(code), granted="", expires_at__gt=timezone.now()).first()
        if knock is None or knock.campaign_id not in (None, campaign_id):
            message = _("No device is showing that code. Check it, or reload that device.")
            raise Problem(404, "no_such_code", message, "code")
        link = snapshot.links.get(slot(Role.PLAYER, knock.character) if knock.character else Role.SCREEN)
        knock.campaign_id = campaign_id
        knock.expires_at = timezone.now() + KNOCK_LIFE  # Its phone may be asleep.
        knock.granted = (
            link or Seat.objects.create(campaign_id=campaign_id, role=Role.PLAYER, character=knock.character)
        ).token
        knock.save()
        return knock


def turn_away(campaign_id: str, code: str) -> None:
    with snapshots.amending(campaign_id):
        Knock.objects.filter(campaign_id=campaign_id, code=_plain(code)).delete()


def _plain(code: str) -> str:
    return latin_digits("".join(letter for letter in code.upper() if letter.isalnum())[: CODE_LENGTH + 1])


def _knock(**place: str) -> Knock:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
        if not Knock.objects.filter(code=code).exists():
            return Knock.objects.create(code=code, expires_at=timezone.now() + KNOCK_LIFE, **place)


def _check_claimable(snapshot: Snapshot, character: str, *, by_gm: bool) -> None:
    creature = snapshot.table.creatures.get(character)
    if creature is None or creature.archived or (creature.hidden and not by_gm):
        raise no_such_creature()
    if creature.kind is not Kind.PC:
        raise Problem(403, "not_allowed", _("Only a player character can be claimed."))
