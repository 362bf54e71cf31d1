"""Dropping to 0, death saves, and becoming stable."""

from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.editions import edition_of
from rules.games.dnd5e.forms import revert_if_unconscious
from rules.kernel import durations
from rules.kernel.max_hp import max_hp
from rules.kernel.resolver import saving_throw
from rules.kernel.rulebook import DYING_DC, Revival
from rules.kernel.scene import Actor, Scene
from rules.mechanics.death import begin_revival, die, require_viable
from rules.mechanics.effects import put_on
from rules.mechanics.expiry import end_effect
from rules.mechanics.prompts import open_prompt
from rules.model import facts
from rules.model.commands import Destabilize, FirstAid, Revive, Stabilize
from rules.model.creature import PromptKind
from rules.model.defenses import Blow
from rules.model.dice import D20
from rules.model.effects import DAY, HOUR, MINUTE, Duration, Effect
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Kind, Status
from rules.model.values import replace

SAVES_THAT_DECIDE = 3
MEDICINE_DC = 10
UNDEAD_FORTITUDE_DC = 5
KNOCKED_OUT = "knocked out"

REVIVALS = {
    "revivify": Revival(MINUTE, "one"),
    "raise_dead": Revival(10 * DAY, "one"),
    "resurrection": Revival(100 * 365 * DAY, "all"),
    "true_resurrection": Revival(200 * 365 * DAY, "all"),
}


def statuses(creature: FifthCreature) -> tuple[Status, ...]:
    return (Status.UP,) if creature.hp > 0 else (Status.DYING, Status.STABLE)


def get_up(who: Actor[FifthCreature], hp: int) -> None:
    """Regaining any hit points clears the tally. From 0 it also ends a knock-out, whatever gave them."""
    knocked_out = who.now.effect(KNOCKED_OUT) if who.now.hp == 0 < hp else None
    who.now = replace(who.now, hp=hp, status=Status.UP, successes=0, failures=0, wakes_at=None)
    if knocked_out:
        end_effect(who, knocked_out, Rule.HEALING)


def drop_to_zero(who: Actor[FifthCreature], damage: int, left_over: int, blow: Blow) -> None:
    now = who.now
    if ward := next((effect for effect in now.effects if Trait.DEATH_WARD in effect.traits), None):
        _hold_on(who, Rule.DEATH_WARD)
        end_effect(who, ward, Rule.DEATH_WARD)
    elif _use_once(who, Trait.DEATH_WARD):
        _hold_on(who, Rule.DEATH_WARD)
    elif blow.merciful and not now.has(Trait.SUMMONED):
        _knock_out(who)
    elif left_over >= max_hp(who.rules, now) and not now.has(Trait.REGENERATES_AT_ZERO):
        die(who, Rule.INSTANT_DEATH)
    elif _use_once(who, Trait.RELENTLESS_ENDURANCE):
        _hold_on(who, Rule.RELENTLESS_ENDURANCE)
    elif now.has(Trait.UNDEAD_FORTITUDE) and _undead_fortitude(who, damage, blow):
        _hold_on(who, Rule.UNDEAD_FORTITUDE)
    else:
        collapse(who)


def _use_once(who: Actor[FifthCreature], trait: Trait) -> bool:
    """Once between long rests."""
    if available := who.now.has(trait) and trait not in who.now.traits_used:
        who.now = replace(who.now, traits_used=(*who.now.traits_used, trait))
    return available


def collapse(who: Actor[FifthCreature]) -> None:
    now = who.now
    if now.has(Trait.SUMMONED):
        die(who, Rule.SUMMONED)
    elif now.kind is Kind.MONSTER and not now.has(Trait.DEATH_SAVES) and not now.has(Trait.REGENERATES_AT_ZERO):
        die(who, Rule.MONSTER_DIES)
    else:
        _start_dying(who, Rule.REGENERATES_AT_ZERO if now.has(Trait.REGENERATES_AT_ZERO) else Rule.ZERO_HIT_POINTS)


def _start_dying(who: Actor[FifthCreature], rule: Rule) -> None:
    who.now = replace(who.now, hp=0, status=Status.DYING, wakes_at=None)
    who.tell(facts.Dying(hp=0), rule)


def _hold_on(who: Actor[FifthCreature], rule: Rule) -> None:
    who.now = replace(who.now, hp=1)
    who.tell(facts.HeldOn(hp=1), rule)


def _knock_out(who: Actor[FifthCreature]) -> None:
    rule = edition_of(who.rules).knock_out
    if rule is Rule.KNOCK_OUT:
        become_stable(who, rule)
        return
    _hold_on(who, rule)
    an_hour = durations.begin(who.scene, Duration(hours=1), who.id)
    put_on(who, Effect(name=KNOCKED_OUT, conditions=("unconscious",), ending=an_hour, ends_when_healed=True))


def _undead_fortitude(who: Actor[FifthCreature], damage: int, blow: Blow) -> bool:
    if blow.critical or any(amount and damage_type == "radiant" for amount, damage_type in blow.parts):
        return False
    dc = UNDEAD_FORTITUDE_DC + damage
    roll = who.roll_d20(lambda creature: saving_throw(who.rules, creature, "con_save", dc))
    who.tell_roll(facts.Save(), Rule.UNDEAD_FORTITUDE, roll, dc)
    return roll.passed


