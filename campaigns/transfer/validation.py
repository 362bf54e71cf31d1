"""Checks a table and its log that come from a file, before any of it is stored.

Undo and redo put stored fields back without asking the rules. So every table that they could lead to is visited here.
"""

import re
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import MAXYEAR, MINYEAR
from typing import Annotated, Any, TypeVar

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Raw, Struct, structs

from campaigns.play.submissions import COMMANDS
from campaigns.problems import Problem
from campaigns.state import changes
from campaigns.state.changes import TABLE, Change, Fields
from campaigns.state.log import Entry, Record, columns, encoded
from campaigns.state.streams import Spool
from campaigns.wording.events import headline, working
from rules.kernel.max_hp import max_hp
from rules.model import limits
from rules.model.creature import Creature
from rules.model.table import Table
from rules.queries.told import is_well_told
from rules.queries.validation import creature_fault, is_id, table_fault
from rules.registry import RULESETS

T = TypeVar("T")
Side = dict[str, Fields | None]

# No figure in a game comes near 16 digits, not even the clock. Those that do are past what a float holds exactly.
LONG_NUMBER = re.compile(rb"[0-9]{16}")
JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


class Row(Struct, forbid_unknown_fields=True):
    """A log entry in the file. Whether it was undone follows from the entries after it."""

    version: Annotated[int, Meta(ge=1, le=1_000_000_000)]
    fight: str
    record: Raw
    change: Raw


def damaged(place: str) -> Problem:
    message = _("That campaign file is damaged, so nothing was imported. The fault is here: %(place)s")
    return Problem(422, "damaged_file", message % {"place": place[:300]})


def decoded(text: bytes | Raw, shape: type[T], place: str) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(f"{place}: {error}") from None


def refuse_long_numbers(text: bytes, place: str) -> None:
    if LONG_NUMBER.search(text) and (number := LONG_NUMBER.search(JSON_STRING.sub(b"", text))):
        raise damaged(f"{place}: {number[0].decode()}…")


def check_log(table: Table, rows: Iterable[bytes]) -> "Ledger":
    """The log's entries, from the JSON of each, or a Problem that names the first fault."""
    if len(table.creatures) > limits.CREATURES or TABLE in table.creatures:
        raise damaged("table.creatures")
    ledger = Ledger()
    for index, text in enumerate(rows):
        ledger.add(decoded(text, Row, f"log[{index}]"), f"log[{index}]")
    _check(table, [*table.creatures, TABLE], "table", played=ledger.version > 0)
    _walk(table, ledger, ledger.to_undo(), forwards=False)
    _walk(table, ledger, reversed(ledger.to_redo), forwards=True)
    return ledger


class Ledger:
    """Follows the log's commands, undos and redos in order, as the table would have allowed them."""

    def __init__(self) -> None:
        self.version = 0
        self.to_redo: list[int] = []
        self._entries: Spool[dict[str, Any]] = Spool()
        self._versions: list[int] = []
        self._undone_at: dict[int, int] = {}
        self._touched: dict[int, tuple[str, ...]] = {}
        self._touched_by: defaultdict[str, list[int]] = defaultdict(list)
        self._worded: set[object] = set()

    def batches(self) -> Iterator[list[dict[str, Any]]]:
        """The entries' columns."""
        for entries in self._entries.blocks():
            yield [entry | {"undone_at": self._undone_at.get(entry["version"])} for entry in entries]

    def to_undo(self) -> Iterator[int]:
        return (version for version in reversed(self._touched) if version not in self._undone_at)

    def change_of(self, version: int) -> tuple[Change, str]:
        """With its place in the file."""
        index = bisect_left(self._versions, version)
        return msgspec.json.decode(self._entries[index]["change"], type=Change), f"log[{index}].change"

    def add(self, row: Row, place: str) -> None:
        record = decoded(row.record, Record, f"{place}.record")
        change = decoded(row.change, Change | None, f"{place}.change")  # type: ignore[arg-type]
        # A command is held to its own definition instead, as it was when it was played.
        refuse_long_numbers(bytes(row.record).replace(bytes(record.command), b"", 1), f"{place}.record")
        refuse_long_numbers(bytes(row.change), f"{place}.change")
        moving = record.type in ("undo", "redo")
        named = {key for event in record.events for key in (event.creature, event.by) if key is not None}
        checks = {
            "version": row.version > self.version,
            "fight": not row.fight or is_id(row.fight),
            "record.type": record.type in COMMANDS,
            # A clock may have read anything. Only the calendar's two ends leave no room for a time zone.
            "record.at": record.at.tzinfo is not None and MINYEAR < record.at.year < MAXYEAR,
            "record.clock": record.clock >= 0,
            "record.cast": all(map(is_id, record.cast)) and named <= record.cast.keys(),
            "record.events": all(map(is_well_told, record.events)),
            "record.moves": moving == (record.moves is not None),
            "change": moving if change is None else not moving and _covers(change, record),
        }
        if fault := next((field for field, holds in checks.items() if not holds), None):
            raise damaged(f"{place}.{fault}")
        command = decoded(record.command, COMMANDS[record.type], f"{place}.record.command")
        record = structs.replace(record, command=encoded(command))
        self._word(record, place)
        if record.moves is None:
            self._touched[row.version] = tuple(map(sys.intern, record.touched))
            self.to_redo.clear()
            self._stand(row.version)
        elif not (self._undo(record.moves, row.version) if record.type == "undo" else self._redo(record.moves)):
            raise damaged(f"{place}.record.moves")
        self.version = row.version
        self._versions.append(row.version)
        self._entries.append(
            {
                "version": row.version,
                **columns(Entry(row.version, "", "", row.fight, None, record)),
                "record": msgspec.json.encode(record).decode(),
                "change": msgspec.json.encode(change).decode() if change else "",
            }
        )

    def _stand(self, version: int) -> None:
        for key in self._touched[version]:
            self._touched_by[key].append(version)

    def _undo(self, version: int, undo: int) -> bool:
        if version not in self._touched or version in self._undone_at:
            return False
        self._undone_at[version] = undo
        self.to_redo.append(version)
        return all(self._touched_by[key].pop() == version for key in self._touched[version])

    def _redo(self, version: int) -> bool:
        if not self.to_redo or self.to_redo.pop() != version:
            return False
        del self._undone_at[version]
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


def _walk(table: Table, ledger: Ledger, versions: Iterable[int], *, forwards: bool) -> None:
    """Each step works on just the creatures that it touches, which keeps the whole walk linear."""
    creatures = dict(table.creatures)
    for version in versions:
        change, place = ledger.change_of(version)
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
        _check(table, [*moved.creatures, *tied, *([TABLE] if gone or TABLE in reached else ())], place, played=True)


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


def _check(table: Table, keys: Iterable[str], place: str, *, played: bool) -> None:
    for key in keys:
        if key == TABLE:
            if fault := table_fault(table):
                raise damaged(f"{place}: {fault}")
        elif fault := "id" if (creature := table.creatures[key]).id != key else _fault(table, creature, played):
            raise damaged(f"{place}: {creature.name[: limits.NAME]}, {fault}")


def _fault(table: Table, creature: Creature, played: bool) -> str | None:
    """A slip in a release's rules may have left hit points or a status that do not fit. That must strand nobody."""
    rules, fault = RULESETS[table.ruleset], creature_fault(table, creature)
    if played and fault in ("hp", "status"):
        fitting = structs.replace(creature, hp=max_hp(rules, creature))
        return creature_fault(table, structs.replace(fitting, status=next(iter(rules.statuses(fitting)))))
    return fault
