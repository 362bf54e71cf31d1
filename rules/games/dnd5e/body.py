"""Constitution, exhaustion, and the saves that depend on them."""

from rules.commands import Afflict, PromptKind
from rules.creature import Creature, Prompt
from rules.dice import Check
from rules.dnd5e.editions import Edition
from rules.events import EventKind, Rule
from rules.maximum import Extra
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene
from rules.sheet import Trait, modifier

FATAL_EXHAUSTION = 6


def con_modifier(creature: Creature) -> int:
    """The creature's own, which its hit points follow even while it wears another shape."""
    return modifier(creature.sheet.con + sum(effect.con for effect in creature.effects))


def hp_extras(edition: Edition, creature: Creature, total: int) -> list[Extra]:
    halved_at = edition.exhaustion_halves_maximum_at
    return [Extra("exhaustion", total // 2 - total)] if halved_at and creature.exhaustion >= halved_at else []


def fatal(creature: Creature, maximum: int) -> Rule | None:
    if creature.exhaustion >= FATAL_EXHAUSTION:
        return Rule.EXHAUSTION
    return Rule.NO_MAXIMUM if maximum <= 0 else None


def saving_throw(edition: Edition, creature: Creature, dc: int, bonus: int = 0) -> Check:
    penalty = edition.exhaustion_save_penalty * creature.exhaustion
    hampered_at = edition.exhaustion_gives_disadvantage_at
    hampered = hampered_at is not None and creature.exhaustion >= hampered_at
    return Check(dc, bonus + sum(effect.saves for effect in creature.effects) - penalty, disadvantage=hampered)


def con_save(edition: Edition, creature: Creature, dc: int, bonus: int = 0) -> Check:
    sheet = creature.sheet
    proficiency = 0 if sheet.con_save is None else sheet.con_save - modifier(sheet.con)
    con = (creature.form or sheet).con + sum(effect.con for effect in creature.effects)
    return saving_throw(edition, creature, dc, modifier(con) + proficiency + bonus)


def death_save(edition: Edition, creature: Creature, dc: int) -> Check:
    advantage = creature.has(Trait.DEATH_SAVE_ADVANTAGE)
    return saving_throw(edition, creature, dc)._replace(advantage=advantage, twenty_passes=True, one_fails=True)


def check(edition: Edition, creature: Creature, prompt: Prompt) -> Check:
    if prompt.kind is PromptKind.DEATH_SAVE:
        return death_save(edition, creature, prompt.dc)
    effect = creature.saved_against(prompt)
    if effect and effect.save:
        save = con_save if effect.save.ability in ("con", "fortitude") else saving_throw
        return save(edition, creature, prompt.dc, effect.save.bonus)
    return con_save(edition, creature, prompt.dc)._replace(advantage=creature.has(Trait.CONCENTRATION_ADVANTAGE))


def afflict(scene: Scene, command: Afflict) -> None:
    who = scene.actor(command.target)
    if command.con_damage or command.con_drain or command.negative_levels:
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    if command.exhaustion is None:
        raise Refusal(Reason.NOTHING_GIVEN)
    if command.exhaustion > who.now.exhaustion and "exhaustion" in scene.rules.immunities(who.now):
        raise Refusal(Reason.IMMUNE)
    set_exhaustion(who, command.exhaustion)


def count_up(who: Actor, levels: int) -> None:
    set_exhaustion(who, min(max(who.now.exhaustion + levels, 0), FATAL_EXHAUSTION))


def set_exhaustion(who: Actor, level: int) -> None:
    before = who.now
    who.set(exhaustion=level)
    who.tell(EventKind.AFFLICTED, Rule.EXHAUSTION, affliction="exhaustion", amount=level)
    who.rules.resize(who, before, 0)
