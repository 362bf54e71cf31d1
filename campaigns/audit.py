"""Checks a table and its log that come from a file, before any of it is stored.

Undo and redo put stored fields back without asking the rules. So every table that they could lead to is visited here.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct, structs

from campaigns import changes
from campaigns.changes import TABLE, Change, Fields
from campaigns.log import Entry, Record, columns, encoded
from campaigns.orders import COMMANDS
from campaigns.problems import Problem
from campaigns.wording.events import headline, working
from rules import limits
from rules.soundness import creature_fault, is_id, table_fault
from rules.table import Table

T = TypeVar("T")
Side = dict[str, Fields | None]


class Row(Struct, forbid_unknown_fields=True):
    """A log entry in the file. Whether it was undone follows from the entries after it."""

    version: Annotated[int, Meta(ge=1, le=1_000_000_000)]
    fight: str
    record: Raw
    change: Raw


def damaged(place: str) -> Problem:
    message = _("That campaign file is damaged, so nothing was imported. The fault is here: %(place)s")
    return Problem(422, "damaged_file", message % {"place": place[:300]})


def audit(table: Table, rows: Sequence[Row]) -> list[dict[str, Any]]:
    """The columns of the log's entries, or a Problem that names the first fault."""
    if len(table.creatures) > limits.CREATURES or TABLE in table.creatures:
        raise damaged("table.creatures")
    _check(table, [*table.creatures, TABLE], "table")
    ledger = _Ledger()
    for index, row in enumerate(rows):
        ledger.add(row, f"log[{index}]")
    standing = [version for version, entry in ledger.entries.items() if entry["change"] and not entry["undone_at"]]
    _walk(table, ledger, reversed(standing), forwards=False)
    _walk(table, ledger, reversed(ledger.to_redo), forwards=True)
    return list(ledger.entries.values())


class _Ledger:
    """Follows the log's commands, undos and redos in order, as the table would have allowed them."""

    def __init__(self) -> None:
        self.entries: dict[int, dict[str, Any]] = {}
        self.places: dict[int, str] = {}
        self.to_redo: list[int] = []
        self._touched: dict[int, tuple[str, ...]] = {}
        self._touched_by: defaultdict[str, list[int]] = defaultdict(list)
        self._worded: set[object] = set()

    def add(self, row: Row, place: str) -> None:
        record = _decoded(row.record, Record, f"{place}.record")
        change = _decoded(row.change, Change | None, f"{place}.change")  # type: ignore[arg-type]
        moving = record.type in ("undo", "redo")
        named = {key for event in record.events for key in (event.creature, event.by) if key is not None}
        checks = {
            "version": row.version > next(reversed(self.entries), 0),
            "fight": not row.fight or is_id(row.fight),
            "record.type": record.type in COMMANDS,
            "record.at": record.at.tzinfo is not None and 1970 < record.at.year < 9999,
            "record.clock": record.clock >= 0,
            "record.cast": all(map(is_id, record.cast)) and named <= record.cast.keys(),
            "record.moves": moving == (record.moves is not None),
            "change": moving if change is None else not moving and _covers(change, record),
        }
        if fault := next((field for field, holds in checks.items() if not holds), None):
            raise damaged(f"{place}.{fault}")
        command = _decoded(record.command, COMMANDS[record.type], f"{place}.record.command")
        record = structs.replace(record, command=encoded(command))
        self._word(record, place)
        if record.moves is None:
            self._touched[row.version] = record.touched
            self.to_redo.clear()
            self._stand(row.version)
        elif not (self._undo(record.moves, row.version) if record.type == "undo" else self._redo(record.moves)):
            raise damaged(f"{place}.record.moves")
        self.places[row.version] = place
        self.entries[row.version] = {
            "version": row.version,
            **columns(Entry(row.version, "", "", row.fight, None, record)),
            "record": msgspec.json.encode(record).decode(),
            "change": msgspec.json.encode(change).decode() if change else "",
            "undone_at": None,
        }

    def _stand(self, version: int) -> None:
        for key in self._touched[version]:
            self._touched_by[key].append(version)

    def _undo(self, version: int, undo: int) -> bool:
        if version not in self._touched or self.entries[version]["undone_at"]:
            return False
        self.entries[version]["undone_at"] = undo
        self.to_redo.append(version)
        return all(self._touched_by[key].pop() == version for key in self._touched[version])

    def _redo(self, version: int) -> bool:
        if not self.to_redo or self.to_redo.pop() != version:
            return False
        self.entries[version]["undone_at"] = None
        self._stand(version)
        return True

    def _word(self, record: Record, place: str) -> None:
        """An event's figures are free in form, so the test of them is to word them, once for each shape."""
        shape = tuple(
            (
                event.kind,
                event.rule,
                not event.creature,
                not event.by,
                not event.rolls,
                *map(_shape, event.figures.items()),
            )
            for event in record.events
        )
        if shape not in self._worded:
            names = {key: part.name for key, part in record.cast.items()}
            try:
                headline(record.events, names)
                working(record.events, names)
            except (LookupError, TypeError, ValueError, AttributeError):
                raise damaged(f"{place}.record.events") from None
            self._worded.add(shape)


