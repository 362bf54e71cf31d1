"""Answers the rules' questions about the past from the log, by winding a creature back as undo would."""

from typing import Any

import msgspec

from campaigns.models import LogEntry
from campaigns.state import changes, log
from campaigns.state.changes import TABLE, Change
from campaigns.state.snapshots import Snapshot
from rules.model.commands import Refund
from rules.model.creature import Creature
from rules.model.events import Event
from rules.model.past import Recollection
from rules.model.refusals import Reason, Refusal
from rules.model.table import Encounter, Table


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
            return Recollection(earlier, state, events, bystanders, encounter, (*since,), (*later,))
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
