"""Up, disabled, dying, stable and dead: the steps down, and the steps back."""

from rules.games.pathfinder.body import dies_at, out_of_hit_points
from rules.games.pathfinder.creature import PathfinderCreature
from rules.kernel.max_hp import max_hp, raw_maximum
from rules.kernel.rulebook import Debt
from rules.kernel.scene import Actor
from rules.mechanics.death import die
from rules.model import facts
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import Status
from rules.model.values import replace


def statuses(creature: PathfinderCreature) -> tuple[Status, ...]:
    if creature.hp >= 0:
        return (Status.UP,) if creature.hp else (Status.DISABLED,)
    if stays_awake_by(creature):
        return (Status.DISABLED, Status.DYING, Status.STABLE)
    return (Status.DYING, Status.STABLE, Status.DISABLED)


def stays_awake_by(creature: PathfinderCreature) -> Rule | None:
    if creature.has(Trait.DIEHARD):
        return Rule.DIEHARD
    return Rule.FEROCITY if creature.has(Trait.FEROCITY) else None


def descend(who: Actor[PathfinderCreature], hit: bool = False) -> None:
    """After damage: disabled at exactly 0, dying below, and dead at minus Con."""
    now = who.now
    if cause := out_of_hit_points(who.rules, now):
        die(who, cause)
    elif now.hp == 0:
        disable(who, Rule.DISABLED)
    elif now.hp < 0 and (now.status is not Status.DYING):
        who.now = replace(who.now, tended=False, recovering=False)
        if rule := stays_awake_by(now):
            who.now = replace(who.now, ebbing=rule is Rule.FEROCITY)
            disable(who, rule)
        elif hit and _has_orc_ferocity_left(now):
            who.now = replace(who.now, last_stand="begun", traits_used=(*now.traits_used, Trait.ORC_FEROCITY))
            disable(who, Rule.ORC_FEROCITY)
        else:
            start_dying(who, Rule.DYING)


def _has_orc_ferocity_left(creature: PathfinderCreature) -> bool:
    unused = creature.has(Trait.ORC_FEROCITY) and Trait.ORC_FEROCITY not in creature.traits_used
    return unused and creature.status is not Status.STABLE


def start_dying(who: Actor[PathfinderCreature], rule: Rule) -> None:
    who.now = replace(who.now, status=Status.DYING, tended=False, recovering=False, last_stand=None)
    who.tell(facts.Dying(hp=who.now.hp, dies_at=dies_at(who.rules, who.now)), rule)


def disable(who: Actor[PathfinderCreature], rule: Rule) -> None:
    if who.now.status is not Status.DISABLED:
        who.now = replace(who.now, status=Status.DISABLED)
        who.tell(facts.Disabled(hp=who.now.hp), rule)


def become_stable(who: Actor[PathfinderCreature], rule: Rule) -> None:
    who.now = replace(who.now, status=Status.STABLE)
    who.tell(facts.Stabilized(), rule)


def ascend(who: Actor[PathfinderCreature]) -> None:
    """After healing: awake and disabled at exactly 0, and up at 1 or more."""
    if who.now.hp == 0:
        disable(who, Rule.DISABLED)
    elif who.now.hp > 0 and who.now.status is not Status.UP:
        who.now = replace(who.now, status=Status.UP, tended=False, recovering=False)


def lose_one(who: Actor[PathfinderCreature], rule: Rule) -> None:
    """This is not damage: it skips temporary hit points and changes no status, except that it can kill."""
    who.now = replace(who.now, hp=who.now.hp - 1)
    who.tell(facts.LostHp(amount=1, hp=who.now.hp), rule)
    if cause := out_of_hit_points(who.rules, who.now):
        die(who, cause)


def set_hp(who: Actor[PathfinderCreature], hp: int) -> None:
    who.now = replace(who.now, hp=hp, last_stand=None, ebbing=False, stable_since=None)
    descend(who)


def repay(who: Actor[PathfinderCreature], debt: Debt[PathfinderCreature]) -> None:
    now = who.now
    who.now = replace(
        who.now, hp=min(now.hp + debt.hp, max_hp(who.rules, now)), nonlethal=now.nonlethal - debt.nonlethal
    )
    earlier = [debt.before.status] if debt.stayed_down and not debt.hit_again else []
    fitting = statuses(who.now)
    who.now = replace(who.now, status=next(status for status in (*earlier, now.status, *fitting) if status in fitting))
    if who.now.status is Status.UP:
        who.now = replace(who.now, tended=False, recovering=False)
    elif who.now.status is debt.before.status is not now.status:
        _resume(who, debt.before)


def _resume(who: Actor[PathfinderCreature], earlier: PathfinderCreature) -> None:
    """What went with a status comes back with it."""
    who.now = replace(
        who.now,
        tended=earlier.tended,
        recovering=earlier.recovering,
        stable_since=earlier.stable_since,
        tended_since=earlier.tended_since,
        ebbing=earlier.ebbing,
        last_stand=earlier.last_stand,
    )


def resize(who: Actor[PathfinderCreature], before: PathfinderCreature, gain: int) -> None:
    """Current hit points move with the maximum, in both directions, and the ladder applies."""
    rules = who.rules
    change = raw_maximum(rules, who.now) - raw_maximum(rules, before)
    if not change or who.now.dead:
        return
    maximum = max_hp(rules, who.now)
    who.now = replace(who.now, hp=min(who.now.hp + change, maximum))
    who.tell(facts.MaximumChanged(before=max_hp(rules, before), max_hp=maximum, hp=who.now.hp), Rule.MAXIMUM)
    if change < 0:
        descend(who)
    else:
        ascend(who)


def tidy(who: Actor[PathfinderCreature]) -> None:
    """Start the count of hours for whatever has just begun, and stop it for whatever is over."""
    now, clock = who.now, who.scene.clock
    in_bed = now.tended and now.status in (Status.STABLE, Status.DISABLED)
    may_save = now.negative_levels > now.permanent_levels
    fighting_on = now.status is Status.DISABLED and now.hp < 0
    who.now = replace(
        who.now,
        stable_since=_since(now.status is Status.STABLE, now.stable_since, clock),
        tended_since=_since(in_bed, now.tended_since, clock),
        nonlethal_since=_since(now.nonlethal > 0, now.nonlethal_since, clock),
        ebbing=now.ebbing and fighting_on,
        last_stand=now.last_stand if fighting_on else None,
        permanent_levels=min(now.permanent_levels, now.negative_levels),
        level_save_dc=now.level_save_dc if may_save else None,
        level_save_at=now.level_save_at if may_save else None,
        levels_lift_at=now.levels_lift_at[: max(now.negative_levels - now.permanent_levels, 0)],
    )


def _since(holds: bool, since: int | None, clock: int) -> int | None:
    if not holds:
        return None
    return clock if since is None else since
