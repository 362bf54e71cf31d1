"""Up, disabled, dying, stable and dead: the steps down, and the steps back."""

from rules.creature import Creature
from rules.events import EventKind, Rule
from rules.life import die
from rules.maximum import max_hp, raw_maximum
from rules.pathfinder.body import dies_at, out_of_hit_points
from rules.ruleset import Debt
from rules.scene import Actor
from rules.sheet import Status, Trait


def statuses(creature: Creature) -> tuple[Status, ...]:
    if creature.hp >= 0:
        return (Status.UP,) if creature.hp else (Status.DISABLED,)
    if stays_awake_by(creature):
        return (Status.DISABLED, Status.DYING, Status.STABLE)
    return (Status.DYING, Status.STABLE, Status.DISABLED)


def stays_awake_by(creature: Creature) -> Rule | None:
    if creature.has(Trait.DIEHARD):
        return Rule.DIEHARD
    return Rule.FEROCITY if creature.has(Trait.FEROCITY) else None


def descend(who: Actor, hit: bool = False) -> None:
    """After damage: disabled at exactly 0, dying below, and dead at minus Con."""
    now = who.now
    if cause := out_of_hit_points(now):
        die(who, cause)
    elif now.hp == 0:
        disable(who, Rule.DISABLED)
    elif now.hp < 0 and (now.status is not Status.DYING):
        who.set(tended=False, recovering=False)
        if rule := stays_awake_by(now):
            who.set(ebbing=rule is Rule.FEROCITY)
            disable(who, rule)
        elif hit and _has_orc_ferocity_left(now):
            who.set(last_stand="begun", traits_used=(*now.traits_used, Trait.ORC_FEROCITY))
            disable(who, Rule.ORC_FEROCITY)
        else:
            start_dying(who, Rule.DYING)


def _has_orc_ferocity_left(creature: Creature) -> bool:
    unused = creature.has(Trait.ORC_FEROCITY) and Trait.ORC_FEROCITY not in creature.traits_used
    return unused and creature.status is not Status.STABLE


def start_dying(who: Actor, rule: Rule) -> None:
    who.set(status=Status.DYING, tended=False, recovering=False, last_stand=None)
    who.tell(EventKind.DYING, rule, hp=who.now.hp, dies_at=dies_at(who.now))


def disable(who: Actor, rule: Rule) -> None:
    if who.now.status is not Status.DISABLED:
        who.set(status=Status.DISABLED)
        who.tell(EventKind.DISABLED, rule, hp=who.now.hp)


def become_stable(who: Actor, rule: Rule) -> None:
    who.set(status=Status.STABLE)
    who.tell(EventKind.STABILIZED, rule)


def ascend(who: Actor) -> None:
    """After healing: awake and disabled at exactly 0, and up at 1 or more."""
    if who.now.hp == 0:
        disable(who, Rule.DISABLED)
    elif who.now.hp > 0 and who.now.status is not Status.UP:
        who.set(status=Status.UP, tended=False, recovering=False)


def lose_one(who: Actor, rule: Rule) -> None:
    """This is not damage: it skips temporary hit points and changes no status, except that it can kill."""
    who.set(hp=who.now.hp - 1)
    who.tell(EventKind.LOST_HP, rule, amount=1, hp=who.now.hp)
    if cause := out_of_hit_points(who.now):
        die(who, cause)


def set_hp(who: Actor, hp: int) -> None:
    who.set(hp=hp, last_stand=None, ebbing=False, stable_since=None)
    descend(who)


def repay(who: Actor, debt: Debt) -> None:
    now = who.now
    who.set(hp=min(now.hp + debt.hp, max_hp(who.rules, now)), nonlethal=now.nonlethal - debt.nonlethal)
    earlier = [debt.before.status] if debt.stayed_down and not debt.hit_again else []
    fitting = statuses(who.now)
    who.set(status=next(status for status in (*earlier, now.status, *fitting) if status in fitting))
    if who.now.status is Status.UP:
        who.set(tended=False, recovering=False)


def resize(who: Actor, before: Creature, _gain: int) -> None:
    """Current hit points move with the maximum, in both directions, and the ladder applies."""
    rules = who.rules
    change = raw_maximum(rules, who.now) - raw_maximum(rules, before)
    if not change or who.now.dead:
        return
    maximum = max_hp(rules, who.now)
    who.set(hp=min(who.now.hp + change, maximum))
    who.tell(EventKind.MAXIMUM_CHANGED, Rule.MAXIMUM, before=max_hp(rules, before), max_hp=maximum, hp=who.now.hp)
    if change < 0:
        descend(who)
    else:
        ascend(who)


def tidy(who: Actor) -> None:
    """Start the count of hours for whatever has just begun, and stop it for whatever is over."""
    now, clock = who.now, who.scene.clock
    in_bed = now.tended and now.status in (Status.STABLE, Status.DISABLED)
    fighting_on = now.status is Status.DISABLED and now.hp < 0
    who.ensure(
        stable_since=_since(now.status is Status.STABLE, now.stable_since, clock),
        tended_since=_since(in_bed, now.tended_since, clock),
        nonlethal_since=_since(now.nonlethal > 0, now.nonlethal_since, clock),
        ebbing=now.ebbing and fighting_on,
        last_stand=now.last_stand if fighting_on else None,
        permanent_levels=min(now.permanent_levels, now.negative_levels),
        levels_lift_at=now.levels_lift_at[: max(now.negative_levels - now.permanent_levels, 0)],
    )


def _since(holds: bool, since: int | None, clock: int) -> int | None:
    if not holds:
        return None
    return clock if since is None else since
