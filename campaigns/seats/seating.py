"""Who plays which character. Taking or freeing a seat is not logged or undone."""

from django.utils.translation import gettext as _

from campaigns.models import Role, Seat
from campaigns.problems import Problem, joining_closed, no_such_creature
from campaigns.state import snapshots
from campaigns.state.snapshots import Link, Snapshot, slot
from rules.model.sheet import Kind


def seat_character(campaign_id: str, character: str, *, again: bool = False) -> Link:
    """Take a pc's seat. `again` is for a repeat of the request that made the pc, which may have taken it already."""
    with snapshots.amending(campaign_id) as snapshot:
        if not again and not snapshot.joining_open:
            raise joining_closed()
        check_claimable(snapshot, character, even_hidden=again)
        if not again and snapshot.is_taken(character):
            raise Problem(409, "seat_taken", _("Somebody already plays that character. The GM can free the seat."))
        take(campaign_id, character)
    return snapshots.current(campaign_id).links[slot(Role.PLAYER, character)]


def own_link(campaign_id: str, character: str) -> Link:
    """A seat's link, for the GM to hand out. A free seat stays free until somebody comes by it."""
    with snapshots.amending(campaign_id) as snapshot:
        check_claimable(snapshot, character, even_hidden=True)
        Seat.objects.get_or_create(
            campaign_id=campaign_id, role=Role.PLAYER, character=character, defaults={"claimed": False}
        )
    return snapshots.current(campaign_id).links[slot(Role.PLAYER, character)]


def free_seat(campaign_id: str, character: str) -> None:
    with snapshots.amending(campaign_id):
        Seat.objects.filter(campaign_id=campaign_id, role=Role.PLAYER, character=character).delete()


def take(campaign_id: str, character: str) -> Seat:
    seat, _new = Seat.objects.update_or_create(
        campaign_id=campaign_id, role=Role.PLAYER, character=character, defaults={"claimed": True}
    )
    return seat


def check_claimable(snapshot: Snapshot, character: str, *, even_hidden: bool = False) -> None:
    creature = snapshot.table.creatures.get(character)
    if creature is None or creature.archived or (creature.hidden and not even_hidden):
        raise no_such_creature()
    if creature.kind is not Kind.PC:
        raise Problem(403, "not_allowed", _("Only a player character can be claimed."))
