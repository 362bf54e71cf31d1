"""The hours and days after a fight: stable or disabled, tended or abandoned."""

from collections.abc import Sequence

from rules.games.pathfinder.body import dying_check
from rules.games.pathfinder.creature import PathfinderCreature, is_unliving
from rules.games.pathfinder.dying import dying_prompt
from rules.games.pathfinder.fatigue import sleep_off
from rules.games.pathfinder.ladder import disable, lose_one
from rules.games.pathfinder.negative_levels import lift_passing_levels, save_against_negative_levels
from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import DYING_DC, Recovery, Rulebook
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.hit_points import restore
from rules.mechanics.tracks import recover
from rules.model import commands, facts
from rules.model.dice import Check
from rules.model.effects import DAY, HOUR
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.values import replace
from rules.time.clock import elapse
from rules.time.rests import each_day, end_long_rest

NIGHT = 8 * HOUR
RESTS = {"night": NIGHT, "day": DAY}
LONG_TERM_CARE_DC = 15
DEADLY_WOUNDS_DC = 20
DEADLY_WOUNDS_WISDOM_AT = 25


def next_moment(creature: PathfinderCreature, now: int) -> int | None:
    moments = [moment for moment in (creature.care_until, creature.level_save_at) if moment is not None]
    moments += creature.levels_lift_at
    moments += [
        _next(since, HOUR, now) for since in (creature.stable_since, creature.nonlethal_since) if since is not None
    ]
    if creature.tended_since is not None:
        moments += [_next(creature.tended_since + NIGHT - DAY, DAY, now), _next(creature.tended_since, DAY, now)]
    return min(moments, default=None)


def check_ahead(rules: Rulebook, creature: PathfinderCreature) -> tuple[Rule, Check] | None:
    if dying_prompt(rules, creature):
        rule = Rule.STABILIZE_CHECK
    elif creature.status is Status.STABLE:
        rule = _hourly_rule(creature)
    elif _owes_daily_check(creature):
        rule = Rule.DAILY_CHECK
    else:
        return None
    return rule, dying_check(rules, creature)


def care(creature: PathfinderCreature) -> Recovery:
    return Recovery(creature.tended, creature.recovering, creature.care_until is not None)


def _hourly_rule(creature: PathfinderCreature) -> Rule:
    return Rule.HOURLY_CHECK_TENDED if creature.tended else Rule.HOURLY_CHECK_UNTENDED


def _owes_daily_check(creature: PathfinderCreature) -> bool:
    return creature.status is Status.DISABLED and not _mends_unaided(creature)