def _shape(figure: tuple[str, object]) -> tuple[str, object]:
    name, value = figure
    return name, type(value) if isinstance(value, int) else repr(value)


def _covers(change: Change, record: Record) -> bool:
    """Both sides name just what the entry touched, and the same fields of it."""
    if not (change.before.keys() == change.after.keys() == set(record.touched)):
        return False
    sides = [(change.before[key], change.after[key]) for key in record.touched]
    return len(sides) == len(change.before) and all(
        old.keys() == new.keys() if old is not None and new is not None else old or new for old, new in sides
    )


def _decoded(text: Raw, shape: type[T], place: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(f"{place}: {error}") from None


def _walk(table: Table, ledger: _Ledger, versions: Iterable[int], *, forwards: bool) -> None:
    """Each step works on just the creatures that it touches, which keeps the whole walk linear."""
    creatures = dict(table.creatures)
    for version in versions:
        place = f"{ledger.places[version]}.change"
        change = msgspec.json.decode(ledger.entries[version]["change"], type=Change)
        left, reached = (change.before, change.after) if forwards else (change.after, change.before)
        part = structs.replace(table, creatures={key: creatures[key] for key in left if key in creatures})
        if any((fields is None) == (key in creatures or key == TABLE) for key, fields in left.items()):
            raise _out_of_step(place)
        if _restored(part, {key: fields for key, fields in left.items() if fields is not None}, place) != part:
            raise _out_of_step(place)
        moved = _restored(part, reached, place)
        gone = part.creatures.keys() - moved.creatures.keys()
        for key in gone:
            del creatures[key]
        creatures |= moved.creatures
        if moved.ruleset != table.ruleset or "creatures" in (reached.get(TABLE) or ()):
            raise damaged(place)
        table = structs.replace(moved, creatures=creatures)
        tied = [key for key, other in creatures.items() if other.owner or other.concentration] if gone else []
        _check(table, [*moved.creatures, *tied, *([TABLE] if gone or TABLE in reached else ())], place)


def _restored(part: Table, side: Side, place: str) -> Table:
    try:
        return changes.restore(part, side)
    except (msgspec.ValidationError, KeyError) as error:
        raise damaged(f"{place}: {error}") from None


def _out_of_step(place: str) -> Problem:
    message = _(
        "The log in that campaign file does not lead to its table (%(place)s), so nothing was imported. "
        "If you edited the table by hand, empty the file's “log” list."
    )
    return Problem(422, "damaged_file", message % {"place": place})


def _check(table: Table, keys: Iterable[str], place: str) -> None:
    for key in keys:
        if key == TABLE:
            if fault := table_fault(table):
                raise damaged(f"{place}: {fault}")
        elif fault := "id" if (creature := table.creatures[key]).id != key else creature_fault(table, creature):
            raise damaged(f"{place}: {creature.name[: limits.NAME]}, {fault}")
