"""Finding a creature in the log. Each full stretch of entries is summed up once, so that a search can skip it."""

from collections.abc import Iterator

from django.db.models import Max, Q

from campaigns.models import Chapter, LogEntry
from campaigns.state import log, storage
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot

CHAPTER = 250


def naming(name: str, creature: str) -> Q:
    """Entries, or chapters, with a part of a name and with a creature's id. Either may be empty."""
    wanted = Q(names__contains=log.folded(name)) if name else Q()
    return wanted & Q(creatures__contains=creature) if creature else wanted


def matches(snapshot: Snapshot, wanted: Q, before: int, count: int) -> list[Entry]:
    """The newest before a version."""
    found: list[Entry] = []
    for first, last in _stretches(snapshot, wanted, before):
        rows = log.newest_first(snapshot.id).filter(wanted, version__range=(first, min(last, before - 1)))
        found += log.entries(rows[: count - len(found)])
        if len(found) == count:
            break
    return found


def _stretches(snapshot: Snapshot, wanted: Q, before: int) -> Iterator[tuple[int, int]]:
    """The first and last versions of those that may hold a match, newest first. Neighbours are joined."""
    summed = _sum_up(snapshot)
    chapters = Chapter.objects.filter(wanted, campaign_id=snapshot.id, last__lte=summed, last__lt=before + CHAPTER - 1)
    first, last = summed + 1, snapshot.version
    for end in chapters.order_by("-last").values_list("last", flat=True):
        if end + 1 < first:
            yield first, last
            last = end
        first = end - CHAPTER + 1
    yield first, last


def _sum_up(snapshot: Snapshot) -> int:
    """Returns the last version that a chapter covers. Names in an entry never change, so neither does a chapter."""
    full = snapshot.version // CHAPTER * CHAPTER
    summed = Chapter.objects.filter(campaign_id=snapshot.id).aggregate(last=Max("last"))["last"] or 0
    if summed >= full:
        return full
    rows = LogEntry.objects.filter(campaign_id=snapshot.id, version__range=(summed + 1, full))
    found: dict[int, tuple[set[str], set[str]]] = {full: (set(), set())}
    for version, creatures, names in rows.values_list("version", "creatures", "names").iterator():
        keys, called = found.setdefault(-(-version // CHAPTER) * CHAPTER, (set(), set()))
        keys.update(creatures.split())
        called.update(names.split("\n"))
    chapters = [
        Chapter(campaign_id=snapshot.id, last=last, creatures=" ".join(keys), names="\n".join(called))
        for last, (keys, called) in found.items()
    ]
    with storage.transaction():
        Chapter.objects.bulk_create(chapters, ignore_conflicts=True)
    return full
