"""Things that sit on a creature for a while, and how long that is."""

from typing import Annotated, Literal

from msgspec import Meta

from rules import limits
from rules.limits import Amount, Bonus, Id, Label, Score
from rules.sheet import Defense, Trait, Value

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Until = Literal["start_of_turn", "end_of_turn", "long_rest"]
Ability = Literal["str", "dex", "con", "int", "wis", "cha", "fortitude", "reflex", "will"]

# A position in the initiative order. Lower sorts first, and there is always room between two.
Place = tuple[int, ...]


class Span(Value, frozen=True, kw_only=True):
    rounds: Annotated[int, Meta(ge=0, le=limits.DAYS * DAY // ROUND)] = 0
    minutes: Annotated[int, Meta(ge=0, le=limits.DAYS * DAY // MINUTE)] = 0
    hours: Annotated[int, Meta(ge=0, le=limits.DAYS * DAY // HOUR)] = 0
    days: Annotated[int, Meta(ge=0, le=limits.DAYS)] = 0

    @property
    def seconds(self) -> int:
        return self.rounds * ROUND + self.minutes * MINUTE + self.hours * HOUR + self.days * DAY


class Duration(Span, frozen=True, kw_only=True):
    """A length of time, or `until` a long rest, or until the start or end of the next turn `of` a creature.

    Without `of`, that is each target's own.
    """

    until: Until | None = None
    of: Id | None = None


class Ending(Value, frozen=True, kw_only=True):
    """A duration once it has begun. Whichever of `at` and `until` comes first ends it."""

    at: int | None = None
    place: Place = ()  # Where in the round that starts `at` it ends; empty for the top.
    until: Until | None = None
    of: str | None = None
    begun_in: int | None = None  # The encounter's turn count, since the turn in progress is never the "next" one.


class DamagePart(Value, frozen=True):
    """Damage of one type. Without a type it is a final figure, and meets no defence."""

    amount: Amount
    damage_type: Label | None = None


class RepeatedSave(Value, frozen=True):
    """A save on each of the victim's turns, which ends the effect. `bonus` is beyond what its sheet knows."""

    ability: Ability
    dc: Score
    when: Literal["start_of_turn", "end_of_turn"] = "end_of_turn"
    bonus: Bonus = 0


class Effect(Value, frozen=True, kw_only=True):
    name: str
    preset: str | None = None
    conditions: tuple[str, ...] = ()
    levels: int = 0  # Of the game's counted condition, such as exhaustion. They go when it ends.
    ending: Ending | None = None
    source: str | None = None
    concentration: bool = False
    hidden: bool = False
    max_hp: int = 0
    con: int = 0
    ac: int = 0
    saves: int = 0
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


class TempHp(Value, frozen=True):
    """One pool of temporary hit points."""

    amount: int
    source: str = ""
    ending: Ending | None = None
