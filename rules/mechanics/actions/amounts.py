"""Rolling an action's damage and healing. A monster's dice are for the GM alone."""

from rules.kernel.scene import Scene
from rules.mechanics.actions.attacks import flat_of, harm_of, terms_of
from rules.model import facts, limits
from rules.model.actions import Action, Amounts
from rules.model.amounts import Formula, written
from rules.model.creature import Creature, without_secrets
from rules.model.events import Rule
from rules.model.values import replace

Parts = tuple[tuple[int, str], ...]


def roll(
    scene: Scene, source: Creature | None, terms: Formula, rule: Rule | None = None, known: Formula | None = None
) -> int:
    """`known` is the terms without any hidden effect: the same dice with another number, or none at all."""
    total, rolls = scene.dice.sum(terms)
    if rolls:
        with scene.secretly(known == () or not (source and source.in_party)):
            told = facts.Rolled(dice=str(written(terms)), amount=total)
            if known and known != terms:
                told = replace(
                    told, known_dice=str(written(known)), known_amount=total - flat_of(terms) + flat_of(known)
                )
            scene.tell(told, rule, creature=source.id if source else None, rolls=rolls)
    return min(total, limits.AMOUNT)


def roll_damage(scene: Scene, source: Creature | None, action: Action, thrown: int | None, critical: bool) -> Parts:
    """`thrown` stands for the first part with all its bonuses. Extra dice join the part of their type."""
    harms = harm_of(scene.rules, source, action, critical)
    in_the_open = harm_of(scene.rules, source and without_secrets(source), action, critical)
    rule = scene.rules.critical_rule if critical else None
    parts: list[tuple[int, str]] = []
    for place, (terms, damage_type) in enumerate(harms):
        is_extra = place >= len(action.parts)
        is_known = (terms, damage_type) in in_the_open[len(action.parts) :]
        known = (terms if is_known else ()) if is_extra else in_the_open[place].terms
        if thrown is not None and (is_extra or not place):
            parts += [] if is_extra else [(thrown, damage_type)]
        elif is_extra and damage_type == parts[0][1]:
            parts[0] = (parts[0][0] + roll(scene, source, terms, rule, known), damage_type)
        else:
            parts.append((roll(scene, source, terms, rule, known), damage_type))
    return tuple(parts)


def roll_for_all(scene: Scene, source: Creature | None, action: Action, thrown: int | None) -> Amounts:
    parts = tuple(max(amount, 0) for amount, _ in roll_damage(scene, source, action, thrown, critical=False))
    return roll_help(scene, source, action, None if parts else thrown, parts)


def roll_help(
    scene: Scene, source: Creature | None, action: Action, thrown: int | None, parts: tuple[int, ...] = ()
) -> Amounts:
    """`thrown` stands for the healing, or else for the temporary hit points."""

    def rolled(amount: int | str | None) -> int:
        return max(roll(scene, source, terms_of(amount or 0)), 0)

    heal, temp_hp = action.heal, action.temp_hp
    if thrown is not None:
        heal, temp_hp = (heal, thrown) if heal is None and temp_hp is not None else (thrown, temp_hp)
    return Amounts(parts=parts, heal=rolled(heal), temp_hp=rolled(temp_hp))
