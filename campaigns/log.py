"""Log entries: what was asked, what happened, and who could know of it at the time."""

import unicodedata
from collections.abc import Iterable
from datetime import datetime
from typing import TypedDict

import msgspec
from django.db.models import QuerySet
from msgspec import Raw, Struct

from campaigns.models import LogEntry
from rules.events import Event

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

    @property
    def stands(self) -> bool:
        """It is a command whose changes are part of the table now."""
        return self.record.moves is None and self.undone_at is None


class Columns(TypedDict):
    """What queries go by."""

    fight: str
    creatures: str
    names: str
    type: str
    at: datetime
    refund_of: int | None


class _Refund(Struct):
    entry: int | None = None


_decode = msgspec.json.Decoder(Record).decode


def columns(entry: Entry) -> Columns:
    record = entry.record
    names = (name for part in record.cast.values() for name in (part.name, part.alias) if name)
    hit = msgspec.json.decode(record.command, type=_Refund).entry if record.type == "refund" else None
    return Columns(
        fight=entry.fight,
        creatures=" ".join(record.cast),
        names=folded("\n".join(names)),
        type=record.type,
        at=record.at,
        refund_of=hit if hit and 0 < hit < entry.version else None,
    )


def folded(text: str) -> str:
    """As a search compares it. Databases fold only the letters that their locale knows, and PostgreSQL holds no NUL."""
    return unicodedata.normalize("NFKC", text).casefold().replace("\0", "")


def encoded(command: Struct) -> Raw:
    """As a Record keeps it. Equal commands give equal bytes, which is how a retry is known."""
    return Raw(msgspec.json.encode(command, order="deterministic"))


def entries(rows: QuerySet[LogEntry]) -> list[Entry]:
    found = rows.values_list("version", "seat", "key", "fight", "undone_at", "record")
    return [
        Entry(version, seat, key, fight, undone, _decode(text)) for version, seat, key, fight, undone, text in found
    ]


def newest_first(campaign_id: str) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(campaign_id=campaign_id).order_by("-version")


def standing(campaign_id: str) -> QuerySet[LogEntry]:
    return newest_first(campaign_id).filter(undone_at=None).exclude(change="")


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
