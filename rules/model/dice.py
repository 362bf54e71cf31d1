"""The only source of chance. The caller supplies the generator, so the same dice give the same game."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from string import ascii_lowercase, digits
from typing import NamedTuple, Protocol

from rules.model import limits
from rules.model.amounts import Formula, added, chances, formula
from rules.model.events import Roll
from rules.model.refusals import Reason, Refusal


class Generator(Protocol):
    """The part of `random.Random` that dice need."""

    def randint(self, a: int, b: int) -> int: ...
    def choice(self, seq: str) -> str: ...


class Dice:
    """Uses the results that were typed at the table first, in order, and rolls any beyond them."""

    def __init__(self, rng: Generator, typed: Sequence[int] = ()) -> None:
        self._rng = rng
        self._typed = deque(typed)
        self._thrown = 0
        self._kept: list[Roll] = []

    @contextmanager
    def reusing(self, kept: Iterable[Roll]) -> Iterator[None]:
        """Meanwhile, dice that were thrown before are used up before any others of their size."""
        outer, self._kept = self._kept, list(kept)
        try:
            yield
        finally:
            self._kept = outer

    @property
    def rolled(self) -> bool:
        return self._thrown > 0

    def roll(self, faces: int) -> Roll:
        self._thrown += 1
        if self._thrown > limits.DICE_PER_COMMAND:
            raise Refusal(Reason.TOO_EVENTFUL, limit=limits.DICE_PER_COMMAND)
        for place, kept in enumerate(self._kept):
            if kept.die == faces:
                return self._kept.pop(place)
        if not self._typed:
            return Roll(faces, self._rng.randint(1, faces))
        result = self._typed.popleft()
        if not 1 <= result <= faces:
            raise Refusal(Reason.NOT_ON_DIE, result=result, die=faces)
        return Roll(faces, result, typed=True)

    def drop_typed(self) -> None:
        """What is rolled from here on is not the typist's to decide."""
        self._typed.clear()

    def total(self, dice: str) -> tuple[int, tuple[Roll, ...]]:
        """Roll an amount, such as "2d6+3". The total is never below 0."""
        total, rolls = self.sum(formula(dice))
        return max(total, 0), rolls

    def bonus(self, dice: str) -> tuple[int, tuple[Roll, ...]]:
        """Roll what is added to a d20, such as "-1d4"."""
        return self.sum(formula(dice, signed=True))

    def sum(self, terms: Formula) -> tuple[int, tuple[Roll, ...]]:
        total = 0
        rolls: list[Roll] = []
        for term in terms:
            value = term.number
            if term.faces:
                thrown = [self.roll(term.faces) for _ in range(term.number)]
                value = sum(sorted((roll.result for roll in thrown), reverse=not term.lowest)[: term.kept])
                rolls += thrown
            total += term.sign * value
        return total, tuple(rolls)

    def new_id(self) -> str:
        return self._rng.choice(ascii_lowercase) + "".join(self._rng.choice(ascii_lowercase + digits) for _ in range(7))


class _Counting:
    """Ids that differ, for a table that is thrown away."""

    def __init__(self) -> None:
        self._drawn = 0

    def randint(self, a: int, b: int) -> int:
        return a

    def choice(self, seq: str) -> str:
        self._drawn += 1
        return seq[self._drawn % len(seq)]


class ExtremeDice(Dice):
    """For looking ahead: every d20 test is as good or as bad as it can be, and every other die at one of its ends."""

    def __init__(self, *, high: bool = True, lucky: bool = False, typed: Sequence[int] = ()) -> None:
        super().__init__(_Counting(), typed)
        self._high, self._lucky = high, lucky
        self.rolled_an_amount = self.rolled_a_test = False

    def roll(self, faces: int) -> Roll:
        self.rolled_a_test = True
        if self._typed:
            return super().roll(faces)
        return Roll(faces, faces if (self._lucky if faces == 20 else self._high) else 1)

    def sum(self, terms: Formula) -> tuple[int, tuple[Roll, ...]]:
        self.rolled_an_amount = True
        return sum(term.bounds[self._high] for term in terms), ()

    def bonus(self, dice: str) -> tuple[int, tuple[Roll, ...]]:
        return sum(term.bounds[self._lucky] for term in formula(dice, signed=True)), ()


class D20(NamedTuple):
    """How a d20 test went. An outcome that was simply declared has no rolls, and a `natural` of 0."""

    passed: bool
    natural: int = 0
    modifier: int = 0
    rolls: tuple[Roll, ...] = ()
    known_modifier: int | None = None  # As its player is told it, if a secret moved the roll.

    @property
    def total(self) -> int:
        return self.natural + self.modifier


class Check(NamedTuple):
    """A d20 test, before it is rolled."""

    dc: int
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False
    twenty_passes: bool = False
    one_fails: bool = False
    dice: tuple[str, ...] = ()  # Rolled after the d20, and added.
    fails: bool = False  # With no die.

    @property
    def needs(self) -> int:
        """The lowest natural roll that passes before any other dice; 21 if none does."""
        if self.fails:
            return 21
        return min(max(self.dc - self.modifier, 2 if self.one_fails else 1), 20 if self.twenty_passes else 21)

    @property
    def needs_between(self) -> tuple[int, int]:
        """What it needs when the other dice fall best, and when they fall worst."""
        bonuses = self._bonuses()
        return self.plus(max(bonuses)).needs, self.plus(min(bonuses)).needs

    def _bonuses(self) -> dict[int, float]:
        return reduce(added, map(chances, self.dice), {0: 1.0})

    def plus(self, bonus: int) -> "Check":
        return self._replace(modifier=self.modifier + bonus)

    def chance_below(self, natural: int) -> float:
        one_die = (natural - 1) / 20
        if self.advantage == self.disadvantage:
            return one_die
        return one_die**2 if self.advantage else 1 - (1 - one_die) ** 2

    def chance_to_fail(self) -> float:
        bonuses = self._bonuses()
        return round(sum(chance * self.chance_below(self.plus(by).needs) for by, chance in bonuses.items()), 12)

    def modifier_in(self, roll: D20, dice: Dice) -> int:
        """What it would have added to a roll, with those of that roll's other dice that it has too."""
        with dice.reusing(reversed(roll.rolls)):
            return self.modifier + sum(dice.bonus(extra)[0] for extra in self.dice)

    def roll(self, dice: Dice) -> D20:
        """Advantage and disadvantage each use two dice, and cancel."""
        if self.fails:
            return D20(passed=False)
        rolls = tuple(dice.roll(20) for _ in range(1 if self.advantage == self.disadvantage else 2))
        natural = (max if self.advantage else min)(roll.result for roll in rolls)
        check = self
        for extra in self.dice:
            bonus, thrown = dice.bonus(extra)
            check, rolls = check.plus(bonus), rolls + thrown
        return D20(natural >= check.needs, natural, check.modifier, rolls)
