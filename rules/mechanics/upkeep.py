"""What happens to a creature as its turn starts, in a fight or out of one."""

from rules import counters
from rules.commands import PromptKind
from rules.consequences import settle
from rules.creature import Creature, Prompt
from rules.defenses import Blow, ongoing_hits
from rules.effects import Effect
from rules.events import Rule
from rules.hit_points import grant_temp_hp, restore, rival_pools, strike
from rules.maximum import max_hp
from rules.prompts import open_prompt
from rules.ruleset import Ruleset
from rules.scene import Actor
from rules.sheet import Status, Trait


def start_turn(who: Actor) -> None:
    """Fast healing and regeneration, then ongoing damage, then the dying creature's prompt."""
    if who.now.dead:
        return
    if who.now.last_stand:  # One that begins below, with ongoing damage, waits for the next turn.
        who.set(last_stand="last_turn")
    _regenerate(who)
    for effect in _due_temp_hp(who.rules, who.now):
        with who.scene.secretly(effect.hidden):
            grant_temp_hp(who, effect.temp_hp_each_turn, effect.name)
    was_dying = who.now.status is Status.DYING
    _take_ongoing_damage(who)
    if not who.now.dead:
        who.rules.face_death(who, was_dying)
        settle(who.scene)
    if not who.now.dead:
        counters.refill(who, counters.EACH_TURN)
        for effect in who.now.effects:
            if effect.save:
                open_prompt(who, PromptKind.SAVE, effect.save.dc, effect.name, effect.hidden)


def has_upkeep(rules: Ruleset, creature: Creature) -> bool:
    """Whether a turn could change anything. Time skips the rounds of those for whom it could not."""
    if creature.dead:
        return False
    return bool(
        creature.status is Status.DYING
        or creature.regeneration_off
        or creature.ebbing
        or creature.last_stand
        or _would_mend(rules, creature)
        or counters.spent(creature, counters.EACH_TURN)
        or ongoing_hits(rules.defend, creature)
        or _due_temp_hp(rules, creature)
        or any(_can_shake_off(rules, creature, effect) for effect in creature.effects)
    )


def _would_mend(rules: Ruleset, creature: Creature) -> bool:
    return (
        bool(creature.sheet.regeneration or creature.sheet.fast_healing)
        and (creature.nonlethal > 0 or creature.hp < max_hp(rules, creature))
        and rules.can_regenerate(creature)
        and not creature.has(Trait.NO_HEALING)
    )


def _regenerate(who: Actor) -> None:
    sheet = who.now.sheet
    off = max(who.now.regeneration_off - 1, 0)
    who.ensure(regeneration_off=off if who.rules.regeneration_stays_off else 0)
    if sheet.fast_healing and _would_mend(who.rules, who.now):
        restore(who, sheet.fast_healing, Rule.FAST_HEALING)
    if sheet.regeneration and not off and _would_mend(who.rules, who.now):
        restore(who, sheet.regeneration.amount, Rule.REGENERATION)


def _due_temp_hp(rules: Ruleset, creature: Creature) -> list[Effect]:
    return [
        effect
        for effect in creature.effects
        if effect.temp_hp_each_turn
        and effect.temp_hp_each_turn > sum(p.amount for p in rival_pools(rules.temp_hp_rule, creature, effect.name))
    ]


def _take_ongoing_damage(who: Actor) -> None:
    """Each effect is its own hit."""
    for effect, amount, damage_type, rule in ongoing_hits(who.rules.defend, who.now):
        if not who.now.dead and effect in who.now.effects:
            by = effect.source if effect.source in who.scene.creatures else None
            with who.scene.secretly(effect.hidden):
                strike(who, Blow(((who.scene.roll(amount, who.id), damage_type),), rule, by=by))


def _can_shake_off(rules: Ruleset, creature: Creature, effect: Effect) -> bool:
    if effect.save is None:
        return False
    return rules.check(creature, Prompt("", PromptKind.SAVE, effect.save.dc, effect.name, effect.hidden)).needs <= 20
