"""Passing time. The clock jumps from one moment at which something happens to the next, however far apart."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush

from rules import counters, limits
from rules.commands import PassTime, Rest
from rules.conditions import is_conscious
from rules.consequences import lapse_offers, settle
from rules.creature import Creature
from rules.effects import DAY, ROUND
from rules.events import EventKind
from rules.expiry import end_effect, expire
from rules.prompts import roll_all_prompts, roll_prompts, withdraw_standing_prompts
from rules.refusals import Reason, Refusal
from rules.repeats import merge_repeats
from rules.ruleset import Ruleset
from rules.scene import Actor, Scene
from rules.sheet import Kind, Status
from rules.steady import are_steady
from rules.upkeep import has_upkeep, start_turn

WORTH_SKIPPING = 20 * ROUND


def pass_time(scene: Scene, command: PassTime) -> None:
    if not 0 < command.seconds <= limits.DAYS * DAY:
        raise Refusal(Reason.BAD_TIME, limit=limits.DAYS)
    scene.require_peace()
    scene.tell(EventKind.TIME_PASSED, seconds=command.seconds)
    with _time_passing(scene):
        elapse(scene, command.seconds)


def rest(scene: Scene, command: Rest) -> None:
    """A rest always gives its benefit: whether one is allowed today is the GM's call."""
    if command.kind not in scene.rules.rests:
        raise Refusal(Reason.UNKNOWN_REST, found=command.kind, choices=list(scene.rules.rests))
    scene.require_peace()
    party = [c.id for c in scene.creatures.values() if c.kind is not Kind.MONSTER and not c.archived]
    resting = scene.living(command.targets or party)
    length = scene.rules.rests[command.kind]
    _count_work(scene, 0, (command.days - 1) * sum(_weight(who.now) for who in resting))
    repeated: dict[str, int] = {"days": command.days} if command.days > 1 else {}
    scene.tell(EventKind.RESTED, None, rest=command.kind, seconds=(command.days - 1) * DAY + length, **repeated)
    cared_for = [who for who in resting if who.now.care_until is not None]
    with _time_passing(scene):
        for day in range(command.days):
            if day:
                _renew_care(cared_for)
                elapse(scene, DAY - length)
            scene.rules.rest(scene, command, [who for who in resting if not who.now.dead])
        for who in resting if command.stand_up else ():
            if is_conscious(scene.rules, who.now) and (prone := who.now.effect("prone", hidden=False)):
                end_effect(who, prone)


def _renew_care(patients: Sequence[Actor]) -> None:
    """One Heal check stands for every day of a repeated rest."""
    for who in patients:
        if not who.now.dead:
            who.set(care_until=who.scene.clock + DAY)


def end_long_rest(who: Actor) -> None:
    """What a night's sleep renews in every game."""
    expire(who, lambda ending: ending.until == "long_rest")
    counters.refill(who, ("short_rest", "long_rest"))
    who.ensure(traits_used=())
    settle(who.scene)


@contextmanager
def _time_passing(scene: Scene) -> Iterator[None]:
    withdraw_standing_prompts(scene)
    roll_all_prompts(scene)
    forget_short_rest(scene)
    for who in scene.each([creature.id for creature in scene.creatures.values() if creature.offers]):
        lapse_offers(who, who.now.offers)
    scene.time_passing = True
    yield
    settle(scene)
    scene.time_passing = False
    scene.events = merge_repeats(scene.events)


def forget_short_rest(scene: Scene) -> None:
    for who in scene.each([creature.id for creature in scene.creatures.values() if creature.short_rested]):
        who.set(short_rested=False)


def elapse(scene: Scene, seconds: int) -> None:
    end = scene.clock + seconds
    agenda = _Agenda(scene)
    agenda.plan(creature.id for creature in stirring(scene))
    rounds = 0
    while due := agenda.advance(end):
        busy = [who for who in due if has_upkeep(scene.rules, who.now)]
        _count_work(scene, bool(busy), sum(_weight(who.now) for who in busy))
        scene.stirred = {who.id for who in due}
        play_moment(scene, busy, due)
        agenda.plan(scene.stirred)
        rounds += bool(busy)
        # Looking costs a few rounds, so it is done ever more seldom.
        if busy and rounds.bit_count() == 1 and _skip_steady_rounds(scene, agenda, end):
            rounds = 0
    scene.clock = end


