"""Log entries: what was asked, what happened, and who could know of it at the time."""

import unicodedata
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TypedDict

import msgspec
from django.db.models import Q, QuerySet
from msgspec import Raw, Struct

from campaigns.models import LogEntry
from campaigns.state.changes import Change
from rules.model.commands import Damage
from rules.model.events import Event, EventKind, step_of

RECENT = 40


class Part(Struct, frozen=True, omit_defaults=True):
    """How a creature stood to the table when an entry was written. Revealing it later reveals none of its past."""

    name: str
    alias: str = ""
    hidden: bool = False
    in_party: bool = False
    concealed: bool = False
    players: tuple[str, ...] = ()  # The pcs whose players command it.


class Record(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The part of an entry that never changes. An undo or a redo repeats the events of the entry that it `moves`."""

    type: str
    command: Raw
    rolls: tuple[int, ...] = ()
    at: datetime
    clock: int = 0
    round: int = 0
    events: tuple[Event, ...] = ()
    cast: dict[str, Part] = {}
    touched: tuple[str, ...] = ()
    created: tuple[str, ...] = ()
    rolled: bool = False
    moves: int | None = None


class Entry(Struct, frozen=True):
    version: int
    seat: str
    key: str
    fight: str
    undone_at: int | None
    record: Record
    overruled_at: int | None = None  # Set by `overruled.as_they_stand`, whose record is not the stored one.

    @property
    def stands(self) -> bool:
        """It is a command whose changes are part of the table now."""
        return self.record.moves is None and self.undone_at is None

    def stood(self, version: int) -> bool:
        """The same, for the table at a version, whatever has been played or undone since."""
        undone = self.undone_at is not None and self.undone_at <= version
        return self.record.moves is None and self.version <= version and not undone


class Columns(TypedDict):
    """What queries go by."""

    fight: str
    creatures: str
    names: str
    type: str
    at: datetime
    refund_of: int | None  # An overruling has it too, since both change what an earlier entry counts for.


class Refunded(Struct, frozen=True):
    """What a refund says of the hit that it gives back."""

    target: str
    entry: int = 0  # A command leaves out a null.
    line: str = ""
    move: Damage | None = None

    @property
    def step(self) -> str:
        return step_of(self.line)

    def covers(self, event: Event) -> bool:
        return event.creature == self.target and self.step in ("", step_of(event.line))


_ENTRY = ("version", "seat", "key", "fight", "undone_at", "record")
_decode = msgspec.json.Decoder(Record).decode


def columns(entry: Entry) -> Columns:
    record = entry.record
    names = [name for part in record.cast.values() for name in (part.name, part.alias) if name]
    names += dict.fromkeys(str(event.figures["action"]) for event in record.events if "action" in event.figures)
    refund = refunded(entry)
    return Columns(
        fight=entry.fight,
        creatures=" ".join(record.cast),
        names=folded("\n".join(names)),
        type=record.type,
        at=record.at,
        refund_of=refund.entry if refund else overruled(entry) if record.moves is None else None,
    )


def refunded(entry: Entry) -> Refunded | None:
    """None unless it is a refund, and names an earlier entry."""
    if entry.record.type != "refund":
        return None
    refund = msgspec.json.decode(entry.record.command, type=Refunded)
    return refund if 0 < refund.entry < entry.version else None


def is_refunded(refunds: Iterable[Refunded], event: Event) -> bool:
    return any(refund.covers(event) for refund in refunds)


def overruled(entry: Entry) -> int | None:
    """The version of the entry whose line it changes, if it is an overruling."""
    first = entry.record.events[:1]
    version = first[0].number("entry") if first and first[0].kind is EventKind.OVERRULED else 0
    return version if 0 < version < entry.version else None


def folded(text: str) -> str:
    """As a search compares it. Databases fold only the letters that their locale knows, and PostgreSQL holds no NUL."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\0", "")


def encoded(command: Struct) -> Raw:
    """As a Record keeps it. Equal commands give equal bytes in any release, which is how a retry is known."""
    return Raw(msgspec.json.encode(command, order="sorted"))


def entries(rows: QuerySet[LogEntry]) -> list[Entry]:
    return [_entry(*row) for row in rows.values_list(*_ENTRY)]


def with_changes(rows: QuerySet[LogEntry]) -> Iterator[tuple[Entry, str]]:
    return ((_entry(*row), change) for change, *row in rows.values_list("change", *_ENTRY))


def _entry(version: int, seat: str, key: str, fight: str, undone_at: int | None, record: str) -> Entry:
    return Entry(version, seat, key, fight, undone_at, _decode(record))


def newest_first(campaign_id: str) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(campaign_id=campaign_id).order_by("-version")


def standing(campaign_id: str) -> QuerySet[LogEntry]:
    return newest_first(campaign_id).filter(undone_at=None).exclude(change="")


def stood(campaign_id: str, version: int, since: int, before: int) -> QuerySet[LogEntry]:
    """The commands of a stretch of the log for which `Entry.stood` holds."""
    rows = newest_first(campaign_id).filter(version__range=(since, min(version, before - 1))).exclude(change="")
    return rows.filter(Q(undone_at=None) | Q(undone_at__gt=version))


def first(rows: QuerySet[LogEntry]) -> Entry | None:
    return next(iter(entries(rows[:1])), None)


def to_redo(campaign_id: str) -> Entry | None:
    """The entry undone last, unless a new command has been played since."""
    newest_command = newest_first(campaign_id).exclude(change="").values("version")[:1]
    return first(LogEntry.objects.filter(campaign_id=campaign_id, undone_at__gt=newest_command).order_by("-undone_at"))


def own_to_undo(seat: str, newest: Iterable[Entry]) -> Entry | None:
    """A player's last command, if it rolled nothing and nothing has touched what it changed since."""
    touched_since: set[str] = set()
    for entry in newest:
        if not entry.stands:
            continue
        if entry.seat == seat:
            return None if entry.record.rolled or not touched_since.isdisjoint(entry.record.touched) else entry
        touched_since.update(entry.record.touched)
    return None


def change_at(campaign_id: str, version: int) -> Change:
    text = newest_first(campaign_id).values_list("change", flat=True).get(version=version)
    return msgspec.json.decode(text, type=Change)
