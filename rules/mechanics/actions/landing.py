"""What an action does to one target, once it is known to reach it."""

from msgspec.structs import asdict

from rules.kernel.conditions import is_conscious
from rules.kernel.scene import Actor, Scene
from rules.mechanics import tracks
from rules.mechanics.actions.amounts import Parts, roll
from rules.mechanics.actions.attacks import terms_of, type_of
from rules.mechanics.consequences import settle
from rules.mechanics.effects import add_effect, without_immunities
from rules.mechanics.hit_points import restore
from rules.mechanics.making_effects import checked_effect, with_preset
from rules.mechanics.temp_hp import grant_temp_hp
from rules.model import facts, limits
from rules.model.actions import SOURCE, Action, Amounts
from rules.model.amounts import most
from rules.model.commands import AddEffect, Afflict, Energy
from rules.model.creature import Creature
from rules.model.defenses import Blow, Wound
from rules.model.dice import ExtremeDice
from rules.model.effects import Effect, EffectTerms, save_figure
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.refusals import Reason, Refusal
from rules.model.terms import term
from rules.model.values import replace


def blow_of(action: Action, parts: Parts, by: str | None, critical: bool = False) -> Blow:
    save = action.save
    return Blow(
        parts=parts,
        tags=frozenset(map(term, action.tags)),
        enhancement=action.enhancement,
        dodgeable=bool(save and save.success == "half" and save_figure(save.ability) == "dex_save"),
        critical=critical,
        merciful=action.nonlethal,
        by=by,
    )


def typed(action: Action, amounts: tuple[int, ...]) -> Parts:
    return tuple((amount, type_of(part.damage_type)) for amount, part in zip(amounts, action.parts, strict=False))


def effect_asked(scene: Scene, terms: EffectTerms, source: str | None, target: str) -> AddEffect:
    duration = terms.duration
    if duration and duration.of and (duration.of == SOURCE or duration.of not in scene.creatures):
        duration = replace(duration, of=source if duration.of == SOURCE else None)
    asked = replace(AddEffect(targets=(target,), **asdict(terms)), source=source, duration=duration)
    return replace(asked, concentration=asked.concentration and source is not None)


def effect_of(scene: Scene, terms: EffectTerms, source: str | None, target: str) -> Effect:
    """As it would be, without a die being thrown."""
    trial: Scene = Scene(scene.before, scene.rules, ExtremeDice())
    return checked_effect(trial, with_preset(trial, effect_asked(trial, terms, source, target)))


def check_playable(scene: Scene, action: Action, source: str | None, target: str) -> None:
    """Before any die, so that no refusal says whether it would have hit."""
    for each in action.with_riders():
        if not each.tracks.keys() <= scene.rules.track_names or (each.energy and "energy" not in scene.rules.commands):
            raise Refusal(Reason.NOT_IN_THIS_GAME)
        if each.effect:
            effect_of(scene, each.effect, source, target)


def passes_over(creature: Creature, action: Action) -> bool:
    return any(term(kind) in term(creature.sheet.creature_type) for kind in action.not_on)


def is_immune(who: Actor, action: Action, source: str | None) -> bool:
    """To all that the action does. One that does nothing is still rolled against."""
    rules, creature = who.rules, who.now
    closed = tracks.closed_tracks(rules, creature)
    if passes_over(creature, action) or not closed.isdisjoint(action.words - {*rules.damage_types, *rules.tags}):
        return True
    felt = [track not in closed for track in action.tracks]
    felt += [not is_immune(who, rider, source) for rider in action.riders]
    if action.parts:
        wound = Wound(creature, blow_of(action, typed(action, (limits.AMOUNT,) * limits.PARTS), None))
        rules.defend(wound)
        felt.append(wound.total > 0)
    if action.effect:
        felt.append(
            without_immunities(rules, creature, effect_of(who.scene, action.effect, source, who.id)) is not None
        )
    if action.heal is not None or action.temp_hp is not None:
        felt.append(not action.energy or rules.mended_by(creature) is not None)
    return bool(felt) and not any(felt)


def only_mends(who: Actor, action: Action) -> bool:
    """Nobody saves against being cured."""
    harms = action.parts or action.effect or action.tracks or action.riders
    return bool(action.energy) and not harms and who.rules.mended_by(who.now) == action.energy


def give_help(who: Actor, action: Action, amounts: Amounts, by: str | None, saved: bool = False) -> None:
    if action.heal is not None and not who.now.dead:
        if not action.energy:
            best = max(most(action.heal), amounts.heal) if who.now.has(Trait.BEST_HEALING) else amounts.heal
            restore(who, best, Rule.HEALING, by)
        elif not saved or (action.save and action.save.success == "half"):
            energy = Energy((who.id,), action.energy, amounts.heal, saved=(who.id,) if saved else (), by=by)
            who.rules.commands[energy.type](who.scene, energy)
    if action.temp_hp is not None and not who.now.dead:
        grant_temp_hp(who, amounts.temp_hp, action.name if by and who.scene.creatures[by].in_party else "")


def afflict(who: Actor, action: Action, source: Creature | None, times: int = 1, levels_only: bool = False) -> None:
    """Ability damage, drain and negative levels. A critical hit rolls them `times` over."""
    closed, most_of = tracks.closed_tracks(who.rules, who.now), {track.name: track.most for track in who.rules.tracks}
    totals = {}
    for name, amount in action.tracks.items():
        if name not in closed and not who.now.dead and (name == "negative_levels" or not levels_only):
            more = max(roll(who.scene, source, terms_of(amount) * times), 0)
            totals[name] = min(getattr(who.now, name) + more, most_of[name])
    if totals:
        command = Afflict(target=who.id, tracks=totals, save_dc=action.level_save_dc)
        who.rules.commands.get(command.type, tracks.afflict)(who.scene, command)
        settle(who.scene)


def put_effect(who: Actor, action: Action, source: Creature | None) -> None:
    if action.effect is None or who.now.dead:
        return
    scene, by = who.scene, source.id if source else None
    effect = effect_of(scene, action.effect, by, who.id)
    held = source.concentration if source else None
    lapsed = (
        effect.concentration and source and (not is_conscious(who.rules, source) or (held and held.name != effect.name))
    )
    # A save may be rolled by moving on, which no full list of effects may refuse.
    room = limits.DEFENSES - sum(len(other.defenses) for other in who.now.effects)
    if lapsed or len(who.now.effects) >= limits.EFFECTS or len(effect.defenses) > room:
        who.tell(facts.Unaffected())
        return
    asked = effect_asked(scene, action.effect, by, who.id)
    if effect.save:
        secret_dc = not scene.options.show_dcs and not (source and source.in_party)
        asked = replace(asked, save=replace(effect.save, secret_dc=secret_dc))
    add_effect(scene, asked)
