"""Uses of legendary actions, breath weapons and anything else that the GM names."""

from rules.kernel.scene import Actor, Scene
from rules.model import facts, limits
from rules.model.commands import RemoveCounter, SetCounter, UseCounter
from rules.model.creature import Creature
from rules.model.events import Roll, Rule
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Counter, Refill
from rules.model.values import replace

EACH_TURN: tuple[Refill, ...] = ("turn", "recharge")


def uses_left(creature: Creature, counter: Counter) -> int:
    return max(counter.maximum - creature.counters_used.get(counter.name, 0), 0)


def spent(creature: Creature, refills: tuple[Refill, ...]) -> list[Counter]:
    if not creature.counters_used:
        return []
    return [c for c in creature.sheet.counters if c.refill in refills and c.name in creature.counters_used]


def refill(who: Actor, refills: tuple[Refill, ...]) -> None:
    for counter in spent(who.now, refills):
        if counter.refill == "recharge":
            roll = who.scene.dice.roll(6)
            left = counter.maximum if roll.result >= counter.recharge else uses_left(who.now, counter)
            _set_left(who, counter, left, Rule.RECHARGE, (roll,))
        else:
            _set_left(who, counter, counter.maximum)


def set_counter(scene: Scene, command: SetCounter) -> None:
    who = scene.actor(command.target)
    counter = Counter(command.name.strip(), command.maximum, command.refill, command.recharge, command.cooldown)
    counters = {**{other.name: other for other in who.now.sheet.counters}, counter.name: counter}
    if len(counters) > limits.COUNTERS:
        raise Refusal(Reason.TOO_MANY, limit=limits.COUNTERS)
    who.now = replace(who.now, sheet=replace(who.now.sheet, counters=tuple(counters.values())))
    _set_left(who, counter, uses_left(who.now, counter) if command.left is None else command.left)


def use_counter(scene: Scene, command: UseCounter) -> None:
    who = scene.actor(command.target)
    counter = _named(who, command.name)
    if command.amount > uses_left(who.now, counter):
        raise Refusal(Reason.NO_USES_LEFT)
    _set_left(who, counter, uses_left(who.now, counter) - command.amount)


def remove_counter(scene: Scene, command: RemoveCounter) -> None:
    who = scene.actor(command.target)
    counter = _named(who, command.name)
    who.now = replace(
        who.now,
        sheet=replace(who.now.sheet, counters=tuple(other for other in who.now.sheet.counters if other is not counter)),
        counters_used=_used_apart_from(who.now, counter),
    )
    who.tell(facts.CounterRemoved(counter=counter.name))


def _named(who: Actor, name: str) -> Counter:
    for counter in who.now.sheet.counters:
        if counter.name == name:
            return counter
    raise Refusal(Reason.NO_SUCH_COUNTER)


def _used_apart_from(creature: Creature, counter: Counter) -> dict[str, int]:
    return {name: used for name, used in creature.counters_used.items() if name != counter.name}


def _set_left(who: Actor, counter: Counter, left: int, rule: Rule | None = None, rolls: tuple[Roll, ...] = ()) -> None:
    left = min(left, counter.maximum)
    used = {counter.name: counter.maximum - left} if left < counter.maximum else {}
    who.now = replace(who.now, counters_used=_used_apart_from(who.now, counter) | used)
    who.tell(facts.CounterChanged(counter=counter.name, left=left, maximum=counter.maximum), rule, rolls=rolls)
