"""A campaign at one revision, as an immutable value, and each process's memory of the newest that it has seen.

The database stays the authority: every use checks the revision there first, which is one small query.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from cachetools import LRUCache
from django.db import connection
from django.db.models import F
from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns.models import Campaign, HeroDisplay, Role
from campaigns.problems import Problem
from campaigns.state import changes, log, storage
from campaigns.state.channel import announce
from campaigns.state.log import Entry
from rules.model.sheet import Kind
from rules.model.table import Table
from rules.registry import creature_class


class Link(Struct, frozen=True):
    """A seat, and the token that opens it."""

    seat: str
    role: Role
    character: str
    token: str
    connected: bool
    claimed: bool  # False while the GM has made its link, and nobody has come by it.

    @property
    def slot(self) -> str:
        """How addresses and cookies name it."""
        return slot(self.role, self.character)


class Waiting(Struct, frozen=True):
    """A player who asks for a seat that is taken."""

    code: str
    character: str


class Snapshot(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    version: int
    revision: int
    joining_open: bool
    hero_display: HeroDisplay
    archived: bool
    library: str
    table: Table
    links: dict[str, Link]  # By slot.
    waiting: tuple[Waiting, ...]
    portraits: dict[str, str]  # Digests, by creature.
    recent: tuple[Entry, ...]  # Newest first.
    to_undo: Entry | None
    to_redo: Entry | None

    def is_playable(self, character: str) -> bool:
        """Whether it is a player character at the table."""
        hero = self.table.creatures.get(character)
        return hero is not None and hero.kind is Kind.PC and not hero.archived

    def is_taken(self, character: str) -> bool:
        link = self.links.get(slot(Role.PLAYER, character))
        return link is not None and link.claimed

    def admits(self, link: Link) -> bool:
        """Whether a link works now. A seat is kept while its hero is away, so that an undo gives it back."""
        kept = self.links.get(link.slot)
        if kept is None or kept.token != link.token:
            return False
        return link.role is not Role.PLAYER or self.is_playable(link.character)


def slot(role: Role, character: str = "") -> str:
    return f"{role}-{character}" if character else role.value


_snapshots: LRUCache[str, Snapshot] = LRUCache(1_000)
_lock = threading.Lock()


def remembered(campaign_id: str) -> Snapshot | None:
    with _lock:
        return _snapshots.get(campaign_id)


def current(campaign_id: str) -> Snapshot:
    """The newest snapshot. It waits for no writer, and makes none wait."""
    known = remembered(campaign_id)
    if known and known.revision == _revision(campaign_id, lock=False):
        return known
    if connection.in_atomic_block:
        return locked(campaign_id)  # The caller is a writer already.
    with _one_moment():
        _revision(campaign_id, lock=False)  # It refuses a campaign that is deleted or unknown.
        snapshot = read(campaign_id, known)
    with _lock:
        # A command may have been published meanwhile.
        newest = _snapshots.get(campaign_id)
        if newest is None or newest is known or newest.revision < snapshot.revision:
            _snapshots[campaign_id] = newest = snapshot
    return newest


@contextmanager
def _one_moment() -> Iterator[None]:
    """Queries that agree with each other. Django's `atomic` would take SQLite's one write lock, even to read."""
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(begin)
    try:
        yield
    finally:
        connection.rollback()


def locked(campaign_id: str) -> Snapshot:
    """The snapshot, which stays current until the caller's transaction ends."""
    revision = _revision(campaign_id, lock=True)
    snapshot = remembered(campaign_id)
    return snapshot if snapshot and snapshot.revision == revision else _remember(read(campaign_id, snapshot))


def publish(snapshot: Snapshot) -> None:
    """Make a committed snapshot the one that this process serves, and tell every process."""
    _remember(snapshot)
    announce(snapshot.id, snapshot.revision)


