"""Taking effects off: by hand, with their duration, or with the concentration that held them."""

from collections.abc import Callable

from rules.kernel.scene import Actor, Scene
from rules.mechanics.tracks import add_to_totals
from rules.model import facts
from rules.model.commands import EndConcentration, RemoveEffect
from rules.model.creature import PromptKind
from rules.model.effects import Effect, Ending
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def end_effect(who: Actor, effect: Effect, rule: Rule | None = None) -> None:
    if effect not in who.now.effects:
        return
    before = who.now
    with who.scene.secretly(effect.hidden):
        who.tell(facts.EffectEnded(effect=effect.name), rule)
        lift(who, effect)
        if effect.moves_the_maximum:
            who.rules.resize(who, before, 0)
        if effect.raises:
            add_to_totals(who, ((track, -amount) for track, amount in effect.raises))
        who.rules.after_effect(who, effect, rule)


def lift(who: Actor, effect: Effect) -> None:
    """Take an effect off with all that hangs on it, and leave hit points to the caller."""
    now = who.now
    who.now = replace(
        who.now,
        effects=tuple(other for other in now.effects if other != effect),
        temp=tuple(pool for pool in now.temp if pool.source != effect.name or not effect.grants_temp_hp),
        prompts=tuple(p for p in now.prompts if now.saved_against(p) != effect),
    )
    release(who, effect)


def release(who: Actor, effect: Effect) -> None:
    """Concentration lasts while its effect is on anyone."""
    if effect.concentration and effect.source in who.scene.creatures:
        caster = who.scene.actor(effect.source)
        held = caster.now.concentration
        if held and held.name == effect.name:
            others = tuple(target for target in held.targets if target != who.id)
            caster.now = replace(caster.now, concentration=replace(held, targets=others) if others else None)


def break_concentration(caster: Actor, rule: Rule | None) -> None:
    held = caster.now.concentration
    if held is None:
        return
    caster.now = replace(
        caster.now,
        concentration=None,
        prompts=tuple(p for p in caster.now.prompts if p.kind is not PromptKind.CONCENTRATION),
    )
    with caster.scene.secretly(held.hidden):
        caster.tell(facts.ConcentrationEnded(effect=held.name), rule)
    for who in caster.scene.each(held.targets):
        end_effects(who, lambda e: e.concentration and e.source == caster.id and e.name == held.name, rule)


def end_effects(who: Actor, which: Callable[[Effect], bool], rule: Rule | None) -> None:
    for effect in who.now.effects:
        if which(effect):
            end_effect(who, effect, rule)


def expire(who: Actor, over: Callable[[Ending], bool]) -> None:
    end_effects(who, lambda effect: effect.ending is not None and over(effect.ending), Rule.DURATION)
    for pool in who.now.temp:
        if pool.ending and over(pool.ending):
            who.now = replace(who.now, temp=tuple(other for other in who.now.temp if other is not pool))
            who.tell(facts.TempEnded(amount=pool.amount), Rule.DURATION)


def expire_everywhere(scene: Scene, over: Callable[[Ending], bool]) -> None:
    for creature in [c for c in scene.creatures.values() if c.effects or c.temp]:
        if any(ending and over(ending) for ending in creature.endings):
            expire(scene.actor(creature.id), over)


def named_effect(who: Actor, name: str, hidden: bool | None = None) -> Effect:
    effect = who.now.effect(name.strip(), hidden)
    if effect is None:
        raise Refusal(Reason.NO_SUCH_EFFECT)
    return effect


def remove_effect(scene: Scene, command: RemoveEffect) -> None:
    who = scene.actor(command.target)
    end_effect(who, named_effect(who, command.name, command.hidden))


def end_concentration(scene: Scene, command: EndConcentration) -> None:
    who = scene.actor(command.target)
    if who.now.concentration is None:
        raise Refusal(Reason.NOT_CONCENTRATING)
    break_concentration(who, None)
