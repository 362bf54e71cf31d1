"""Moving play on: ending a turn, reaching the next place in the order, and the top of a round."""

from collections.abc import Sequence
from itertools import takewhile

from rules.kernel.conditions import is_conscious
from rules.kernel.durations import TURN_BOUND
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.death import reveal_fate
from rules.mechanics.expiry import expire_everywhere
from rules.mechanics.prompts import roll_all_prompts
from rules.mechanics.upkeep import has_upkeep, start_turn
from rules.model import facts
from rules.model.commands import NextTurn
from rules.model.creature import PromptKind
from rules.model.effects import ROUND, Ending, Place
from rules.model.order import BOTTOM, TOP, following, is_in_play, place_of_reminder, share_a_turn, takes_turn
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Kind, Status
from rules.model.table import Encounter
from rules.model.values import replace
from rules.time.clock import play_moment, touched_by_time


def begun_fight(scene: Scene) -> Encounter:
    if scene.fight.gathering:
        raise Refusal(Reason.GATHERING)
    return scene.fight


def next_turn(scene: Scene, command: NextTurn) -> None:
    fight = scene.fight
    if command.seen and (command.seen.round, command.seen.turn) != (fight.round, fight.turn):
        raise Refusal(Reason.STALE)
    begun_fight(scene)
    scene.fight = replace(scene.fight, due=(), grouped=fight.grouped or command.groups)
    if scene.fight.grouped and not fight.grouped:
        _bring_in_group(scene)
    advance(scene, end_turn(scene))
    # One lap at most, in case nobody is left standing.
    passed: set[str] = set()
    while command.skip_fallen and scene.encounter and passed.isdisjoint(acting := scene.encounter.acting):
        if not all(map(_stays_down, scene.each(acting))):
            break
        passed.update(acting)
        advance(scene, end_turn(scene))


def _stays_down(who: Actor) -> bool:
    now = who.now
    if now.kind is not Kind.MONSTER or is_conscious(who.rules, now):
        return False
    may_rise = (
        now.sheet.regeneration or now.sheet.fast_healing or any(p.kind is not PromptKind.STABILIZE for p in now.prompts)
    )
    return now.dead or not may_rise


def _bring_in_group(scene: Scene) -> None:
    """When groups begin to act as one in mid-turn, the rest of the acting creature's group has its turn now."""
    acting = scene.fight.acting
    mates = [mate for mate in mates_of(scene, acting[-1]) if takes_turn(scene.fight, scene.creatures[mate])]
    scene.fight = replace(scene.fight, acting=(*acting, *mates))
    _start_turns(scene, mates)


def end_turn(scene: Scene) -> Place:
    """Returns the place that play has reached."""
    roll_all_prompts(scene)
    fight = scene.fight
    expire_everywhere(scene, lambda e: e.until == "end_of_turn" and e.of in fight.acting and e.begun_in != fight.turns)
    for who in scene.each(fight.acting):
        who.now = replace(who.now, surprised=False)
        scene.rules.end_turn(who)
    settle(scene)
    return fight.places[fight.acting[-1]]


def advance(scene: Scene, reached: Place) -> None:
    """Play on from a place to the next creature that takes a turn. With nobody alive, the encounter ends."""
    while any(is_in_play(scene.creatures[creature_id]) for creature_id in scene.fight.order):
        to_come = following(scene.fight, reached)
        skipped = set(takewhile(lambda c: not takes_turn(scene.fight, scene.creatures[c]), to_come))
        end_turn_bound_effects(scene, skipped)
        if len(skipped) < len(to_come):
            first = to_come[len(skipped)]
            _reach(scene, reached, scene.fight.places[first])
            give_turn(scene, first)
            return
        _reach(scene, reached, BOTTOM)
        _top_of_round(scene)
        reached = TOP
    close_encounter(scene)


def end_turn_bound_effects(scene: Scene, of: set[str]) -> None:
    if of:
        expire_everywhere(scene, lambda ending: ending.of in of)
        settle(scene)


