"""A creature from the log, back at a table that has moved on without it."""

from rules.kernel.scene import Actor, Scene
from rules.mechanics.effects import put_on
from rules.mechanics.expiry import end_effect, expire
from rules.model import limits
from rules.model.creature import Creature
from rules.model.effects import Effect, Ending
from rules.model.events import Rule
from rules.model.past import Recollection
from rules.model.values import replace


def catch_up(who: Actor, past: Recollection) -> None:
    """What has run out meanwhile ends, and concentration is tied up again at both ends."""
    expire(who, lambda ending: _is_over(who.scene, ending))
    for effect in who.now.effects:
        if effect.concentration and effect.source != who.id:
            _rejoin_caster(who, effect)
    if held := who.now.concentration:
        for other in who.scene.each(c for c in held.targets if c in past.bystanders and c in who.scene.creatures):
            _sustain_again(who, other, past.bystanders[other.id])
        bearers = (c for c in dict.fromkeys(held.targets) if c in who.scene.creatures)
        targets = tuple(c for c in bearers if _held_by(who, who.scene.creatures[c]))
        who.now = replace(who.now, concentration=replace(held, targets=targets) if targets else None)


def _is_over(scene: Scene, ending: Ending) -> bool:
    fight = scene.encounter
    if ending.at is None:
        return ending.of is not None and not (fight and ending.of in fight.order)
    return (ending.at, ending.place) <= (scene.clock, fight.places[fight.turn] if fight and fight.turn else ())


def _rejoin_caster(who: Actor, effect: Effect) -> None:
    caster = who.scene.creatures.get(effect.source or "")
    held = caster.concentration if caster else None
    if caster is None or held is None or held.name != effect.name:
        end_effect(who, effect, Rule.CONCENTRATION_BROKEN)
    elif who.id not in held.targets:
        other = who.scene.actor(caster.id)
        other.now = replace(other.now, concentration=replace(held, targets=(*held.targets, who.id)))


def _held_by(caster: Actor, bearer: Creature) -> Effect | None:
    return next((effect for effect in bearer.effects if effect.concentration and effect.source == caster.id), None)


def _sustain_again(caster: Actor, other: Actor, earlier: Creature) -> None:
    effect, now = _held_by(caster, earlier), other.now
    if effect is None or now.effect(effect.name, effect.hidden) or len(now.effects) >= limits.EFFECTS:
        return
    if not (effect.ending and _is_over(caster.scene, effect.ending)):
        with caster.scene.secretly(effect.hidden):
            put_on(other, effect, rule=Rule.REFUND)
        if effect.grants_temp_hp and not (now.temp or now.dead):
            other.now = replace(other.now, temp=tuple(pool for pool in earlier.temp if pool.source == effect.name))