def _skip_steady_rounds(scene: Scene, agenda: "_Agenda", end: int) -> bool:
    """Go to the last round before anything new can happen."""
    stirred = scene.each(creature_id for creature_id, moment in agenda.planned.items() if moment is not None)
    busy = [who for who in stirred if has_upkeep(scene.rules, who.now)]
    news = (_next_news(scene.rules, who.now, scene.clock) for who in stirred)
    last = min([end, *filter(None, news)]) - ROUND
    if last - scene.clock < WORTH_SKIPPING or not busy or not are_steady(scene, busy, _play_turn):
        return False
    for who in busy:
        who.tell(EventKind.STEADY, seconds=last - scene.clock)
    scene.clock = last
    agenda.plan(who.id for who in busy)
    return True


def _count_work(scene: Scene, rounds: int, turns: int) -> None:
    scene.eventful_rounds += rounds
    scene.eventful_turns += turns
    if scene.eventful_rounds > limits.EVENTFUL_ROUNDS or scene.eventful_turns > limits.EVENTFUL_TURNS:
        raise Refusal(Reason.TOO_EVENTFUL, limit=limits.EVENTFUL_ROUNDS)


def _weight(creature: Creature) -> int:
    """Roughly the work in its turn, where each effect may meet each defence."""
    return 1 + len(creature.effects) * (1 + len(creature.defenses) // 10)


def play_moment(scene: Scene, busy: Sequence[Actor], everyone: Sequence[Actor]) -> None:
    """A turn for those who are not in a fight, with its rolls made at once. Then expiry, checks and healing."""
    for who in busy:
        _play_turn(who)
    for who in everyone:
        if who.now.effects or who.now.temp:
            expire(who, lambda ending: ending.at is not None and (ending.at, ending.place) <= (scene.clock, ()))
            settle(scene)
        if not who.now.dead:
            scene.rules.pass_moment(who)
            settle(scene)


def _play_turn(who: Actor) -> None:
    start_turn(who)
    roll_prompts(who)
    who.rules.end_turn(who)
    settle(who.scene)


def stirring(scene: Scene) -> list[Creature]:
    """A quick sieve for those whom time might touch, since a table can hold hundreds whom it cannot."""
    up, dead = Status.UP, Status.DEAD
    return [
        c
        for c in scene.creatures.values()
        if (
            c.effects
            or (
                c.status is not dead
                and (
                    c.status is not up
                    or c.temp
                    or c.nonlethal
                    or c.care_until
                    or c.level_save_at
                    or c.levels_lift_at
                    or c.counters_used
                    or c.sheet.regeneration
                    or c.sheet.fast_healing
                )
            )
        )
        and not c.archived
    ]


def next_moment(rules: Ruleset, creature: Creature, now: int) -> int | None:
    return now + ROUND if has_upkeep(rules, creature) else _next_news(rules, creature, now)


def _next_news(rules: Ruleset, creature: Creature, now: int) -> int | None:
    """When an effect ends, or an hourly or daily check comes."""
    moments = [ending.at for ending in creature.endings if ending and ending.at is not None]
    if not creature.dead and (moment := rules.next_moment(creature, now)) is not None:
        moments.append(moment)
    return max(min(moments), now + ROUND) if moments else None


class _Agenda:
    """Whose moment comes next. Those due together come in the order added."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.planned: dict[str, int | None] = {}
        self.queue: list[tuple[int, int, str]] = []

    def plan(self, creature_ids: Iterable[str]) -> None:
        for creature_id in creature_ids:
            creature = self.scene.creatures[creature_id]
            moment = None if creature.archived else next_moment(self.scene.rules, creature, self.scene.clock)
            if moment is not None and moment != self.planned.get(creature_id):
                heappush(self.queue, (moment, creature.added, creature_id))
            self.planned[creature_id] = moment

    def advance(self, end: int) -> list[Actor]:
        due: list[Actor] = []
        while self.queue and self.queue[0][0] <= (self.scene.clock if due else end):
            moment, _, creature_id = heappop(self.queue)
            if self.planned[creature_id] == moment:
                self.planned[creature_id] = None
                self.scene.clock = moment
                due.append(self.scene.actor(creature_id))
        return due
