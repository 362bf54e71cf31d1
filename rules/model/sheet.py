"""What is written on a character sheet or a stat block. Play changes the creature, never its sheet."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from rules.model import limits
from rules.model.actions import Actions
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
)
from rules.model.modifiers import Modifiers
from rules.model.qualities import Counter, Defenses, Regeneration, Traits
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


class ClassLevels(Value, frozen=True, kw_only=True):
    """Levels in one class. `rolls` are for the levels that do not take the top face; null takes the fixed value."""

    name: Label = ""
    hit_die: Faces
    levels: Level = 1
    rolls: Annotated[tuple[Positive | None, ...], Meta(max_length=limits.LEVEL)] = ()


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
    actions: Actions = ()

    @property
    def total_level(self) -> int:
        return self.level or sum(taken.levels for taken in self.classes) or 1


def modifier(score: int) -> int:
    return (score - 10) // 2
