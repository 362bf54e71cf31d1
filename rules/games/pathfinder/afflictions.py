"""Constitution damage and drain, and negative levels."""

from rules import limits
from rules.commands import Afflict, NegativeLevelSave
from rules.creature import Creature
from rules.effects import DAY
from rules.events import EventKind, Rule
from rules.life import die
from rules.pathfinder.body import fortitude, ruined
from rules.pathfinder.conditions import immunities, is_unliving
from rules.refusals import Reason, Refusal
from rules.ruleset import Revival
from rules.scene import Actor, Scene

AFFLICTIONS = {"con_damage": Rule.CON_DAMAGE, "con_drain": Rule.CON_DRAIN, "negative_levels": Rule.NEGATIVE_LEVELS}
CON_DRAIN_INSTEAD = 2


def afflict(scene: Scene, command: Afflict) -> None:
    who = scene.actor(command.target)
    totals = {name: total for name in AFFLICTIONS if (total := getattr(command, name)) is not None}
    if command.exhaustion:
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    if not totals:
        raise Refusal(Reason.NOTHING_GIVEN)
    worse = {name for name, total in totals.items() if total > getattr(who.now, name)}
    if (worse and is_unliving(who.now)) or ("negative_levels" in worse and "energy drained" in immunities(who.now)):
        raise Refusal(Reason.IMMUNE)
    set_afflictions(who, **totals)
    if command.save_dc is not None and who.now.negative_levels > who.now.permanent_levels:
        who.set(level_save_dc=command.save_dc, level_save_at=who.now.level_save_at or scene.clock + DAY)


def count_up(who: Actor, levels: int) -> None:
    set_afflictions(who, negative_levels=min(max(who.now.negative_levels + levels, 0), limits.LEVEL))


def set_afflictions(who: Actor, **totals: int) -> None:
    before = who.now
    who.set(**totals)
    for name, total in totals.items():
        if total != getattr(before, name):
            who.tell(EventKind.AFFLICTED, AFFLICTIONS[name], affliction=name, amount=total)
    if who.now.negative_levels <= who.now.permanent_levels:
        who.set(level_save_dc=None, level_save_at=None)
    who.rules.resize(who, before, 0)
    if not who.now.dead and (cause := ruined(who.now)):
        die(who, cause)


def levels_to_save_against(creature: Creature) -> int:
    return max(creature.negative_levels - creature.permanent_levels - len(creature.levels_lift_at), 0)


def negative_level_save(scene: Scene, command: NegativeLevelSave) -> None:
    who = scene.alive(command.target)
    if not levels_to_save_against(who.now):
        raise Refusal(Reason.NO_NEGATIVE_LEVELS)
    dc = who.now.level_save_dc if command.dc is None else command.dc
    if dc is None:
        raise Refusal(Reason.NEEDS_DC)
    save_against_negative_levels(who, dc, command.bonus)


def save_against_negative_levels(who: Actor, dc: int, bonus: int = 0) -> None:
    """One Fortitude save for each that is not yet permanent."""
    who.set(level_save_dc=None, level_save_at=None)
    for _ in range(levels_to_save_against(who.now)):
        roll = fortitude(who.now, dc, bonus).roll(who.scene.dice)
        who.tell_roll(EventKind.SAVE, Rule.NEGATIVE_LEVEL_SAVE, roll, dc)
        if roll.passed:
            set_afflictions(who, negative_levels=who.now.negative_levels - 1)
        else:
            who.set(permanent_levels=who.now.permanent_levels + 1)
            who.tell(
                EventKind.AFFLICTED,
                Rule.NEGATIVE_LEVEL_SAVE,
                affliction="permanent_levels",
                amount=who.now.permanent_levels,
            )


def pay_for_revival(who: Actor, revival: Revival) -> None:
    """Where permanent levels would kill it again, it loses Constitution instead. Hit points are left to the spell."""
    now, cost = who.now, revival.negative_levels
    if not cost or is_unliving(now):
        return
    if now.negative_levels + cost < now.level:
        affliction, total = "negative_levels", now.negative_levels + cost
        if revival.levels_last:
            who.set(levels_lift_at=(*now.levels_lift_at, *[who.scene.clock + revival.levels_last] * cost))
        else:
            who.set(permanent_levels=now.permanent_levels + cost)
    elif revival.levels_last:
        return
    else:
        affliction, total = "con_drain", now.con_drain + CON_DRAIN_INSTEAD
    who.set(**{affliction: total})
    who.tell(EventKind.AFFLICTED, Rule.REVIVAL_COST, affliction=affliction, amount=total)


def lift_passing_levels(who: Actor) -> None:
    staying = tuple(moment for moment in who.now.levels_lift_at if moment > who.scene.clock)
    if lifted := len(who.now.levels_lift_at) - len(staying):
        who.set(levels_lift_at=staying)
        set_afflictions(who, negative_levels=max(who.now.negative_levels - lifted, 0))
