"""What a creature can have beyond its figures: traits, defences and things with a number of uses."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.model import limits
from rules.model.limits import DiceText, Figure, Label, Name, Phrase, Positive, Words
from rules.model.values import Value


class Trait(StrEnum):
    TOUGHNESS = "toughness"
    DIEHARD = "diehard"
    FEROCITY = "ferocity"
    ORC_FEROCITY = "orc_ferocity"
    EVASION = "evasion"
    IMPROVED_EVASION = "improved_evasion"
    RELENTLESS_ENDURANCE = "relentless_endurance"
    UNDEAD_FORTITUDE = "undead_fortitude"
    DEATH_WARD = "death_ward"
    DEATH_SAVES = "death_saves"
    DEATH_SAVE_ADVANTAGE = "death_save_advantage"
    CONCENTRATION_ADVANTAGE = "concentration_advantage"
    INCORPOREAL = "incorporeal"
    REGENERATES_AT_ZERO = "regenerates_at_zero"
    SUMMONED = "summoned"
    UNCANNY_DODGE = "uncanny_dodge"
    NEGATIVE_ENERGY_AFFINITY = "negative_energy_affinity"
    NO_HEALING = "no_healing"
    BEST_HEALING = "best_healing"
    SWARM = "swarm"


DefenseKind = Literal["immune", "resist", "vulnerable", "dr", "hardness"]


Refill = Literal["turn", "recharge", "short_rest", "long_rest", "never"]


class Defense(Value, frozen=True):
    """`to` is a damage type, a condition or "all". `unless` names what gets past, such as "magic or silver"."""

    kind: DefenseKind
    to: Label | None = None
    amount: Figure | None = None
    unless: Phrase | None = None


class Regeneration(Value, frozen=True):
    """`stopped_by` lists damage types or tags."""

    amount: Positive
    stopped_by: Words = ()


class Counter(Value, frozen=True):
    """Uses of something named. With `refill` set to "recharge", a d6 of `recharge` or more at turn start refills it."""

    name: Name
    maximum: Positive = 1
    refill: Refill = "never"
    recharge: Annotated[int, Meta(ge=1, le=6)] = 5
    cooldown: Annotated[DiceText | None, Meta(description="Once spent, it refills this many rounds later.")] = None


Defenses = Annotated[tuple[Defense, ...], Meta(max_length=limits.DEFENSES)]


Traits = Annotated[tuple[Trait, ...], Meta(max_length=2 * len(Trait))]
