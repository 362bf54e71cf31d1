"""The one write path: lock, authorise, apply the rules, save what changed with a log entry, commit, publish."""

import random
import time

import msgspec
from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import structs

from campaigns import changes, log, snapshots, storage
from campaigns.access import Visit, stale_link
from campaigns.audience.lines import cast_of
from campaigns.changes import TABLE, Change
from campaigns.log import Entry, Record
from campaigns.models import LogEntry, Role
from campaigns.orders import Order, Redo, Undo
from campaigns.permissions import authorize
from campaigns.problems import Problem, bad_field
from campaigns.saving import save
from campaigns.snapshots import Snapshot
from rules.commands import Command
from rules.dice import Dice
from rules.engine import apply
from rules.events import Event
from rules.refusals import Refusal
from rules.table import Table

PLAYERS_UNDO_REACH = 500


def play(visit: Visit, order: Order) -> tuple[Snapshot, Entry]:
    """Play an order, or find that it was played already. Returns the snapshot afterwards and the order's entry."""
    try:
        with storage.one_writer():
            with storage.transaction():
                snapshot, entry = _play(snapshots.locked(visit.snapshot.id), visit, order)
            snapshots.publish(snapshot)
    except (IntegrityError, Refusal, Problem):
        # Repeats are rare, so the key's unique index finds them, and a first try costs no look-up.
        earlier = log.first(LogEntry.objects.filter(seat=visit.link.seat, key=order.key).exclude(key=""))
        if earlier is None:
            raise
        if (earlier.record.command, earlier.record.rolls) != (log.encoded(order.command), order.rolls):
            raise bad_field(
                _("That key was used for another command. Make a new key for each action."), "key"
            ) from None
        return snapshots.current(visit.snapshot.id), earlier
    return snapshot, entry


def preview(visit: Visit, command: Command, dice: Dice | None = None) -> tuple[Table, tuple[Event, ...]]:
    """What a command would do now. The result holds secrets: show it through a Lens."""
    authorize(visit.snapshot, visit.viewer, command)
    return apply(visit.snapshot.table, command, dice or Dice(random.Random()))


def _play(snapshot: Snapshot, visit: Visit, order: Order) -> tuple[Snapshot, Entry]:
    link = snapshot.links.get(visit.link.slot)
    if link is None or link.token != visit.link.token:
        raise stale_link()
    if order.deadline is not None and time.time() > order.deadline:
        raise Problem(409, "too_late", _("That tap took too long to arrive, so it did not count. Try it again."))
    authorize(snapshot, visit.viewer, order.command, order.rolls)
    if isinstance(order.command, Undo | Redo):
        return _move(snapshot, visit, order, order.command)
    return _apply(snapshot, visit, order, order.command)


def _apply(snapshot: Snapshot, visit: Visit, order: Order, command: Command) -> tuple[Snapshot, Entry]:
    dice = Dice(random.SystemRandom(), order.rolls)
    before = snapshot.table
    table, events = apply(before, command, dice)
    touched = changes.touched(before, table)
    encounter = table.encounter or before.encounter
    record = Record(
        type=command.type,
        command=log.encoded(order.command),
        rolls=order.rolls,
        at=timezone.now(),
        clock=table.clock,
        round=encounter.round if encounter else 0,
        events=events,
        cast=cast_of(before, table, events),
        touched=tuple(touched),
        created=tuple(key for key in touched if key != TABLE and key not in before.creatures),
        rolled=dice.rolled,
    )
    entry = Entry(snapshot.version + 1, visit.link.seat, order.key, encounter.id if encounter else "", None, record)
    save(snapshot, table, entry, changes.between(before, table, touched))
    return snapshots.after(snapshot, table, entry), entry


def _move(snapshot: Snapshot, visit: Visit, order: Order, command: Undo | Redo) -> tuple[Snapshot, Entry]:
    undoing = isinstance(command, Undo)
    moved = _to_undo(snapshot, visit) if undoing else snapshot.to_redo
    if command.seen is not None and command.seen != (moved and moved.version):
        raise Problem(409, "stale", _("Something else happened first, so nothing changed. Look again."))
    if moved is None:
        if undoing:
            raise Problem(409, "nothing_to_undo", _("There is nothing that you can undo."))
        raise Problem(409, "nothing_to_redo", _("There is nothing to redo."))
    row = LogEntry.objects.filter(campaign_id=snapshot.id, version=moved.version)
    change = msgspec.json.decode(row.values_list("change", flat=True).get(), type=Change)
    table = changes.restore(snapshot.table, change.before if undoing else change.after)
    record = structs.replace(
        moved.record,
        type=command.type,
        command=log.encoded(order.command),
        rolls=order.rolls,
        at=timezone.now(),
        created=(),
        moves=moved.version,
    )
    entry = Entry(snapshot.version + 1, visit.link.seat, order.key, moved.fight, None, record)
    save(snapshot, table, entry, None)
    moved = structs.replace(moved, undone_at=entry.version if undoing else None)
    row.update(undone_at=moved.undone_at)
    return snapshots.after_moving(snapshot, table, entry, moved), entry


def _to_undo(snapshot: Snapshot, visit: Visit) -> Entry | None:
    if visit.link.role is Role.GM:
        return snapshot.to_undo
    seat = visit.link.seat
    return log.own_to_undo(seat, snapshot.recent) or log.own_to_undo(
        seat, log.entries(log.standing(snapshot.id)[:PLAYERS_UNDO_REACH])
    )