def _reach(scene: Scene, left: Place, place: Place) -> None:
    for reminder in scene.fight.reminders:
        if left < place_of_reminder(reminder) <= place:
            scene.fight = replace(scene.fight, due=(*scene.fight.due, reminder.name))
            with scene.secretly():
                scene.tell(facts.Reminder(reminder=reminder.name, count=reminder.count))
    expire_everywhere(scene, lambda ending: ending.at is not None and (ending.at, ending.place) <= (scene.clock, place))
    settle(scene)


def _top_of_round(scene: Scene) -> None:
    fight = scene.fight
    if fight.surprise_round:
        for who in scene.each(fight.order):
            who.now = replace(who.now, surprised=False)
    scene.clock += ROUND
    scene.fight = replace(scene.fight, round=fight.round + 1, surprise_round=False)
    scene.tell(facts.RoundStarted(round=fight.round + 1))
    if fight.round < fight.round_reached:
        return
    everyone = scene.each(creature.id for creature in touched_by_time(scene))
    outside = [who for who in everyone if who.id not in fight.places and has_upkeep(scene.rules, who.now)]
    play_moment(scene, outside, everyone)


def mates_of(scene: Scene, first: str) -> list[str]:
    """Those who follow a creature in the order and share its turn."""
    fight, leader = scene.fight, scene.creatures[first]
    return list(
        takewhile(lambda c: share_a_turn(fight, leader, scene.creatures[c]), following(fight, fight.places[first]))
    )


def give_turn(scene: Scene, first: str, resuming: bool = False) -> None:
    """A creature that resumes a turn which it delayed this round has had that turn's start already."""
    mates = [] if resuming else mates_of(scene, first)
    skipped = {mate for mate in mates if not takes_turn(scene.fight, scene.creatures[mate])}
    acting = (first, *(mate for mate in mates if mate not in skipped))
    holds = {holder: hold for holder, hold in scene.fight.holds.items() if holder not in acting}
    scene.fight = replace(scene.fight, turn=first, acting=acting, turns=scene.fight.turns + 1, holds=holds)
    scene.actor(first).tell(facts.TurnStarted(round=scene.fight.round))
    end_turn_bound_effects(scene, skipped)
    early = scene.fight.started_early
    scene.fight = replace(
        scene.fight,
        started_early=tuple(c for c in early if c not in acting) if not set(early).isdisjoint(acting) else (),
    )
    if not resuming:
        _start_turns(scene, [c for c in acting if c not in early])


def _start_turns(scene: Scene, creature_ids: Sequence[str]) -> None:
    expire_everywhere(scene, lambda ending: ending.until == "start_of_turn" and ending.of in creature_ids)
    settle(scene)
    for who in scene.each(creature_ids):
        if not scene.fight.surprise_round:
            who.now = replace(who.now, yet_to_act=False)
        start_turn(who)


def close_encounter(scene: Scene) -> None:
    """Whatever waits for a turn ends. Other effects run on, by the clock."""
    scene.tell(facts.EncounterEnded(round=scene.fight.round))
    for who in scene.each(scene.fight.order):
        scene.rules.end_fight(who)
    scene.encounter = None
    expire_everywhere(scene, lambda e: e.until in TURN_BOUND or (e.at is not None and e.at <= scene.clock))
    settle(scene)
    for creature in list(scene.creatures.values()):
        if (
            creature.effects
            or creature.temp
            or creature.status is not Status.UP
            or creature.yet_to_act
            or creature.surprised
        ):
            _leave_the_field(scene.actor(creature.id))


def _leave_the_field(who: Actor) -> None:
    def unplaced(ending: Ending | None) -> Ending | None:
        return replace(ending, place=TOP) if ending else None

    who.now = replace(
        who.now,
        effects=tuple(replace(effect, ending=unplaced(effect.ending)) for effect in who.now.effects),
        temp=tuple(replace(pool, ending=unplaced(pool.ending)) for pool in who.now.temp),
        surprised=False,
        yet_to_act=False,
    )
    if who.now.concealed:
        reveal_fate(who)