def _next(since: int, period: int, now: int) -> int:
    return since + period * (max(now - since, 0) // period + 1)


def _strikes(since: int | None, period: int, now: int) -> bool:
    return since is not None and now > since and (now - since) % period == 0


def pass_moment(who: Actor[PathfinderCreature]) -> None:
    """The hourly check comes before healing. Time spent tended counts as a day in bed."""
    clock = who.scene.clock
    if _strikes(who.now.stable_since, HOUR, clock):
        _hourly_check(who)
    if who.now.dead:
        return
    if _strikes(who.now.nonlethal_since, HOUR, clock):
        healed = min(who.now.level, who.now.nonlethal)
        who.now = replace(who.now, nonlethal=who.now.nonlethal - healed)
        who.tell(facts.NonlethalHealed(amount=healed), Rule.NONLETHAL_RECOVERY)
    since = who.now.tended_since
    if since is not None and (_strikes(since + NIGHT - DAY, DAY, clock) or _strikes(since, DAY, clock)):
        _heal_naturally(who)
    if who.now.levels_lift_at:
        lift_passing_levels(who)
    if who.now.level_save_at is not None and who.now.level_save_at <= clock:
        save_against_negative_levels(who, who.now.level_save_dc or 0)
    if who.now.care_until is not None and who.now.care_until <= clock:
        who.now = replace(who.now, care_until=None)


def _hourly_check(who: Actor[PathfinderCreature]) -> None:
    """A pass wakes it, disabled. A failure costs 1 hit point, unless it is tended."""
    rule = _hourly_rule(who.now)
    if _passes(who, rule):
        disable(who, rule)
    elif not who.now.tended:
        lose_one(who, rule)
    settle(who.scene)


def _daily_check(who: Actor[PathfinderCreature]) -> None:
    """A pass starts its recovery for good. A failure costs 1 hit point, and it stays awake."""
    if _passes(who, Rule.DAILY_CHECK):
        who.now = replace(who.now, recovering=True)
        who.tell(facts.Recovering(), Rule.DAILY_CHECK)
    else:
        lose_one(who, Rule.DAILY_CHECK)


def _passes(who: Actor[PathfinderCreature], rule: Rule) -> bool:
    roll = who.roll_d20(who.rules.dying_check)
    who.tell_roll(facts.DyingCheck(), rule, roll, DYING_DC)
    return roll.passed


def _mends_unaided(creature: PathfinderCreature) -> bool:
    return creature.hp >= 0 or creature.tended or creature.recovering


def _heal_naturally(who: Actor[PathfinderCreature], cared_for: bool = False) -> None:
    """A hit point for each level and 1 damage in every score, or twice that under long-term care."""
    now = who.now
    if now.dead or is_unliving(now.sheet) or not _mends_unaided(now):
        return
    rate = 2 if cared_for or now.care_until is not None else 1
    if now.hp < max_hp(who.rules, now):
        restore(who, now.level * rate, Rule.NATURAL_HEALING)
    recover(who, rate)


def rest(
    scene: Scene[PathfinderCreature], command: commands.Rest, resting: Sequence[Actor[PathfinderCreature]]
) -> None:
    """One Heal check stands for every day of a repeated rest."""
    cared_for = [who for who in resting if who.now.care_until is not None]
    for another_follows in each_day(scene, command):
        _rest_once(scene, command, [who for who in resting if not who.now.dead])
        for who in cared_for:
            if another_follows and not who.now.dead:
                who.now = replace(who.now, care_until=scene.clock + DAY)


def _rest_once(
    scene: Scene[PathfinderCreature], command: commands.Rest, resting: Sequence[Actor[PathfinderCreature]]
) -> None:
    """A night heals at its eighth hour; a day in bed does so again at its twenty-fourth."""
    end = scene.clock + RESTS[command.kind]
    care = {who.id: who.now.care_until or 0 for who in resting}
    for who in resting:
        if who.now.tended_since is not None:  # The rest gives its own healing, and restarts that count when it ends.
            who.now = replace(who.now, tended_since=end)
    elapse(scene, NIGHT)
    for who in resting:
        if _owes_daily_check(who.now):
            _daily_check(who)
        _heal_naturally(who, cared_for=care[who.id] >= scene.clock)
        if who.now.tended_since is not None:
            who.now = replace(who.now, tended_since=end)
    settle(scene)
    if scene.clock < end:
        elapse(scene, end - scene.clock)
        for who in resting:
            _heal_naturally(who, cared_for=care[who.id] >= scene.clock)
    for who in resting:
        if not who.now.dead:
            who.now = replace(who.now, care_until=None)
            if command.ease_fatigue:
                sleep_off(who, RESTS[command.kind])
            end_long_rest(who)


def tend(scene: Scene[PathfinderCreature], command: commands.Tend) -> None:
    """Tending needs no roll. A Heal check of 15 or more makes it long-term care, for a day."""
    for who in scene.living(command.targets):
        who.now = replace(who.now, tended=command.tended, care_until=who.now.care_until if command.tended else None)
        who.tell(facts.Tended() if command.tended else facts.Abandoned())
        if command.tended and command.total is not None:
            passed = command.total >= LONG_TERM_CARE_DC
            who.tell(facts.Care(total=command.total, dc=LONG_TERM_CARE_DC, passed=passed), Rule.LONG_TERM_CARE)
            if passed:
                who.now = replace(who.now, care_until=scene.clock + DAY)


def treat_wounds(scene: Scene[PathfinderCreature], command: commands.TreatWounds) -> None:
    """A hit point for each level, and at 25 or more the healer's Wisdom bonus too."""
    who = scene.alive(command.target)
    scene.require_peace()
    if is_unliving(who.now.sheet):
        raise Refusal(Reason.IMMUNE)
    if who.now.treated_at is not None and scene.clock < who.now.treated_at + DAY:
        raise Refusal(Reason.TREATED_TODAY)
    if who.now.wounded_at is not None and scene.clock > who.now.wounded_at + DAY:
        raise Refusal(Reason.WOUNDS_TOO_OLD)
    passed = command.total >= DEADLY_WOUNDS_DC
    who.tell(facts.Treated(total=command.total, dc=DEADLY_WOUNDS_DC, passed=passed), Rule.DEADLY_WOUNDS)
    if passed:
        who.now = replace(who.now, treated_at=scene.clock)
        wisdom = max(command.wisdom, 0) if command.total >= DEADLY_WOUNDS_WISDOM_AT else 0
        restore(who, who.now.level + wisdom, Rule.DEADLY_WOUNDS)
