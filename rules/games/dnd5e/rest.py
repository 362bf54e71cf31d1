"""Hit Dice, and short and long rests."""

from collections.abc import Sequence

from rules import counters
from rules.clock import elapse, end_long_rest
from rules.commands import Rest, SpendHitDie
from rules.creature import Creature
from rules.dnd5e.body import con_modifier, set_exhaustion
from rules.dnd5e.editions import edition_of
from rules.dnd5e.forms import revert
from rules.effects import HOUR
from rules.events import EventKind, Rule
from rules.hit_points import restore
from rules.maximum import max_hp
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene

RESTS = {"short": HOUR, "long": 8 * HOUR}


def hit_dice(creature: Creature) -> dict[str, int]:
    """One for each level, pooled by size, the largest first."""
    pools: dict[str, int] = {}
    for taken in sorted(creature.sheet.classes, key=lambda taken: -taken.hit_die):
        pools[f"d{taken.hit_die}"] = pools.get(f"d{taken.hit_die}", 0) + taken.levels
    return pools


def unspent(creature: Creature) -> list[str]:
    return [die for die, total in hit_dice(creature).items() if total > creature.hit_dice_spent.get(die, 0)]


def spend_hit_die(scene: Scene, command: SpendHitDie) -> None:
    who = scene.alive(command.target)
    scene.require_peace()
    if who.now.hp < 1:
        raise Refusal(Reason.AT_ZERO)
    die = next((die for die in unspent(who.now) if command.die is None or die == f"d{command.die}"), None)
    if die is None:
        raise Refusal(Reason.NO_HIT_DIE)
    roll, con = scene.dice.roll(int(die[1:])), con_modifier(who.now)
    amount = max(roll.result + con, edition_of(who).least_from_hit_die)
    who.set(hit_dice_spent={**who.now.hit_dice_spent, die: who.now.hit_dice_spent.get(die, 0) + 1})
    figures = {"die": roll.die, "modifier": con, "amount": amount}
    scene.record(EventKind.HIT_DIE_SPENT, who.id, Rule.HIT_DIE, {**figures}, (roll,))
    restore(who, amount, Rule.HIT_DIE)


def rest(scene: Scene, command: Rest, resting: Sequence[Actor]) -> None:
    began_at_zero = {who.id for who in resting if who.now.hp < 1}
    elapse(scene, RESTS[command.kind])
    for who in resting:
        if who.now.dead:
            continue
        if command.kind == "short":
            who.set(short_rested=True)
            counters.refill(who, ("short_rest",))
        elif who.id in began_at_zero:
            who.tell(EventKind.REST_WASTED, Rule.LONG_REST)
        else:
            _finish_long_rest(who)


def _finish_long_rest(who: Actor) -> None:
    revert(who)
    end_long_rest(who)
    if who.now.dead:
        return
    if who.now.exhaustion:
        set_exhaustion(who, who.now.exhaustion - 1)
    if missing := max_hp(who.rules, who.now) - who.now.hp:
        restore(who, missing, Rule.LONG_REST)
    if any(not (pool.ending and edition_of(who).timed_temp_hp_outlast_a_rest) for pool in who.now.temp):
        who.tell(EventKind.TEMP_ENDED, Rule.LONG_REST, amount=who.now.temp_hp)
        who.set(temp=())
    _regain_hit_dice(who)


def _regain_hit_dice(who: Actor) -> None:
    """The largest first: half the total and at least one in 2014, and all of them in 2024."""
    pools = hit_dice(who.now)
    total = sum(pools.values())
    allowance = left = total if edition_of(who).regains_all_hit_dice else max(total // 2, 1)
    still_spent = {}
    for die, size in pools.items():
        spent = min(who.now.hit_dice_spent.get(die, 0), size)
        if spent > left:
            still_spent[die] = spent - left
        left = max(left - spent, 0)
    who.ensure(hit_dice_spent=still_spent)
    if left < allowance:
        who.tell(EventKind.HIT_DICE_REGAINED, Rule.LONG_REST, amount=allowance - left)
