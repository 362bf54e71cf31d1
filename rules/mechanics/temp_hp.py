"""Temporary hit points."""

from rules.kernel.durations import begin, check_duration
from rules.kernel.scene import Actor, Scene
from rules.model import commands, facts, limits
from rules.model.creature import Creature
from rules.model.effects import Ending, TempHp
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def temp_hp(scene: Scene, command: commands.TempHp) -> None:
    targets = scene.living(command.targets)
    check_duration(scene, command.duration)
    amount = scene.roll(command.amount)
    for who in targets:
        ending = begin(scene, command.duration, who.id)
        grant_temp_hp(who, amount, command.source.strip(), ending, command.replace)


def rival_pools(rule: Rule, creature: Creature, source: str) -> list[TempHp]:
    """The pools that a new grant does not stack with: all of them, or its own source's, as the game has it."""
    return [p for p in creature.temp if rule is Rule.TEMP_ONE_POOL or p.source.casefold() == source.casefold()]


def grant_temp_hp(who: Actor, amount: int, source: str, ending: Ending | None = None, insist: bool = False) -> None:
    rule = who.rules.temp_hp_rule
    rivals = rival_pools(rule, who.now, source)
    if not insist and amount <= sum(pool.amount for pool in rivals):
        who.tell(facts.TempKept(amount=amount, temp_hp=who.now.temp_hp), rule)
        return
    pools = [pool for pool in who.now.temp if pool not in rivals]
    if len(pools) >= limits.POOLS:
        raise Refusal(Reason.TOO_MANY, limit=limits.POOLS)
    who.now = replace(who.now, temp=(*pools, TempHp(amount, source, ending)) if amount else tuple(pools))
    who.tell(facts.TempGained(amount=amount, temp_hp=who.now.temp_hp), rule)


def spend_temp_hp(who: Actor, damage: int) -> int:
    """Temporary hit points go first, the oldest pool before the others. Returns the damage that gets past."""
    if who.now.temp:
        pools = []
        for pool in who.now.temp:
            absorbed = min(pool.amount, damage)
            damage -= absorbed
            if absorbed < pool.amount:
                pools.append(replace(pool, amount=pool.amount - absorbed))
        who.now = replace(who.now, temp=tuple(pools))
    return damage


def pools_totalling(creature: Creature, total: int) -> tuple[TempHp, ...]:
    """Keep the newest pools, with their sources and durations, as far as they go."""
    pools: list[TempHp] = []
    for pool in reversed(creature.temp or (TempHp(0),)):
        kept = min(pool.amount, total)
        pools.insert(0, replace(pool, amount=kept))
        total -= kept
    pools[-1] = replace(pools[-1], amount=pools[-1].amount + total)
    return tuple(pool for pool in pools if pool.amount)
