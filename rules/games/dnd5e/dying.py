"""Dropping to 0, death saves, and becoming stable."""

from rules import durations
from rules.casting import put_on
from rules.commands import Destabilize, FirstAid, PromptKind, Revive, Stabilize
from rules.creature import Creature
from rules.defenses import Blow
from rules.dice import D20
from rules.dnd5e.body import con_save
from rules.dnd5e.editions import edition_of
from rules.dnd5e.forms import revert_if_unconscious
from rules.effects import DAY, HOUR, MINUTE, Duration, Effect
from rules.events import EventKind, Rule
from rules.expiry import end_effect
from rules.life import begin_revival, die, require_viable
from rules.maximum import max_hp
from rules.prompts import DYING_DC, open_prompt
from rules.refusals import Reason, Refusal
from rules.ruleset import Revival
from rules.scene import Actor, Scene
from rules.sheet import Kind, Status, Trait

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


def statuses(creature: Creature) -> tuple[Status, ...]:
    return (Status.UP,) if creature.hp > 0 else (Status.DYING, Status.STABLE)


def get_up(who: Actor, hp: int) -> None:
    """Regaining any hit points clears the tally. From 0 it also ends a knock-out, whatever gave them."""
    knocked_out = who.now.effect(KNOCKED_OUT) if who.now.hp == 0 < hp else None
    who.set(hp=hp, status=Status.UP, successes=0, failures=0, wakes_at=None)
    if knocked_out:
        end_effect(who, knocked_out, Rule.HEALING)


def drop_to_zero(who: Actor, damage: int, left_over: int, blow: Blow) -> None:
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


def _use_once(who: Actor, trait: Trait) -> bool:
    """Once between long rests."""
    if available := who.now.has(trait) and trait not in who.now.traits_used:
        who.set(traits_used=(*who.now.traits_used, trait))
    return available


def collapse(who: Actor) -> None:
    now = who.now
    if now.has(Trait.SUMMONED):
        die(who, Rule.SUMMONED)
    elif now.kind is Kind.MONSTER and not now.has(Trait.DEATH_SAVES) and not now.has(Trait.REGENERATES_AT_ZERO):
        die(who, Rule.MONSTER_DIES)
    else:
        _start_dying(who, Rule.REGENERATES_AT_ZERO if now.has(Trait.REGENERATES_AT_ZERO) else Rule.ZERO_HIT_POINTS)


def _start_dying(who: Actor, rule: Rule) -> None:
    who.set(hp=0, status=Status.DYING, wakes_at=None)
    who.tell(EventKind.DYING, rule, hp=0)


def _hold_on(who: Actor, rule: Rule) -> None:
    who.set(hp=1)
    who.tell(EventKind.HELD_ON, rule, hp=1)


def _knock_out(who: Actor) -> None:
    rule = edition_of(who).knock_out
    if rule is Rule.KNOCK_OUT:
        become_stable(who, rule)
        return
    _hold_on(who, rule)
    an_hour = durations.begin(who.scene, Duration(hours=1), who.id)
    put_on(who, Effect(name=KNOCKED_OUT, conditions=("unconscious",), ending=an_hour, ends_when_healed=True), HOUR)


def _undead_fortitude(who: Actor, damage: int, blow: Blow) -> bool:
    if blow.critical or any(amount and damage_type == "radiant" for amount, damage_type in blow.parts):
        return False
    save = con_save(edition_of(who), who.now, UNDEAD_FORTITUDE_DC + damage)
    roll = save.roll(who.scene.dice)
    who.tell_roll(EventKind.SAVE, Rule.UNDEAD_FORTITUDE, roll, save.dc)
    return roll.passed


def damage_at_zero(who: Actor, damage: int, blow: Blow) -> None:
    """One failure, or two from a critical hit. Damage of the maximum or more kills."""
    unkillable = who.now.has(Trait.REGENERATES_AT_ZERO)
    if damage >= max_hp(who.rules, who.now) and not unkillable:
        who.set(failures=SAVES_THAT_DECIDE)
        die(who, Rule.INSTANT_DEATH)
        return
    if who.now.status is Status.STABLE:
        _start_dying(who, Rule.DAMAGE_AT_ZERO)
    if not unkillable:
        count = 2 if blow.critical else 1
        who.set(failures=min(who.now.failures + count, SAVES_THAT_DECIDE))
        who.tell(EventKind.DEATH_SAVE_FAILED, Rule.DAMAGE_AT_ZERO, amount=count, failures=who.now.failures)
        _read_tally(who)


