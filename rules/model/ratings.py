"""How hard an encounter is, in the terms of any game."""

from enum import StrEnum, auto

from rules.model.values import Value


class Grade(StrEnum):
    TRIVIAL = auto()
    EASY = auto()
    MEDIUM = auto()
    HARD = auto()
    DEADLY = auto()
    LOW = auto()
    MODERATE = auto()
    HIGH = auto()
    BEYOND_HIGH = auto()
    AVERAGE = auto()
    CHALLENGING = auto()
    EPIC = auto()
    BEYOND_EPIC = auto()


class Rating(Value, frozen=True, kw_only=True):
    grade: Grade
    danger: int  # 0 to 3, comparable between the games.
    weighed: int  # The experience that is held against the steps.
    steps: dict[Grade, int]
    multiplier: float | None = None
    cr: str | None = None
    party_level: int | None = None
