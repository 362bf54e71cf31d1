"""A creature's actions as they stand now, and what each would need against a target."""

from rules.kernel.resolver import check_against
from rules.kernel.scene import Ruleset, Scene
from rules.mechanics.actions.attacks import aim_at, attack_roll, harm_of
from rules.mechanics.actions.landing import is_immune
from rules.mechanics.actions.steps import routine, steps_of
from rules.mechanics.counters import can_pay
from rules.model.actions import Action, Intent
from rules.model.amounts import written
from rules.model.creature import Creature
from rules.model.dice import Check, ExtremeDice
from rules.model.effects import EffectTerms
from rules.model.hits import DamagePart
from rules.model.refusals import Refusal
from rules.model.sheet import Sheet
from rules.model.table import Table
from rules.model.terms import term
from rules.model.values import Value
from rules.registry import RULESETS


class ActionNow(Value, frozen=True, kw_only=True):
    """`attack` and `parts` hold the creature's modifiers."""

    action: Action
    attack: int | None
    bonuses: tuple[int, ...]  # Of each attack in its sequence.
    parts: tuple[DamagePart, ...]
    affordable: bool


class Chance(Value, frozen=True, kw_only=True):
    """Of one step: that its attack hits, or that its target fails. Both are None if it simply lands."""

    source: str | None
    action: str
    target: str
    is_attack: bool
    chance: float | None
    needs: int | None  # On the d20: to hit, or to pass.
    modifier: int = 0
    against: int | None = None  # The AC or the DC.
    advantage: bool = False
    disadvantage: bool = False
    parts: tuple[DamagePart, ...] = ()
    critical_parts: tuple[DamagePart, ...] = ()


def action_named(sheet: Sheet, name: str) -> Action | None:
    return next((action for action in sheet.actions if term(action.name) == term(name)), None)


def actions_now(rules: Ruleset, creature: Creature) -> list[ActionNow]:
    return [
        ActionNow(
            action=action,
            attack=None if action.attack is None else attack_roll(rules, creature, action).modifier,
            bonuses=_bonuses(rules, creature, action),
            parts=_parts(rules, creature, action),
            affordable=not (cost := action.cost)
            or can_pay(creature, cost.counter, 1 if cost.amount == "chosen" else cost.amount),
        )
        for action in creature.sheet.actions
    ]


def _bonuses(rules: Ruleset, creature: Creature, action: Action) -> tuple[int, ...]:
    try:
        steps = list(routine(creature, action)) if action.sequence else []
    except Refusal:  # It names an action that the sheet lacks, which playing it will say.
        return ()
    return tuple(attack_roll(rules, creature, step).modifier for step in steps if step.attack is not None)


def _parts(rules: Ruleset, source: Creature | None, action: Action, critical: bool = False) -> tuple[DamagePart, ...]:
    harms = harm_of(rules, source, action, critical)
    return tuple(DamagePart(written(harm.terms), harm.damage_type or None) for harm in harms)


def chances(table: Table, intent: Intent) -> list[Chance]:
    """They follow from secrets, so they are for the GM alone."""
    rules, found = RULESETS[table.ruleset], []
    for key, action, target_id in steps_of(table.creatures, intent):
        source, target = table.creatures.get(key or ""), table.creatures[target_id]
        check, chance = Check(0), None
        if action.attack is not None:
            aim = aim_at(rules, source, target, action, intent)
            check, chance = aim.check, (1 - aim.check.chance_to_fail()) * (1 - aim.miss_chance / 100)
        elif action.dc is not None:
            check = check_against(rules, target, action)
            chance = (
                0.0
                if is_immune(Scene(table, rules, ExtremeDice()).actor(target_id), action, key)
                else check.chance_to_fail()
            )
        found.append(
            Chance(
                source=key,
                action=action.name,
                target=target_id,
                is_attack=action.attack is not None,
                chance=chance,
                needs=None if chance is None else check.needs,
                modifier=check.modifier,
                against=None if chance is None else check.dc,
                advantage=check.advantage and not check.disadvantage,
                disadvantage=check.disadvantage and not check.advantage,
                parts=_parts(rules, source, action),
                critical_parts=_parts(rules, source, action, critical=True) if action.attack is not None else (),
            )
        )
    return found


def only_helps(table: Table, intent: Intent) -> bool:
    """Whether it is healing, temporary hit points or a helpful ready-made effect, on members of the party alone."""
    rules = RULESETS[table.ruleset]
    steps = steps_of(table.creatures, intent)
    return all(_helps(rules, step.action, table.creatures[step.target]) for step in steps)


def is_help(rules: Ruleset, action: Action) -> bool:
    """Whether it does nothing but heal, or give temporary hit points or a helpful ready-made effect."""
    harms = action.attack is not None or action.parts or action.tracks or action.riders or action.check
    return not harms and (action.effect is None or _is_helpful(rules, action.effect))


def _helps(rules: Ruleset, action: Action, target: Creature) -> bool:
    mends = rules.mended_by(target) == action.energy if action.energy else not action.save
    return target.in_party and mends and is_help(rules, action)


def _is_helpful(rules: Ruleset, effect: EffectTerms) -> bool:
    preset = rules.presets.get(term(effect.preset or ""))
    as_made = EffectTerms(preset=effect.preset, caster_level=effect.caster_level, duration=effect.duration)
    return preset is not None and not preset.harmful and effect == as_made
