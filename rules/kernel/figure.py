"""What a figure is: where it is printed, which modifiers reach it, and which ability it follows."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from rules.model.modifiers import ABILITIES, Modifier
from rules.model.sheet import Sheet, modifier
from rules.model.terms import term
from rules.model.values import Value


class Origin(StrEnum):
    INCLUDED = auto()  # It is part of the printed total already.
    EFFECT = auto()
    CONDITION = auto()
    TRACK = auto()
    FORM = auto()
    ABILITY = auto()
    LOST_BONUS = auto()  # The named ability's, as when flat-footed.


class Line(Value, frozen=True):
    """One line of a figure's working. `name` is that of the effect, condition, track, form or ability."""

    origin: Origin
    name: str
    modifier: Modifier
    counts: bool = True
    secret: bool = False


class Standing(Protocol):
    """What a figure may ask about the creature that has it."""

    sheet: Sheet
    conditions: frozenset[str]

    def total(self, name: str) -> int: ...


@dataclass(frozen=True)
class Figure:
    name: str
    moved_by: tuple[str, ...]  # Each is the `to` of a modifier.
    ability: str | None = None
    least: int | None = None
    tags: frozenset[str] = frozenset()  # The words that its rolls always carry.

    def ability_of(self, sheet: Sheet) -> str | None:
        return self.ability

    def printed(self, sheet: Sheet) -> int:
        """The sheet's field of this name, or else the modifier of its ability."""
        value: int | None = getattr(sheet, self.name, None)
        return self.printed_modifier(sheet) if value is None else value

    def printed_modifier(self, sheet: Sheet) -> int:
        ability = self.ability_of(sheet)
        return modifier(getattr(sheet, ability)) if ability else 0

    def ability_modifier(self, ability: str, creature: Standing, tags: frozenset[str]) -> int:
        return creature.total(f"{ability}_modifier")

    def follows(self, creature: Standing, tags: frozenset[str]) -> Iterator[Line]:
        """The change in its ability's modifier carries through."""
        if ability := self.ability_of(creature.sheet):
            change = self.ability_modifier(ability, creature, tags) - self.printed_modifier(creature.sheet)
            yield Line(Origin.ABILITY, ability, Modifier(self.name, change))

    def admits(self, creature: Standing, modifier: Modifier) -> bool:
        return True


class AbilityModifier(Figure):
    """It follows the score, and ability damage comes off it."""

    def ability_modifier(self, ability: str, creature: Standing, tags: frozenset[str]) -> int:
        return modifier(creature.total(ability))


class Skill(Figure):
    def printed(self, sheet: Sheet) -> int:
        listed = (bonus for name, bonus in sheet.skills.items() if term(name) == self.name)
        return next(listed, self.printed_modifier(sheet))


def skill(name: str, abilities: Mapping[str, str]) -> Skill:
    """Such as "Knowledge (arcana)", which goes by the ability of Knowledge."""
    ability = abilities.get(term(name.partition("(")[0]))
    tags = {"skill", term(name), *((ability, f"{ability} skill") if ability else ())}
    return Skill(term(name), ("checks",), ability, tags=frozenset(tags))


def by_name(*figures: Figure) -> dict[str, Figure]:
    return {figure.name: figure for figure in figures}


COMMON_FIGURES = by_name(
    *(Figure(ability, (ability,), least=0) for ability in ABILITIES),
    *(AbilityModifier(f"{ability}_modifier", (f"{ability}_modifier",), ability) for ability in ABILITIES),
    *(Figure(f"{ability}_save", (f"{ability}_save", "saves"), ability) for ability in ABILITIES),
    *(Figure(f"{ability}_check", ("checks",), ability, tags=frozenset([ability])) for ability in ABILITIES),
    Figure("initiative_bonus", ("initiative", "checks"), "dex", tags=frozenset(["dex"])),
    Figure("speed", ("speed",), least=0),
    *(Figure(name, (name,)) for name in ("ac", "saves", "attack", "damage", "attacked", "miss_chance")),
)
