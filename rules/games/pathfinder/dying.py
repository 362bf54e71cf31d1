"""The rounds below 0: the check to stabilise, acting while disabled, and help from others."""

from rules.games.pathfinder.body import is_past_saving
from rules.games.pathfinder.creature import PathfinderCreature
from rules.games.pathfinder.hit_points import end_bleed
from rules.games.pathfinder.ladder import become_stable, descend, lose_one, start_dying, stays_awake_by
from rules.games.pathfinder.negative_levels import pay_for_revival
from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import DYING_DC, Revival, Rulebook
from rules.kernel.scene import Actor, Scene
from rules.mechanics.death import begin_revival, require_viable
from rules.mechanics.hit_points import restore, strike
from rules.mechanics.prompts import open_prompt
from rules.mechanics.temp_hp import spend_temp_hp
from rules.model import commands, facts
from rules.model.creature import PromptKind
from rules.model.defenses import Blow, ongoing_hits
from rules.model.dice import D20
from rules.model.effects import DAY, ROUND
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.values import replace

FIRST_AID_DC = 15
DECADE = 10 * 365 * DAY

REVIVALS = {
    "breath_of_life": Revival(ROUND, "amount", negative_levels=1, levels_last=DAY),
    "raise_dead": Revival(DAY, "level", per_level=True, lowest_caster_level=9, negative_levels=2),
    "resurrection": Revival(DECADE, "all", per_level=True, lowest_caster_level=13, negative_levels=1),
    "true_resurrection": Revival(DECADE, "all", per_level=True, lowest_caster_level=17),
}


def dying_prompt(rules: Rulebook, creature: PathfinderCreature) -> PromptKind | None:
    """Someone who bleeds or burns cannot stabilise alone."""
    rolls = creature.status is Status.DYING and not ongoing_hits(rules.defend, creature)
    return PromptKind.STABILIZE if rolls else None


def face_death(who: Actor[PathfinderCreature], was_dying: bool) -> None:
    if who.now.ebbing:
        lose_one(who, Rule.FEROCITY)
    elif was_dying and dying_prompt(who.rules, who.now):
        open_prompt(who, PromptKind.STABILIZE, DYING_DC)
    elif was_dying:
        lose_one(who, Rule.BLEEDING_OUT)


def stabilize_check(who: Actor[PathfinderCreature], roll: D20) -> None:
    who.tell_roll(facts.DyingCheck(), Rule.STABILIZE_CHECK, roll, DYING_DC)
    if roll.passed:
        become_stable(who, Rule.STABILIZE_CHECK)
    else:
        lose_one(who, Rule.STABILIZE_CHECK)


def begin_turn(who: Actor[PathfinderCreature]) -> None:
    """A last stand that begins later in this turn's start, with ongoing damage, waits for the next turn."""
    if who.now.last_stand:
        who.now = replace(who.now, last_stand="last_turn")


def end_fight(who: Actor[PathfinderCreature]) -> None:
    if who.now.last_stand:
        start_dying(who, Rule.ORC_FEROCITY)


def end_turn(who: Actor[PathfinderCreature]) -> None:
    if who.now.last_stand == "last_turn":
        start_dying(who, Rule.ORC_FEROCITY)


def strenuous_action(scene: Scene[PathfinderCreature], command: commands.StrenuousAction) -> None:
    """Any healing comes first, then 1 damage, which never takes it from 1 back to 0. Below 0 it is dying."""
    who = scene.with_status(command.target, Status.DISABLED)
    who.tell(facts.Strained(), Rule.STRENUOUS_ACTION)
    before = who.now.hp
    if healing := scene.roll(command.heal):
        restore(who, healing, Rule.HEALING)
    healed = who.now.hp > before
    if who.now.has(Trait.FEROCITY) or who.now.hp == 1 or not spend_temp_hp(who, 1):
        return
    lose_one(who, Rule.STRENUOUS_ACTION)
    if not (who.now.dead or stays_awake_by(who.now) or (healed and scene.options.self_heal_keeps_awake)):
        descend(who)


def needs_first_aid(creature: PathfinderCreature) -> bool:
    return not creature.dead and (creature.hp < 0 or any(effect.ends_when_healed for effect in creature.effects))


def first_aid(scene: Scene[PathfinderCreature], command: commands.FirstAid) -> None:
    who = scene.alive(command.target)
    if not needs_first_aid(who.now):
        raise Refusal(Reason.NO_AID_NEEDED)
    passed = command.total >= FIRST_AID_DC
    by = scene.actor(command.by).id if command.by else None
    who.tell(facts.FirstAid(total=command.total, dc=FIRST_AID_DC, passed=passed), Rule.HEAL_CHECK, by)
    if passed:
        who.now = replace(who.now, tended=who.now.tended or who.now.hp < 0, ebbing=False)
        if who.now.status is Status.DYING:
            become_stable(who, Rule.HEAL_CHECK)
        end_bleed(who)


def stabilize(scene: Scene[PathfinderCreature], command: commands.Stabilize) -> None:
    who = scene.with_status(command.target, Status.DYING)
    who.now = replace(who.now, tended=True)
    become_stable(who, Rule.HELPED)


def destabilize(scene: Scene[PathfinderCreature], command: commands.Destabilize) -> None:
    """The bleed spell: the stable resume dying, and the dying take 1 damage."""
    who = scene.alive(command.target)
    if who.now.status is Status.DYING:
        strike(who, Blow(((1, ""),), Rule.BLEED_SPELL))
    else:
        start_dying(scene.with_status(who.id, Status.STABLE), Rule.BLEED_SPELL)


def revive(scene: Scene[PathfinderCreature], command: commands.Revive) -> None:
    """Breath of life adds to the true total, and fails unless that lifts it above minus Con."""
    who, revival, spell = begin_revival(scene, command)
    maximum = max_hp(scene.rules, who.now)
    if revival.hit_points != "amount":
        hp = maximum if revival.hit_points == "all" else who.now.level
    elif command.amount is None:
        raise Refusal(Reason.NO_AMOUNT)
    else:
        hp = who.now.hp + scene.roll(command.amount)
    who.now = replace(who.now, hp=min(hp, maximum), nonlethal=0, tended=hp < 0, recovering=False)
    if is_past_saving(who.rules, who.now):
        raise Refusal(Reason.WOULD_DIE_AGAIN)
    require_viable(who)
    if hp <= 0:
        who.now = replace(who.now, status=Status.DISABLED if hp == 0 or stays_awake_by(who.now) else Status.STABLE)
    mark = scene.mark()
    if command.with_cost:
        pay_for_revival(who, revival)
        who.now = replace(who.now, hp=min(who.now.hp, max_hp(scene.rules, who.now)))
        require_viable(who)
    owed = 0 if command.with_cost else revival.negative_levels
    who.tell(facts.Revived(spell=spell, hp=who.now.hp, negative_levels=owed), Rule.REVIVAL, at=mark)
