"""Things that sit on a creature for a while, and how long that is."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta

from rules.model import limits
from rules.model.hits import DamagePart
from rules.model.limits import Amount, Bonus, Change, DiceText, Figure, Id, Label, Level, Score, Words
from rules.model.modifiers import ABILITIES, Modifier, Modifiers
from rules.model.qualities import Defense, Defenses, Trait, Traits
from rules.model.values import Value

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Until = Literal["start_of_turn", "end_of_turn", "short_rest", "long_rest"]
SaveName = Literal["str", "dex", "con", "int", "wis", "cha", "fortitude", "reflex", "will"]
SAVE_ABILITIES = {"fortitude": "con", "reflex": "dex", "will": "wis"}
UNITS = {"rounds": ROUND, "minutes": MINUTE, "hours": HOUR, "days": DAY}

# A position in the initiative order. Lower sorts first, and there is always room between two.
Place = tuple[int, ...]


Rounds = Annotated[int, Meta(ge=0, le=limits.DAYS * DAY // ROUND)]
Minutes = Annotated[int, Meta(ge=0, le=limits.DAYS * DAY // MINUTE)]
Hours = Annotated[int, Meta(ge=0, le=limits.DAYS * DAY // HOUR)]
Days = Annotated[int, Meta(ge=0, le=limits.DAYS)]


class Span(Value, frozen=True, kw_only=True):
    rounds: Rounds = 0
    minutes: Minutes = 0
    hours: Hours = 0
    days: Days = 0

    @property
    def seconds(self) -> int:
        return self.rounds * ROUND + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY


class Duration(Value, frozen=True, kw_only=True):
    """A length of time, which may be dice, or `until` a rest, or the start or end of the next turn `of` a creature.

    Without `of`, that is each target's own.
    """

    rounds: Rounds | DiceText = 0
    minutes: Minutes | DiceText = 0
    hours: Hours | DiceText = 0
    days: Days | DiceText = 0
    until: Until | None = None
    of: Id | None = None

    def seconds(self, count: Callable[[int | str], int]) -> int:
        """`count` turns dice into a number."""
        return sum(count(getattr(self, unit)) * length for unit, length in UNITS.items())


class Ending(Value, frozen=True, kw_only=True):
    """A duration once it has begun. Whichever of `at` and `until` comes first ends it."""

    at: int | None = None
    place: Place = ()  # Where in the round that starts `at` it ends; empty for the top.
    until: Until | None = None
    of: str | None = None
    begun_in: int | None = None  # The encounter's turn count, since the turn in progress is never the "next" one.


class RepeatedSave(Value, frozen=True):
    """A save on each of the victim's turns, which ends the effect. `bonus` is beyond what its sheet knows."""

    ability: SaveName
    dc: Score
    when: Literal["start_of_turn", "end_of_turn"] = "end_of_turn"
    bonus: Bonus = 0
    secret_dc: Annotated[bool, Meta(description="Players are not told the DC.")] = False

    @property
    def figure(self) -> str:
        return save_figure(self.ability)


def save_figure(save: SaveName) -> str:
    return f"{SAVE_ABILITIES.get(save, save)}_save"


Sharing = Literal["half", "same"]


class Effect(Value, frozen=True, kw_only=True):
    name: str
    preset: str | None = None
    conditions: tuple[str, ...] = ()
    raises: tuple[tuple[str, int], ...] = ()  # Tracks such as exhaustion, and by how much, until it ends.
    ending: Ending | None = None
    source: str | None = None
    concentration: bool = False
    hidden: bool = False
    max_hp: int = 0
    modifiers: tuple[Modifier, ...] = ()
    shares: Sharing | None = None  # Its source takes part of each hit on its bearer.
    ongoing: DamagePart | None = None
    bleed: int | str | None = None
    grants_temp_hp: bool = False  # Their pool is named after the effect, and ends with it.
    temp_hp_each_turn: int = 0
    traits: tuple[Trait, ...] = ()
    defenses: tuple[Defense, ...] = ()
    save: RepeatedSave | None = None
    ends_when_unconscious: bool = False
    ends_when_healed: bool = False
    stops_up_to: int | None = None  # The damage that its damage reduction can still stop.
    begun_at: int | None = None  # Kept for a ready-made effect, since what follows it may depend on how long it lasted.

    @property
    def moves_the_maximum(self) -> bool:
        """Whether it might. In some creatures Charisma does what Constitution does in others."""
        return bool(self.max_hp or self.traits) or any(modifier.to in ABILITIES for modifier in self.modifiers)


class TempHp(Value, frozen=True):
    """One pool of temporary hit points."""

    amount: int
    source: str = ""
    ending: Ending | None = None


Untyped = Annotated[Bonus, Meta(description="The short way to write an untyped modifier.")]


class EffectTerms(Value, frozen=True, kw_only=True):
    """An effect as it is asked for."""

    name: Label = ""
    preset: Label | None = None
    amount: Annotated[Amount | None, Meta(description="The figure of a preset, a bleed or a counted condition.")] = None
    caster_level: Annotated[Level | None, Meta(description="For a preset. Default: the source's level.")] = None
    conditions: Annotated[Words | None, Meta(description="Default: the name, if it is a condition.")] = None
    duration: Duration | None = None
    source: Id | None = None
    concentration: bool = False
    hidden: bool = False
    max_hp: Change = 0
    modifiers: Modifiers = ()
    con: Untyped = 0
    ac: Untyped = 0
    saves: Untyped = 0
    shares: Annotated[Sharing | None, Meta(description="The source takes half of each hit, or as much again.")] = None
    ongoing: DamagePart | None = None
    bleed: Amount | None = None
    temp_hp: Amount | None = None
    temp_hp_each_turn: Figure = 0
    traits: Traits = ()
    defenses: Defenses = ()
    save: RepeatedSave | None = None
    ends_when_unconscious: bool = False
    stops_up_to: Annotated[Figure, Meta(description="It ends once its damage reduction has stopped this much.")] = 0
    escalate: Annotated[bool, Meta(description="Where fear or fatigue has steps, they add up.")] = True
