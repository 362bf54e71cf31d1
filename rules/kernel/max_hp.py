"""Maximum hit points, and the health words that are measured against them."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import islice

from rules.kernel.conditions import kept_with_the_creature
from rules.kernel.resolver import figures_of
from rules.kernel.rulebook import Extra, Rulebook
from rules.model import limits
from rules.model.creature import Creature
from rules.model.options import Options
from rules.model.qualities import Trait
from rules.model.sheet import ClassLevels, Sheet
from rules.model.values import Value

TOUGHNESS_AT_LEAST = 3


class Health(StrEnum):
    HEALTHY = "healthy"
    WOUNDED = "wounded"
    BLOODIED = "bloodied"
    DOWN = "down"
    DEAD = "dead"


class LevelLine(Value, frozen=True, kw_only=True):
    """One level's hit points: `value` from the die (how: "top", "rolled" or "fixed") plus `con` makes `gained`."""

    level: int
    name: str
    die: int
    how: str
    value: int
    con: int
    gained: int
    total: int


class MaxHpWorking(Value, frozen=True):
    levels: tuple[LevelLine, ...]
    extras: tuple[Extra, ...]
    total: int


def fixed_value(hit_die: int) -> int:
    return hit_die // 2 + 1


def level_gain(face: int, modifier: int) -> int:
    return max(face + modifier, 1)


@lru_cache(maxsize=256)
def level_lines(classes: tuple[ClassLevels, ...], con: int) -> tuple[LevelLine, ...]:
    """The first level takes the top face, the others a roll or the fixed value. Each adds Con and gives at least 1."""
    lines = []
    total = 0
    for level, (taken, how, value) in enumerate(islice(_faces(classes), limits.LEVEL), 1):
        gained = level_gain(value, con)
        total += gained
        lines.append(
            LevelLine(
                level=level,
                name=taken.name,
                die=taken.hit_die,
                how=how,
                value=value,
                con=con,
                gained=gained,
                total=total,
            )
        )
    return tuple(lines)


def _faces(classes: tuple[ClassLevels, ...]) -> Iterator[tuple[ClassLevels, str, int]]:
    for position, taken in enumerate(classes):
        if position == 0:
            yield taken, "top", taken.hit_die
        rolls = iter(taken.rolls)
        for _ in range(taken.levels - 1 if position == 0 else taken.levels):
            roll = next(rolls, None)
            yield (taken, "rolled", roll) if roll else (taken, "fixed", fixed_value(taken.hit_die))


def sheet_modifier(rules: Rulebook, sheet: Sheet) -> int:
    """What the sheet alone adds to each level, before anything that play has done."""
    return rules.hp_modifier(unplayed(rules, sheet))


def unplayed(rules: Rulebook, sheet: Sheet) -> Creature:
    creature: Creature = rules.creature(id="", added=0, name="", sheet=sheet, hp=0)
    return creature


def level_extras(sheet: Sheet, level: int, tough: bool) -> list[Extra]:
    """What grows with the level, beside the dice."""
    toughness = max(TOUGHNESS_AT_LEAST, level) if tough else 0
    return [
        Extra("per_level", sheet.hp_per_level * level),
        Extra("bonus", sheet.hp_bonus),
        Extra("toughness", toughness),
    ]


def working(rules: Rulebook, creature: Creature) -> MaxHpWorking:
    """The total here may be below the game's least maximum."""
    sheet, level = creature.sheet, creature.level
    levels: tuple[LevelLine, ...] = ()
    if borrowed := rules.borrowed_maximum(creature):
        extras = [borrowed]
    elif sheet.max_hp:
        moved = figures_of(rules, creature).scores_moved
        change = rules.hp_modifier(creature) - sheet_modifier(rules, sheet) if moved else 0
        extras = [Extra("typed", sheet.max_hp), Extra("con", level * change)]
    else:
        levels = level_lines(sheet.classes, rules.hp_modifier(creature))
        extras = level_extras(sheet, level, creature.has(Trait.TOUGHNESS))
    extras += [Extra("effect", e.max_hp, e.name, e.hidden) for e in creature.effects if e.max_hp]
    total = (levels[-1].total if levels else 0) + sum(extra.amount for extra in extras)
    for extra in rules.hp_extras(creature, total):
        extras.append(extra)
        total += extra.amount
    return MaxHpWorking(levels, tuple(extra for extra in extras if extra.amount), total)


@kept_with_the_creature
def raw_maximum(rules: Rulebook, creature: Creature) -> int:
    return working(rules, creature).total


def max_hp(rules: Rulebook, creature: Creature) -> int:
    return max(raw_maximum(rules, creature), rules.least_maximum)


def is_bloodied(rules: Rulebook, options: Options, creature: Creature, maximum: int) -> bool:
    """Below a third or a quarter, or at half or less."""
    line = options.bloodied or rules.bloodied
    if creature.dead:
        return False
    return creature.hp * 2 <= maximum if line == "half" else creature.hp * (3 if line == "third" else 4) < maximum


def health(creature: Creature, maximum: int, bloodied: bool, conscious: bool) -> Health:
    if creature.dead:
        return Health.DEAD
    if not conscious:
        return Health.DOWN
    if bloodied:
        return Health.BLOODIED
    return Health.HEALTHY if creature.hp * 2 >= maximum else Health.WOUNDED
