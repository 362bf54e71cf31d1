"""What moves a figure: a number, dice, a way of rolling, or a factor."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta

from rules.model import limits
from rules.model.amounts import formula, written
from rules.model.limits import Bonus, DiceText, Label
from rules.model.refusals import Reason, Refusal
from rules.model.terms import DAMAGE_TYPES, term
from rules.model.values import Value, replace

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
SAVES = tuple(f"{ability}_save" for ability in ABILITIES)
OTHER_TARGETS = ("saves", "ac", "attack", "damage", "checks", "initiative", "speed", "attacked", "miss_chance")
TARGETS = (*ABILITIES, *SAVES, *OTHER_TARGETS)
FACTORS = (0, 0.5, 2)


class Modifier(Value, frozen=True):
    """One of `by`, `roll` and `times`. Dice in `by` are rolled with each roll that they modify."""

    to: Annotated[Label, Meta(description=f"One of: {', '.join(TARGETS)}.")]
    by: Bonus | DiceText | None = None
    type: Annotated[Label | None, Meta(description="The bonus type, where the game has them.")] = None
    only: Annotated[Label | None, Meta(description='A word that the roll must carry, such as "melee".')] = None
    roll: Literal["advantage", "disadvantage", "fail"] | None = None
    times: Annotated[int | float | None, Meta(description="For speed alone: 0, 0.5 or 2.")] = None
    damage_type: Annotated[Label | None, Meta(description="Of dice that are added to damage.")] = None

    @property
    def flat(self) -> int:
        return self.by if isinstance(self.by, int) else 0


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=limits.MODIFIERS)]


def checked_modifiers(modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """With their words in the rules' own spelling, so that "Natural Armor" meets "natural armor"."""
    return tuple(map(_checked, modifiers))


def _checked(modifier: Modifier) -> Modifier:
    by, to = modifier.by, modifier.to
    if to not in TARGETS:
        raise Refusal(Reason.UNKNOWN_FIGURE, found=to, choices=list(TARGETS))
    if isinstance(by, str):
        by = written(formula(by, signed=True))
    is_rolled = to not in (*ABILITIES, "ac", "speed", "miss_chance")
    fitting = (
        [by, modifier.roll, modifier.times].count(None) == 2
        and (is_rolled or not isinstance(by, str))
        and (modifier.roll is None or (is_rolled and to != "damage"))
        and (modifier.times is None or (to == "speed" and modifier.times in FACTORS))
        and (not modifier.damage_type or (to == "damage" and term(modifier.damage_type) in DAMAGE_TYPES))
        and (isinstance(by, str) or abs(by or 0) <= limits.BONUS)
    )
    if not fitting:
        raise Refusal(Reason.BAD_MODIFIER)
    kind, only, damage_type = (
        term(word or "") or None for word in (modifier.type, modifier.only, modifier.damage_type)
    )
    return replace(modifier, by=by, type=None if kind == "untyped" else kind, only=only, damage_type=damage_type)
