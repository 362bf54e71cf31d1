"""Passing time. The clock jumps from one moment at which something happens to the next, however far apart."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from heapq import heappop, heappush

from rules.kernel.scene import Actor, Ruleset, Scene
from rules.mechanics.consequences import lapse_offers, settle
from rules.mechanics.expiry import expire
from rules.mechanics.prompts import roll_all_prompts, roll_prompts, withdraw_standing_prompts
from rules.mechanics.upkeep import has_upkeep, start_turn
from rules.model import facts, limits
from rules.model.commands import PassTime
from rules.model.creature import Creature
from rules.model.effects import DAY, ROUND
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.time.steady import are_steady
from rules.time.summary import merge_repeats

WORTH_SKIPPING = 20 * ROUND


def pass_time(scene: Scene, command: PassTime) -> None:
    if not 0 < command.seconds <= limits.DAYS * DAY:
        raise Refusal(Reason.BAD_TIME, limit=limits.DAYS)
    scene.require_peace()
    scene.tell(facts.TimePassed(seconds=command.seconds))
    with time_passing(scene):
        elapse(scene, command.seconds)


@contextmanager
def time_passing(scene: Scene) -> Iterator[None]:
    withdraw_standing_prompts(scene)
    roll_all_prompts(scene)
    move_on_from_rest(scene)
    for who in scene.each([creature.id for creature in scene.creatures.values() if creature.offers]):
        lapse_offers(who, who.now.offers)
    scene.time_passing = True
    yield
    settle(scene)
    scene.time_passing = False
    scene.events = merge_repeats(scene.events)


def move_on_from_rest(scene: Scene) -> None:
    for who in scene.each([c.id for c in scene.creatures.values() if scene.rules.just_rested(c)]):
        scene.rules.move_on(who)


def elapse(scene: Scene, seconds: int) -> None:
    end = scene.clock + seconds
    agenda = _Agenda(scene)
    agenda.plan(creature.id for creature in touched_by_time(scene))
    rounds = 0
    while due := agenda.advance(end):
        busy = [who for who in due if has_upkeep(scene.rules, who.now)]
        count_work(scene, bool(busy), sum(weight(who.now) for who in busy))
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
        who.tell(facts.Steady(seconds=last - scene.clock))
    scene.clock = last
    agenda.plan(who.id for who in busy)
    return True


def count_work(scene: Scene, rounds: int, turns: int) -> None:
    scene.eventful_rounds += rounds
    scene.eventful_turns += turns
    if scene.eventful_rounds > limits.EVENTFUL_ROUNDS or scene.eventful_turns > limits.EVENTFUL_TURNS:
        raise Refusal(Reason.TOO_EVENTFUL, limit=limits.EVENTFUL_ROUNDS)


def weight(creature: Creature) -> int:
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


def touched_by_time(scene: Scene) -> list[Creature]:
    """A quick sieve for those whom time might touch, since a table can hold hundreds whom it cannot."""

    def is_restless(c: Creature) -> bool:
        plain = c.temp or c.counters_used or c.sheet.regeneration or c.sheet.fast_healing
        by_the_game = scene.rules.has_upkeep(c) or scene.rules.next_moment(c, scene.clock) is not None
        return bool(c.status is not Status.UP or plain or by_the_game)

    return [c for c in scene.creatures.values() if not c.archived and (c.effects or (not c.dead and is_restless(c)))]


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
