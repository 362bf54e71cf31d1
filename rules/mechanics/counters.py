"""Uses of legendary actions, breath weapons and anything else that the GM names."""

from rules.kernel.scene import Actor, Scene
from rules.model import facts, limits
from rules.model.amounts import most
from rules.model.commands import RemoveCounter, SetCounter, UseCounter
from rules.model.creature import Creature
from rules.model.events import Roll, Rule
from rules.model.qualities import Counter, Refill
from rules.model.refusals import Reason, Refusal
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
    most(counter.cooldown or 0)
    counters = {**{other.name: other for other in who.now.sheet.counters}, counter.name: counter}
    if len(counters) > limits.COUNTERS:
        raise Refusal(Reason.TOO_MANY, limit=limits.COUNTERS)
    who.now = replace(who.now, sheet=replace(who.now.sheet, counters=tuple(counters.values())))
    _set_left(who, counter, uses_left(who.now, counter) if command.left is None else command.left)


def use_counter(scene: Scene, command: UseCounter) -> None:
    who = scene.actor(command.target)
    spend(who, command.name, command.amount)
    start_cooldowns(who)


def can_pay(creature: Creature, name: str, amount: int) -> bool:
    return any(c.name == name and amount <= uses_left(creature, c) for c in creature.sheet.counters)


def spend(who: Actor, name: str, amount: int, rule: Rule | None = None) -> None:
    counter = _named(who, name)
    if not can_pay(who.now, name, amount):
        raise Refusal(Reason.NO_USES_LEFT)
    _set_left(who, counter, uses_left(who.now, counter) - amount, rule)


def start_cooldowns(who: Actor) -> None:
    for counter in who.now.sheet.counters:
        if counter.cooldown and counter.name in who.now.counters_used and counter.name not in who.now.cooldowns:
            rounds = max(who.scene.roll(counter.cooldown, who.id), 1)
            who.now = replace(who.now, cooldowns=who.now.cooldowns | {counter.name: rounds})


def cool_down(who: Actor) -> None:
    """As its turn starts."""
    if not who.now.counters_used:
        return
    start_cooldowns(who)
    for counter in who.now.sheet.counters:
        if (rounds := who.now.cooldowns.get(counter.name)) == 1:
            _set_left(who, counter, counter.maximum, Rule.COOLDOWN)
        elif rounds:
            who.now = replace(who.now, cooldowns=who.now.cooldowns | {counter.name: rounds - 1})


def is_cooling(creature: Creature) -> bool:
    return bool(creature.counters_used) and any(
        counter.cooldown and counter.name in creature.counters_used for counter in creature.sheet.counters
    )


def remove_counter(scene: Scene, command: RemoveCounter) -> None:
    who = scene.actor(command.target)
    counter = _named(who, command.name)
    who.now = replace(
        who.now,
        sheet=replace(who.now.sheet, counters=tuple(other for other in who.now.sheet.counters if other is not counter)),
        counters_used=_used_apart_from(who.now, counter),
        cooldowns={name: rounds for name, rounds in who.now.cooldowns.items() if name != counter.name},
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
    cooldowns = {name: rounds for name, rounds in who.now.cooldowns.items() if used or name != counter.name}
    who.now = replace(who.now, counters_used=_used_apart_from(who.now, counter) | used, cooldowns=cooldowns)
    who.tell(facts.CounterChanged(counter=counter.name, left=left, maximum=counter.maximum), rule, rolls=rolls)
