"""What became of each creature while time passed: the difference between two tables. Events add only when and why."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules.model.creature import Creature
from rules.model.events import Event, EventKind, Rule
from rules.model.qualities import Trait
from rules.model.sheet import Status
from rules.model.table import Table
from rules.model.values import Value
from rules.queries.vitals import vitals
from rules.registry import RULESETS

TURNING_POINTS = (EventKind.STABILIZED, EventKind.WOKE, EventKind.DIED)
WOUNDS = (EventKind.DAMAGED, EventKind.LOST_HP)


class Shift(NamedTuple):
    before: int
    after: int


class Cause(NamedTuple):
    """Of a death: the effect that had kept it off until it ended, or else the rule."""

    rule: Rule | None
    effect: str | None = None


class Account(Value, frozen=True, kw_only=True):
    turning_points: tuple[tuple[EventKind, int], ...] = ()  # In order, each with its seconds from the start.
    cause_of_death: Cause | None = None
    gone: bool = False
    status: Status | None = None  # A new one that no turning point explains.
    death_saves: tuple[int, int] | None = None  # A new tally of successes and failures.
    recovering: bool = False
    rest_wasted: bool = False
    care_ended: bool = False
    lost: int = 0
    healed: int = 0
    max_hp: Shift | None = None
    temp_hp: Shift | None = None
    nonlethal: Shift | None = None
    afflictions: dict[str, Shift] = {}
    hit_dice: int = 0
    counters_refilled: tuple[str, ...] = ()
    traits_renewed: tuple[Trait, ...] = ()
    form_ended: str | None = None
    concentration_ended: str | None = None
    effects_ended: tuple[str, ...] = ()
    effects_begun: tuple[str, ...] = ()


def accounts(before: Table, after: Table, events: Iterable[Event]) -> dict[str, Account]:
    """One for each creature that is not as it was."""
    own = by_creature(events)
    found = {
        key: _account(after, old, after.creatures[key], own[key]) if key in after.creatures else Account(gone=True)
        for key, old in before.creatures.items()
        if own[key] or old != after.creatures.get(key)
    }
    return {key: account for key, account in found.items() if account != Account()}


def by_creature(events: Iterable[Event]) -> defaultdict[str | None, list[Event]]:
    own = defaultdict[str | None, list[Event]](list)
    for event in events:
        own[event.creature].append(event)
    return own


def cause_of_death(creature: Creature, events: Sequence[Event]) -> Cause | None:
    """From a creature as it was before, and its own events since."""
    place = next((place for place, event in enumerate(events) if event.kind is EventKind.DIED), None)
    if place is None:
        return None
    died = events[place]
    sustaining = {effect.name for effect in creature.effects if effect.moves_the_maximum}
    for event in reversed(events[:place]):
        if event.number("after") != died.number("after"):
            break
        if event.kind is EventKind.EFFECT_ENDED and (name := str(event.figures["effect"])) in sustaining:
            return Cause(died.rule, name)
        if event.kind in WOUNDS:
            return Cause(event.rule)
    return Cause(died.rule)


def _account(table: Table, old: Creature, new: Creature, events: Sequence[Event]) -> Account:
    was, now = vitals(table, old), vitals(table, new)
    afflictions = [track.name for track in RULESETS[table.ruleset].tracks if track.rule]
    times = {event.kind: event.number("after") for event in events if event.kind in TURNING_POINTS}
    # Wounds that healed again are told as both, and the two always add up to the difference.
    wounds = sum(e.number("lost" if e.kind is EventKind.DAMAGED else "amount") for e in events if e.kind in WOUNDS)
    lost = max(wounds, old.hp - new.hp)
    uses = {counter.name: counter.left for counter in was.counters}
    had, has = (Counter(effect.name for effect in creature.effects) for creature in (old, new))
    return Account(
        turning_points=tuple(sorted(times.items(), key=lambda point: point[1])),
        cause_of_death=cause_of_death(old, events),
        status=new.status if new.status is not old.status and not times else None,
        death_saves=now.tally if new.status is Status.DYING and now.tally != was.tally else None,
        recovering=(now.care.recovering and not was.care.recovering) or _told(events, EventKind.RECOVERING),
        rest_wasted=_told(events, EventKind.REST_WASTED),
        care_ended=was.care.long_term and not now.care.long_term and not new.dead,
        lost=lost,
        healed=new.hp - old.hp + lost,
        max_hp=_shift(was.max_hp, now.max_hp),
        temp_hp=_shift(was.temp_hp, now.temp_hp),
        nonlethal=_shift(was.nonlethal, now.nonlethal),
        afflictions={name: shift for name in afflictions if (shift := _shift(was.totals[name], now.totals[name]))},
        hit_dice=sum(now.hit_dice.values()) - sum(was.hit_dice.values()),
        counters_refilled=tuple(counter.name for counter in now.counters if counter.left > uses[counter.name]),
        traits_renewed=tuple(trait for trait in old.traits_used if trait not in new.traits_used),
        form_ended=None if new.shape else old.shape,
        concentration_ended=None if now.concentrating else was.concentrating,
        effects_ended=tuple(had - has),
        effects_begun=tuple(has - had),
    )


def _told(events: Iterable[Event], kind: EventKind) -> bool:
    return any(event.kind is kind for event in events)


def _shift(before: int, after: int) -> Shift | None:
    return None if before == after else Shift(before, after)
