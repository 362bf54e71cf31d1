"""Any figure of a creature as it stands now, with its working. Nothing else adds up modifiers."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import prod
from typing import Generic, TypeVar

from rules.kernel.conditions import conditions, kept_with_the_creature
from rules.kernel.figure import Figure, Line, Origin, skill
from rules.kernel.rulebook import Rulebook
from rules.model.actions import Action, ActionCheck
from rules.model.creature import Creature, Prompt, PromptKind
from rules.model.dice import Check
from rules.model.effects import Effect, RepeatedSave, save_figure
from rules.model.modifiers import ABILITIES, Modifier
from rules.model.qualities import Trait
from rules.model.sheet import Sheet
from rules.model.terms import term
from rules.model.values import Value, replace

NO_TAGS: frozenset[str] = frozenset()
SHARED_FIGURES = 1024


class Resolved(Value, frozen=True):
    name: str
    printed: int
    total: int
    lines: tuple[Line, ...]

    @property
    def counting(self) -> list[Modifier]:
        return [line.modifier for line in self.lines if line.counts and line.origin is not Origin.INCLUDED]

    def check(self, dc: int) -> Check:
        """A d20 test that adds this figure."""
        modifiers = self.counting
        ways = {modifier.roll for modifier in modifiers}
        dice = tuple(modifier.by for modifier in modifiers if isinstance(modifier.by, str))
        return Check(dc, self.total, "advantage" in ways, "disadvantage" in ways, dice=dice, fails="fail" in ways)


class Figures:
    """Those of every creature that has this sheet, these effects and this state. Each is worked out once."""

    def __init__(self, rules: Rulebook, sheet: Sheet, conditions: frozenset[str], lines: Iterable[Line]) -> None:
        self.rules, self.sheet, self.conditions = rules, sheet, conditions
        self._lines = defaultdict[str, list[Line]](list)
        for line in lines:
            self._lines[line.modifier.to].append(line)
        self._resolved: dict[tuple[str, frozenset[str]], Resolved] = {}

    def total(self, name: str) -> int:
        return self.resolve(name).total

    @cached_property
    def scores_moved(self) -> bool:
        return any(self.total(ability) != getattr(self.sheet, ability) for ability in ABILITIES)

    def resolve(self, name: str, tags: frozenset[str] = NO_TAGS) -> Resolved:
        """`tags` are the words that the roll carries. A name that is no figure of the game is a skill's."""
        if (name, tags) not in self._resolved:
            figure = self._figure(name)
            self._resolved[name, tags] = self._work_out(figure, tags | figure.tags)
        return self._resolved[name, tags]

    def occasional(self, name: str) -> tuple[Line, ...]:
        figure = self._figure(name)
        lines = (line for to in figure.moved_by for line in self._lines.get(to, ()))
        return tuple(line for line in lines if line.modifier.only not in (None, *figure.tags))

    def _figure(self, name: str) -> Figure:
        return self.rules.figures.get(name) or skill(name, self.rules.skills)

    @cached_property
    def shown(self) -> dict[str, int]:
        rules = self.rules
        names = (
            *ABILITIES,
            *rules.saves.values(),
            *rules.armor_classes,
            "initiative_bonus",
            "speed",
            "attack",
            "damage",
        )
        return {name: self.total(name) for name in names}

    def _work_out(self, figure: Figure, tags: frozenset[str]) -> Resolved:
        """The printed total already holds what is included, so only the change to the stack moves it."""
        lines = [
            line
            for to in figure.moved_by
            for line in self._lines.get(to, ())
            if (line.modifier.only is None or line.modifier.only in tags) and figure.admits(self, line.modifier)
        ]
        lines.sort(key=lambda line: line.origin is not Origin.INCLUDED)
        included = self._stacked([line for line in lines if line.origin is Origin.INCLUDED])
        lines = self._stacked(lines) + [line for line in figure.follows(self, tags) if line.modifier.by]
        printed = figure.printed(self.sheet)
        total = printed + _sum(lines) - _sum(included)
        total = int(total * prod(line.modifier.times for line in lines if line.modifier.times is not None))
        return Resolved(figure.name, printed, total if figure.least is None else max(total, figure.least), (*lines,))

    def _stacked(self, lines: list[Line]) -> list[Line]:
        counts = self.rules.stacks([line.modifier for line in lines])
        return [line if counted else replace(line, counts=False) for line, counted in zip(lines, counts, strict=True)]


