"""What the API takes and answers with, beside commands. These definitions also make its OpenAPI document."""

from typing import Annotated

from msgspec import Meta, Struct

from campaigns.audience.creatures import CreatureView, EffectView, OfferView
from campaigns.audience.tables import TableView
from campaigns.models import Role
from campaigns.state.log import Entry
from rules.kernel.max_hp import Health
from rules.model.commands import Afflictions
from rules.model.events import LINES, Event
from rules.model.limits import Id
from rules.model.options import Options
from rules.model.sheet import Kind, Sheet, Status
from rules.model.values import Value
from rules.queries.doom import Doom
from rules.queries.rolls import OpenRoll
from rules.queries.vitals import ArmorClass, CounterState


class Refused(Struct):
    error: str
    message: str


class Created(Struct):
    id: str
    tokens: dict[Role, str]
    links: dict[Role, str]


class Join(Value, frozen=True):
    character: Id


class Joined(Struct):
    token: str
    link: str


class Result(Struct):
    """One attack, save or check. `line` is for the GM, to overrule it by."""

    target: str | None
    outcome: str
    line: str | None


class Played(Struct):
    version: int
    events: tuple[Event, ...]
    created: tuple[str, ...]
    results: list[Result]


def played(entry: Entry, events: tuple[Event, ...]) -> Played:
    """`events` are those that the caller may hear of."""
    results = [Result(e.creature, str(e.figures["outcome"]), e.line or None) for e in events if e.kind in LINES]
    return Played(entry.version, events, entry.record.created, results)


class DeathSaves(Struct):
    successes: int
    failures: int


class Seen(Struct, kw_only=True):
    """A creature whose figures are not for the caller."""

    id: str
    name: str
    kind: Kind
    hidden: bool
    health: Health
    conditions: tuple[str, ...]
    effects: tuple[EffectView, ...]
    offers: tuple[OfferView, ...]


class Known(Seen, kw_only=True):
    """One of the party, unless the caller is a screen or an overlay that is set to bars or words."""

    level: int
    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int
    status: Status
    conscious: bool
    bloodied: bool
    prompts: tuple[OpenRoll, ...]
    death_odds: float | None
    doom: Doom | None
    dies_at: int | None
    ac: ArmorClass
    figures: Annotated[dict[str, int], Meta(description="Scores, saves and the like, as they stand now.")]
    tracks: Annotated[dict[str, int | bool], Meta(description="Every total that this game keeps, by its name.")]
    tended: bool
    str_damage: int
    dex_damage: int
    con_damage: int
    int_damage: int
    wis_damage: int
    cha_damage: int
    str_drain: int
    dex_drain: int
    con_drain: int
    int_drain: int
    wis_drain: int
    cha_drain: int
    negative_levels: int
    death_saves: DeathSaves
    hit_dice: dict[str, int]
    exhaustion: int
    concentrating: str | None
    form: str | None


class Commanded(Known, kw_only=True):
    """One of the caller's own."""

    sheet: Sheet
    counters: tuple[CounterState, ...]


class Whole(Commanded, kw_only=True):
    """As the GM sees it."""

    alias: str
    notes: str
    owner: str | None
    absent: bool
    archived: bool
    group: str | None


class Fight(Struct):
    round: int
    turn: str | None
    order: tuple[str, ...]
    initiative: dict[str, int | None]


class State(Struct, kw_only=True):
    id: str
    name: str
    ruleset: str
    options: Options
    version: int
    clock: int
    encounter: Fight | None
    creatures: list[Seen]  # Or any of its subclasses, by what the caller may know.


def state_of(view: TableView) -> State:
    fight = view.encounter
    return State(
        id=view.id,
        name=view.name,
        ruleset=view.ruleset,
        options=view.options,
        version=view.version,
        clock=view.clock,
        encounter=Fight(fight.round, fight.turn, fight.order, fight.initiative) if fight else None,
        creatures=[_creature(creature) for creature in view.creatures.values()],
    )


def _creature(view: CreatureView) -> Seen:
    """Each shape adds the fields of the same names from one more part of the view."""
    shape: type[Seen] = Seen
    fields = {name: getattr(view, name) for name in Seen.__struct_fields__}
    if view.figures:
        fields["death_saves"] = DeathSaves(view.figures.successes, view.figures.failures)
        # The names that the API gives to some tracks are there in every game.
        fields["tracks"] = totals = view.figures.totals
        fields |= {name: totals.get(name, 0) for name in Afflictions.__struct_fields__ if name not in fields}
    for wider, part in ((Known, view.figures), (Commanded, view.controls), (Whole, view.truth)):
        if part:
            shape = wider
            fields |= {name: getattr(part, name) for name in wider.__struct_fields__ if name not in fields}
    return shape(**fields)
