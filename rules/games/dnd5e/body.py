"""Constitution and exhaustion: what they do to the maximum, and when they kill."""

from rules.games.dnd5e.conditions import FATAL_EXHAUSTION
from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.editions import edition_of
from rules.kernel.figure import Origin
from rules.kernel.resolver import resolve
from rules.kernel.rulebook import DYING_DC, Extra, Rulebook
from rules.model.dice import Check
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import modifier


def hp_modifier(rules: Rulebook, creature: FifthCreature) -> int:
    """The creature's own, which its hit points follow even while it wears another shape."""
    con = resolve(rules, creature, "con")
    return modifier(con.total - sum(line.modifier.flat for line in con.lines if line.origin is Origin.FORM))


def hp_extras(rules: Rulebook, creature: FifthCreature, total: int) -> list[Extra]:
    halved_at = edition_of(rules).exhaustion_halves_maximum_at
    return [Extra("exhaustion", total // 2 - total)] if halved_at and creature.exhaustion >= halved_at else []


def fatal(creature: FifthCreature, maximum: int) -> Rule | None:
    if creature.exhaustion >= FATAL_EXHAUSTION:
        return Rule.EXHAUSTION
    return Rule.NO_MAXIMUM if maximum <= 0 else None


def death_save_check(rules: Rulebook, creature: FifthCreature) -> Check:
    """It follows no ability, but whatever moves all saves moves it."""
    check = resolve(rules, creature, "saves").check(DYING_DC)
    advantage = check.advantage or creature.has(Trait.DEATH_SAVE_ADVANTAGE)
    return check._replace(advantage=advantage, twenty_passes=True, one_fails=True)
