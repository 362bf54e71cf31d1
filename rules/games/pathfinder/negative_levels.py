"""Negative levels: the saves against them, and those that a revival costs."""

from rules.games.pathfinder.creature import PathfinderCreature, is_unliving
from rules.kernel.resolver import saving_throw
from rules.kernel.rulebook import Revival
from rules.kernel.scene import Actor, Scene
from rules.mechanics import tracks
from rules.mechanics.tracks import add_to_totals
from rules.model import facts
from rules.model.commands import Afflict, NegativeLevelSave
from rules.model.effects import DAY
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace

CON_DRAIN_INSTEAD = 2


def afflict(scene: Scene[PathfinderCreature], command: Afflict) -> None:
    tracks.afflict(scene, command)
    who = scene.actor(command.target)
    if command.save_dc is not None and who.now.negative_levels > who.now.permanent_levels:
        save_at = who.now.level_save_at or scene.clock + DAY
        who.now = replace(who.now, level_save_dc=command.save_dc, level_save_at=save_at)


def levels_to_save_against(creature: PathfinderCreature) -> int:
    return max(creature.negative_levels - creature.permanent_levels - len(creature.levels_lift_at), 0)


def negative_level_save(scene: Scene[PathfinderCreature], command: NegativeLevelSave) -> None:
    who = scene.alive(command.target)
    if not levels_to_save_against(who.now):
        raise Refusal(Reason.NO_NEGATIVE_LEVELS)
    dc = who.now.level_save_dc if command.dc is None else command.dc
    if dc is None:
        raise Refusal(Reason.NEEDS_DC)
    save_against_negative_levels(who, dc, command.bonus)


def save_against_negative_levels(who: Actor[PathfinderCreature], dc: int, bonus: int = 0) -> None:
    """One Fortitude save for each that is not yet permanent."""
    who.now = replace(who.now, level_save_dc=None, level_save_at=None)
    for _ in range(levels_to_save_against(who.now)):
        roll = who.roll_d20(lambda creature: saving_throw(who.rules, creature, "con_save", dc).plus(bonus))
        who.tell_roll(facts.Save(), Rule.NEGATIVE_LEVEL_SAVE, roll, dc)
        if roll.passed:
            add_to_totals(who, [("negative_levels", -1)])
        else:
            who.now = replace(who.now, permanent_levels=who.now.permanent_levels + 1)
            who.tell(
                facts.Afflicted(affliction="permanent_levels", amount=who.now.permanent_levels),
                Rule.NEGATIVE_LEVEL_SAVE,
            )


def pay_for_revival(who: Actor[PathfinderCreature], revival: Revival) -> None:
    """Where permanent levels would kill it again, it loses Constitution instead. Hit points are left to the spell."""
    now, cost = who.now, revival.negative_levels
    if not cost or is_unliving(now.sheet):
        return
    if now.negative_levels + cost < now.level:
        who.now = replace(now, negative_levels=now.negative_levels + cost)
        if revival.levels_last:
            lifts = (who.scene.clock + revival.levels_last,) * cost
            who.now = replace(who.now, levels_lift_at=now.levels_lift_at + lifts)
        else:
            who.now = replace(who.now, permanent_levels=now.permanent_levels + cost)
        who.tell(facts.Afflicted(affliction="negative_levels", amount=who.now.negative_levels), Rule.REVIVAL_COST)
    elif not revival.levels_last:
        who.now = replace(now, con_drain=now.con_drain + CON_DRAIN_INSTEAD)
        who.tell(facts.Afflicted(affliction="con_drain", amount=who.now.con_drain), Rule.REVIVAL_COST)


def lift_passing_levels(who: Actor[PathfinderCreature]) -> None:
    staying = tuple(moment for moment in who.now.levels_lift_at if moment > who.scene.clock)
    if lifted := len(who.now.levels_lift_at) - len(staying):
        who.now = replace(who.now, levels_lift_at=staying)
        add_to_totals(who, [("negative_levels", -lifted)])
