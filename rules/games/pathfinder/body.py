"""Constitution: what it adds to hit points, where it puts death, and the rolls that depend on it."""

from rules.creature import Creature, Prompt
from rules.dice import Check
from rules.events import Rule
from rules.maximum import Extra
from rules.pathfinder.conditions import conditions_of, is_undead, is_unliving
from rules.prompts import DYING_DC
from rules.sheet import Trait, modifier

HP_PER_NEGATIVE_LEVEL = 5
SHAKEN_OR_SICKENED = 2


def con_score(creature: Creature) -> int:
    """Drain and bonuses change the score itself. Con damage does not."""
    return creature.sheet.con - creature.con_drain + sum(effect.con for effect in creature.effects)


def hp_modifier(creature: Creature) -> int:
    if is_unliving(creature):
        return modifier(creature.sheet.cha) if is_undead(creature) else 0
    return modifier(con_score(creature))


def hp_extras(creature: Creature, _total: int) -> list[Extra]:
    if not creature.con_damage and not creature.negative_levels:
        return []
    return [
        Extra("con_damage", -creature.level * (creature.con_damage // 2)),
        Extra("negative_levels", -HP_PER_NEGATIVE_LEVEL * creature.negative_levels),
    ]


def dies_at(creature: Creature) -> int:
    return 0 if is_unliving(creature) or creature.has(Trait.SUMMONED) else -max(con_score(creature), 0)


def is_regenerating(creature: Creature) -> bool:
    return creature.sheet.regeneration is not None and not creature.regeneration_off


def fatal(creature: Creature, _maximum: int) -> Rule | None:
    return ruined(creature) or out_of_hit_points(creature)


def ruined(creature: Creature) -> Rule | None:
    if is_unliving(creature):
        return None
    if con_score(creature) <= creature.con_damage:
        return Rule.CON_DAMAGE if creature.con_damage else Rule.CON_DRAIN
    return Rule.NEGATIVE_LEVELS if creature.negative_levels >= creature.level else None


def out_of_hit_points(creature: Creature) -> Rule | None:
    """A regenerating creature cannot die of lost hit points."""
    if creature.hp > 0 or creature.hp > dies_at(creature):
        return None
    if creature.has(Trait.SUMMONED):
        return Rule.SUMMONED
    if is_unliving(creature):
        return Rule.DESTROYED
    return None if is_regenerating(creature) else Rule.MINUS_CON


def _penalties(creature: Creature) -> int:
    """What weighs on every check and save. A death ward suspends the penalty of negative levels."""
    ailments = len(conditions_of(creature) & {"shaken", "sickened"}) if creature.effects else 0
    return SHAKEN_OR_SICKENED * ailments + (0 if creature.has(Trait.DEATH_WARD) else creature.negative_levels)


def dying_check(creature: Creature) -> Check:
    """A Constitution check, less the hit points below 0. It is no save, so bonuses to saves do not help."""
    con = modifier(con_score(creature)) - creature.con_damage // 2
    return Check(DYING_DC, con + creature.hp - _penalties(creature), twenty_passes=True)


def saving_throw(creature: Creature, dc: int, bonus: int = 0) -> Check:
    bonus += sum(effect.saves for effect in creature.effects) - _penalties(creature)
    return Check(dc, bonus, twenty_passes=True, one_fails=True)


def fortitude(creature: Creature, dc: int, bonus: int = 0) -> Check:
    sheet = creature.sheet
    if is_unliving(creature):
        return saving_throw(creature, dc, bonus + (hp_modifier(creature) if sheet.con_save is None else sheet.con_save))
    base = 0 if sheet.con_save is None else sheet.con_save - modifier(sheet.con)
    return saving_throw(creature, dc, bonus + base + modifier(con_score(creature)) - creature.con_damage // 2)


def check(creature: Creature, prompt: Prompt) -> Check:
    effect = creature.saved_against(prompt)
    if effect and effect.save:
        save = fortitude if effect.save.ability in ("con", "fortitude") else saving_throw
        return save(creature, prompt.dc, effect.save.bonus)
    return dying_check(creature)
