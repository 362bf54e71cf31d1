"""The links that lead into a campaign, and replacing one that has got out."""

from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.hosting.addresses import base_url
from campaigns.models import Role, Seat, new_token
from campaigns.problems import Problem
from campaigns.seats.applicants import unanswered
from campaigns.state import snapshots
from campaigns.state.snapshots import Link

SHARED_ROLES = (Role.GM, Role.JOIN, Role.SCREEN, Role.OVERLAY)
OVERLAY_MARK = "overlay-"  # Its link is then known for one even when dead, and its error can keep off the stream.


def token_for(role: Role) -> str:
    return OVERLAY_MARK + new_token() if role is Role.OVERLAY else new_token()


def url_of(token: str, address: str | None = None) -> str:
    return (address or base_url()) + reverse("link", args=[token])


def replace_link(campaign_id: str, name: str) -> Link:
    """Shut out everyone who came by a link."""
    with snapshots.amending(campaign_id) as snapshot:
        if name not in snapshot.links:
            raise Problem(404, "no_such_link", _("There is no such link."))
        link = snapshot.links[name]
        Seat.objects.filter(id=link.seat).update(token=token_for(link.role), connected_until=None)
        if link.role is Role.JOIN:
            unanswered(campaign_id).delete()  # They came by it too.
    return snapshots.current(campaign_id).links[name]
