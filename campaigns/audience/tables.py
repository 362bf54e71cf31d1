"""A whole campaign as one viewer may know it."""

from collections.abc import Container
from typing import NamedTuple

from msgspec import Struct

from campaigns.audience.creatures import CreatureView, OfferView, view_of
from campaigns.audience.lines import Line, line_of
from campaigns.audience.viewer import Viewer
from campaigns.models import HeroDisplay, Role
from campaigns.state import log, overruled
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot, Waiting
from rules.kernel.time_left import bearing
from rules.model.creature import Creature
from rules.model.options import Options
from rules.model.order import who_is_next
from rules.model.table import Encounter, Hold, Reminder, Table

FALLEN_SHOWN = 20


class EncounterView(Struct, frozen=True, kw_only=True):
    id: str
    name: str  # Empty but for the GM, like the reminders.
    round: int  # 0 while initiative is gathered.
    turn: str | None
    acting: tuple[str, ...]
    up_next: str | None
    order: tuple[str, ...]
    initiative: dict[str, int | None]
    holds: dict[str, Hold]
    surprise_round: bool
    grouped: bool
    reminders: tuple[Reminder, ...]
    due: tuple[str, ...]


class TableView(Struct, frozen=True, kw_only=True):
    viewer: Viewer
    id: str
    name: str
    ruleset: str
    options: Options
    version: int
    revision: int
    clock: int
    hero_display: HeroDisplay
    joining_open: bool
    join_token: str | None  # For the GM, and for the screen while joining is open.
    encounter: EncounterView | None
    creatures: dict[str, CreatureView]  # In the order added.
    put_away: int  # How many archived or long fallen the GM's `creatures` leaves out.
    log: tuple[Line, ...]  # Newest first.
    to_undo: Line | None
    to_redo: Line | None
    seats: dict[str, bool]  # For the GM: whether each slot that is taken is connected.
    waiting: tuple[Waiting, ...]

    def offers_to_act(self) -> dict[str, list[OfferView]]:
        """By who would act. Each is listed once, though every one of its targets holds it."""
        held = {offer.id: offer for creature in self.creatures.values() for offer in creature.offers if offer.plan}
        found: dict[str, list[OfferView]] = {}
        for offer in held.values():
            found.setdefault(offer.terms.source, []).append(offer)
        return found


class Kept(NamedTuple):
    creature: Creature
    bearing: object
    view: CreatureView


