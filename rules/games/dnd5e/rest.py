"""Hit Dice, and short and long rests."""

from collections.abc import Mapping, Sequence

from rules.games.dnd5e.body import hp_modifier
from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.editions import edition_of
from rules.games.dnd5e.forms import revert
from rules.kernel.max_hp import max_hp
from rules.kernel.scene import Actor, Scene
from rules.mechanics.hit_points import restore
from rules.mechanics.tracks import recover
from rules.model import facts
from rules.model.commands import Rest, SpendHitDie
from rules.model.effects import HOUR
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace
from rules.time.clock import elapse
from rules.time.rests import each_day, end_long_rest, end_short_rest

RESTS = {"short": HOUR, "long": 8 * HOUR}


def hit_dice(creature: FifthCreature) -> dict[str, tuple[int, int]]:
    """One for each level, pooled by size, the largest first."""
    pools: dict[str, int] = {}
    for taken in sorted(creature.sheet.classes, key=lambda taken: -taken.hit_die):
        pools[f"d{taken.hit_die}"] = pools.get(f"d{taken.hit_die}", 0) + taken.levels
    return {die: (max(size - creature.hit_dice_spent.get(die, 0), 0), size) for die, size in pools.items()}


def spend_hit_dice(who: Actor[FifthCreature], spent: Mapping[str, int]) -> None:
    within = {die: min(spent.get(die, 0), size) for die, (_, size) in hit_dice(who.now).items()}
    who.now = replace(who.now, hit_dice_spent={die: count for die, count in within.items() if count > 0})


def unspent(creature: FifthCreature) -> list[str]:
    return [die for die, (left, _) in hit_dice(creature).items() if left]


def spend_hit_die(scene: Scene[FifthCreature], command: SpendHitDie) -> None:
    who = scene.alive(command.target)
    scene.require_peace()
    if who.now.hp < 1:
        raise Refusal(Reason.AT_ZERO)
    die = next((die for die in unspent(who.now) if command.die is None or die == f"d{command.die}"), None)
    if die is None:
        raise Refusal(Reason.NO_HIT_DIE)
    roll, con = scene.dice.roll(int(die[1:])), hp_modifier(who.rules, who.now)
    amount = max(roll.result + con, edition_of(who.rules).least_from_hit_die)
    who.now = replace(who.now, hit_dice_spent={**who.now.hit_dice_spent, die: who.now.hit_dice_spent.get(die, 0) + 1})
    who.tell(facts.HitDieSpent(die=roll.die, modifier=con, amount=amount), Rule.HIT_DIE, rolls=(roll,))
    restore(who, amount, Rule.HIT_DIE)


def rest(scene: Scene[FifthCreature], command: Rest, resting: Sequence[Actor[FifthCreature]]) -> None:
    for _ in each_day(scene, command):
        _rest_once(scene, command, resting)


def _rest_once(scene: Scene[FifthCreature], command: Rest, resting: Sequence[Actor[FifthCreature]]) -> None:
    began_at_zero = {who.id for who in resting if who.now.hp < 1}
    elapse(scene, RESTS[command.kind])
    for who in resting:
        if who.now.dead:
            continue
        if command.kind == "short":
            who.now = replace(who.now, short_rested=True)
            end_short_rest(who)
        elif who.id in began_at_zero:
            who.tell(facts.RestWasted(), Rule.LONG_REST)
        else:
            _finish_long_rest(who)


def _finish_long_rest(who: Actor[FifthCreature]) -> None:
    revert(who)
    end_long_rest(who)
    if who.now.dead:
        return
    recover(who)
    if missing := max_hp(who.rules, who.now) - who.now.hp:
        restore(who, missing, Rule.LONG_REST)
    if any(not (pool.ending and edition_of(who.rules).timed_temp_hp_outlast_a_rest) for pool in who.now.temp):
        who.tell(facts.TempEnded(amount=who.now.temp_hp), Rule.LONG_REST)
        who.now = replace(who.now, temp=())
    _regain_hit_dice(who)


def _regain_hit_dice(who: Actor[FifthCreature]) -> None:
    """The largest first: half the total and at least one in 2014, and all of them in 2024."""
    pools = {die: size for die, (_, size) in hit_dice(who.now).items()}
    total = sum(pools.values())
    allowance = left = total if edition_of(who.rules).regains_all_hit_dice else max(total // 2, 1)
    still_spent = {}
    for die, size in pools.items():
        spent = min(who.now.hit_dice_spent.get(die, 0), size)
        if spent > left:
            still_spent[die] = spent - left
        left = max(left - spent, 0)
    who.now = replace(who.now, hit_dice_spent=still_spent)
    if left < allowance:
        who.tell(facts.HitDiceRegained(amount=allowance - left), Rule.LONG_REST)
