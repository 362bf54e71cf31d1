"""The course of one fight, read from the log: who fought, and how each stood. What was put right never happened."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import msgspec
from django.db.models import QuerySet
from msgspec import Struct, structs

from campaigns.models import LogEntry
from campaigns.state import changes, log
from campaigns.state.changes import IN_ENCOUNTER, TABLE, Change, Fields
from campaigns.state.log import Entry, Refunded, is_refunded
from campaigns.state.overruled import as_they_stand
from campaigns.state.snapshots import Snapshot
from rules.model.creature import Creature
from rules.model.events import Event, EventKind
from rules.model.table import Table
from rules.queries.hindsight import cost_of, with_hit, without_hit

# A creature after each entry that changed it, by version, oldest first. How the fight found it is under 0.
States = dict[int, Creature]


class Step(NamedTuple):
    entry: Entry
    change: Change


class Course(Struct, frozen=True, kw_only=True):
    entries: list[Entry]  # Oldest first.
    hits: list[Entry]  # Those whose damage is this fight's, which a hit stays when it is moved afterwards.
    refunded: dict[int, list[Refunded]]  # By the hit's version.
    states: dict[str, States]
    fighters: list[str]  # Those who stood in the order, and were alive at some time.

    def last(self, key: str) -> Creature:
        return next(reversed(self.states[key].values()))


class Past:
    """The table wound back, as undo would do it. It only goes backwards, so that many fights cost one pass."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._reached = snapshot.version + 1
        self._before: dict[str, Fields | None] = {}

    def opening(self, steps: list[Step]) -> dict[str, Creature]:
        """The creatures of a fight as it found them, without the long texts that no recap needs."""
        self._wind_back(steps[0].entry.version)
        table, found = self._snapshot.table, {}
        for key in _involved(table, steps):
            if creature := _changed(table, table.creatures.get(key), self._before.get(key, {})):
                found[key] = structs.replace(creature, notes="", sheet=structs.replace(creature.sheet, stat_block=""))
        return found

    def _wind_back(self, version: int) -> None:
        rows = log.stood(self._snapshot.id, self._snapshot.version, since=version, before=self._reached)
        for text in rows.values_list("change", flat=True).iterator():
            for key, fields in _decode_change(text).before.items():
                self._before[key] = None if fields is None else (self._before.get(key) or {}) | fields
        self._reached = version


def steps_of(campaign_id: str, fight_id: str, version: int) -> list[Step]:
    """The commands of a fight that stood at a version, oldest first."""
    return _steps(LogEntry.objects.filter(campaign_id=campaign_id, fight=fight_id), version)


def course_of(table: Table, opening: dict[str, Creature], steps: list[Step], refunds: list[Step]) -> Course:
    states = _states(table, opening, steps)
    overrulings = [step for step in refunds if log.overruled(step.entry)]
    own = [entry for entry, _change in steps if not (log.refunded(entry) or log.overruled(entry))]
    hits = {entry.version: entry for entry in as_they_stand(own, (step.entry for step in overrulings))}
    for step in overrulings:
        _rule_at_once(table, states, step)
    refunded: dict[int, list[Refunded]] = {}
    for step in refunds:
        refund = log.refunded(step.entry)
        if refund is None or refund.entry not in hits:
            continue
        hits[step.entry.version] = step.entry
        earlier = refunded.setdefault(refund.entry, [])
        if refund.target in states:
            _leave_out(table, states[refund.target], [*earlier, refund], hits[refund.entry], step)
        earlier.append(refund)
        if step.entry.version > steps[-1].entry.version:
            _land_at_the_end(table, states, refund, step.entry)
    in_order = [key for key in _in_order(table, steps) if key in states]
    return Course(
        entries=[step.entry for step in steps],
        hits=list(hits.values()),
        refunded=refunded,
        states=states,
        fighters=[key for key in in_order if not all(creature.dead for creature in states[key].values())],
    )


def refunds_of(campaign_id: str, steps: list[Step], version: int) -> list[Step]:
    """With the overrulings: of a fight's hits, whenever they were made, and of those that were moved. Oldest first."""
    rows = LogEntry.objects.filter(campaign_id=campaign_id)
    first, last = steps[0].entry.version, steps[-1].entry.version
    found = newest = _steps(rows.filter(refund_of__range=(first, last)), version)
    while later := [step.entry.version for step in newest if step.entry.version > last]:
        newest = _steps(rows.filter(refund_of__in=later), version)
        found = found + newest
    return sorted(found, key=lambda step: step.entry.version)


def wounds(entry: Entry) -> list[Event]:
    return [event for event in entry.record.events if event.kind is EventKind.DAMAGED]


