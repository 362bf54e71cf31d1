"""Log entries as their overrulings leave them, so that an action is told and counted once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import structs

from campaigns.models import LogEntry
from campaigns.state import log
from campaigns.state.log import Entry, Part
from campaigns.state.snapshots import Snapshot
from rules.model.events import Event
from rules.roster.overruling import standing


def as_they_stand(entries: Sequence[Entry], overrulings: Iterable[Entry]) -> list[Entry]:
    """An overruling that a later one has followed keeps only its first event, which says what the GM ruled."""
    later = defaultdict[int, list[Entry]](list)
    for entry in sorted(overrulings, key=lambda entry: entry.version):
        later[log.overruled(entry) or 0].append(entry)
    return [_as_it_stands(entry, later) for entry in entries] if later else list(entries)


def among(entries: Sequence[Entry]) -> list[Entry]:
    """For the newest entries of a log, which hold their own overrulings."""
    return as_they_stand(entries, (entry for entry in entries if entry.stands and log.overruled(entry)))


def looked_up(snapshot: Snapshot, entries: Sequence[Entry]) -> list[Entry]:
    versions = [version for entry in entries for version in (entry.version, log.overruled(entry)) if version]
    if not versions:
        return []
    rows = LogEntry.objects.filter(campaign_id=snapshot.id, refund_of__range=(min(versions), max(versions)))
    found = log.entries(rows.filter(type="overrule"))
    return as_they_stand(entries, (entry for entry in found if entry.stood(snapshot.version)))


def _as_it_stands(entry: Entry, later: dict[int, list[Entry]]) -> Entry:
    record = entry.record
    if own := later.get(entry.version):
        events = tuple(map(_without_dropped, standing([each.record.events for each in (entry, *own)])))
        cast = dict(record.cast)
        for key, part in (item for each in own for item in each.record.cast.items()):
            cast[key] = _more_secret(cast.get(key, part), part)
        record = structs.replace(record, events=events, cast=cast)
    elif entry in (own := later.get(log.overruled(entry) or 0, []))[:-1]:
        record = structs.replace(record, events=record.events[:1])
    else:
        return entry
    return structs.replace(entry, record=record, overruled_at=own[-1].version)


def _without_dropped(event: Event) -> Event:
    """The steps that a fall cut short may have been played since."""
    return structs.replace(event, figures=event.figures | {"dropped": 0}) if event.number("dropped") else event


def _more_secret(first: Part, later: Part) -> Part:
    hidden, concealed = first.hidden or later.hidden, first.concealed or later.concealed
    return structs.replace(first, alias=first.alias or later.alias, hidden=hidden, concealed=concealed)
