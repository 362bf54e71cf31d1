"""Campaigns, and the links and seats that lead into them. None of this is logged or undone."""

import secrets
from datetime import timedelta
from typing import Annotated, Literal

import msgspec
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import UNSET, Meta, UnsetType

from campaigns.hosting.addresses import base_url
from campaigns.models import HOST_LIBRARY, Applicant, Campaign, HeroDisplay, Role, Seat, new_id, new_token
from campaigns.problems import Problem, joining_closed, no_such_creature
from campaigns.state import snapshots, storage
from campaigns.state.snapshots import Link, Snapshot, slot
from rules.model.options import Options
from rules.model.sheet import Kind
from rules.model.table import Table
from rules.model.terms import latin_digits
from rules.model.values import Value
from rules.registry import RulesetName

SHARED_ROLES = (Role.GM, Role.JOIN, Role.SCREEN, Role.OVERLAY)
CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"  # None that is read as another across a room.
CODE_LENGTH = 5
KNOCK_LIFE = timedelta(minutes=10)
OVERLAY_MARK = "overlay-"  # Its link is then known for one even when dead, and its error can keep off the stream.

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
            _unanswered(campaign_id).delete()


def delete(campaign_id: str) -> None:
    """Everything is kept, so that the host can bring it back."""
    amend(campaign_id, deleted_at=timezone.now())


def undelete(campaign_id: str) -> bool:
    with storage.transaction():
        whole = Campaign.objects.filter(id=campaign_id, importing_at=None)  # Not half imported or half erased.
        return bool(whole.exclude(deleted_at=None).update(deleted_at=None))


def token_for(role: Role) -> str:
    return OVERLAY_MARK + new_token() if role is Role.OVERLAY else new_token()


def url_of(token: str, address: str | None = None) -> str:
    return (address or base_url()) + reverse("link", args=[token])


def seat_character(campaign_id: str, character: str, *, again: bool = False) -> Link:
    """Take a pc's seat. `again` is for a repeat of the request that made the pc, which may have taken it already."""
    with snapshots.amending(campaign_id) as snapshot:
        if not again and not snapshot.joining_open:
            raise joining_closed()
        _check_claimable(snapshot, character, even_hidden=again)
        if not again and snapshot.is_taken(character):
            raise Problem(409, "seat_taken", _("Somebody already plays that character. The GM can free the seat."))
        _take(campaign_id, character)
    return snapshots.current(campaign_id).links[slot(Role.PLAYER, character)]


def own_link(campaign_id: str, character: str) -> Link:
    """A seat's link, for the GM to hand out. A free seat stays free until somebody comes by it."""
    with snapshots.amending(campaign_id) as snapshot:
        _check_claimable(snapshot, character, even_hidden=True)
        Seat.objects.get_or_create(
            campaign_id=campaign_id, role=Role.PLAYER, character=character, defaults={"claimed": False}
        )
    return snapshots.current(campaign_id).links[slot(Role.PLAYER, character)]


def free_seat(campaign_id: str, character: str) -> None:
    with snapshots.amending(campaign_id):
        Seat.objects.filter(campaign_id=campaign_id, role=Role.PLAYER, character=character).delete()


def replace_link(campaign_id: str, name: str) -> Link:
    """Shut out everyone who came by a link."""
    with snapshots.amending(campaign_id) as snapshot:
        if name not in snapshot.links:
            raise Problem(404, "no_such_link", _("There is no such link."))
        link = snapshot.links[name]
        Seat.objects.filter(id=link.seat).update(token=token_for(link.role), connected_until=None)
        if link.role is Role.JOIN:
            _unanswered(campaign_id).delete()  # They came by it too.
    return snapshots.current(campaign_id).links[name]


def knock_by(secret: str) -> Applicant | None:
    """A browser's own knock, unless it has run out or was turned away."""
    if not secret.isprintable():
        return None
    return Applicant.objects.filter(secret=secret, expires_at__gt=timezone.now()).first()


def knock_as_screen() -> Applicant:
    with storage.transaction():
        Applicant.objects.filter(campaign=None, expires_at__lt=timezone.now()).delete()
        return _knock()


def knock_as_player(campaign_id: str, character: str) -> Applicant:
    """Ask for a seat that is taken: at a new address a phone has no cookie, and only the GM knows who holds it.

    Joining may be closed, since the GM decides anyway. A later knock for the same seat replaces an earlier one.
    """
    with snapshots.amending(campaign_id) as snapshot:
        if snapshot.archived:
            raise Problem(403, "joining_closed", _("Nobody new can join an archived campaign."))
        _check_claimable(snapshot, character)
        _unanswered(campaign_id).filter(character=character).delete()
        return _knock(campaign_id=campaign_id, character=character)


def let_in(campaign_id: str, code: str) -> Applicant:
    """Agree to a player's knock at this campaign, or to the code that a screen shows."""
    with snapshots.amending(campaign_id) as snapshot:
        knock = Applicant.objects.filter(code=_plain(code), granted="", expires_at__gt=timezone.now()).first()
        if knock is None or knock.campaign_id not in (None, campaign_id):
            message = _("No device is showing that code. Check it, or reload that device.")
            raise Problem(404, "no_such_code", message, "code")
        if knock.character:
            _check_claimable(snapshot, knock.character, even_hidden=True)
        knock.campaign_id = campaign_id
        knock.expires_at = timezone.now() + KNOCK_LIFE  # Its phone may be asleep.
        knock.granted = (_take(campaign_id, knock.character) if knock.character else snapshot.links[Role.SCREEN]).token
        knock.save()
        return knock


def turn_away(campaign_id: str, code: str) -> None:
    with snapshots.amending(campaign_id):
        Applicant.objects.filter(campaign_id=campaign_id, code=_plain(code)).delete()


def _take(campaign_id: str, character: str) -> Seat:
    seat, _new = Seat.objects.update_or_create(
        campaign_id=campaign_id, role=Role.PLAYER, character=character, defaults={"claimed": True}
    )
    return seat


def _unanswered(campaign_id: str) -> QuerySet[Applicant]:
    return Applicant.objects.filter(campaign_id=campaign_id, granted="")


def _plain(code: str) -> str:
    return latin_digits("".join(letter for letter in code.upper() if letter.isalnum())[: CODE_LENGTH + 1])


def _knock(**place: str) -> Applicant:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
        if not Applicant.objects.filter(code=code).exists():
            return Applicant.objects.create(code=code, expires_at=timezone.now() + KNOCK_LIFE, **place)


def _check_claimable(snapshot: Snapshot, character: str, *, even_hidden: bool = False) -> None:
    creature = snapshot.table.creatures.get(character)
    if creature is None or creature.archived or (creature.hidden and not even_hidden):
        raise no_such_creature()
    if creature.kind is not Kind.PC:
        raise Problem(403, "not_allowed", _("Only a player character can be claimed."))
