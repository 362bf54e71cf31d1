"""The hours and days after a fight: stable or disabled, tended or abandoned."""

from collections.abc import Sequence

from rules import commands
from rules.clock import elapse, end_long_rest
from rules.consequences import settle
from rules.creature import Creature
from rules.dice import Check
from rules.effects import DAY, HOUR
from rules.events import EventKind, Rule
from rules.hit_points import restore
from rules.maximum import max_hp
from rules.pathfinder.afflictions import lift_passing_levels, save_against_negative_levels, set_afflictions
from rules.pathfinder.body import dying_check
from rules.pathfinder.conditions import is_unliving
from rules.pathfinder.dying import dying_prompt
from rules.pathfinder.fatigue import sleep_off
from rules.pathfinder.ladder import disable, lose_one
from rules.prompts import DYING_DC
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene
from rules.sheet import Status

NIGHT = 8 * HOUR
RESTS = {"night": NIGHT, "day": DAY}
LONG_TERM_CARE_DC = 15
DEADLY_WOUNDS_DC = 20
DEADLY_WOUNDS_WISDOM_AT = 25


def next_moment(creature: Creature, now: int) -> int | None:
    moments = [moment for moment in (creature.care_until, creature.level_save_at) if moment is not None]
    moments += creature.levels_lift_at
    moments += [
        _next(since, HOUR, now) for since in (creature.stable_since, creature.nonlethal_since) if since is not None
    ]
    if creature.tended_since is not None:
        moments += [_next(creature.tended_since + NIGHT - DAY, DAY, now), _next(creature.tended_since, DAY, now)]
    return min(moments, default=None)


def check_ahead(creature: Creature) -> tuple[Rule, Check] | None:
    if dying_prompt(creature):
        rule = Rule.STABILIZE_CHECK
    elif creature.status is Status.STABLE:
        rule = _hourly_rule(creature)
    elif _owes_daily_check(creature):
        rule = Rule.DAILY_CHECK
    else:
        return None
    return rule, dying_check(creature)


def _hourly_rule(creature: Creature) -> Rule:
    return Rule.HOURLY_CHECK_TENDED if creature.tended else Rule.HOURLY_CHECK_UNTENDED


def _owes_daily_check(creature: Creature) -> bool:
    return creature.status is Status.DISABLED and not _mends_unaided(creature)