def _steps(rows: QuerySet[LogEntry], version: int) -> list[Step]:
    # Sifted and sorted here, since with the version in the query SQLite may walk the whole log by that index.
    steps = (Step(entry, _decode_change(change)) for entry, change in log.with_changes(rows) if entry.stood(version))
    return sorted(steps, key=lambda step: step.entry.version)


def _in_order(table: Table, steps: list[Step]) -> list[str]:
    """All who stood in the order. A hero who withdrew while initiative was gathered sat the fight out."""
    running = table.encounter
    # A campaign file may come with only the end of its log.
    stood = dict.fromkeys(running.order if running and running.id == steps[0].entry.fight else ())
    for entry, change in steps:
        before, after = _order(change.before), _order(change.after)
        stood |= dict.fromkeys((before or []) + (after or []))
        if before and after is not None and entry.record.round == 0:
            for key in set(before) - set(after):
                if not any(wound.creature == key for step in steps for wound in wounds(step.entry)):
                    del stood[key]
    return list(stood)


def _order(side: dict[str, Fields | None]) -> list[str] | None:
    """None if there is no fight on this side of a change, or the change left its order alone."""
    fields = side.get(TABLE) or {}
    encounter = fields.get("encounter")
    order: list[str] | None = encounter.get("order", []) if encounter else fields.get(f"{IN_ENCOUNTER}order")
    return order


def _involved(table: Table, steps: list[Step]) -> list[str]:
    """The fighters, and any who dealt or took a hit from outside the order, as a familiar does."""
    struck = (key for step in steps for wound in wounds(step.entry) for key in (wound.creature, wound.by) if key)
    return list(dict.fromkeys([*_in_order(table, steps), *struck]))


def _states(table: Table, opening: dict[str, Creature], steps: list[Step]) -> dict[str, States]:
    """One that leaves the table stays as it stood until then."""
    states: dict[str, States] = {key: {0: creature} for key, creature in opening.items()}
    now, involved = dict(opening), set(_involved(table, steps))
    for entry, change in steps:
        for key in involved & change.after.keys():
            if creature := _changed(table, now.get(key), change.after[key]):
                states.setdefault(key, {})[entry.version] = now[key] = creature
    return states


def _changed(table: Table, creature: Creature | None, fields: Fields | None) -> Creature | None:
    """None while it is not at the table."""
    if not fields:
        return None if fields is None else creature
    return changes.creature_with(table.ruleset, creature, fields)


def _rule_at_once(table: Table, states: dict[str, States], overruling: Step) -> None:
    """As if the action had gone that way from the start. Nothing between the two changed the same fields."""
    first = log.overruled(overruling.entry) or 0
    for key in states.keys() & overruling.change.after.keys():
        own, fields = states[key], overruling.change.after[key]
        if fields and (reached := [version for version in own if version <= first]):
            own[first] = own[reached[-1]]
            states[key] = {
                version: changes.creature_with(table.ruleset, creature, fields)
                if first <= version < overruling.entry.version
                else creature
                for version, creature in sorted(own.items())
            }


def _leave_out(table: Table, states: States, refunds: list[Refunded], hit: Entry, repaid: Step) -> None:
    """The last of an entry's refunds, from the hit until then. A death stays, unless that refund took it back."""
    *earlier, refund = refunds
    taken = [wound for wound in wounds(hit) if wound.creature == refund.target]
    own = [wound for wound in taken if refund.covers(wound) and not is_refunded(earlier, wound)]
    lost = cost_of(taken, partial(is_refunded, refunds)) - cost_of(taken, partial(is_refunded, earlier))
    whole = all(is_refunded(refunds, wound) for wound in taken)
    raised = bool((repaid.change.before.get(refund.target) or {}).get("death"))
    previous = None
    for version, creature in states.items():
        if own and whole and version == hit.version and previous:
            states[version] = previous
        elif own and hit.version <= version < repaid.entry.version and (raised or not creature.dead):
            states[version] = without_hit(table, creature, own, lost)
        previous = states[version]


def _land_at_the_end(table: Table, states: dict[str, States], refund: Refunded, entry: Entry) -> None:
    """A hit that was moved after the fight."""
    if refund.move is None:
        return
    for key in states.keys() & refund.move.targets:
        last = next(reversed(states[key].values()))
        states[key][entry.version] = with_hit(table, last, refund.move, list(_rolls(entry.record.events)))


def _rolls(events: Iterable[Event]) -> Iterator[int]:
    return (roll.result for event in events for roll in event.rolls)


_decode_change = msgspec.json.Decoder(Change).decode
