"""What happens to a creature as its turn starts, in a fight or out of one."""

from rules.kernel.max_hp import max_hp
from rules.kernel.resolver import repeated_save
from rules.kernel.scene import Actor, Ruleset
from rules.mechanics import counters
from rules.mechanics.consequences import settle
from rules.mechanics.hit_points import restore, strike
from rules.mechanics.prompts import open_prompt
from rules.mechanics.temp_hp import grant_temp_hp, rival_pools
from rules.model.creature import Creature, PromptKind
from rules.model.defenses import Blow, ongoing_hits
from rules.model.effects import Effect
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import Status
from rules.model.values import replace


def start_turn(who: Actor) -> None:
    """Fast healing and regeneration, then ongoing damage, then the dying creature's prompt."""
    if who.now.dead:
        return
    who.rules.begin_turn(who)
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
        counters.cool_down(who)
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
        or rules.has_upkeep(creature)
        or _would_mend(rules, creature)
        or counters.spent(creature, counters.EACH_TURN)
        or counters.is_cooling(creature)
        or ongoing_hits(rules.defend, creature)
        or _due_temp_hp(rules, creature)
        or any(repeated_save(rules, creature, e.save).chance_to_fail() < 1 for e in creature.effects if e.save)
    )


def _would_mend(rules: Ruleset, creature: Creature) -> bool:
    return (
        bool(creature.sheet.regeneration or creature.sheet.fast_healing)
        and (rules.nonlethal(creature) > 0 or creature.hp < max_hp(rules, creature))
        and rules.can_regenerate(creature)
        and not creature.has(Trait.NO_HEALING)
    )


def _regenerate(who: Actor) -> None:
    sheet = who.now.sheet
    off = max(who.now.regeneration_off - 1, 0)
    who.now = replace(who.now, regeneration_off=off if who.rules.regeneration_stays_off else 0)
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