def dying_prompt(creature: Creature) -> PromptKind | None:
    saves = creature.status is Status.DYING and not creature.has(Trait.REGENERATES_AT_ZERO)
    return PromptKind.DEATH_SAVE if saves else None


def face_death(who: Actor, was_dying: bool) -> None:
    if was_dying and dying_prompt(who.now):
        open_prompt(who, PromptKind.DEATH_SAVE, DYING_DC)
    elif was_dying:
        die(who, Rule.REGENERATES_AT_ZERO)


def death_save(who: Actor, roll: D20) -> None:
    """10 or more succeeds. A natural 1 fails twice; a natural 20 restores 1 hit point."""
    rule = {20: Rule.NATURAL_20, 1: Rule.NATURAL_1}.get(roll.natural, Rule.DEATH_SAVE)
    if rule is Rule.NATURAL_20:
        get_up(who, 1)
    elif roll.passed:
        who.set(successes=who.now.successes + 1)
    else:
        who.set(failures=min(who.now.failures + (2 if rule is Rule.NATURAL_1 else 1), SAVES_THAT_DECIDE))
    now = who.now
    who.tell_roll(EventKind.DEATH_SAVE, rule, roll, DYING_DC, successes=now.successes, failures=now.failures, hp=now.hp)
    _read_tally(who)


def _read_tally(who: Actor) -> None:
    if who.now.failures >= SAVES_THAT_DECIDE:
        die(who, Rule.THREE_FAILURES)
    elif who.now.successes >= SAVES_THAT_DECIDE:
        become_stable(who, Rule.THREE_SUCCESSES)


def become_stable(who: Actor, rule: Rule) -> None:
    """It regains 1 hit point after 1d4 hours."""
    hours = who.scene.dice.roll(4)
    who.set(hp=0, status=Status.STABLE, successes=0, failures=0, wakes_at=who.scene.clock + hours.result * HOUR)
    who.scene.record(EventKind.STABILIZED, who.id, rule, {"hours": hours.result}, (hours,))


def next_moment(creature: Creature, _now: int) -> int | None:
    return creature.wakes_at


def pass_moment(who: Actor) -> None:
    if who.now.wakes_at is not None and who.now.wakes_at <= who.scene.clock:
        get_up(who, 1)
        who.tell(EventKind.HEALED, Rule.STABLE_RECOVERY, amount=1, offered=1, hp=1, max_hp=max_hp(who.rules, who.now))


def tidy(who: Actor) -> None:
    now = who.now
    if now.status is not Status.STABLE:
        who.ensure(wakes_at=None)
    elif now.wakes_at is None:
        who.set(wakes_at=who.scene.clock + who.scene.dice.roll(4).result * HOUR)
    if now.status is Status.UP or now.status is Status.STABLE:
        who.ensure(successes=0, failures=0)
    elif now.status is Status.DYING and now.failures >= SAVES_THAT_DECIDE:  # The GM has corrected a death.
        who.set(failures=SAVES_THAT_DECIDE - 1)
    revert_if_unconscious(who)


def first_aid(scene: Scene, command: FirstAid) -> None:
    who = scene.alive(command.target)
    knocked_out = who.now.effect(KNOCKED_OUT)
    if who.now.status is not Status.DYING and not knocked_out:
        raise Refusal(Reason.NO_AID_NEEDED)
    passed = command.total >= MEDICINE_DC
    by = scene.actor(command.by).id if command.by else None
    who.tell(EventKind.FIRST_AID, Rule.MEDICINE, by, total=command.total, dc=MEDICINE_DC, passed=passed)
    if passed and who.now.status is Status.DYING:
        become_stable(who, Rule.MEDICINE)
    elif passed and knocked_out:
        end_effect(who, knocked_out, Rule.MEDICINE)


def stabilize(scene: Scene, command: Stabilize) -> None:
    become_stable(scene.with_status(command.target, Status.DYING), Rule.STABILIZED)


def destabilize(scene: Scene, command: Destabilize) -> None:
    _start_dying(scene.with_status(command.target, Status.STABLE), Rule.CORRECTION)


def revive(scene: Scene, command: Revive) -> None:
    """Each spell also removes a level of exhaustion."""
    who, revival, spell = begin_revival(scene, command)
    who.set(exhaustion=max(who.now.exhaustion - 1, 0))
    require_viable(who)
    get_up(who, max_hp(scene.rules, who.now) if revival.hit_points == "all" else 1)
    who.tell(EventKind.REVIVED, Rule.REVIVAL, spell=spell, hp=who.now.hp)
