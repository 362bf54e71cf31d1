"""The story of one fight, as one viewer may know it. What was undone never happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.utils.translation import gettext as _
from msgspec import Struct, structs

from campaigns.audience.creatures import view_of
from campaigns.audience.lines import Line, line_of
from campaigns.audience.viewer import Viewer
from campaigns.history import tally
from campaigns.history.course import Course, States, wounds
from campaigns.history.spoils import FALLEN, Experience, spoils_of
from campaigns.problems import Problem
from campaigns.state.log import is_refunded
from campaigns.state.snapshots import Snapshot
from rules.kernel.max_hp import Health
from rules.model.events import Event, EventKind
from rules.model.table import Table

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
    viewer = viewer.under(snapshot.hero_display)
    table, course = snapshot.table, tally.course(snapshot, fight_id)
    if course is None:
        raise Problem(404, "no_such_fight", _("There is no such fight in the log."))
    entries = {entry.version: entry for entry in (*course.entries, *course.hits)}
    told = {version: line for version, entry in entries.items() if (line := line_of(table, entry, viewer))}
    lines = [told[entry.version] for entry in course.entries if entry.version in told]
    known = [key for key in course.states if _knows(table, viewer, course, key)]
    fighters = [key for key in course.fighters if key in known]
    spoils = spoils_of(table, course, fighters)
    over = any(event.kind is EventKind.ENCOUNTER_ENDED for line in lines for event in line.events)
    experience = spoils.experience(tally.paid_for(snapshot.id, course.entries[0].version))
    is_worth_telling = (experience.earned or experience.left) if viewer.is_gm else (over and experience.earned)
    if not viewer.is_gm:
        experience = structs.replace(experience, left=None)
    return Recap(
        name=tally.name_of(course.entries[0]) if viewer.is_gm else "",
        rounds=max([1, *(line.round for line in lines)]),
        over=over,
        heroes=tuple(_heroes(snapshot, viewer, course, known, told, _times(lines))),
        defeated=len(spoils.defeated),
        experience=experience if is_worth_telling else None,
    )


def _knows(table: Table, viewer: Viewer, course: Course, key: str) -> bool:
    """Neither as the fight left it, nor since, is it hidden from the viewer."""
    return viewer.sees(table, course.last(key)) and viewer.sees(table, table.creatures.get(key) or course.last(key))


def _heroes(
    snapshot: Snapshot, viewer: Viewer, course: Course, known: list[str], told: dict[int, Line], times: dict[int, float]
) -> Iterator[Hero]:
    table = snapshot.table
    party = {key for key in known if course.last(key).in_party}
    foes = set(known) - party
    dealt, taken = Counter[str](), Counter[str | None]()
    present: set[str | None] = {*course.fighters}
    for heard, real in _hits(course, told):
        present |= {heard.creature, heard.by}
        taken[heard.creature] += heard.number("amount")
        if heard.by in party and heard.creature in foes:
            # Others' shares go by what the heroes rolled, which says nothing of the foe's defences.
            dealt[heard.by] += real.number("amount" if viewer.is_gm else "dealt")
    names = {key: name for line in told.values() for key, name in line.names.items()}
    # A hit that was moved after the fight lands at its end.
    end, last = max(times.values(), default=0.0), course.entries[-1].version
    times = times | {entry.version: end for entry in course.hits if entry.version > last}
    for key in sorted(party & present, key=lambda key: course.last(key).added):
        now = table.creatures.get(key)
        yield Hero(
            id=key,
            name=names.get(key) or viewer.name_of(table, key) or view_of(table, course.last(key), viewer).name,
            portrait=snapshot.portraits.get(key) if now and viewer.knows_face(table, now) else None,
            moments=tuple(_moments(table, viewer, course.states[key], times)),
            share=round(100 * dealt[key] / (dealt.total() or 1)),
            dealt=dealt[key] if viewer.is_gm else None,
            taken=taken[key] if viewer.reads_figures else None,
        )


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


def _moments(table: Table, viewer: Viewer, states: States, times: dict[int, float]) -> Iterator[Moment]:
    at, previous = 0.0, None
    for version, creature in states.items():
        at = times.get(version, at)
        if not viewer.sees(table, creature):
            continue
        view = view_of(table, creature, viewer)
        if figures := view.figures:
            height = max(figures.hp, 0) / max(figures.max_hp, 1)
            moment = Moment(at, view.health, height, figures.hp, figures.max_hp, figures.failures)
        elif glance := view.glance:
            height = glance.gauge.hp / glance.gauge.max_hp if glance.gauge else HEIGHTS[view.health]
            moment = Moment(at, view.health, height, None, None, glance.tally.failures if glance.tally else 0)
        else:
            moment = Moment(at, view.health, HEIGHTS[view.health], None, None, 0)
        if previous is None or structs.replace(previous, at=at) != moment:
            yield (previous := moment)


def _hits(course: Course, told: dict[int, Line]) -> Iterator[tuple[Event, Event]]:
    """The hits that the viewer heard of and that were not refunded: each as it was told, and as it was."""
    for entry in course.hits:
        heard = told[entry.version].events if entry.version in told else ()
        real = defaultdict[str | None, list[Event]](list)
        for event in reversed(wounds(entry)):
            if not event.secret or event in heard:
                real[event.creature].append(event)
        for event in heard:
            if event.kind is EventKind.DAMAGED:
                wound = real[event.creature].pop()
                if not is_refunded(course.refunded.get(entry.version, ()), wound):
                    yield event, wound
