"""Putting effects on creatures."""

from msgspec import UNSET
from msgspec.structs import fields, replace

from rules import durations, limits
from rules.amounts import most
from rules.commands import AddEffect, EditEffect
from rules.conditions import conditions
from rules.consequences import settle
from rules.creature import Concentration
from rules.effects import Effect
from rules.events import EventKind, Rule
from rules.expiry import break_concentration, end_effect, lift, named_effect
from rules.hit_points import checked_part, grant_temp_hp
from rules.maximum import max_hp
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene
from rules.terms import term

_DEFAULTS = {field.name: field.default for field in fields(AddEffect)}


def add_effect(scene: Scene, command: AddEffect) -> None:
    targets = scene.living(command.targets)
    with scene.secretly(command.hidden):
        command = with_preset(scene, command)
        effect = checked_effect(scene, command, command.targets[0])
        temp_hp = scene.roll(command.temp_hp or 0)
    if effect.concentration and effect.source and targets:
        _turn_concentration_to(scene.alive(effect.source), effect)
    for who in targets:
        if not who.now.dead:
            with scene.secretly(effect.hidden):
                timed = replace(effect, ending=durations.begin(scene, command.duration, who.id))
                own = escalated(who, timed) if command.escalate else timed
                seconds = command.duration.seconds if command.duration else 0
                if put_on(who, own, seconds, None if own is timed else Rule.ESCALATION) and temp_hp:
                    grant_temp_hp(who, temp_hp, own.name, own.ending)
    settle(scene)


def escalated(who: Actor, effect: Effect) -> Effect:
    """Steps on a scale add up: shaken twice is frightened. The effect that was there first keeps its own duration."""
    if effect.concentration:  # Its caster knows it by one name, on every target.
        return effect
    present, immune = conditions(who.rules, who.now, with_hidden=effect.hidden), who.rules.immunities(who.now)
    for scale in who.rules.scales:
        had = max((step for step, name in enumerate(scale, 1) if name in present), default=0)
        for step, name in enumerate(scale, 1):
            worse = scale[min(had + step, len(scale)) - 1]
            if name in effect.conditions and worse != name and had < len(scale) and immune.isdisjoint((name, worse)):
                carried = tuple(dict.fromkeys(worse if other == name else other for other in effect.conditions))
                return replace(effect, name=worse if effect.name == name else effect.name, conditions=carried)
    return effect


def with_preset(scene: Scene, command: AddEffect) -> AddEffect:
    if command.preset is None:
        return command
    key = term(command.preset)
    if key not in scene.rules.presets:
        raise Refusal(Reason.UNKNOWN_PRESET, found=command.preset, choices=list(scene.rules.presets))
    preset = scene.rules.presets[key]
    level = command.caster_level or scene.actor(command.source or command.targets[0]).now.level
    usual = preset.amount(level) if preset.amount else 0
    ready_made = preset.make(scene.roll(usual if command.amount is None else command.amount), level)
    given = {name: value for name, default in _DEFAULTS.items() if (value := getattr(command, name)) != default}
    on_itself = ready_made.concentration and not preset.harmful and len(set(command.targets)) == 1
    source = command.source or (command.targets[0] if on_itself else None)
    concentration = command.concentration or (ready_made.concentration and source is not None)
    return replace(
        ready_made, **{"name": key, **given, "preset": key, "source": source, "concentration": concentration}
    )


def checked_effect(scene: Scene, command: AddEffect, bearer: str) -> Effect:
    """Refusals here depend on the command alone, so they tell nothing about its targets."""
    name = command.name.strip()
    if not name:
        raise Refusal(Reason.BLANK_NAME)
    if command.concentration and not command.source:
        raise Refusal(Reason.NEEDS_SOURCE)
    known = [key for key, condition in scene.rules.conditions.items() if not condition.status]
    carried = [term(condition) for condition in command.conditions or ()]
    if command.conditions is None and term(name) in known:
        name = term(name)
        carried = [name]
    figure = command.amount if command.amount and not command.preset else 1
    bleed = figure if command.bleed is None and "bleed" in carried else command.bleed
    if bleed and most(bleed) and "bleed" in known:
        carried.append("bleed")
    if unknown := [condition for condition in carried if condition not in known]:
        raise Refusal(Reason.UNKNOWN_CONDITION, found=unknown[0], choices=known)
    counted = [condition for condition in carried if scene.rules.conditions[condition].counted]
    ongoing = checked_part(scene, command.ongoing) if command.ongoing else None
    return Effect(
        name=name,
        preset=command.preset,
        conditions=tuple(condition for condition in dict.fromkeys(carried) if condition not in counted),
        levels=min(scene.roll(figure), limits.LEVEL) if counted else 0,
        ending=durations.begin(scene, command.duration, bearer),
        source=scene.actor(command.source).id if command.source else None,
        concentration=command.concentration,
        hidden=command.hidden,
        max_hp=command.max_hp,
        con=command.con,
        ac=command.ac,
        saves=command.saves,
        ongoing=ongoing if ongoing and most(ongoing.amount) else None,
        bleed=bleed if bleed and most(bleed) else None,
        grants_temp_hp=bool(command.temp_hp or command.temp_hp_each_turn),
        temp_hp_each_turn=command.temp_hp_each_turn,
        traits=command.traits,
        defenses=command.defenses,
        save=command.save,
        ends_when_unconscious=command.ends_when_unconscious,
        ends_when_healed="bleed" in carried or bool(bleed),
        stops_up_to=command.stops_up_to or None,
        begun_at=scene.clock if command.preset else None,
    )


