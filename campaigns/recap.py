"""The story of one fight, as one viewer may know it. What was undone never happened."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import msgspec
from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns import history, log
from campaigns.audience.creatures import view_of
from campaigns.audience.lines import Line, line_of
from campaigns.audience.viewer import Viewer
from campaigns.changes import Fields
from campaigns.log import Entry
from campaigns.models import HeroDisplay, Role
from campaigns.problems import Problem
from campaigns.snapshots import Snapshot
from rules.commands import Refund
from rules.creature import Creature
from rules.events import Event, EventKind
from rules.experience import worth
from rules.maximum import Health
from rules.sheet import Kind
from rules.table import Table

FALLEN = (Health.DOWN, Health.DEAD)
# Where the screen shows only words, the chart says no more than they do.
HEIGHTS = {Health.HEALTHY: 1, Health.WOUNDED: 0.5, Health.BLOODIED: 0.25, Health.DOWN: 0, Health.DEAD: 0}


class Moment(Struct, frozen=True):
    """How a hero stood from a point in the fight on."""

    at: float  # In rounds from the start.
    health: Health
    height: float  # Of its maximum, from 0 to 1.
    hp: int | None
    max_hp: int | None
    failures: int

    @property
    def round(self) -> int:
        return int(self.at) + 1


class Hero(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    portrait: str | None
    moments: tuple[Moment, ...]
    share: int  # Of the party's damage, in percent.
    dealt: int | None  # The GM's alone, since it tells what the foes could take.
    taken: int | None

    @property
    def lowest(self) -> Moment:
        return min(self.moments, key=_peril)

    @property
    def died(self) -> bool:
        return self.moments[-1].health is Health.DEAD


class Experience(Struct, frozen=True):
    earned: int
    each: int
    left: int | None = None  # For the GM: the worth of those who fled, gave up or still stand.


class Recap(Struct, frozen=True, kw_only=True):
    name: str
    rounds: int
    over: bool
    heroes: tuple[Hero, ...]
    defeated: int
    experience: Experience | None

    @property
    def closest_call(self) -> Hero | None:
        """Of those who lived, and were brought lower than they began."""
        shaken = (hero for hero in self.heroes if not hero.died and _peril(hero.lowest) < _peril(hero.moments[0]))
        return min(shaken, key=lambda hero: _peril(hero.lowest), default=None)

    @property
    def hardest_hitter(self) -> Hero | None:
        return max((hero for hero in self.heroes if hero.share), key=lambda hero: hero.share, default=None)


def _peril(moment: Moment) -> tuple[bool, bool, int, float, int]:
    """The worse, the less."""
    alive, awake = moment.health is not Health.DEAD, moment.health not in FALLEN
    return alive, awake, -moment.failures, moment.height, moment.hp or 0


def recap(snapshot: Snapshot, viewer: Viewer, fight_id: str) -> Recap:
    entries = log.entries(log.standing(snapshot.id).filter(fight=fight_id, version__lte=snapshot.version))[::-1]
    if not entries:
        raise Problem(404, "no_such_fight", _("There is no such fight in the log."))
    told = [(entry, line) for entry in entries if (line := line_of(snapshot.table, entry, viewer))]
    lines = [line for _entry, line in told]
    names = {key: name for line in lines for key, name in line.names.items()}
    states = history.states(snapshot, names, entries[0].version, entries[-1].version)
    last = {key: msgspec.convert(next(iter(found.values())), Creature) for key, found in states.items() if found}
    party = [key for key, creature in last.items() if creature.in_party]
    foes = {
        key: creature
        for key, creature in last.items()
        if not creature.in_party and viewer.sees(snapshot.table, creature)
    }
    defeated = [foe for foe in foes.values() if is_defeated(snapshot.table, foe, viewer)]

    display = snapshot.hero_display if viewer.role in (Role.SCREEN, Role.OVERLAY) else HeroDisplay.FIGURES
    dealt, taken = Counter[str](), Counter[str | None]()
    for heard, real in _hits(told):
        taken[heard.creature] += heard.number("amount")
        if heard.by in party and heard.creature in foes:
            # Others' shares go by what the heroes rolled, which says nothing of the foe's defences.
            dealt[heard.by] += real.number("amount" if viewer.is_gm else "dealt")
    times = _times(lines)
    heroes = tuple(
        Hero(
            id=key,
            name=names[key],
            portrait=snapshot.portraits.get(key) if key in snapshot.table.creatures else None,
            moments=moments,
            share=round(100 * dealt[key] / (dealt.total() or 1)),
            dealt=dealt[key] if viewer.is_gm else None,
            taken=taken[key] if display is HeroDisplay.FIGURES else None,
        )
        for key in sorted(party, key=lambda key: last[key].added)
        if (moments := tuple(_shown(moment, display) for moment in _moments(snapshot, viewer, states[key], times)))
    )
    over = any(event.kind is EventKind.ENCOUNTER_ENDED for line in lines for event in line.events)
    players = sum(last[key].kind is Kind.PC for key in party)
    experience, everything = (
        award(snapshot.table, defeated, players),
        award(snapshot.table, foes.values(), players).earned,
    )
    if viewer.is_gm:
        experience = structs.replace(experience, left=everything - experience.earned)
    return Recap(
        name=history.name_of_fight(entries[0]) if viewer.is_gm else "",
        rounds=max([1, *(line.round for line in lines)]),
        over=over,
        heroes=heroes,
        defeated=len(defeated),
        experience=experience if (everything if viewer.is_gm else over and experience.earned) else None,
    )


def is_defeated(table: Table, foe: Creature, viewer: Viewer) -> bool:
    return view_of(table, foe, viewer).health in FALLEN


def award(table: Table, foes: Iterable[Creature], players: int) -> Experience:
    earned = sum(worth(table.ruleset, foe.sheet) or 0 for foe in foes)
    return Experience(earned, earned // (players or 1))


def _times(lines: Sequence[Line]) -> dict[int, float]:
    """Each round's lines are spread evenly over it. Only those that the viewer knows of take up room."""
    times: dict[int, float] = {}
    reached = 0.0
    for round_, group in groupby(lines, key=lambda line: max(line.round, 1)):
        versions = [line.version for line in group]
        for place, version in enumerate(versions):
            # The GM may set the round back, and the chart cannot follow.
            reached = times[version] = max(reached, round_ - 1 + (place + 0.5) / len(versions))
    return times


