"""Writes one played command. This is SQL because the ORM takes longer to word it than the database takes to run it."""

from typing import Any

import msgspec
from django.db import connection

from campaigns.state import log
from campaigns.state.changes import TABLE, Change, without_creatures
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from rules.model.table import Table

ADD_ENTRY = (
    "INSERT INTO campaigns_logentry "
    "(campaign_id, version, seat, key, fight, creatures, names, type, at, refund_of, record, change) VALUES "
    "(%(campaign)s, %(version)s, %(seat)s, %(key)s, %(fight)s, %(creatures)s, %(names)s, %(type)s, %(at)s, "
    "%(refund_of)s, %(record)s, %(change)s)"
)
PUT_CREATURE = (
    "INSERT INTO campaigns_character (campaign_id, key, state, revision) VALUES (%s, %s, %s, %s) "
    "ON CONFLICT (campaign_id, key) DO UPDATE SET state = excluded.state, revision = excluded.revision"
)
MOVE_ON = 'UPDATE campaigns_campaign SET version = %s, revision = %s, "table" = COALESCE(%s, "table") WHERE id = %s'


def save(snapshot: Snapshot, table: Table, entry: Entry, change: Change | None) -> None:
    """Within the transaction that locked the snapshot."""
    revision, record = snapshot.revision + 1, entry.record
    logged: dict[str, Any] = {
        **log.columns(entry),
        "at": connection.ops.adapt_datetimefield_value(record.at),
        "campaign": snapshot.id,
        "version": entry.version,
        "seat": entry.seat,
        "key": entry.key,
        "record": _json(record),
        "change": _json(change),
    }
    creatures = [
        (snapshot.id, key, _json(table.creatures.get(key)), revision) for key in record.touched if key != TABLE
    ]
    head = _json(without_creatures(table)) if TABLE in record.touched else None
    with connection.cursor() as cursor:
        cursor.execute(ADD_ENTRY, logged)
        if creatures:
            cursor.executemany(PUT_CREATURE, creatures)
        cursor.execute(MOVE_ON, [entry.version, revision, head, snapshot.id])


def _json(value: object) -> str:
    return "" if value is None else msgspec.json.encode(value).decode()
