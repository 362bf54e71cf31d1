"""Ability scores: what they add to hit points, where they put death, and what happens when one runs out."""

from rules.games.pathfinder.creature import PathfinderCreature, is_unliving, vital_ability
from rules.kernel.figure import Origin
from rules.kernel.resolver import figures_of, figures_under, resolve
from rules.kernel.rulebook import DYING_DC, Extra, Rulebook
from rules.model.dice import Check
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import modifier

HP_PER_NEGATIVE_LEVEL = 5


def sound_score(rules: Rulebook, creature: PathfinderCreature, ability: str) -> int:
    """With its bonuses and its drain. A penalty never takes the last point of a score."""
    score = figures_under(rules, creature, frozenset(), frozenset()).resolve(ability)
    outdone = sum(line.modifier.flat for line in score.lines if line.origin is Origin.INCLUDED and not line.counts)
    drain: int = getattr(creature, f"{ability}_drain")
    return score.printed + sum(max(each.flat, 0) for each in score.counting) - outdone - drain


def is_spent(rules: Rulebook, creature: PathfinderCreature, ability: str) -> bool:
    """Whether damage equals the score, or drain has brought it to 0."""
    damage, drain = getattr(creature, f"{ability}_damage"), getattr(creature, f"{ability}_drain")
    return bool(damage or drain) and sound_score(rules, creature, ability) <= damage


def hp_modifier(rules: Rulebook, creature: PathfinderCreature) -> int:
    """Drain and bonuses change the score itself. Damage does not."""
    ability = vital_ability(creature.sheet)
    return modifier(figures_of(rules, creature).total(ability)) if ability else 0


def hp_extras(creature: PathfinderCreature, total: int) -> list[Extra]:
    damage = f"{vital_ability(creature.sheet) or 'con'}_damage"
    return [
        Extra(damage, -creature.level * (getattr(creature, damage) // 2)),
        Extra("negative_levels", -HP_PER_NEGATIVE_LEVEL * creature.negative_levels),
    ]


def dies_at(rules: Rulebook, creature: PathfinderCreature) -> int:
    if is_unliving(creature.sheet) or creature.has(Trait.SUMMONED):
        return 0
    return -figures_of(rules, creature).total("con")


def is_past_saving(rules: Rulebook, creature: PathfinderCreature) -> bool:
    return creature.hp <= 0 and creature.hp <= dies_at(rules, creature)


def is_regenerating(creature: PathfinderCreature) -> bool:
    return creature.sheet.regeneration is not None and not creature.regeneration_off


def fatal(rules: Rulebook, creature: PathfinderCreature, maximum: int) -> Rule | None:
    return _ruined(rules, creature) or out_of_hit_points(rules, creature)


def _ruined(rules: Rulebook, creature: PathfinderCreature) -> Rule | None:
    if is_unliving(creature.sheet):
        return None
    if is_spent(rules, creature, "con") or not creature.sheet.con:
        return Rule.CON_DAMAGE if creature.con_damage else Rule.CON_DRAIN
    return Rule.NEGATIVE_LEVELS if creature.negative_levels >= creature.level else None


def out_of_hit_points(rules: Rulebook, creature: PathfinderCreature) -> Rule | None:
    """A regenerating creature cannot die of lost hit points."""
    if not is_past_saving(rules, creature):
        return None
    if creature.has(Trait.SUMMONED):
        return Rule.SUMMONED
    if is_unliving(creature.sheet):
        return Rule.DESTROYED
    return None if is_regenerating(creature) else Rule.MINUS_CON


def dying_check(rules: Rulebook, creature: PathfinderCreature) -> Check:
    """A Constitution check, less the hit points below 0. It is no save, so bonuses to saves do not help."""
    return resolve(rules, creature, "con_check").check(DYING_DC).plus(creature.hp)._replace(twenty_passes=True)
