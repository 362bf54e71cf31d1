"""What a command may do to each target, found by playing it with the best and the worst dice."""

from collections.abc import Iterable

from msgspec import Struct

from campaigns.audience.creatures import view_of
from campaigns.play.playing import preview
from campaigns.seats.access import Visit
from rules.kernel.max_hp import Health
from rules.model.commands import Command
from rules.model.dice import ExtremeDice
from rules.model.events import EventKind, Rule
from rules.model.sheet import Status
from rules.model.table import Table
from rules.registry import RULESETS

Span = tuple[int, int]


class Outcome(Struct, frozen=True):
    """Each figure is its least and its most. `fates` has more than one member when the dice will decide."""

    hp: Span
    temp_hp: Span
    nonlethal: Span
    failures: Span
    fates: frozenset[tuple[Status, Health]]
    rules: tuple[Rule, ...]


def possible_outcomes(visit: Visit, command: Command, targets: Iterable[str]) -> dict[str, Outcome]:
    """For targets that the viewer commands."""
    first = ExtremeDice(high=True, lucky=False)
    table, events = preview(visit, command, first)
    tables = [table]
    if first.rolled_an_amount or first.rolled_a_test:
        corners = (
            ExtremeDice(high=True, lucky=True),
            ExtremeDice(high=False, lucky=True),
            ExtremeDice(high=False, lucky=False),
        )
        tables += [preview(visit, command, dice)[0] for dice in corners]
    reasons: dict[str | None, dict[Rule, None]] = {}
    for event in events:
        if event.kind is EventKind.ADJUSTED and event.rule and (visit.viewer.is_gm or not event.secret):
            reasons.setdefault(event.creature, {})[event.rule] = None
    return {key: _outcome(visit, key, tables, tuple(reasons.get(key, ()))) for key in targets}


def _outcome(visit: Visit, key: str, tables: list[Table], reasons: tuple[Rule, ...]) -> Outcome:
    points, fates = [], set()
    for table in tables:
        if creature := table.creatures.get(key):
            rules = RULESETS[table.ruleset]
            points.append((creature.hp, creature.temp_hp, rules.nonlethal(creature), rules.tally(creature).failures))
            fates.add((creature.status, view_of(table, creature, visit.viewer).health))
        else:  # A summons is gone at 0.
            points.append((0, 0, 0, 0))
            fates.add((Status.DEAD, Health.DEAD))
    hp, temp_hp, nonlethal, failures = ((min(column), max(column)) for column in zip(*points, strict=True))
    ends = [creature for table in tables if (creature := table.creatures.get(key))]
    if len({end.shape for end in ends}) > 1 and (
        own_hp := max((e.own_hp for e in ends if e.own_hp != e.hp), default=0)
    ):
        hp = (min(hp[0], 1), max(hp[1], own_hp))  # A middling roll may leave the form 1, or only just end it.
    return Outcome(hp, temp_hp, nonlethal, failures, frozenset(fates), reasons)
