"""What every game's rests share."""

from collections.abc import Iterator

from rules.kernel.conditions import is_conscious
from rules.kernel.durations import REST_BOUND
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.counters import refill
from rules.mechanics.expiry import end_effect, expire
from rules.model import facts
from rules.model.commands import Rest
from rules.model.effects import DAY
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Kind
from rules.model.values import replace
from rules.time.clock import count_work, elapse, time_passing, weight


def rest(scene: Scene, command: Rest) -> None:
    """A rest always gives its benefit: whether one is allowed today is the GM's call."""
    if command.kind not in scene.rules.rests:
        raise Refusal(Reason.UNKNOWN_REST, found=command.kind, choices=list(scene.rules.rests))
    scene.require_peace()
    party = [c.id for c in scene.creatures.values() if c.kind is not Kind.MONSTER and not c.archived]
    resting = scene.living(command.targets or party)
    length = scene.rules.rests[command.kind]
    count_work(scene, 0, (command.days - 1) * sum(weight(who.now) for who in resting))
    scene.tell(facts.Rested(rest=command.kind, seconds=(command.days - 1) * DAY + length, days=command.days), None)
    with time_passing(scene):
        scene.rules.rest(scene, command, resting)
        for who in resting if command.stand_up else ():
            if is_conscious(scene.rules, who.now) and (prone := who.now.effect("prone", hidden=False)):
                end_effect(who, prone)


def each_day(scene: Scene, command: Rest) -> Iterator[bool]:
    """For a game to play one rest at each step. Says whether another follows, and passes the time until then."""
    for days_left in reversed(range(command.days)):
        yield days_left > 0
        if days_left:
            elapse(scene, DAY - scene.rules.rests[command.kind])


def end_short_rest(who: Actor) -> None:
    expire(who, lambda ending: ending.until == "short_rest")
    refill(who, ("short_rest",))
    settle(who.scene)


def end_long_rest(who: Actor) -> None:
    """What a night's sleep renews in every game."""
    expire(who, lambda ending: ending.until in REST_BOUND)
    refill(who, ("short_rest", "long_rest"))
    who.now = replace(who.now, traits_used=())
    settle(who.scene)
