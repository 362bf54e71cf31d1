"""Looking back through the log: pages of it, its fights, and how creatures stood at the time."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Annotated

import msgspec
from django.db.models import Min, Q, QuerySet
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from campaigns import log
from campaigns.audience.lines import Line, line_of
from campaigns.audience.viewer import Viewer
from campaigns.changes import Change, Fields
from campaigns.log import Entry
from campaigns.models import LogEntry
from campaigns.problems import Problem
from campaigns.snapshots import Snapshot
from rules.commands import StartEncounter
from rules.events import EventKind
from rules.sheet import Value

PAGE = 50
PAGES_SIFTED = 20  # For a page of what one player may see.
FIGHTS_LISTED = 200

Word = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f]*$")]


class Search(Value, frozen=True):
    name: Word = ""
    creature: Word = ""
    fight: Word = ""
    before: Annotated[int, Meta(ge=1, le=2_000_000_000)] | None = None


class Page(Struct, frozen=True):
    lines: list[Line]  # Newest first.
    before: int | None  # Where the next page starts, if there is one.


class Fight(Struct, frozen=True):
    id: str
    name: str
    clock: int
    plan: str | None  # The prepared encounter that it was started from.


def page(snapshot: Snapshot, viewer: Viewer, search: Search) -> Page:
    rows = log.newest_first(snapshot.id)
    if search.fight:
        rows = rows.filter(fight=search.fight)
    # The stored text holds true names and hidden creatures, so that only the GM's search may go by it.
    if search.creature and viewer.is_gm:
        rows = rows.filter(creatures__contains=search.creature)
    if search.name and viewer.is_gm:
        as_stored = msgspec.json.encode(search.name).decode()[1:-1]
        # PostgreSQL folds only the letters that its locale knows.
        any_case = "".join(f"({'|'.join(map(re.escape, sorted({c, c.lower(), c.upper()})))})" for c in as_stored)
        rows = rows.filter(record__regex=rf'"name":"(\\.|[^"])*{any_case}')
    lines: list[Line] = []
    before = search.before or snapshot.version + 1
    for _page in range(PAGES_SIFTED):
        entries = log.entries(rows.filter(version__lt=before)[: PAGE + 1])
        seen = filter(None, (line_of(snapshot.table, entry, viewer) for entry in entries))
        lines += (line for line in seen if not search.creature or search.creature in line.names)
        if len(lines) > PAGE:
            return Page(lines[:PAGE], lines[PAGE - 1].version)
        if len(entries) <= PAGE:
            return Page(lines, None)
        before = entries[-1].version
    return Page(lines, before)


def entry_at(snapshot: Snapshot, version: int) -> Entry:
    entry = log.first(log.newest_first(snapshot.id).filter(version=version)) if version <= snapshot.version else None
    if entry is None:
        raise no_such_entry()
    return entry


def no_such_entry() -> Problem:
    return Problem(404, "no_such_entry", _("There is no such line in the log."))


def change_at(snapshot: Snapshot, version: int) -> Change:
    text = log.newest_first(snapshot.id).values_list("change", flat=True).get(version=version)
    return msgspec.json.decode(text, type=Change)


def fights(snapshot: Snapshot) -> list[Fight]:
    """Newest first, with the names that only the GM may know. One whose start was undone never took place."""
    fought = log.newest_first(snapshot.id).exclude(fight="").order_by().values("fight").annotate(start=Min("version"))
    starts = [row["start"] for row in fought.order_by("-start")[:FIGHTS_LISTED]]
    openings = log.entries(log.standing(snapshot.id).filter(version__in=starts))
    return [Fight(entry.fight, name_of_fight(entry), entry.record.clock, _plan_of(entry)) for entry in openings]


def plan_in_play(snapshot: Snapshot) -> str | None:
    fight = snapshot.table.encounter
    opening = log.first(log.standing(snapshot.id).filter(fight=fight.id).reverse()) if fight else None
    return _plan_of(opening) if opening else None


def _plan_of(opening: Entry) -> str | None:
    if opening.record.type != "start_encounter":  # A campaign file may come with only the end of its log.
        return None
    return msgspec.json.decode(opening.record.command, type=StartEncounter).plan


def name_of_fight(opening: Entry) -> str:
    started = (event for event in opening.record.events if event.kind is EventKind.ENCOUNTER_STARTED)
    return next((str(event.figures.get("encounter", "")) for event in started), "")


def states(snapshot: Snapshot, creature_ids: Collection[str], first: int, last: int) -> dict[str, dict[int, Fields]]:
    """Each creature's fields after every entry from `first` to `last` that changed it, newest first.

    How it stood before them comes last, under 0. They are found by winding the table back, as undo would.
    """
    creatures = snapshot.table.creatures
    now: dict[str, Fields] = {key: msgspec.to_builtins(creatures[key]) for key in creature_ids if key in creatures}
    found: dict[str, dict[int, Fields]] = {key: {} for key in creature_ids}
    for version, text in _stood(snapshot).filter(version__gte=first).values_list("version", "change").iterator():
        for key, fields in _decode_before(text).before.items():
            if key not in found:
                continue
            if key in now and version <= last:
                found[key][version] = now[key]
            _wind_back(now, key, fields)
    for key, fields in now.items():
        found[key][0] = fields
    return found


def endings(snapshot: Snapshot) -> Iterator[tuple[str, list[Fields]]]:
    """Every fight's id, newest first, with its creatures as it left them. The table is wound back once for all."""
    now: dict[str, Fields] = {key: msgspec.to_builtins(creature) for key, creature in snapshot.table.creatures.items()}
    rows = _stood(snapshot).values_list("fight", "creatures", "change").iterator()
    for fight, entries in groupby(rows, key=itemgetter(0)):
        last: dict[str, Fields] = {}
        for _fight, cast, text in entries:
            before = _decode_before(text).before
            for key in cast.split():
                # One that left the table here is taken as it stood until then.
                if key not in last and (fields := now.get(key) or before.get(key)):
                    last[key] = fields
            for key, fields in before.items():
                _wind_back(now, key, fields)
        if fight:
            yield fight, list(last.values())


def _stood(snapshot: Snapshot) -> QuerySet[LogEntry]:
    """The commands that made this snapshot, whatever has been played or undone since."""
    stood = Q(undone_at=None) | Q(undone_at__gt=snapshot.version)
    return log.newest_first(snapshot.id).filter(stood, version__lte=snapshot.version).exclude(change="")


def _wind_back(now: dict[str, Fields], key: str, before: Fields | None) -> None:
    if before is None:
        now.pop(key, None)
    else:
        now[key] = now.get(key, {}) | before


class _Before(Struct):
    before: dict[str, Fields | None]


_decode_before = msgspec.json.Decoder(_Before).decode