def _sum(lines: Iterable[Line]) -> int:
    return sum(line.modifier.flat for line in lines if line.counts)


def resolve(rules: Rulebook, creature: Creature, name: str, *tags: str) -> Resolved:
    return figures_of(rules, creature).resolve(name, frozenset(tags))


def saving_throw(rules: Rulebook, creature: Creature, figure: str, dc: int, *tags: str) -> Check:
    return rules.saving_throw(resolve(rules, creature, figure, *tags).check(dc))


def check_for(rules: Rulebook, creature: Creature, prompt: Prompt) -> Check:
    if prompt.kind is PromptKind.LEGENDARY_RESISTANCE:
        return Check(prompt.dc, fails=True)  # Only a choice passes it.
    if prompt.threat:
        return check_against(rules, creature, prompt.threat.action)
    if prompt.kind is PromptKind.CONCENTRATION:
        check = saving_throw(rules, creature, "con_save", prompt.dc, "concentration")
        return check._replace(advantage=check.advantage or creature.has(Trait.CONCENTRATION_ADVANTAGE))
    effect = creature.saved_against(prompt)
    return repeated_save(rules, creature, effect.save) if effect and effect.save else rules.dying_check(creature)


def check_against(rules: Rulebook, creature: Creature, action: Action) -> Check:
    """The save or the check that an action calls for."""
    if action.save:
        return saving_throw(rules, creature, save_figure(action.save.ability), action.save.dc or 0, *action.words)
    asked = action.check or ActionCheck()
    figure = f"{asked.ability}_check" if asked.ability else term(asked.skill or "")
    return resolve(rules, creature, figure, *action.words).check(asked.dc or 0)


def repeated_save(rules: Rulebook, creature: Creature, save: RepeatedSave) -> Check:
    return saving_throw(rules, creature, save.figure, save.dc).plus(save.bonus)


@kept_with_the_creature
def figures_of(rules: Rulebook, creature: Creature) -> Figures:
    public = conditions(rules, creature, with_hidden=False)
    return figures_under(rules, creature, conditions(rules, creature), public)


def figures_under(rules: Rulebook, creature: Creature, present: frozenset[str], public: frozenset[str]) -> Figures:
    state = tuple(rules.state_lines(creature))
    return _shared(rules, _Same(creature.sheet), _Same(creature.effects), present, public, state)


T = TypeVar("T")


class _Same(Generic[T]):
    """A key that goes by identity. A hit leaves the sheet and the effects the very objects that they were."""

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


@lru_cache(maxsize=SHARED_FIGURES)
def _shared(
    rules: Rulebook,
    sheet: _Same[Sheet],
    effects: _Same[tuple[Effect, ...]],
    present: frozenset[str],
    public: frozenset[str],
    state: tuple[Line, ...],
) -> Figures:
    replaced = {milder for name in present for milder in rules.conditions[name].replaces}
    lines = [
        *(Line(Origin.INCLUDED, "", modifier) for modifier in sheet.value.included),
        *(Line(Origin.EFFECT, e.name, modifier, secret=e.hidden) for e in effects.value for modifier in e.modifiers),
        *(
            Line(Origin.CONDITION, name, modifier, secret=name not in public)
            for name in sorted(present - replaced)
            for modifier in rules.conditions[name].modifiers
        ),
        *state,
    ]
    return Figures(rules, sheet.value, present, lines)
