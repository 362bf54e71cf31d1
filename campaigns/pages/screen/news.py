"""What the table screen makes of the log: announcements, a dying hero's rolls, and the fight that has just ended."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, structs

from campaigns.audience.creatures import CreatureView
from campaigns.audience.lines import DYING_ROLLS, Line
from campaigns.audience.tables import TableView
from campaigns.pages.screen.cards import party
from rules.kernel.max_hp import Health
from rules.model.events import LINES, PUBLIC_KINDS, Event, EventKind
from rules.model.sheet import Status

HERALDED = (EventKind.DIED, EventKind.REVIVED, EventKind.FELL, EventKind.WOKE, EventKind.BLOODIED)  # Gravest first.
HERALD_LINES = 4  # An announcement outlives the quick taps that follow a hit.
FATES = (EventKind.STABILIZED, EventKind.DIED, EventKind.FATE_REVEALED)
ROLLS_SHOWN = 5
STAGE_ROOM = 3
WITHOUT_FIGURES = {
    EventKind.ROUND_STARTED,
    EventKind.ENCOUNTER_STARTED,
    EventKind.ENCOUNTER_ENDED,
    EventKind.ACTION_TAKEN,
    *LINES,
}


class Herald(Struct, frozen=True):
    version: int
    kind: EventKind
    names: tuple[str, ...]


class Throw(Struct, frozen=True):
    """One roll against death. `faces` is empty if the table only said how it went."""

    version: int
    faces: tuple[int, ...]
    passed: bool


def latest(view: TableView) -> Line | None:
    """The newest line. Where heroes' figures are off the screen, it tells of them as it would of monsters."""
    if not view.log or view.viewer.reads_figures:
        return next(iter(view.log), None)
    for line in view.log:
        if events := tuple(event for event in line.events if event.kind in PUBLIC_KINDS | WITHOUT_FIGURES):
            return structs.replace(line, events=events)
    return None


def awaited(view: TableView) -> list[str]:
    """The heroes who have still to roll a save or a check."""
    return [hero.name for hero in party(view) if hero.glance and hero.glance.asked]


def herald(view: TableView) -> Herald | None:
    for line in islice(view.log, HERALD_LINES):
        if line.type == "undo" or line.undone:
            return None
        for kind in HERALDED:
            subjects = dict.fromkeys(event.creature for event in line.events if event.kind is kind and event.creature)
            if subjects:
                return Herald(line.version, kind, tuple(line.names[key] for key in subjects))
    return None


def on_stage(view: TableView) -> list[CreatureView]:
    """The dying heroes, and any whose fate the newest change has settled, so that the last roll is seen to land."""
    newest = next(_standing(view), None) if view.log and view.log[0].type != "undo" else None
    in_the_news = {event.creature for event in newest.events if _decides(event)} if newest else set()
    heroes = [hero for hero in party(view) if hero.id in in_the_news or _in_danger(hero)]
    turn = view.encounter and view.encounter.turn
    first = sorted(heroes, key=lambda hero: (hero.id not in in_the_news, hero.id != turn))[:STAGE_ROOM]
    return [hero for hero in heroes if hero in first]


def throws(view: TableView, hero: str) -> list[Throw]:
    """A hero's rolls since it began dying, oldest first, as far as the recent log has them."""
    found: list[Throw] = []
    for line in _standing(view):
        for event in reversed([event for event in line.events if event.creature == hero]):
            if event.kind in (EventKind.DYING, EventKind.FELL) or len(found) == ROLLS_SHOWN:
                return found[::-1]
            if event.kind in DYING_ROLLS:
                faces = tuple(roll.result for roll in event.rolls if roll.die == 20)
                found.append(Throw(line.version, faces, bool(event.figures.get("passed"))))
    return found[::-1]


def fight_just_ended(view: TableView) -> str | None:
    """Its recap stays up until the clock moves on."""
    for line in _standing(view) if view.encounter is None else ():
        for event in line.events:
            if event.kind in (EventKind.TIME_PASSED, EventKind.RESTED):
                return None
            if event.kind is EventKind.ENCOUNTER_ENDED:
                return line.fight
    return None


def _standing(view: TableView) -> Iterator[Line]:
    return (line for line in view.log if not line.undone and line.type not in ("undo", "redo"))


def _in_danger(hero: CreatureView) -> bool:
    down = hero.health is Health.DOWN
    if hero.glance is None:
        return down  # Its rolls are secret.
    return hero.glance.status is Status.DYING or (down and hero.glance.doom is not None)


def _decides(event: Event) -> bool:
    return event.kind in DYING_ROLLS or event.kind in FATES
