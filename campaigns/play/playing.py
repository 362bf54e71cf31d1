"""The one write path: authorise, apply the rules, lock, save what changed with a log entry, commit, publish.

The rules run before the database is locked, since on SQLite every campaign shares that lock.
"""

import random
import time
from functools import partial
from typing import NamedTuple

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import structs

from campaigns.audience.lines import cast_of
from campaigns.models import LogEntry, Role
from campaigns.play.permissions import as_played, authorize, own_dice
from campaigns.play.recall import recollection
from campaigns.play.submissions import Redo, Submission, Undo
from campaigns.problems import Problem, bad_field
from campaigns.seats.access import Visit, check_admitted
from campaigns.state import changes, log, snapshots, storage
from campaigns.state.changes import TABLE, Change
from campaigns.state.log import Entry, Record
from campaigns.state.saving import save
from campaigns.state.snapshots import Snapshot
from rules.engine import apply
from rules.model.commands import Command
from rules.model.dice import Dice
from rules.model.events import Event
from rules.model.refusals import Refusal
from rules.model.table import Table

PLAYERS_UNDO_REACH = 500


class Result(NamedTuple):
    """What is worked out and not yet saved. A command has a `change`; undo and redo have `moved` an entry."""

    table: Table
    entry: Entry
    change: Change | None = None
    moved: Entry | None = None


def play(visit: Visit, submission: Submission) -> tuple[Snapshot, Entry]:
    """Play a submission, or find that it was played already. Returns the snapshot afterwards, and its entry."""
    snapshot, entry = _play(visit, submission)
    # An action and the overrulings that follow straight on it are one Undo.
    last = entry
    while (
        isinstance(submission.command, Undo)
        and last.version == snapshot.version
        and (overruled := log.overruled(last))
        and (earlier := snapshot.to_undo)
        and overruled in (earlier.version, log.overruled(earlier))
    ):
        snapshot, last = _play(visit, Submission(command=Undo(seen=earlier.version)))
    return snapshot, entry


def _play(visit: Visit, submission: Submission) -> tuple[Snapshot, Entry]:
    try:
        with storage.turn_of(visit.snapshot.id):
            snapshot = snapshots.remembered(visit.snapshot.id) or visit.snapshot
            result = _work_out(snapshot, visit, submission)
            with storage.one_writer():
                with storage.transaction():
                    locked = snapshots.locked(snapshot.id)
                    _admit(locked, visit, submission)
                    # Only another process can have played meanwhile.
                    result = result if locked.version == snapshot.version else _work_out(locked, visit, submission)
                    snapshot = _write(locked, result)
                snapshots.publish(snapshot)
    except (IntegrityError, Refusal, Problem):
        # Repeats are rare, so the key's unique index finds them, and a first try costs no look-up.
        earlier = log.first(LogEntry.objects.filter(seat=visit.link.seat, key=submission.key).exclude(key=""))
        if earlier is None:
            raise
        if (earlier.record.command, earlier.record.rolls) != (log.encoded(submission.command), submission.rolls):
            raise bad_field(
                _("That key was used for another command. Make a new key for each action."), "key"
            ) from None
        return snapshots.current(visit.snapshot.id), earlier
    return snapshot, result.entry


def preview(visit: Visit, command: Command, dice: Dice | None = None) -> tuple[Table, tuple[Event, ...]]:
    """What a command would do now. The result holds secrets: show it through a ViewBuilder."""
    authorize(visit.snapshot, visit.viewer, command)
    command = as_played(visit.snapshot.table, visit.viewer, command)
    return apply(visit.snapshot.table, command, dice or Dice(random.Random()), partial(recollection, visit.snapshot))


def _admit(snapshot: Snapshot, visit: Visit, submission: Submission) -> None:
    check_admitted(snapshot, visit.link)
    authorize(snapshot, visit.viewer, submission.command, submission.rolls)


def _work_out(snapshot: Snapshot, visit: Visit, submission: Submission) -> Result:
    _admit(snapshot, visit, submission)
    if submission.deadline is not None and time.time() > submission.deadline:
        raise Problem(409, "too_late", _("That tap took too long to arrive, so it did not count. Try it again."))
    if isinstance(submission.command, Undo | Redo):
        return _move(snapshot, visit, submission, submission.command)
    return _apply(snapshot, visit, submission, as_played(snapshot.table, visit.viewer, submission.command))


def _apply(snapshot: Snapshot, visit: Visit, submission: Submission, command: Command) -> Result:
    dice = Dice(random.SystemRandom(), own_dice(snapshot.table, visit.viewer, command, submission.rolls))
    before = snapshot.table
    table, events = apply(before, command, dice, partial(recollection, snapshot))
    touched = changes.touched(before, table)
    encounter = table.encounter or before.encounter
    record = Record(
        type=command.type,
        command=log.encoded(submission.command),
        rolls=submission.rolls,
        at=timezone.now(),
        clock=table.clock,
        round=encounter.round if encounter else 0,
        events=events,
        cast=cast_of(before, table, events),
        touched=tuple(touched),
        created=tuple(key for key in touched if key != TABLE and key not in before.creatures),
        rolled=dice.rolled,
    )
    entry = Entry(
        snapshot.version + 1, visit.link.seat, submission.key, encounter.id if encounter else "", None, record
    )
    return Result(table, entry, change=changes.between(before, table, touched))


def _move(snapshot: Snapshot, visit: Visit, submission: Submission, command: Undo | Redo) -> Result:
    undoing = isinstance(command, Undo)
    moved = _to_undo(snapshot, visit) if undoing else snapshot.to_redo
    if command.seen is not None and command.seen != (moved and moved.version):
        raise Problem(409, "stale", _("Something else happened first, so nothing changed. Look again."))
    if moved is None:
        if undoing:
            raise Problem(409, "nothing_to_undo", _("There is nothing that you can undo."))
        raise Problem(409, "nothing_to_redo", _("There is nothing to redo."))
    change = log.change_at(snapshot.id, moved.version)
    table = changes.restore(snapshot.table, change.before if undoing else change.after)
    record = structs.replace(
        moved.record,
        type=command.type,
        command=log.encoded(submission.command),
        rolls=submission.rolls,
        at=timezone.now(),
        created=(),
        moves=moved.version,
    )
    entry = Entry(snapshot.version + 1, visit.link.seat, submission.key, moved.fight, None, record)
    return Result(table, entry, moved=structs.replace(moved, undone_at=entry.version if undoing else None))


def _write(snapshot: Snapshot, result: Result) -> Snapshot:
    table, entry, change, moved = result
    save(snapshot, table, entry, change)
    if moved is None:
        return snapshots.after(snapshot, table, entry)
    LogEntry.objects.filter(campaign_id=snapshot.id, version=moved.version).update(undone_at=moved.undone_at)
    return snapshots.after_moving(snapshot, table, entry, moved)


def _to_undo(snapshot: Snapshot, visit: Visit) -> Entry | None:
    if visit.link.role is Role.GM:
        return snapshot.to_undo
    seat = visit.link.seat
    return log.own_to_undo(seat, snapshot.recent) or log.own_to_undo(
        seat, log.entries(log.standing(snapshot.id)[:PLAYERS_UNDO_REACH])
    )
