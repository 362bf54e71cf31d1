"""From the fields of `add_effect`, and its preset if it has one, to an effect."""

from msgspec.structs import fields

from rules.kernel.durations import check_duration
from rules.kernel.scene import Ruleset, Scene
from rules.mechanics.hit_points import checked_part
from rules.model import limits
from rules.model.amounts import most
from rules.model.commands import AddEffect
from rules.model.effects import Effect
from rules.model.modifiers import Modifier, checked_modifiers
from rules.model.refusals import Reason, Refusal
from rules.model.terms import term
from rules.model.values import replace

_DEFAULTS = {field.name: field.default for field in fields(AddEffect)}


def with_preset(scene: Scene, command: AddEffect) -> AddEffect:
    if command.preset is None:
        return command
    key = term(command.preset)
    if key not in scene.rules.presets:
        raise Refusal(Reason.UNKNOWN_PRESET, found=command.preset, choices=list(scene.rules.presets))
    preset = scene.rules.presets[key]
    level = command.caster_level or scene.actor(command.source or command.targets[0]).now.level
    usual = preset.usual_amount(level)
    ready_made = preset.make(scene.roll(usual if command.amount is None else command.amount), level)
    given = {name: value for name, default in _DEFAULTS.items() if (value := getattr(command, name)) != default}
    on_itself = ready_made.concentration and not preset.harmful and len(set(command.targets)) == 1
    source = command.source or (command.targets[0] if on_itself else None)
    concentration = command.concentration or (ready_made.concentration and source is not None)
    return replace(
        ready_made, **{"name": key, **given, "preset": key, "source": source, "concentration": concentration}
    )


def checked_effect(scene: Scene, command: AddEffect) -> Effect:
    """Its duration has yet to begin. Refusals here depend on the command alone, so they tell nothing of its targets."""
    if not command.name.strip():
        raise Refusal(Reason.BLANK_NAME)
    if command.concentration and not command.source:
        raise Refusal(Reason.NEEDS_SOURCE)
    check_duration(scene, command.duration)
    name, carried = _name_and_conditions(scene.rules, command)
    figure = command.amount if command.amount and not command.preset else 1
    bleed = figure if command.bleed is None and "bleed" in carried else command.bleed
    if (bleeds := bool(bleed and most(bleed))) and "bleed" in scene.rules.conditions:
        carried.append("bleed")
    valued = scene.rules.valued_conditions
    ongoing = checked_part(scene, command.ongoing) if command.ongoing else None
    untyped = {"con": command.con, "ac": command.ac, "saves": command.saves}
    return Effect(
        name=name,
        preset=command.preset,
        conditions=tuple(condition for condition in dict.fromkeys(carried) if condition not in valued),
        raises=tuple((valued[c], min(scene.roll(figure), limits.LEVEL)) for c in dict.fromkeys(carried) if c in valued),
        source=scene.actor(command.source).id if command.source else None,
        concentration=command.concentration,
        hidden=command.hidden,
        max_hp=command.max_hp,
        modifiers=(*checked_modifiers(command.modifiers), *(Modifier(to, by) for to, by in untyped.items() if by)),
        shares=command.shares,
        ongoing=ongoing if ongoing and most(ongoing.amount) else None,
        bleed=bleed if bleeds else None,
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


def _name_and_conditions(rules: Ruleset, command: AddEffect) -> tuple[str, list[str]]:
    known = [key for key, condition in rules.conditions.items() if not condition.status]
    if command.conditions is None and term(command.name) in known:
        return term(command.name), [term(command.name)]
    carried = [term(condition) for condition in command.conditions or ()]
    if unknown := [condition for condition in carried if condition not in known]:
        raise Refusal(Reason.UNKNOWN_CONDITION, found=unknown[0], choices=known)
    return command.name.strip(), carried