def _turn_concentration_to(caster: Actor, effect: Effect) -> None:
    """Concentrating on something else ends the old effect. More targets for the same one join it."""
    held = caster.now.concentration
    if held and (held.name, held.hidden) != (effect.name, effect.hidden):
        break_concentration(caster, Rule.CONCENTRATION_BROKEN)


def put_on(who: Actor, effect: Effect, seconds: int = 0, rule: Rule | None = None) -> bool:
    """An effect replaces the one of its name, and only the net change to the maximum applies."""
    rules, before = who.rules, who.now
    allowed = _without_immunities(who, effect)
    if allowed is None:
        who.tell(EventKind.EFFECT_RESISTED, Rule.CONDITION_IMMUNITY, effect=effect.name)
        return False
    if (
        allowed == Effect(name=allowed.name, levels=allowed.levels, source=allowed.source)
        and allowed.name in rules.conditions
    ):
        rules.count_up(who, allowed.levels)  # With nothing to end them, the levels stand by themselves.
        return True
    if old := before.effect(effect.name, effect.hidden):
        allowed = replace(allowed, levels=allowed.levels + old.levels)
        lift(who, old)
    elif len(before.effects) >= limits.EFFECTS:
        raise Refusal(Reason.TOO_MANY, limit=limits.EFFECTS)
    without = who.now
    if sum(len(other.defenses) for other in (*without.effects, allowed)) > limits.DEFENSES:
        raise Refusal(Reason.TOO_MANY, limit=limits.DEFENSES)
    who.set(effects=(*without.effects, allowed))
    who.tell(EventKind.EFFECT_ADDED, rule, by=effect.source, effect=effect.name, seconds=seconds)
    if effect.concentration and effect.source:
        caster = who.scene.actor(effect.source)
        others = caster.now.concentration.targets if caster.now.concentration else ()
        caster.set(concentration=Concentration(effect.name, (*others, who.id), effect.hidden))
    raised = max_hp(rules, who.now) - max(max_hp(rules, before), max_hp(rules, without))
    rules.resize(who, before, max(raised, 0))
    if gained := allowed.levels - (old.levels if old else 0):
        rules.count_up(who, gained)
    return True


def _without_immunities(who: Actor, effect: Effect) -> Effect | None:
    """None if the creature is immune to all that the effect does."""
    immune = who.rules.immunities(who.now)
    kept = tuple(condition for condition in effect.conditions if condition not in immune)
    levels = (
        0 if any(known.counted for name, known in who.rules.conditions.items() if name in immune) else effect.levels
    )
    if (kept, levels) == (effect.conditions, effect.levels):
        return effect
    rest = replace(effect, conditions=kept, levels=levels, bleed=None if "bleed" in immune else effect.bleed)
    changes = (rest.levels, rest.max_hp, rest.con, rest.ac, rest.saves, rest.grants_temp_hp, rest.traits, rest.defenses)
    return rest if kept or rest.ongoing or rest.bleed or any(changes) else None


def edit_effect(scene: Scene, command: EditEffect) -> None:
    who = scene.actor(command.target)
    to_flip = None if command.hidden is UNSET else who.now.effect(command.name.strip(), not command.hidden)
    old = new = to_flip or named_effect(who, command.name)
    if command.duration is not UNSET:
        new = replace(new, ending=durations.begin(scene, command.duration, who.id))
    if command.hidden is not UNSET:
        new = replace(new, hidden=command.hidden)
        if (twin := who.now.effect(new.name, new.hidden)) and twin is not old:
            end_effect(who, twin)
        who.set(
            prompts=tuple(
                replace(p, secret=new.hidden) if who.now.saved_against(p) is old else p for p in who.now.prompts
            )
        )
    who.set(
        effects=tuple(new if effect is old else effect for effect in who.now.effects),
        temp=tuple(
            replace(p, ending=new.ending) if old.grants_temp_hp and p.source == old.name else p for p in who.now.temp
        ),
    )
    if new.concentration and new.source in scene.creatures and (held := scene.creatures[new.source].concentration):
        scene.actor(new.source).ensure(concentration=replace(held, hidden=new.hidden))
    with scene.secretly(new.hidden):
        revealed = old.hidden and not new.hidden
        who.tell(EventKind.EFFECT_ADDED if revealed else EventKind.EFFECT_CHANGED, effect=new.name)