def _next(since: int, period: int, now: int) -> int:
    return since + period * (max(now - since, 0) // period + 1)


def _strikes(since: int | None, period: int, now: int) -> bool:
    return since is not None and now > since and (now - since) % period == 0


def pass_moment(who: Actor) -> None:
    """The hourly check comes before healing. Time spent tended counts as a day in bed."""
    clock = who.scene.clock
    if _strikes(who.now.stable_since, HOUR, clock):
        _hourly_check(who)
    if who.now.dead:
        return
    if _strikes(who.now.nonlethal_since, HOUR, clock):
        healed = min(who.now.level, who.now.nonlethal)
        who.set(nonlethal=who.now.nonlethal - healed)
        who.tell(EventKind.NONLETHAL_HEALED, Rule.NONLETHAL_RECOVERY, amount=healed)
    since = who.now.tended_since
    if since is not None and (_strikes(since + NIGHT - DAY, DAY, clock) or _strikes(since, DAY, clock)):
        _heal_naturally(who)
    if who.now.levels_lift_at:
        lift_passing_levels(who)
    if who.now.level_save_at is not None and who.now.level_save_at <= clock:
        save_against_negative_levels(who, who.now.level_save_dc or 0)
    if who.now.care_until is not None and who.now.care_until <= clock:
        who.set(care_until=None)


def _hourly_check(who: Actor) -> None:
    """A pass wakes it, disabled. A failure costs 1 hit point, unless it is tended."""
    rule = _hourly_rule(who.now)
    if _passes(who, rule):
        disable(who, rule)
    elif not who.now.tended:
        lose_one(who, rule)
    settle(who.scene)


def _daily_check(who: Actor) -> None:
    """A pass starts its recovery for good. A failure costs 1 hit point, and it stays awake."""
    if _passes(who, Rule.DAILY_CHECK):
        who.set(recovering=True)
        who.tell(EventKind.RECOVERING, Rule.DAILY_CHECK)
    else:
        lose_one(who, Rule.DAILY_CHECK)


def _passes(who: Actor, rule: Rule) -> bool:
    roll = dying_check(who.now).roll(who.scene.dice)
    who.tell_roll(EventKind.DYING_CHECK, rule, roll, DYING_DC)
    return roll.passed


def _mends_unaided(creature: Creature) -> bool:
    return creature.hp >= 0 or creature.tended or creature.recovering


def _heal_naturally(who: Actor, cared_for: bool = False) -> None:
    """A hit point for each level and 1 Con damage, or twice that under long-term care."""
    now = who.now
    if now.dead or is_unliving(now) or not _mends_unaided(now):
        return
    rate = 2 if cared_for or now.care_until is not None else 1
    if now.hp < max_hp(who.rules, now):
        restore(who, now.level * rate, Rule.NATURAL_HEALING)
    if now.con_damage:
        set_afflictions(who, con_damage=max(now.con_damage - rate, 0))


def rest(scene: Scene, command: commands.Rest, resting: Sequence[Actor]) -> None:
    """A night heals at its eighth hour; a day in bed does so again at its twenty-fourth."""
    end = scene.clock + RESTS[command.kind]
    care = {who.id: who.now.care_until or 0 for who in resting}
    for who in resting:
        if who.now.tended_since is not None:  # The rest gives its own healing, and restarts that count when it ends.
            who.set(tended_since=end)
    elapse(scene, NIGHT)
    for who in resting:
        if _owes_daily_check(who.now):
            _daily_check(who)
        _heal_naturally(who, cared_for=care[who.id] >= scene.clock)
        if who.now.tended_since is not None:
            who.set(tended_since=end)
    settle(scene)
    if scene.clock < end:
        elapse(scene, end - scene.clock)
        for who in resting:
            _heal_naturally(who, cared_for=care[who.id] >= scene.clock)
    for who in resting:
        if not who.now.dead:
            who.ensure(care_until=None)
            if command.ease_fatigue:
                sleep_off(who, RESTS[command.kind])
            end_long_rest(who)


def tend(scene: Scene, command: commands.Tend) -> None:
    """Tending needs no roll. A Heal check of 15 or more makes it long-term care, for a day."""
    for who in scene.living(command.targets):
        who.set(tended=command.tended, care_until=who.now.care_until if command.tended else None)
        who.tell(EventKind.TENDED if command.tended else EventKind.ABANDONED)
        if command.tended and command.total is not None:
            passed = command.total >= LONG_TERM_CARE_DC
            who.tell(EventKind.CARE, Rule.LONG_TERM_CARE, total=command.total, dc=LONG_TERM_CARE_DC, passed=passed)
            if passed:
                who.set(care_until=scene.clock + DAY)


def treat_wounds(scene: Scene, command: commands.TreatWounds) -> None:
    """A hit point for each level, and at 25 or more the healer's Wisdom bonus too."""
    who = scene.alive(command.target)
    scene.require_peace()
    if is_unliving(who.now):
        raise Refusal(Reason.IMMUNE)
    if who.now.treated_at is not None and scene.clock < who.now.treated_at + DAY:
        raise Refusal(Reason.TREATED_TODAY)
    if who.now.wounded_at is not None and scene.clock > who.now.wounded_at + DAY:
        raise Refusal(Reason.WOUNDS_TOO_OLD)
    passed = command.total >= DEADLY_WOUNDS_DC
    who.tell(EventKind.TREATED, Rule.DEADLY_WOUNDS, total=command.total, dc=DEADLY_WOUNDS_DC, passed=passed)
    if passed:
        who.set(treated_at=scene.clock)
        wisdom = max(command.wisdom, 0) if command.total >= DEADLY_WOUNDS_WISDOM_AT else 0
        restore(who, who.now.level + wisdom, Rule.DEADLY_WOUNDS)
