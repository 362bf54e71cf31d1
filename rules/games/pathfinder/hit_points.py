"""Damage and healing, lethal and nonlethal."""

from rules.games.pathfinder.body import is_regenerating
from rules.games.pathfinder.creature import PathfinderCreature, is_undead, is_unliving
from rules.games.pathfinder.ladder import ascend, become_stable, descend
from rules.kernel.max_hp import max_hp
from rules.kernel.resolver import saving_throw
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.death import die
from rules.mechanics.expiry import end_effects
from rules.mechanics.hit_points import credited, restore, strike
from rules.mechanics.temp_hp import spend_temp_hp
from rules.model import commands, facts
from rules.model.defenses import Blow
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import Status
from rules.model.values import replace

COUP_DE_GRACE_DC = 10
MASSIVE_DAMAGE = 50
MASSIVE_DAMAGE_DC = 15
BY_ITSELF = (Rule.FAST_HEALING, Rule.REGENERATION)


def suffer(who: Actor[PathfinderCreature], damage: int, blow: Blow) -> None:
    lethal = spend_temp_hp(who, damage)
    if blow.merciful:
        lethal = _take_nonlethal(who, lethal)
    if lethal:
        who.now = replace(who.now, hp=max(who.now.hp - lethal, who.rules.least_hp), wounded_at=who.scene.clock)
        descend(who, hit=True)
    if blow.coup_de_grace:
        _save_or_die(who, COUP_DE_GRACE_DC + damage, Rule.COUP_DE_GRACE)
    if who.scene.options.massive_damage and not blow.merciful and _is_massive(damage, max_hp(who.rules, who.now)):
        _save_or_die(who, MASSIVE_DAMAGE_DC, Rule.MASSIVE_DAMAGE)


def _take_nonlethal(who: Actor[PathfinderCreature], damage: int) -> int:
    """Returns what would take the total past the maximum, which is lethal instead."""
    room = damage if is_regenerating(who.now) else max(max_hp(who.rules, who.now) - who.now.nonlethal, 0)
    who.now = replace(who.now, nonlethal=who.now.nonlethal + min(damage, room))
    return max(damage - room, 0)


def _is_massive(damage: int, maximum: int) -> bool:
    return damage >= MASSIVE_DAMAGE and damage * 2 >= maximum


def _save_or_die(who: Actor[PathfinderCreature], dc: int, rule: Rule) -> None:
    settle(who.scene)
    if not who.now.dead and not is_unliving(who.now.sheet):
        roll = who.roll_d20(lambda creature: saving_throw(who.rules, creature, "con_save", dc))
        who.tell_roll(facts.Save(), rule, roll, dc)
        if not roll.passed:
            die(who, rule)


def heal(who: Actor[PathfinderCreature], amount: int, rule: Rule) -> None:
    """Any healing stabilises. All but the natural kind removes as much nonlethal damage. Only help tends."""
    before = who.now
    who.now = replace(who.now, hp=min(before.hp + amount, max_hp(who.rules, before)), ebbing=False)
    if rule is not Rule.NATURAL_HEALING:
        who.now = replace(who.now, nonlethal=max(before.nonlethal - amount, 0))
    helped = rule is not Rule.NATURAL_HEALING and rule not in BY_ITSELF
    if helped and before.hp < 0:
        who.now = replace(who.now, tended=True)
    if before.status is Status.DYING and who.now.hp < 0:
        become_stable(who, Rule.HELPED if helped else rule)
    ascend(who)
    if helped:
        end_bleed(who)


def end_bleed(who: Actor[PathfinderCreature]) -> None:
    end_effects(who, lambda effect: effect.ends_when_healed, Rule.BLEED)


def energy(scene: Scene[PathfinderCreature], command: commands.Energy) -> None:
    """Constructs feel neither kind. A save halves the harm, never the healing."""
    targets = scene.living(command.targets)
    saved = {who.id for who in scene.each(command.saved)}
    amount, by = scene.roll(command.amount), credited(scene, command.by)
    caught = {who.id: who.now for who in targets}
    for who in targets:
        healed_by = mended_by(who.now)
        if healed_by == command.energy and command.only != "harm":
            restore(who, amount, Rule.ENERGY, by)
        elif healed_by not in (None, command.energy) and command.only != "heal":
            strike(who, Blow(((amount, command.energy),), Rule.ENERGY, by=by), who.id in saved, caught[who.id])
        else:
            who.tell(facts.Unaffected(), Rule.ENERGY)


def mended_by(creature: PathfinderCreature) -> str | None:
    if is_undead(creature.sheet) or creature.has(Trait.NEGATIVE_ENERGY_AFFINITY):
        return "negative"
    return None if is_unliving(creature.sheet) else "positive"
