"""Who is connected. It is stored, since a GM's page and a player's may be on different processes."""

from collections.abc import Set
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from campaigns.models import Applicant, Seat
from campaigns.problems import Problem
from campaigns.state import snapshots, storage

SeatKey = tuple[str, str]  # The campaign's id and the seat's.

LEASE = timedelta(seconds=25)


def record(arrived: Set[SeatKey], gone: Set[SeatKey]) -> None:
    for campaign_id in {campaign_id for campaign_id, _ in arrived | gone}:
        with suppress(Problem), snapshots.amending(campaign_id):  # It may have been deleted.
            for seats, until in ((gone, None), (arrived, timezone.now() + LEASE)):
                ids = [seat for campaign, seat in seats if campaign == campaign_id]
                Seat.objects.filter(id__in=ids).update(connected_until=until)


def forget_everyone() -> None:
    """For a lone process as it starts, when no page can be open yet."""
    with suppress(OperationalError), storage.transaction():  # On a full disk, the leases will run out by themselves.
        Seat.objects.exclude(connected_until=None).update(connected_until=None)


def renew(present: Set[SeatKey]) -> None:
    """Extend this process's leases, and end those that ran out: a dead process's, and unanswered applicants'."""
    now = timezone.now()
    with storage.transaction():
        leased = Seat.objects.filter(id__in=[seat for _, seat in present], connected_until__isnull=False)
        leased.update(connected_until=now + LEASE)
    lapsed = Seat.objects.filter(connected_until__lt=now, campaign__deleted_at=None)
    record(set(), set(lapsed.values_list("campaign_id", "id")))
    ignored = Applicant.objects.filter(expires_at__lt=now, campaign__deleted_at=None, campaign__isnull=False)
    for campaign_id in set(ignored.values_list("campaign_id", flat=True)):
        with snapshots.amending(campaign_id):
            Applicant.objects.filter(campaign_id=campaign_id, expires_at__lt=now).delete()
