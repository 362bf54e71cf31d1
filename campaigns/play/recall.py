"""Answers the rules' questions about the past from the log, by winding a creature back as undo would."""

from collections import defaultdict
from functools import partial
from typing import Any

import msgspec

from campaigns.models import LogEntry
from campaigns.state import changes, log
from campaigns.state.changes import TABLE, Change
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from rules.model.commands import COMMANDS, Refund
from rules.model.creature import Creature
from rules.model.events import Event
from rules.model.past import Recollection, Retake
from rules.model.refusals import Reason, Refusal
from rules.model.table import Encounter, Table
from rules.roster.overruling import NEVER_WOUND_BACK


def recollection(snapshot: Snapshot, version: int, creature_id: str) -> Recollection:
    if not 0 < version <= snapshot.version:
        raise Refusal(Reason.NO_SUCH_ENTRY)
    if creature_id == TABLE:
        raise Refusal(Reason.NO_SUCH_CREATURE)
    if refund_of(snapshot, version, creature_id):
        raise Refusal(Reason.REFUNDED)
    table = snapshot.table
    state = table.creatures.get(creature_id)
    since: list[Creature] = []
    later: list[Event] = []
    rows = log.standing(snapshot.id).filter(version__range=(version, snapshot.version))
    for at, fight, record, text in rows.values_list("version", "fight", "record", "change").iterator():
        # Most entries are about others, and are not worth reading.
        if at != version and creature_id not in text and '"rested"' not in record:
            continue
        events = msgspec.json.decode(record, type=log.Record).events
        before = msgspec.json.decode(text, type=Change).before
        earlier = _wound_back(table, state, before[creature_id]) if creature_id in before else state
        if at == version and earlier:
            others = {key: fields for key, fields in before.items() if fields and key in table.creatures}
            bystanders = {
                key: changes.creature_with(table.ruleset, table.creatures[key], fields)
                for key, fields in others.items()
            }
            bystanders.pop(creature_id, None)
            encounter = _fight_then(table, fight, before.get(TABLE) or {})
            return Recollection(
                earlier, state, events, bystanders, encounter, (*since,), (*later,), partial(_retake, snapshot, version)
            )
        since += [state] if state and creature_id in before else []
        later += [event for event in events if event.creature in (creature_id, None)]
        state = earlier
    raise Refusal(Reason.NO_SUCH_HIT)


def refund_of(snapshot: Snapshot, version: int, creature_id: str) -> int | None:
    """The version of the refund that stands, if the entry's hit on this creature has one."""
    for entry in log.entries(LogEntry.objects.filter(campaign_id=snapshot.id, refund_of=version)):
        if entry.stands and msgspec.json.decode(entry.record.command, type=Refund).target == creature_id:
            return entry.version
    return None


def _wound_back(table: Table, state: Creature | None, fields: dict[str, Any] | None) -> Creature | None:
    return None if fields is None else changes.creature_with(table.ruleset, state, fields)


def _fight_then(table: Table, fight_id: str, fields: dict[str, Any]) -> Encounter | None:
    running = table.encounter is not None and table.encounter.id == fight_id
    return changes.table_with(table, fields).encounter if running else None


def _retake(snapshot: Snapshot, version: int) -> Retake:
    """A creature can be wound back if nothing else has changed the fields that the entry and its overrulings did."""
    rows = log.standing(snapshot.id).filter(version__range=(version, snapshot.version)).reverse()
    tellings: list[Entry] = []
    earlier = defaultdict[str, dict[str, Any]](dict)
    spoiled: set[str] = set()
    for entry, text in log.with_changes(rows):
        own = version in (entry.version, log.overruled(entry))
        tellings += [entry] if own else []
        for key, fields in msgspec.json.decode(text, type=Change).before.items():
            if own:
                earlier[key] = (fields or {}) | earlier[key]
            elif fields is None or not (fields.keys() & earlier[key].keys()) <= NEVER_WOUND_BACK:
                spoiled.add(key)
    table = snapshot.table
    rewound = {
        key: changes.creature_with(table.ruleset, table.creatures[key], earlier[key])
        for key in tellings[0].record.cast.keys() | earlier.keys()
        if key in table.creatures and key not in spoiled
    }
    command = msgspec.json.decode(tellings[0].record.command, type=COMMANDS[tellings[0].record.type])
    return Retake(command, tuple(entry.record.events for entry in tellings), rewound)
