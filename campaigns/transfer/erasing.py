"""Removing a campaign for good: one that the host erases, or one whose import never finished.

While its rows come or go, a campaign counts as deleted and has `importing_at` set. Nothing lists it or brings it back.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import timedelta
from typing import Any

from django.db import OperationalError
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from filelock import Timeout

from campaigns.hosting import folder
from campaigns.hosting.database import is_sqlite
from campaigns.models import HOST_LIBRARY, Campaign, LibraryEntry, LogEntry
from campaigns.state import space, storage

ROWS_AT_ONCE = 200
# Processes on several machines share no lock, so there an import is given up for its silence.
SILENCE = timedelta(minutes=10)

# An import that release 1.0.0 did not finish is not marked, but has a log that its table knows nothing of.
UNFINISHED = Q(importing_at__isnull=False) | Q(Exists(LogEntry.objects.filter(campaign=OuterRef("pk"))), version=0)


def deleted() -> QuerySet[Campaign]:
    """Those that can be brought back or erased."""
    return Campaign.objects.exclude(deleted_at=None).exclude(UNFINISHED).defer("table").order_by("deleted_at")


def erase(campaign_id: str) -> bool:
    """Whether there was such a deleted campaign."""
    with storage.transaction():
        if not deleted().filter(id=campaign_id).update(importing_at=timezone.now()):
            return False
    remove(campaign_id)
    return True


@contextmanager
def importing() -> Iterator[None]:
    """Shows other processes that an import is alive. The system releases the lock however this one ends."""
    with folder.lock("importing") if is_sqlite() else nullcontext():
        _remove_abandoned()
        yield


def go_on_importing(campaign_id: str) -> None:
    """Within each of an import's transactions."""
    if not Campaign.objects.filter(id=campaign_id).exclude(_given_up()).update(importing_at=timezone.now()):
        raise OperationalError("the import stood still for too long")


def clear_up() -> None:
    """Remove what a killed import or erasure left."""
    with suppress(Timeout), folder.lock("importing", timeout=0) if is_sqlite() else nullcontext():
        _remove_abandoned()


def remove(campaign_id: str) -> None:
    """With its own library, if it has one, and with the room that it took on the disk."""
    campaign = Campaign.objects.filter(id=campaign_id)
    for relation in Campaign._meta.related_objects:
        _delete(relation.field.model._default_manager.filter(campaign_id=campaign_id))
    _delete(LibraryEntry.objects.filter(library__in=campaign.exclude(library=HOST_LIBRARY).values("library")))
    with storage.transaction():
        campaign.delete()
    space.release()


def _given_up() -> Q:
    """On SQLite the lock tells instead, so an import may go on after the laptop has slept."""
    return Q() if is_sqlite() else Q(importing_at__lt=timezone.now() - SILENCE)


def _remove_abandoned() -> None:
    abandoned = Campaign.objects.exclude(deleted_at=None).filter(UNFINISHED)
    if not is_sqlite():
        abandoned = abandoned.filter(_given_up() | Q(importing_at=None))
    for campaign_id in list(abandoned.values_list("id", flat=True)):
        remove(campaign_id)


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with storage.transaction():
            rows.model.objects.filter(pk__in=batch).delete()
        with suppress(OperationalError):  # A full disk is no reason to stop making room.
            space.give_way()