def _moments(
    snapshot: Snapshot, viewer: Viewer, states: dict[int, Fields], times: dict[int, float]
) -> Iterator[Moment]:
    at, previous = 0.0, None
    for version, fields in reversed(states.items()):
        creature = msgspec.convert(fields, Creature)
        at = times.get(version, at)
        if not viewer.sees(snapshot.table, creature):
            continue
        view = view_of(snapshot.table, creature, viewer)
        if figures := view.figures:
            height = max(figures.hp, 0) / max(figures.max_hp, 1)
            moment = Moment(at, view.health, height, figures.hp, figures.max_hp, figures.failures)
        else:
            moment = Moment(at, view.health, HEIGHTS[view.health], None, None, 0)
        if previous is None or structs.replace(previous, at=at) != moment:
            yield (previous := moment)


def _shown(moment: Moment, display: HeroDisplay) -> Moment:
    if display is HeroDisplay.FIGURES:
        return moment
    height = HEIGHTS[moment.health] if display is HeroDisplay.WORDS else moment.height
    return structs.replace(moment, height=height, hp=None, max_hp=None)


def _hits(told: Sequence[tuple[Entry, Line]]) -> Iterator[tuple[Event, Event]]:
    """The hits that the viewer heard of and that were not refunded: each as it was told, and as it was."""
    refunds = (entry.record.command for entry, _line in told if entry.record.type == "refund")
    refunded = {
        (refund.entry, refund.target) for refund in (msgspec.json.decode(text, type=Refund) for text in refunds)
    }
    for entry, line in told:
        heard = (event for event in line.events if event.kind is EventKind.DAMAGED)
        real = defaultdict[str | None, list[Event]](list)
        for event in reversed(entry.record.events):
            if event.kind is EventKind.DAMAGED and (not event.secret or event in line.events):
                real[event.creature].append(event)
        for event in heard:
            if (entry.version, event.creature) not in refunded:
                yield event, real[event.creature].pop()
