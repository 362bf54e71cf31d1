"""Looking back through the log: pages of it, and its fights."""

from typing import Annotated, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from msgspec import Meta, Struct

from campaigns.audience.lines import Line, line_of
from campaigns.audience.viewer import Viewer
from campaigns.history import tally
from campaigns.history.search import matches, naming
from campaigns.models import Fight, LogEntry
from campaigns.problems import Problem
from campaigns.state import log, overruled
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from rules.model.values import Value

PAGE = 50
PAGES_SIFTED = 20  # For a page of what one player may see.

Word = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f]*$")]
Version = Annotated[int, Meta(ge=1, le=2_000_000_000)]


class Search(Value, frozen=True):
    name: Word = ""
    creature: Word = ""
    fight: Word = ""
    before: Version | None = None


class Page(Struct, frozen=True):
    lines: list[Line]  # Newest first.
    before: int | None  # Where the next page starts, if there is one.


class Heading(NamedTuple):
    """A fight in a list."""

    id: str
    name: str
    clock: int


def page(snapshot: Snapshot, viewer: Viewer, search: Search) -> Page:
    # The columns hold true names and hidden creatures, so that only the GM's search may go by them.
    wanted = naming(search.name, search.creature) if viewer.is_gm else Q()
    lines: list[Line] = []
    before = search.before or snapshot.version + 1
    for _page in range(PAGES_SIFTED):
        entries = overruled.looked_up(snapshot, _entries(snapshot, wanted, search.fight, before))
        seen = filter(None, (line_of(snapshot.table, entry, viewer) for entry in entries))
        lines += (line for line in seen if not search.creature or search.creature in line.names)
        if len(lines) > PAGE:
            return Page(lines[:PAGE], lines[PAGE - 1].version)
        if len(entries) <= PAGE:
            return Page(lines, None)
        before = entries[-1].version
    return Page(lines, before)


def _entries(snapshot: Snapshot, wanted: Q, fight: str, before: int) -> list[Entry]:
    if wanted and not fight:
        return matches(snapshot, wanted, before, PAGE + 1)
    rows = log.newest_first(snapshot.id).filter(wanted, version__lt=before)
    return log.entries((rows.filter(fight=fight) if fight else rows)[: PAGE + 1])


def entry_at(snapshot: Snapshot, version: int) -> Entry:
    """As its overrulings leave it."""
    entry = log.first(log.newest_first(snapshot.id).filter(version=version)) if version <= snapshot.version else None
    if entry is None:
        raise no_such_entry()
    return overruled.looked_up(snapshot, [entry])[0]


def no_such_entry() -> Problem:
    return Problem(404, "no_such_entry", _("There is no such line in the log."))


def fights(snapshot: Snapshot) -> list[Heading]:
    """Newest first, with the names that only the GM may know. One whose start was undone never took place."""
    tally.catch_up(snapshot)
    rows = Fight.objects.filter(campaign_id=snapshot.id).order_by("-version")
    running = _in_play(snapshot)
    over = list(map(Heading._make, rows.values_list("key", "name", "clock")))
    if (first := log.first(running.reverse())) is None:
        return over
    return [Heading(first.fight, tally.name_of(first), first.record.clock), *(f for f in over if f.id != first.fight)]


def plans_played(snapshot: Snapshot) -> set[str]:
    """The prepared encounters that were started, or brought into a fight."""
    tally.catch_up(snapshot)
    over = " ".join(Fight.objects.filter(campaign_id=snapshot.id).values_list("plans", flat=True))
    return {*over.split(), *tally.plans_of(log.entries(_in_play(snapshot).filter(type__in=tally.BRINGING_IN)))}


def _in_play(snapshot: Snapshot) -> QuerySet[LogEntry]:
    rows, fight = log.standing(snapshot.id), snapshot.table.encounter
    return rows.filter(fight=fight.id) if fight else rows.none()
