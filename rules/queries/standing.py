"""A creature's figures as they stand now, as a sheet lists them, and the working of each."""

from typing import Literal

from rules.kernel.figure import Line, Origin
from rules.kernel.resolver import Figures, Resolved, figures_of
from rules.kernel.rulebook import Rulebook
from rules.model.amounts import chances
from rules.model.creature import Creature
from rules.model.modifiers import ABILITIES, Modifier
from rules.model.sheet import Sheet
from rules.model.terms import term
from rules.model.values import Value, replace

Trend = Literal["better", "worse", "same"]

BLANK = Sheet()
REACHES = ("melee", "ranged")
SCORES_OF_A_FULL_SHEET = 3  # With this many filled in, a 10 is taken to be meant.
ALWAYS_LISTED = ("ac", "initiative_bonus")
ONLY_MODIFIERS = ("attack", "damage", "checks", "attacked")  # No sheet prints these: play adds them to such rolls.


class Working(Value, frozen=True):
    """`reach` is set where melee and ranged attacks differ. The `occasional` lines count only for some rolls."""

    resolved: Resolved
    occasional: tuple[Line, ...]
    displaced: tuple[Line, ...]  # In the printed total, and taken out again for a better one of its type.
    signed: bool  # It is added to a roll.
    reach: str | None = None

    @property
    def is_printed(self) -> bool:
        return self.resolved.name not in ONLY_MODIFIERS

    @property
    def beyond_the_total(self) -> list[Modifier]:
        """The dice and ways of rolling that apply to every roll of it."""
        return [each for each in self.resolved.counting if each.roll or isinstance(each.by, str)]

    @property
    def has_more(self) -> bool:
        """Its total is not the whole story."""
        return bool(self.occasional or self.beyond_the_total)

    @property
    def trend(self) -> Trend:
        """Where the total has not moved, dice and ways of rolling decide, if they agree."""
        if change := self.resolved.total - self.resolved.printed:
            return trend(-change if self.resolved.name == "attacked" else change)
        helps = set(map(_helps, self.beyond_the_total))
        return "same" if len(helps) != 1 else "better" if helps.pop() else "worse"

    @property
    def in_play(self) -> bool:
        return self.has_more or any(line.origin is not Origin.INCLUDED for line in self.resolved.lines)


class Entry(Value, frozen=True):
    """A figure by its `name`, with its `workings`, and those of the figures that go with it."""

    name: str
    workings: tuple[Working, ...]
    modifier: Working | None = None  # A score's.
    against: Working | None = None  # With AC, what is added to attacks against it.

    @property
    def parts(self) -> list[Working]:
        return [*self.workings, *filter(None, (self.modifier, self.against))]

    @property
    def has_more(self) -> bool:
        return self.against is not None or any(working.has_more for working in self.workings)


class Standing(Value, frozen=True):
    """A sheet that is not `full` lists only what was filled in or what play has touched."""

    full: bool
    combat: tuple[Entry, ...]
    saves: tuple[Entry, ...]
    bonuses: tuple[Entry, ...]
    scores: tuple[Entry, ...]
    skills: tuple[Entry, ...]


def trend(change: int) -> Trend:
    return "better" if change > 0 else "worse" if change < 0 else "same"


def standing(rules: Rulebook, creature: Creature, asked: str | None = None) -> Standing:
    """The figure `asked` for is listed whatever it is, so that its working does not vanish under its reader."""
    figures, sheet = figures_of(rules, creature), creature.sheet
    full = sum(getattr(sheet, name) != getattr(BLANK, name) for name in ABILITIES) >= SCORES_OF_A_FULL_SHEET

    def is_listed(entry: Entry) -> bool:
        if entry.name in (asked, *ALWAYS_LISTED) or any(part.in_play for part in entry.parts):
            return True
        return entry.name not in ONLY_MODIFIERS and (full or _is_filled_in(rules, sheet, entry.name))

    def listed(*names: str) -> tuple[Entry, ...]:
        return tuple(filter(is_listed, (_entry(figures, name) for name in names)))

    skills = (Entry(name, (_working(figures, term(name)),)) for name in sheet.skills if term(name) not in rules.figures)
    return Standing(
        full=full,
        combat=listed("ac", *rules.armor_classes, "initiative_bonus", "speed"),
        saves=listed(*rules.saves.values()),
        bonuses=listed("attack", "damage", "checks"),
        scores=listed(*(name for name in ABILITIES if name not in rules.lacks(sheet))),
        skills=tuple(skills),
    )


def _is_filled_in(rules: Rulebook, sheet: Sheet, name: str) -> bool:
    figure = rules.figures[name]
    return getattr(sheet, name, None) != getattr(BLANK, name, None) or figure.printed(sheet) != figure.printed(BLANK)


def _entry(figures: Figures, name: str) -> Entry:
    if name == "ac":
        against = _working(figures, "attacked")
        return Entry(name, _by_reach(figures), against=against if against.in_play else None)
    modifier = _working(figures, f"{name}_modifier") if name in ABILITIES else None
    return Entry(name, (_working(figures, name),), modifier)


def _working(figures: Figures, name: str, reach: str | None = None) -> Working:
    resolved = figures.resolve(name, frozenset([reach] if reach else ()))
    included = [line for line in resolved.lines if line.origin is Origin.INCLUDED]
    printed = figures.rules.stacks([line.modifier for line in included])
    return Working(
        resolved,
        occasional=tuple(line for line in figures.occasional(name) if not (reach and line.modifier.only in REACHES)),
        displaced=tuple(line for line, counted in zip(included, printed, strict=True) if counted and not line.counts),
        signed=name not in (*ABILITIES, "ac", *figures.rules.armor_classes, "speed"),
        reach=reach,
    )


def _by_reach(figures: Figures) -> tuple[Working, ...]:
    melee, ranged = (_working(figures, "ac", reach) for reach in REACHES)
    return (replace(melee, reach=None),) if melee.resolved.total == ranged.resolved.total else (melee, ranged)


def _helps(modifier: Modifier) -> bool:
    if isinstance(modifier.by, str):
        return sum(total * chance for total, chance in chances(modifier.by).items()) > 0
    return modifier.roll == "advantage"
