"""A restore takes the game back, but not the links: whoever was shut out since the backup stays out.

This is SQL because either database may be from an older release, and the replaced one may be damaged.
"""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from campaigns.hosting import integrity
from campaigns.models import Role, Seat
from campaigns.seats.links import token_for

Seats = dict[tuple[str, str], dict[str, Any]]  # Rows, by role and character.

REVIVED = "links are as in the backup: any that were replaced since work again, until its GM replaces them anew."


class Copy(NamedTuple):
    """One campaign as one database has it."""

    database: sqlite3.Connection
    id: str
    name: str
    version: int
    revision: int
    joining_open: bool
    deleted: bool
    seats: Seats

    def played_at(self, version: int) -> list[tuple[str]]:
        query = "SELECT json_extract(record, '$.at') FROM campaigns_logentry WHERE campaign_id = ? AND version = ?"
        return self.database.execute(query, [self.id, version]).fetchall()

    def name_of(self, character: str) -> str:
        query = "SELECT state FROM campaigns_character WHERE campaign_id = ? AND key = ? AND state != ''"
        row = self.database.execute(query, [self.id, character]).fetchone()
        return str(json.loads(row[0])["name"]) if row else character

    def follows(self, other: "Copy") -> bool:
        """Whether it is the other at a later time."""
        with suppress(sqlite3.DatabaseError):
            return self.revision >= other.revision and self.played_at(other.version) == other.played_at(other.version)
        return False


def keep_dead(replaced: Path, incoming: Path) -> list[str]:
    """Mend the incoming database's links, and say what became of each campaign's."""
    report = []
    with integrity.opened(incoming) as database:
        database.execute("BEGIN")
        for (campaign_id,) in database.execute("SELECT id FROM campaigns_campaign ORDER BY created_at").fetchall():
            restored = _read(database, campaign_id)
            report += [f"{restored.name}: {line}" for line in _mend(restored, replaced)]
        database.execute("COMMIT")
    return report


def _mend(restored: Copy, replaced: Path) -> list[str]:
    try:
        if integrity.is_empty(replaced):
            raise LookupError
        with integrity.opened(replaced) as database:
            last = _read(database, restored.id)
            if restored.follows(last) and not last.follows(restored):
                return []  # It was played on elsewhere, so the backup knows best.
            seats = last.seats if last.follows(restored) else _agreed(restored.seats, last.seats)
    except LookupError:
        return [] if restored.deleted else [f"it was not in the replaced database. Its {REVIVED}"]
    except sqlite3.DatabaseError:
        return [] if restored.deleted else [f"the replaced database is too damaged to tell. Its {REVIVED}"]
    _write(restored, last, seats)
    return _account(restored, last, seats)


def _read(database: sqlite3.Connection, campaign_id: str) -> Copy:
    columns = "id, name, version, revision, joining_open, deleted_at IS NOT NULL"
    campaign = database.execute(f"SELECT {columns} FROM campaigns_campaign WHERE id = ?", [campaign_id]).fetchone()
    if campaign is None:
        raise LookupError(campaign_id)
    rows = database.execute("SELECT * FROM campaigns_seat WHERE campaign_id = ?", [campaign_id])
    seats = [dict(zip((column[0] for column in rows.description), row, strict=True)) for row in rows]
    return Copy._make((database, *campaign, {(seat["role"], seat["character"]): seat for seat in seats}))


def _agreed(one: Seats, other: Seats) -> Seats:
    """When each has a past that the other lacks, either may hold the dead link. Only what both hold is kept."""
    return {
        slot: seat if seat["token"] == other[slot]["token"] else seat | {"token": token_for(Role(seat["role"]))}
        for slot, seat in one.items()
        if slot in other
    }


def _write(restored: Copy, last: Copy, seats: Seats) -> None:
    database = restored.database
    columns = [column[0] for column in database.execute("SELECT * FROM campaigns_seat LIMIT 0").description]
    defaults = {field.column: field.get_default() for field in Seat._meta.fields}
    database.execute("DELETE FROM campaigns_knock WHERE campaign_id = ?", [restored.id])
    database.execute("DELETE FROM campaigns_seat WHERE campaign_id = ?", [restored.id])
    database.executemany(
        f"INSERT INTO campaigns_seat VALUES ({', '.join('?' * len(columns))})",
        [[seat.get(column, defaults.get(column)) for column in columns] for seat in seats.values()],
    )
    # The revision goes on rising, so that a later restore does not take these links for the older ones.
    database.execute(
        "UPDATE campaigns_campaign SET revision = ?, joining_open = ? WHERE id = ?",
        [max(restored.revision, last.revision) + 1, restored.joining_open and last.joining_open, restored.id],
    )


def _account(restored: Copy, last: Copy, seats: Seats) -> list[str]:
    lines = []
    for (role, character), seat in restored.seats.items():
        link = f"{restored.name_of(character)}'s link" if role == Role.PLAYER else f"the {role} link"
        kept = seats.get((role, character))
        if kept is None:
            lines.append(f"{link} was ended since, and the seat stays free.")
        elif kept["token"] != last.seats[role, character]["token"]:
            lines.append(f"{link} differs between the two, so both are dead and it has a new one.")
        elif kept["token"] != seat["token"]:
            lines.append(f"{link} was replaced since. The old one stays dead, and the new one works.")
    if restored.joining_open and not last.joining_open:
        lines.append("joining was closed since, and stays closed.")
    if last.deleted and not restored.deleted:
        lines.append("it was deleted since, and is back with its links.")
    return lines
