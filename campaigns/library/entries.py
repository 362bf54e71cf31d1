"""The creatures that a GM can bring to the table: their own, and those that the game has built in."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

import msgspec
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns.library.bundled import bestiary_of, editions_of
from campaigns.library.importers.challenge import magnitude, rating
from campaigns.library.importers.library_file import MAX_ENTRIES, storable
from campaigns.library.importers.words import clean, fold
from campaigns.library.stat_blocks import restated
from campaigns.models import LibraryEntry
from campaigns.play import fields
from campaigns.problems import Problem
from campaigns.state import storage
from campaigns.state.snapshots import Snapshot
from rules.model import limits
from rules.model.amounts import average
from rules.model.commands import AddCreature
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Sheet
from rules.registry import RulesetName
from rules.roster.adding import checked_sheet
from rules.roster.experience import following_rating

T = TypeVar("T")
Body = dict[str, Any]
WRITTEN_AT_ONCE = 20
DELETED_AT_ONCE = 200
# An entry is a sheet with a name. What one copy has been through stays at the table.
KEPT = {*Sheet.__struct_fields__, "name", "kind", "notes", "alias"}
COLUMNS = ("id", "ruleset", "name", "cr", "creature_type", "origin", "max_hp", "ac", "xp")
RATINGS = re.compile(r"(?<!\S)(?:cr:? ?)?(\d{1,2}(?:/\d|[.,]\d{1,4})?)(?: ?- ?(\d{1,2}(?:/\d)?))?(?!\S)")


class Row(NamedTuple):
    id: str
    ruleset: str
    name: str
    cr: str
    creature_type: str
    origin: str
    max_hp: int | None
    ac: int | None
    xp: int | None
    built_in: bool
    edition: str = ""
    """The mark on an entry of another edition than the campaign's."""


class Indexed(NamedTuple):
    name: str
    words: str
    magnitude: float
    row: Row


class Results(NamedTuple):
    rows: list[Row]
    total: int


class Draft(Struct):
    """An entry that is being changed."""

    sheet: AddCreature


def search(snapshot: Snapshot, query: str = "", *, limit: int = 30, own_only: bool = False) -> Results:
    """Words match the name or type. A figure or a range is a challenge rating: "undead 1/2", "cr 3-5 dragon"."""
    ruleset = snapshot.table.ruleset
    text = fold(clean(query[:200]))
    ratings = RATINGS.search(text)
    low, high = (magnitude(ratings[1]), magnitude(ratings[2] or ratings[1])) if ratings else (-1, float("inf"))
    words = [word for word in RATINGS.sub(" ", text, 1).replace(",", " ").split() if word != "cr"]
    phrase = " ".join(words)
    index = _shelf(snapshot.library, ruleset, not own_only, *_stamp(snapshot))
    found = [item for item in index if low <= item.magnitude <= high] if ratings else index
    for word in words:
        found = [item for item in found if word in item.words]
    if ratings:  # A name may end in what looks like a rating.
        found = [*(item for item in index if item.name == text), *(item for item in found if item.name != text)]
    # The index is in order of name, which already puts a whole name ahead of those that it begins.
    starts_word = f" {phrase}"
    best = chain(
        (item for item in found if item.name.startswith(phrase)),
        (item for item in found if starts_word in item.name and not item.name.startswith(phrase)),
        (item for item in found if starts_word not in f" {item.name}"),
    )
    shown = [item.row for item in islice(best, limit)]
    marks = {name: mark for name, mark in bestiary_of(ruleset).editions.items() if name != ruleset}
    rows = [row._replace(edition=marks.get(row.ruleset, "")) for row in shown]
    return Results(rows, len(found))


def entry(snapshot: Snapshot, entry_id: str) -> Body:
    """The body of an `add_creature` command."""
    if entry_id in (built_in := bestiary_of(snapshot.table.ruleset).monsters):
        return built_in[entry_id]
    body: Body = own_entry(snapshot, entry_id).body
    return body


def own_entry(snapshot: Snapshot, entry_id: str) -> LibraryEntry:
    games = _of_game(snapshot.library, snapshot.table.ruleset)
    found = games.filter(id=entry_id).first() if entry_id.isprintable() else None
    if found is None:
        raise Problem(404, "no_such_entry", _("That creature is not in the library any more."))
    return found


def entries(snapshot: Snapshot) -> QuerySet[LibraryEntry]:
    """The GM's own, of every game."""
    return LibraryEntry.objects.filter(library=snapshot.library)