@contextmanager
def amending(campaign_id: str) -> Iterator[Snapshot]:
    """For changes beside the game, which are not logged or undone: names, seats, links, portraits."""
    current(campaign_id)  # A large campaign is read before other tables have to wait.
    with storage.one_writer():
        with storage.transaction():
            snapshot = locked(campaign_id)
            yield snapshot
            Campaign.objects.filter(id=campaign_id).update(revision=F("revision") + 1)
            amended = read(campaign_id, snapshot)
        publish(amended)


def read(campaign_id: str, known: Snapshot | None) -> Snapshot:
    """Read a snapshot within a transaction, keeping the creatures of an earlier one that have not changed."""
    campaign = Campaign.objects.get(id=campaign_id)
    if known and known.revision > campaign.revision:
        known = None  # A backup was restored.
    links = [
        Link(seat.id, Role(seat.role), seat.character, seat.token, seat.connected_until is not None, seat.claimed)
        for seat in campaign.seats.order_by("role", "character")
    ]
    waiting = campaign.applicants.filter(granted="").order_by("expires_at").values_list("code", "character")
    return Snapshot(
        id=campaign.id,
        name=campaign.name,
        version=campaign.version,
        revision=campaign.revision,
        joining_open=campaign.joining_open and not campaign.archived,
        hero_display=HeroDisplay(campaign.hero_display),
        archived=campaign.archived,
        library=campaign.library,
        table=_read_table(campaign, known),
        links={link.slot: link for link in links},
        waiting=tuple(Waiting(*applicant) for applicant in waiting),
        portraits=dict(campaign.portraits.values_list("character", "digest")),
        recent=tuple(log.entries(log.newest_first(campaign_id)[: log.RECENT])),
        to_undo=log.first(log.standing(campaign_id)),
        to_redo=log.to_redo(campaign_id),
    )


def _read_table(campaign: Campaign, known: Snapshot | None) -> Table:
    creatures = dict(known.table.creatures) if known else {}
    rows = campaign.characters.filter(revision__gt=known.revision) if known else campaign.characters.exclude(state="")
    for key, state in rows.values_list("key", "state"):
        if state:
            creatures[key] = msgspec.json.decode(state, type=creature_class(campaign.ruleset))
        else:
            creatures.pop(key, None)
    return changes.seated(msgspec.json.decode(campaign.table, type=Table), creatures)


def _revision(campaign_id: str, *, lock: bool) -> int:
    # Every request asks this, and the ORM takes longer to word it than the database takes to answer.
    query = "SELECT revision FROM campaigns_campaign WHERE id = %s AND deleted_at IS NULL"
    with connection.cursor() as cursor:
        cursor.execute(
            f"{query} FOR UPDATE" if lock and connection.features.has_select_for_update else query, [campaign_id]
        )
        if row := cursor.fetchone():
            return int(row[0])
    raise no_such_campaign()


def no_such_campaign() -> Problem:
    return Problem(404, "no_such_campaign", _("There is no such campaign. It may have been deleted: ask your GM."))


def _remember(snapshot: Snapshot) -> Snapshot:
    with _lock:
        _snapshots[snapshot.id] = snapshot
    return snapshot


def after(snapshot: Snapshot, table: Table, entry: Entry) -> Snapshot:
    """The snapshot that a new command leaves, without reading back what was just written."""
    return structs.replace(
        snapshot,
        version=entry.version,
        revision=snapshot.revision + 1,
        table=table,
        recent=(entry, *snapshot.recent[: log.RECENT - 1]),
        to_undo=entry,
        to_redo=None,
    )


def after_moving(snapshot: Snapshot, table: Table, entry: Entry, moved: Entry) -> Snapshot:
    """The same for an undo or a redo, given the entry that it moved as that is now."""
    snapshot = after(snapshot, table, entry)
    recent = tuple(moved if earlier.version == moved.version else earlier for earlier in snapshot.recent)
    to_undo = next((earlier for earlier in recent if earlier.stands), None) or log.first(log.standing(snapshot.id))
    to_redo = log.to_redo(snapshot.id) if moved.stands else moved
    return structs.replace(snapshot, recent=recent, to_undo=to_undo, to_redo=to_redo)
