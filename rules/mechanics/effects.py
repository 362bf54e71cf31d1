"""Putting effects on creatures."""

from collections import Counter

from msgspec import UNSET

from rules.kernel import durations
from rules.kernel.conditions import conditions
from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import Rulebook
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import break_concentration, end_effect, lift, named_effect
from rules.mechanics.making_effects import checked_effect, with_preset
from rules.mechanics.temp_hp import grant_temp_hp
from rules.mechanics.tracks import add_to_totals, closed_tracks
from rules.model import facts, limits
from rules.model.commands import AddEffect, EditEffect
from rules.model.creature import Concentration, Creature
from rules.model.effects import Effect
from rules.model.events import Rule
from rules.model.modifiers import checked_modifiers
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def add_effect(scene: Scene, command: AddEffect) -> None:
    targets = scene.living(command.targets)
    with scene.secretly(command.hidden):
        command = with_preset(scene, command)
        effect = checked_effect(scene, command)
        temp_hp = scene.roll(command.temp_hp or 0)
    if effect.concentration and effect.source and targets:
        _turn_concentration_to(scene.alive(effect.source), effect)
    for who in targets:
        if not who.now.dead:
            with scene.secretly(effect.hidden):
                timed = replace(effect, ending=durations.begin(scene, command.duration, who.id))
                own = escalated(who, timed) if command.escalate else timed
                if put_on(who, own, None if own is timed else Rule.ESCALATION) and temp_hp:
                    grant_temp_hp(who, temp_hp, own.name, own.ending)
    settle(scene)


def escalated(who: Actor, effect: Effect) -> Effect:
    """Steps on a scale add up: shaken twice is frightened. The effect that was there first keeps its own duration.

    One that its own source renews is not a second step.
    """
    if effect.concentration:  # Its caster knows it by one name, on every target.
        return effect
    renewed = who.now.effect(effect.name, effect.hidden) if effect.source else None
    others = tuple(e for e in who.now.effects if not (e is renewed and e.source == effect.source))
    present = conditions(who.rules, replace(who.now, effects=others), with_hidden=effect.hidden)
    immune = who.rules.immunities(who.now)
    for scale in who.rules.scales:
        had = max((step for step, name in enumerate(scale, 1) if name in present), default=0)
        for step, name in enumerate(scale, 1):
            worse = scale[min(had + step, len(scale)) - 1]
            if name in effect.conditions and worse != name and had < len(scale) and immune.isdisjoint((name, worse)):
                carried = tuple(dict.fromkeys(worse if other == name else other for other in effect.conditions))
                return replace(effect, name=worse if effect.name == name else effect.name, conditions=carried)
    return effect


def _turn_concentration_to(caster: Actor, effect: Effect) -> None:
    """Concentrating on something else ends the old effect. More targets for the same one join it."""
    held = caster.now.concentration
    if held and (held.name, held.hidden) != (effect.name, effect.hidden):
        break_concentration(caster, Rule.CONCENTRATION_BROKEN)


def put_on(who: Actor, effect: Effect, rule: Rule | None = None) -> bool:
    """An effect replaces the one of its name, and only the net change to the maximum applies."""
    rules, before = who.rules, who.now
    allowed = without_immunities(rules, before, effect)
    if allowed is None:
        who.tell(facts.EffectResisted(effect=effect.name), Rule.CONDITION_IMMUNITY)
        return False
    raises = allowed.raises
    if effect.name in rules.valued_conditions and allowed == Effect(
        name=effect.name, raises=raises, source=effect.source
    ):
        add_to_totals(who, raises)  # With nothing to end it, the total stands by itself.
        return True
    if old := before.effect(effect.name, effect.hidden):
        allowed = replace(allowed, raises=tuple((Counter(dict(old.raises)) + Counter(dict(raises))).items()))
        lift(who, old)
    elif len(before.effects) >= limits.EFFECTS:
        raise Refusal(Reason.TOO_MANY, limit=limits.EFFECTS)
    without = who.now
    if sum(len(other.defenses) for other in (*without.effects, allowed)) > limits.DEFENSES:
        raise Refusal(Reason.TOO_MANY, limit=limits.DEFENSES)
    who.now = replace(who.now, effects=(*without.effects, allowed))
    ending = effect.ending
    seconds = ending.at - who.scene.clock if ending and ending.at and not ending.until else 0
    who.tell(facts.EffectAdded(effect=effect.name, seconds=seconds), rule, effect.source)
    if effect.concentration and effect.source:
        caster = who.scene.actor(effect.source)
        others = caster.now.concentration.targets if caster.now.concentration else ()
        caster.now = replace(caster.now, concentration=Concentration(effect.name, (*others, who.id), effect.hidden))
    raised = max_hp(rules, who.now) - max(max_hp(rules, before), max_hp(rules, without))
    rules.resize(who, before, max(raised, 0))
    if raises:
        add_to_totals(who, raises)
    return True


def without_immunities(rules: Rulebook, creature: Creature, effect: Effect) -> Effect | None:
    """None if the creature is immune to all that the effect does."""
    immune = closed_tracks(rules, creature)
    kept = tuple(condition for condition in effect.conditions if condition not in immune)
    raises = tuple((track, amount) for track, amount in effect.raises if track not in immune)
    if (kept, raises) == (effect.conditions, effect.raises):
        return effect
    rest = replace(effect, conditions=kept, raises=raises, bleed=None if "bleed" in immune else effect.bleed)
    changes = (rest.max_hp, rest.modifiers, rest.shares, rest.grants_temp_hp, rest.traits, rest.defenses)
    return rest if kept or raises or rest.ongoing or rest.bleed or any(changes) else None


def edit_effect(scene: Scene, command: EditEffect) -> None:
    who = scene.actor(command.target)
    to_flip = None if command.hidden is UNSET else who.now.effect(command.name.strip(), not command.hidden)
    old = new = to_flip or named_effect(who, command.name)
    if command.duration is not UNSET:
        new = replace(new, ending=durations.begin(scene, command.duration, who.id))
    if command.modifiers is not UNSET:
        new = replace(new, modifiers=checked_modifiers(command.modifiers))
    if command.hidden is not UNSET:
        new = replace(new, hidden=command.hidden)
        if (twin := who.now.effect(new.name, new.hidden)) and twin is not old:
            end_effect(who, twin)
        who.now = replace(
            who.now,
            prompts=tuple(
                replace(p, secret=new.hidden) if who.now.saved_against(p) is old else p for p in who.now.prompts
            ),
        )
    before = who.now
    who.now = replace(
        who.now,
        effects=tuple(new if effect is old else effect for effect in who.now.effects),
        temp=tuple(
            replace(p, ending=new.ending) if old.grants_temp_hp and p.source == old.name else p for p in who.now.temp
        ),
    )
    if new.concentration and new.source in scene.creatures and (held := scene.creatures[new.source].concentration):
        other = scene.actor(new.source)
        other.now = replace(other.now, concentration=replace(held, hidden=new.hidden))
    with scene.secretly(new.hidden):
        revealed = old.hidden and not new.hidden
        who.tell(facts.EffectAdded(effect=new.name) if revealed else facts.EffectChanged(effect=new.name))
        if new.modifiers != old.modifiers:
            who.rules.resize(who, before, max(max_hp(who.rules, who.now) - max_hp(who.rules, before), 0))