def add(snapshot: Snapshot, creatures: Iterable[tuple[str, Body]]) -> int:
    """Save pairs of a ruleset and a valid body, but for those already there. Returns how many were new.

    Every table waits while anything is written. So the comparing is done before, and the writing a little at a time.
    """
    rows = [LibraryEntry(library=snapshot.library, ruleset=ruleset, **_columns(body)) for ruleset, body in creatures]
    compared_at = timezone.now()
    rows = _not_among(entries(snapshot), rows)
    if rows and entries(snapshot).count() + len(rows) > MAX_ENTRIES:
        message = _("A library holds up to %(limit)d creatures. Delete some first.")
        raise Problem(409, "library_full", message % {"limit": MAX_ENTRIES})
    saved = 0
    for some in _chunked(rows, WRITTEN_AT_ONCE):
        with storage.transaction():
            # The same batch may be arriving twice.
            new = _not_among(entries(snapshot).filter(changed_at__gte=compared_at), some)
            saved += len(LibraryEntry.objects.bulk_create(new))
    return saved


def _not_among(stored: QuerySet[LibraryEntry], rows: list[LibraryEntry]) -> list[LibraryEntry]:
    """Without repeats, too."""
    new = {_identity(row.ruleset, row.body): row for row in rows}
    for ruleset, body in stored.filter(name__in={row.name for row in rows}).values_list("ruleset", "body").iterator():
        new.pop(_identity(ruleset, body), None)
    return list(new.values())


def _identity(ruleset: str, body: Body) -> bytes:
    return msgspec.json.encode([ruleset, body], order="sorted")


@contextmanager
def editing(snapshot: Snapshot, entry_id: str) -> Iterator[Draft]:
    with storage.transaction():
        row = entries(snapshot).select_for_update().get(id=own_entry(snapshot, entry_id).id)
        draft = Draft(fields.convert(row.body, AddCreature))
        yield draft
        for column, value in _columns(msgspec.to_builtins(draft.sheet)).items():
            setattr(row, column, value)
        row.save()


def revised(old: AddCreature, changes: Body, ruleset: RulesetName) -> AddCreature:
    """With the changes, and with what follows from them: its experience, its usual hit points and its stat block."""
    new = structs.replace(old, **changes)
    if not new.name:
        raise Refusal(Reason.BLANK_NAME)
    checked_sheet(new)
    new = structs.replace(new, xp=following_rating(old, new).xp)
    if new.hp_dice and new.max_hp == old.max_hp and _has_average_hit_points(old):
        new = structs.replace(new, max_hp=checked_sheet(Sheet(hp_dice=new.hp_dice)).max_hp)
    changed = [name for name in changes if getattr(old, name) != getattr(new, name)]
    return structs.replace(new, stat_block=restated(new, ruleset, changed)[: limits.STAT_BLOCK])


def _has_average_hit_points(sheet: Sheet) -> bool:
    try:
        return sheet.hp_dice is not None and sheet.max_hp == average(sheet.hp_dice)
    except Refusal:  # A file may bring dice that are none.
        return False


def kept(body: Body) -> Body:
    return {name: value for name, value in body.items() if name in KEPT}


def delete(snapshot: Snapshot, entry_ids: list[str]) -> None:
    for some in _chunked(entry_ids, DELETED_AT_ONCE):
        with storage.transaction():
            entries(snapshot).filter(id__in=some).delete()


def _chunked(items: list[T], size: int) -> Iterator[list[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _columns(body: Body) -> dict[str, Any]:
    body = storable(body)
    sheet = fields.convert(body, AddCreature)
    if not (sheet.max_hp or sheet.classes or sheet.hp_dice):
        raise Refusal(Reason.NO_HIT_POINTS)
    return {
        "name": body["name"],
        "cr": rating(body.get("cr") or "") or "",
        "creature_type": body.get("creature_type", ""),
        "origin": body.get("origin", ""),
        **{name: body.get(name) for name in ("max_hp", "ac", "xp")},
        "body": kept(body),
    }


def _of_game(library: str, ruleset: str) -> QuerySet[LibraryEntry]:
    return LibraryEntry.objects.filter(library=library, ruleset__in=editions_of(ruleset))


def _stamp(snapshot: Snapshot) -> Iterable[object]:
    """Changes whenever the library does, in whichever process."""
    own = entries(snapshot)
    return own.count(), own.order_by("-changed_at").values_list("changed_at", flat=True).first()


@lru_cache(maxsize=4)
def _shelf(library: str, ruleset: str, with_built_in: bool, *stamp: object) -> list[Indexed]:
    own = [_indexed(*values, built_in=False) for values in _of_game(library, ruleset).values_list(*COLUMNS)]
    return sorted([*own, *(_built_in(ruleset) if with_built_in else ())], key=lambda item: item.name)


@cache
def _built_in(ruleset: str) -> tuple[Indexed, ...]:
    return tuple(_indexed(*map(row.get, COLUMNS), built_in=True) for row in bestiary_of(ruleset).listed())


def _indexed(*values: Any, built_in: bool) -> Indexed:
    row = Row._make((*values, built_in, ""))
    return Indexed(fold(row.name), fold(f"{row.name} {row.creature_type}"), magnitude(row.cr), row)
