"""What is written on a character sheet or a stat block. Play changes the creature, never its sheet."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules.model import limits
from rules.model.limits import (
    Bonus,
    Change,
    DiceText,
    Faces,
    Figure,
    Label,
    Level,
    Name,
    Phrase,
    Positive,
    Score,
    Words,
)
from rules.model.modifiers import Modifiers
from rules.model.values import Value


class Kind(StrEnum):
    PC = "pc"
    ALLY = "ally"
    NPC = "npc"
    MONSTER = "monster"


class Status(StrEnum):
    UP = "up"
    DISABLED = "disabled"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"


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


DefenseKind = Literal["immune", "resist", "vulnerable", "dr", "hardness"]
Refill = Literal["turn", "recharge", "short_rest", "long_rest", "never"]


class ClassLevels(Value, frozen=True, kw_only=True):
    """Levels in one class. `rolls` are for the levels that do not take the top face; null takes the fixed value."""

    name: Label = ""
    hit_die: Faces
    levels: Level = 1
    rolls: Annotated[tuple[Positive | None, ...], Meta(max_length=limits.LEVEL)] = ()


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


Defenses = Annotated[tuple[Defense, ...], Meta(max_length=limits.DEFENSES)]
Traits = Annotated[tuple[Trait, ...], Meta(max_length=2 * len(Trait))]


Save = Annotated[Bonus | None, Meta(description="The printed bonus. Default: the ability's modifier.")]
Skills = Annotated[dict[Name, Bonus], Meta(max_length=limits.SKILLS, description="Each skill's printed bonus.")]


class Scores(Value, frozen=True, kw_only=True):
    """A class of its own, since inside it `str` and `int` are scores and no longer types."""

    str: Score = 10
    dex: Score = 10
    con: Score = 10
    int: Score = 10
    wis: Score = 10
    cha: Score = 10


class Sheet(Scores, frozen=True, kw_only=True):
    """Its figures are printed totals. Play moves them by the change that it causes."""

    classes: Annotated[tuple[ClassLevels, ...], Meta(max_length=20)] = ()
    max_hp: Annotated[Positive | None, Meta(description="A typed maximum, in place of the total of `classes`.")] = None
    level: Annotated[Level | None, Meta(description="Default: the total of `classes`, or 1.")] = None
    hp_per_level: Bonus = 0
    hp_bonus: Change = 0
    ac: Annotated[Bonus, Meta(description="Armour class, with the Dex modifier.")] = 10
    touch_ac: Bonus | None = None
    flat_footed_ac: Bonus | None = None
    cr: Annotated[Label | None, Meta(description='Challenge rating, such as "1/4".')] = None
    xp: Annotated[int, Meta(ge=0, le=limits.EXPERIENCE)] | None = None
    hp_dice: DiceText | None = None
    stat_block: Annotated[
        str, Meta(max_length=limits.STAT_BLOCK, description="Lines of text, with `## Heading` and `**Name.** text`.")
    ] = ""
    origin: Annotated[Phrase, Meta(description="Where the sheet comes from.")] = ""
    str_save: Save = None
    dex_save: Save = None
    con_save: Save = None
    int_save: Save = None
    wis_save: Save = None
    cha_save: Save = None
    initiative_bonus: Annotated[Bonus | None, Meta(description="Default: the Dex modifier.")] = None
    speed: Annotated[int, Meta(ge=0, le=limits.SPEED, description="In feet.")] = 30
    skills: Skills = {}
    included: Annotated[Modifiers, Meta(description="What the printed totals already hold, such as armour.")] = ()
    creature_type: Annotated[Phrase, Meta(description="Free text; undead and construct matter to the rules.")] = ""
    defenses: Defenses = ()
    traits: Traits = ()
    fast_healing: Figure = 0
    regeneration: Regeneration | None = None
    counters: Annotated[tuple[Counter, ...], Meta(max_length=limits.COUNTERS)] = ()

    @property
    def total_level(self) -> int:
        return self.level or sum(taken.levels for taken in self.classes) or 1


def modifier(score: int) -> int:
    return (score - 10) // 2
