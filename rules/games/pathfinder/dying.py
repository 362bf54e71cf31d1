"""The rounds below 0: the check to stabilise, acting while disabled, and help from others."""

from rules import commands
from rules.commands import PromptKind
from rules.creature import Creature
from rules.defenses import Blow, ongoing_hits
from rules.dice import D20
from rules.effects import DAY, ROUND
from rules.events import EventKind, Rule
from rules.hit_points import restore, spend_temp_hp, strike
from rules.life import begin_revival, require_viable
from rules.maximum import max_hp
from rules.pathfinder.afflictions import pay_for_revival
from rules.pathfinder.body import dies_at
from rules.pathfinder.defenses import defend
from rules.pathfinder.hit_points import end_bleed
from rules.pathfinder.ladder import become_stable, descend, lose_one, start_dying, stays_awake_by
from rules.prompts import DYING_DC, open_prompt
from rules.refusals import Reason, Refusal
from rules.ruleset import Revival
from rules.scene import Actor, Scene
from rules.sheet import Status, Trait

FIRST_AID_DC = 15
DECADE = 10 * 365 * DAY

REVIVALS = {
    "breath_of_life": Revival(ROUND, "amount", negative_levels=1, levels_last=DAY),
    "raise_dead": Revival(DAY, "level", per_level=True, lowest_caster_level=9, negative_levels=2),
    "resurrection": Revival(DECADE, "all", per_level=True, lowest_caster_level=13, negative_levels=1),
    "true_resurrection": Revival(DECADE, "all", per_level=True, lowest_caster_level=17),
}


def dying_prompt(creature: Creature) -> PromptKind | None:
    """Someone who bleeds or burns cannot stabilise alone."""
    return PromptKind.STABILIZE if creature.status is Status.DYING and not ongoing_hits(defend, creature) else None


def face_death(who: Actor, was_dying: bool) -> None:
    if who.now.ebbing:
        lose_one(who, Rule.FEROCITY)
    elif was_dying and dying_prompt(who.now):
        open_prompt(who, PromptKind.STABILIZE, DYING_DC)
    elif was_dying:
        lose_one(who, Rule.BLEEDING_OUT)


def stabilize_check(who: Actor, roll: D20) -> None:
    who.tell_roll(EventKind.DYING_CHECK, Rule.STABILIZE_CHECK, roll, DYING_DC)
    if roll.passed:
        become_stable(who, Rule.STABILIZE_CHECK)
    else:
        lose_one(who, Rule.STABILIZE_CHECK)


def end_turn(who: Actor) -> None:
    if who.now.last_stand == "last_turn":
        start_dying(who, Rule.ORC_FEROCITY)


def strenuous_action(scene: Scene, command: commands.StrenuousAction) -> None:
    """Any healing comes first, then 1 damage, which never takes it from 1 back to 0. Below 0 it is dying."""
    who = scene.with_status(command.target, Status.DISABLED)
    who.tell(EventKind.STRAINED, Rule.STRENUOUS_ACTION)
    before = who.now.hp
    if healing := scene.roll(command.heal):
        restore(who, healing, Rule.HEALING)
    healed = who.now.hp > before
    if who.now.has(Trait.FEROCITY) or who.now.hp == 1 or not spend_temp_hp(who, 1):
        return
    lose_one(who, Rule.STRENUOUS_ACTION)
    if not (who.now.dead or stays_awake_by(who.now) or (healed and scene.options.self_heal_keeps_awake)):
        descend(who)


def needs_first_aid(creature: Creature) -> bool:
    return not creature.dead and (creature.hp < 0 or any(effect.ends_when_healed for effect in creature.effects))


def first_aid(scene: Scene, command: commands.FirstAid) -> None:
    who = scene.alive(command.target)
    if not needs_first_aid(who.now):
        raise Refusal(Reason.NO_AID_NEEDED)
    passed = command.total >= FIRST_AID_DC
    by = scene.actor(command.by).id if command.by else None
    who.tell(EventKind.FIRST_AID, Rule.HEAL_CHECK, by, total=command.total, dc=FIRST_AID_DC, passed=passed)
    if passed:
        who.set(tended=who.now.tended or who.now.hp < 0, ebbing=False)
        if who.now.status is Status.DYING:
            become_stable(who, Rule.HEAL_CHECK)
        end_bleed(who)


def stabilize(scene: Scene, command: commands.Stabilize) -> None:
    who = scene.with_status(command.target, Status.DYING)
    who.set(tended=True)
    become_stable(who, Rule.HELPED)


def destabilize(scene: Scene, command: commands.Destabilize) -> None:
    """The bleed spell: the stable resume dying, and the dying take 1 damage."""
    who = scene.alive(command.target)
    if who.now.status is Status.DYING:
        strike(who, Blow(((1, ""),), Rule.BLEED_SPELL))
    else:
        start_dying(scene.with_status(who.id, Status.STABLE), Rule.BLEED_SPELL)


def revive(scene: Scene, command: commands.Revive) -> None:
    """Breath of life adds to the true total, and fails unless that lifts it above minus Con."""
    who, revival, spell = begin_revival(scene, command)
    maximum = max_hp(scene.rules, who.now)
    if revival.hit_points != "amount":
        hp = maximum if revival.hit_points == "all" else who.now.level
    elif command.amount is None:
        raise Refusal(Reason.NO_AMOUNT)
    else:
        hp = who.now.hp + scene.roll(command.amount)
    who.set(hp=min(hp, maximum), tended=hp < 0, recovering=False)
    if hp <= dies_at(who.now):
        raise Refusal(Reason.WOULD_DIE_AGAIN)
    require_viable(who)
    if hp <= 0:
        who.set(status=Status.DISABLED if hp == 0 or stays_awake_by(who.now) else Status.STABLE)
    owed = 0 if command.with_cost else revival.negative_levels
    with who.announcing(EventKind.REVIVED, Rule.REVIVAL, spell=spell, negative_levels=owed):
        if command.with_cost:
            pay_for_revival(who, revival)
            who.set(hp=min(who.now.hp, max_hp(scene.rules, who.now)))
            require_viable(who)