def damage_at_zero(who: Actor[FifthCreature], damage: int, blow: Blow) -> None:
    """One failure, or two from a critical hit. Damage of the maximum or more kills."""
    unkillable = who.now.has(Trait.REGENERATES_AT_ZERO)
    if damage >= max_hp(who.rules, who.now) and not unkillable:
        who.now = replace(who.now, failures=SAVES_THAT_DECIDE)
        die(who, Rule.INSTANT_DEATH)
        return
    if who.now.status is Status.STABLE:
        _start_dying(who, Rule.DAMAGE_AT_ZERO)
    if not unkillable:
        count = 2 if blow.critical else 1
        who.now = replace(who.now, failures=min(who.now.failures + count, SAVES_THAT_DECIDE))
        who.tell(facts.DeathSaveFailed(amount=count, failures=who.now.failures), Rule.DAMAGE_AT_ZERO)
        _read_tally(who)


def dying_prompt(creature: FifthCreature) -> PromptKind | None:
    saves = creature.status is Status.DYING and not creature.has(Trait.REGENERATES_AT_ZERO)
    return PromptKind.DEATH_SAVE if saves else None


def face_death(who: Actor[FifthCreature], was_dying: bool) -> None:
    if was_dying and dying_prompt(who.now):
        open_prompt(who, PromptKind.DEATH_SAVE, DYING_DC)
    elif was_dying:
        die(who, Rule.REGENERATES_AT_ZERO)


def death_save(who: Actor[FifthCreature], roll: D20) -> None:
    """10 or more succeeds. A natural 1 fails twice; a natural 20 restores 1 hit point."""
    rule = {20: Rule.NATURAL_20, 1: Rule.NATURAL_1}.get(roll.natural, Rule.DEATH_SAVE)
    if rule is Rule.NATURAL_20:
        get_up(who, 1)
    elif roll.passed:
        who.now = replace(who.now, successes=who.now.successes + 1)
    else:
        who.now = replace(
            who.now, failures=min(who.now.failures + (2 if rule is Rule.NATURAL_1 else 1), SAVES_THAT_DECIDE)
        )
    now = who.now
    who.tell_roll(facts.DeathSave(successes=now.successes, failures=now.failures, hp=now.hp), rule, roll, DYING_DC)
    _read_tally(who)


def _read_tally(who: Actor[FifthCreature]) -> None:
    if who.now.failures >= SAVES_THAT_DECIDE:
        die(who, Rule.THREE_FAILURES)
    elif who.now.successes >= SAVES_THAT_DECIDE:
        become_stable(who, Rule.THREE_SUCCESSES)


def become_stable(who: Actor[FifthCreature], rule: Rule) -> None:
    """It regains 1 hit point after 1d4 hours."""
    hours = who.scene.dice.roll(4)
    who.now = replace(
        who.now, hp=0, status=Status.STABLE, successes=0, failures=0, wakes_at=who.scene.clock + hours.result * HOUR
    )
    who.tell(facts.Stabilized(hours=hours.result), rule, rolls=(hours,))


def next_moment(creature: FifthCreature, now: int) -> int | None:
    return creature.wakes_at


def pass_moment(who: Actor[FifthCreature]) -> None:
    if who.now.wakes_at is not None and who.now.wakes_at <= who.scene.clock:
        get_up(who, 1)
        who.tell(facts.Healed(amount=1, offered=1, hp=1, max_hp=max_hp(who.rules, who.now)), Rule.STABLE_RECOVERY)


def tidy(who: Actor[FifthCreature]) -> None:
    now = who.now
    if now.status is not Status.STABLE:
        who.now = replace(who.now, wakes_at=None)
    elif now.wakes_at is None:
        who.now = replace(who.now, wakes_at=who.scene.clock + who.scene.dice.roll(4).result * HOUR)
    if now.status is Status.UP or now.status is Status.STABLE:
        who.now = replace(who.now, successes=0, failures=0)
    elif now.status is Status.DYING:  # The GM may have corrected a death.
        undecided = SAVES_THAT_DECIDE - 1
        who.now = replace(who.now, successes=min(now.successes, undecided), failures=min(now.failures, undecided))
    revert_if_unconscious(who)


def first_aid(scene: Scene[FifthCreature], command: FirstAid) -> None:
    who = scene.alive(command.target)
    knocked_out = who.now.effect(KNOCKED_OUT)
    if who.now.status is not Status.DYING and not knocked_out:
        raise Refusal(Reason.NO_AID_NEEDED)
    passed = command.total >= MEDICINE_DC
    by = scene.actor(command.by).id if command.by else None
    who.tell(facts.FirstAid(total=command.total, dc=MEDICINE_DC, passed=passed), Rule.MEDICINE, by)
    if passed and who.now.status is Status.DYING:
        become_stable(who, Rule.MEDICINE)
    elif passed and knocked_out:
        end_effect(who, knocked_out, Rule.MEDICINE)


def stabilize(scene: Scene[FifthCreature], command: Stabilize) -> None:
    become_stable(scene.with_status(command.target, Status.DYING), Rule.STABILIZED)


def destabilize(scene: Scene[FifthCreature], command: Destabilize) -> None:
    _start_dying(scene.with_status(command.target, Status.STABLE), Rule.CORRECTION)


def revive(scene: Scene[FifthCreature], command: Revive) -> None:
    """Each spell also removes a level of exhaustion."""
    who, revival, spell = begin_revival(scene, command)
    who.now = replace(who.now, exhaustion=max(who.now.exhaustion - 1, 0))
    require_viable(who)
    get_up(who, max_hp(scene.rules, who.now) if revival.hit_points == "all" else 1)
    who.tell(facts.Revived(spell=spell, hp=who.now.hp), Rule.REVIVAL)
