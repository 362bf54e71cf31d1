"""A log entry as one viewer may know it."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from msgspec import Struct, structs

from campaigns.audience import actions
from campaigns.audience.viewer import Viewer, players_of
from campaigns.state.log import Entry, Part, overruled
from rules.model.events import DYING_KINDS, LINES, PUBLIC_KINDS, Event, EventKind, Roll, Rule
from rules.model.table import Table

PUBLIC_FIGURES = ("effect", "preset", "health", "round")
TABLE_KINDS = {
    EventKind.ENCOUNTER_ENDED,
    EventKind.ROUND_STARTED,
    EventKind.TIME_PASSED,
    EventKind.RESTED,
    EventKind.OPTIONS_SET,
}
OFFER_KINDS = {EventKind.OFFERED, EventKind.OFFER_DECLINED}
AMOUNT_KINDS = {EventKind.DAMAGED, EventKind.HEALED, EventKind.TEMP_GAINED, EventKind.TEMP_KEPT}
# These pass over the dead, so to hear of one is to learn that a concealed hero lives. A plain hit is told either way.
SIGNS_OF_LIFE = DYING_KINDS | {EventKind.HEALED, EventKind.EFFECT_ADDED, EventKind.EFFECT_ENDED}
# How a hero's dying goes, which a screen without figures still shows.
DYING_ROLLS = (EventKind.DEATH_SAVE, EventKind.DYING_CHECK)
DRAMA = {*DYING_ROLLS, EventKind.DYING, EventKind.STABILIZED, EventKind.FATE_REVEALED}
PLAIN_HITS = (None, Rule.DAMAGE, Rule.NONLETHAL, Rule.COUP_DE_GRACE)


class Line(Struct, frozen=True, kw_only=True):
    version: int
    type: str  # The command's; "undo" and "redo" repeat the events that they move.
    at: datetime
    clock: int
    fight: str
    round: int
    undone: bool
    overruled: bool = False  # Its events are then as the GM has changed them.
    events: tuple[Event, ...]
    names: dict[str, str]


def cast_of(before: Table, after: Table, events: Iterable[Event]) -> dict[str, Part]:
    cast: dict[str, Part] = {}
    for key in (key for event in events for key in (event.creature, event.by) if key and key not in cast):
        table = after if key in after.creatures else before
        if creature := table.creatures.get(key):
            cast[key] = Part(
                creature.name,
                creature.alias,
                creature.hidden,
                creature.in_party,
                creature.concealed,
                players_of(table, creature),
            )
    return cast


def line_of(table: Table, entry: Entry, viewer: Viewer) -> Line | None:
    """None if nothing in the entry is for this viewer."""
    record = entry.record
    events, names = told(table, record.events, record.cast, viewer)
    if not events and not viewer.is_gm:
        return None
    return Line(
        version=entry.version,
        type=record.type if viewer.is_gm or record.moves else "",
        at=record.at,
        clock=record.clock,
        fight=entry.fight,
        round=record.round,
        undone=entry.undone_at is not None,
        overruled=entry.overruled_at is not None and not overruled(entry),
        events=events,
        names=names,
    )


def told(
    table: Table, events: tuple[Event, ...], cast: Mapping[str, Part], viewer: Viewer
) -> tuple[tuple[Event, ...], dict[str, str]]:
    """The events that a viewer may hear of, and what it calls those in them."""
    if viewer.is_gm:
        return events, {key: part.name for key, part in cast.items()}
    names: dict[str, str] = {}
    plain: set[str] = set()
    without_figures: set[str] = set()
    for key, part in cast.items():
        # What has been made a secret since is kept one too, but nothing that was one is ever let out.
        now = table.creatures.get(key)
        if viewer.character in part.players:
            names[key] = part.name
            plain.add(key)
        elif not part.hidden and not (now and now.hidden):
            names[key] = (now and now.alias) or part.alias or part.name
            if part.in_party and not part.concealed:
                (plain if viewer.reads_figures else without_figures).add(key)
    open_events = [
        _as_known(event) for event in events if not event.secret and not _renames_in_disguise(event, cast, viewer)
    ]
    heard: list[Event] = []
    for event in actions.in_sight(open_events, cast, names, plain):
        if event.by and event.by not in names:
            if event.kind in OFFER_KINDS:
                continue
            event = structs.replace(event, by=None)
        if event.kind in actions.ACTION_KINDS:
            heard += actions.how_it_went(event, plain)
        elif event.kind is EventKind.OFFERED and event.figures.get("offer") == "act":
            heard += [actions.offer_to_act(event, cast)] if event.creature in names else []
        elif event.creature is None:
            if event.kind in TABLE_KINDS or (event.kind is EventKind.ROLLED and _rolled_openly(open_events, plain)):
                heard.append(event)
            elif event.kind is EventKind.ENCOUNTER_STARTED:
                heard.append(_stripped(event))  # Its name is the GM's.
        elif event.creature in plain:
            heard.append(actions.without_foes_figures(event))
        elif event.creature in without_figures and event.kind in DRAMA:
            heard.append(_outcome(event))
        elif event.creature in names and _is_public(event, cast[event.creature]):
            heard.append(_stripped(event))
    if all(event.kind is EventKind.ROLLED for event in heard):
        return (), {}
    named = {key for event in heard for key in (event.creature, event.by)}
    return tuple(heard), {key: name for key, name in names.items() if key in named}


def _as_known(event: Event) -> Event:
    """A roll that a hidden effect moved shows the die that counted, and the modifier that its player knows of."""
    if event.kind in LINES or "known_modifier" not in event.figures:
        return event
    natural, modifier = event.number("total") - event.number("modifier"), event.number("known_modifier")
    figures = {name: figure for name, figure in event.figures.items() if name != "known_modifier"}
    die = Roll(20, natural, any(roll.typed for roll in event.rolls[:1]))
    return structs.replace(event, figures=figures | {"modifier": modifier, "total": natural + modifier}, rolls=(die,))


def _renames_in_disguise(event: Event, cast: Mapping[str, Part], viewer: Viewer) -> bool:
    """To hear of a new name and see the old one is to learn that it is an alias."""
    if event.kind is not EventKind.EDITED or event.figures.get("field") != "name":
        return False
    part = cast.get(event.creature or "")
    return part is not None and bool(part.alias) and viewer.character not in part.players


def _rolled_openly(events: list[Event], plain: set[str]) -> bool:
    """A command's dice show if the party took their total, whoever else did, or if they were for the party alone."""
    subjects = {event.creature for event in events if event.creature}
    taken = any(event.kind in AMOUNT_KINDS and event.creature in plain for event in events)
    return taken or (bool(subjects) and subjects <= plain)


def _is_public(event: Event, part: Part) -> bool:
    if part.concealed and event.kind is EventKind.DAMAGED:
        return event.rule in PLAIN_HITS
    return event.kind in PUBLIC_KINDS and not (part.concealed and event.kind in SIGNS_OF_LIFE)


def _outcome(event: Event) -> Event:
    """The die as the table saw it land, and whether it passed. Its modifier and total may count hit points."""
    if event.kind not in DYING_ROLLS:
        return _stripped(event)
    return Event(event.kind, event.creature, {"passed": bool(event.figures.get("passed"))}, event.rolls)


def _stripped(event: Event) -> Event:
    figures = {name: event.figures[name] for name in PUBLIC_FIGURES if name in event.figures}
    return Event(event.kind, event.creature, figures, by=event.by)