class ViewBuilder:
    """Looks at one snapshot after another for one viewer, and keeps the view of whatever has not changed."""

    def __init__(self, viewer: Viewer, *, everyone: bool = False) -> None:
        self.viewer = viewer
        self._everyone = everyone
        self._setting: object = None
        self._names: object = None
        self._moment: object = None
        self._fight: tuple[object, EncounterView | None] = None, None
        self._creatures: dict[str, Kept] = {}
        self._lines: dict[int, tuple[object, Line | None]] = {}

    def look(self, snapshot: Snapshot) -> TableView:
        table, viewer = snapshot.table, self.viewer.under(snapshot.hero_display)
        if viewer != self.viewer:
            self.viewer, self._creatures, self._lines = viewer, {}, {}
        self._forget_outdated(snapshot)
        present = self._present(table)
        self._creatures = {creature.id: self._creature(snapshot, creature) for creature in present}
        self._lines = {entry.version: self._line(table, entry) for entry in overruled.among(snapshot.recent)}
        creatures = {key: kept.view for key, kept in self._creatures.items()}
        shows_join = viewer.is_gm or (viewer.role is Role.SCREEN and snapshot.joining_open)
        to_undo = snapshot.to_undo if viewer.is_gm else log.own_to_undo(viewer.seat, snapshot.recent)
        return TableView(
            viewer=viewer,
            id=snapshot.id,
            name=snapshot.name,
            ruleset=table.ruleset,
            options=table.options,
            version=snapshot.version,
            revision=snapshot.revision,
            clock=table.clock,
            hero_display=snapshot.hero_display,
            joining_open=snapshot.joining_open,
            join_token=snapshot.links[Role.JOIN].token if shows_join else None,
            encounter=self._encounter(table, creatures),
            creatures=creatures,
            put_away=len(table.creatures) - len(creatures) if viewer.is_gm else 0,
            log=tuple(line for _, line in self._lines.values() if line),
            to_undo=self._line(table, to_undo)[1] if to_undo else None,
            to_redo=self._line(table, snapshot.to_redo)[1] if snapshot.to_redo and viewer.is_gm else None,
            seats=_seats(snapshot) if viewer.is_gm else {},
            waiting=tuple(k for k in snapshot.waiting if snapshot.is_playable(k.character)) if viewer.is_gm else (),
        )

    def _encounter(self, table: Table, creatures: dict[str, CreatureView]) -> EncounterView | None:
        """While it stays the same object, the rows that were built from it are quick to keep."""
        fight = table.encounter
        up_next = who_is_next(table, among=creatures.keys() - fight.acting) if fight else None
        setting = (fight, list(creatures), up_next)
        if setting != self._fight[0]:
            self._fight = setting, _encounter(fight, creatures, up_next, self.viewer) if fight else None
        return self._fight[1]

    def _present(self, table: Table) -> list[Creature]:
        """All that the viewer sees but the archived, and the dead of earlier fights beyond the last few."""
        seen = [creature for creature in table.creatures.values() if self.viewer.sees(table, creature)]
        if self._everyone:
            return seen
        fighting = set(table.encounter.order if table.encounter else ())
        resting = [creature for creature in seen if creature.id not in fighting]
        fallen = [creature.id for creature in resting if creature.dead and not creature.in_party]
        away = {*fallen[:-FALLEN_SHOWN], *(creature.id for creature in resting if creature.archived)}
        return [creature for creature in seen if creature.id not in away]

    def _forget_outdated(self, snapshot: Snapshot) -> None:
        table = snapshot.table
        creatures = table.creatures.values()
        owners = [(creature.id, creature.owner) for creature in creatures if creature.owner]
        setting = (table.options, table.encounter is None, snapshot.portraits, owners)
        names = [(creature.id, creature.name, creature.alias, creature.hidden, creature.kind) for creature in creatures]
        moment = (table.clock, table.encounter)
        if setting != self._setting:
            self._creatures = {}
        elif names != self._names:
            # Only durations and offers name anyone else.
            self._creatures = {
                key: kept
                for key, kept in self._creatures.items()
                if not (kept.creature.effects or kept.creature.temp or kept.creature.offers)
            }
        if moment != self._moment:
            self._creatures = {
                key: kept for key, kept in self._creatures.items() if kept.bearing == bearing(table, kept.creature)
            }
        if names != self._names:
            self._lines = {}
        self._setting, self._names, self._moment = setting, names, moment

    def _creature(self, snapshot: Snapshot, creature: Creature) -> Kept:
        kept = self._creatures.get(creature.id)
        if kept and kept.creature is creature:
            return kept
        view = view_of(snapshot.table, creature, self.viewer, snapshot.portraits.get(creature.id))
        return Kept(creature, bearing(snapshot.table, creature), view)

    def _line(self, table: Table, entry: Entry) -> tuple[object, Line | None]:
        kept, fate = self._lines.get(entry.version), (entry.undone_at, entry.overruled_at)
        return kept if kept and kept[0] == fate else (fate, line_of(table, entry, self.viewer))


def _seats(snapshot: Snapshot) -> dict[str, bool]:
    return {slot: link.connected for slot, link in snapshot.links.items() if link.claimed}


def _encounter(encounter: Encounter, creatures: Container[str], up_next: str | None, viewer: Viewer) -> EncounterView:
    order = tuple(key for key in encounter.order if key in creatures)
    acting = tuple(key for key in encounter.acting if key in creatures)
    return EncounterView(
        id=encounter.id,
        name=encounter.name if viewer.is_gm else "",
        round=encounter.round,
        turn=encounter.turn if encounter.turn in creatures else next(iter(acting), None),
        acting=acting,
        up_next=up_next,
        order=order,
        initiative={key: encounter.initiative(key) for key in order},
        holds={key: hold for key, hold in encounter.holds.items() if key in creatures},
        surprise_round=encounter.surprise_round,
        grouped=encounter.grouped,
        reminders=encounter.reminders if viewer.is_gm else (),
        due=encounter.due if viewer.is_gm else (),
    )
