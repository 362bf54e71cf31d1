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
from rules.model.commands import COMMANDS
from rules.model.creature import Creature
from rules.model.events import Event
from rules.model.past import Recollection, Retake
from rules.model.refusals import Reason, Refusal
from rules.model.table import Encounter, Table
from rules.roster.overruling import NEVER_WOUND_BACK, standing


def recollection(snapshot: Snapshot, version: int, creature_id: str) -> Recollection:
    if not 0 < version <= snapshot.version:
        raise Refusal(Reason.NO_SUCH_ENTRY)
    if creature_id == TABLE:
        raise Refusal(Reason.NO_SUCH_CREATURE)
    refunded = refunds_of(snapshot, version, creature_id)
    if "" in refunded:
        raise Refusal(Reason.REFUNDED)
    table = snapshot.table
    state = after = table.creatures.get(creature_id)
    since: list[Creature] = []
    later: list[Event] = []
    tellings: list[tuple[Event, ...]] = []
    changed: dict[str, dict[str, Any]] = {}  # By the entry and its overrulings, as it was before them.
    rows = log.standing(snapshot.id).filter(version__range=(version, snapshot.version))
    columns = ("version", "type", "refund_of", "fight", "record", "change")
    for at, kind, of, fight, record, text in rows.values_list(*columns).iterator():
        own = at == version or (kind, of) == ("overrule", version)
        # Most entries are about others, and are not worth reading.
        if not own and creature_id not in text and '"rested"' not in record:
            continue
        events = msgspec.json.decode(record, type=log.Record).events
        before = msgspec.json.decode(text, type=Change).before
        if creature_id not in changed:
            after = state
            since += [state] if state and creature_id in before and not own else []
        state = _wound_back(table, state, before[creature_id]) if creature_id in before else state
        if own:
            tellings.insert(0, events)
            changed |= {key: changed.get(key, {}) | fields for key, fields in before.items() if fields}
        else:
            later += [event for event in events if event.creature in (creature_id, None)]
        if at == version and state:
            bystanders = {
                key: changes.creature_with(table.ruleset, table.creatures[key], fields)
                for key, fields in changed.items()
                if key in table.creatures and key != creature_id
            }
            return Recollection(
                before=state,
                after=after,
                events=tuple(standing(tellings)),
                bystanders=bystanders,
                fight=_fight_then(table, fight, before.get(TABLE) or {}),
                since=tuple(since),
                later=tuple(later),
                retake=partial(_retake, snapshot, version),
                refunded=frozenset(refunded),
            )
    raise Refusal(Reason.NO_SUCH_HIT)


def refunds_of(snapshot: Snapshot, version: int, creature_id: str) -> dict[str, int]:
    """The version of each refund that stands for the entry's hits on a creature, by step. "" is for all of them."""
    entries = log.entries(LogEntry.objects.filter(campaign_id=snapshot.id, refund_of=version))
    refunds = ((entry.version, log.refunded(entry)) for entry in entries if entry.stands)
    return {refund.step: at for at, refund in refunds if refund and refund.target == creature_id}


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
        if (refund := log.refunded(entry)) and refund.entry == version:
            spoiled.add(refund.target)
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
