"""The only source of chance. The caller supplies the generator, so the same dice give the same game."""

from collections import deque
from collections.abc import Sequence
from string import ascii_lowercase, digits
from typing import NamedTuple, Protocol

from rules import limits
from rules.amounts import formula
from rules.events import Roll
from rules.refusals import Reason, Refusal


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

    @property
    def rolled(self) -> bool:
        return self._thrown > 0

    def roll(self, faces: int) -> Roll:
        self._thrown += 1
        if self._thrown > limits.DICE_PER_COMMAND:
            raise Refusal(Reason.TOO_EVENTFUL, limit=limits.DICE_PER_COMMAND)
        if not self._typed:
            return Roll(faces, self._rng.randint(1, faces))
        result = self._typed.popleft()
        if not 1 <= result <= faces:
            raise Refusal(Reason.NOT_ON_DIE, result=result, die=faces)
        return Roll(faces, result, typed=True)

    def total(self, dice: str) -> tuple[int, tuple[Roll, ...]]:
        """Roll something like "2d6+3". The total is never below 0."""
        total = 0
        rolls: list[Roll] = []
        for term in formula(dice):
            value = term.number
            if term.faces:
                thrown = [self.roll(term.faces) for _ in range(term.number)]
                value = sum(sorted((roll.result for roll in thrown), reverse=not term.lowest)[: term.kept])
                rolls += thrown
            total += term.sign * value
        return max(total, 0), tuple(rolls)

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
    """For looking ahead: every amount is at one end of its range, and every other die at one end of its own."""

    def __init__(self, *, high: bool = True, lucky: bool = False) -> None:
        super().__init__(_Counting())
        self._high, self._lucky = high, lucky
        self.rolled_an_amount = self.rolled_a_test = False

    def roll(self, faces: int) -> Roll:
        self.rolled_a_test = True
        return Roll(faces, faces if self._lucky else 1)

    def total(self, dice: str) -> tuple[int, tuple[Roll, ...]]:
        self.rolled_an_amount = True
        return max(sum(term.bounds[self._high] for term in formula(dice)), 0), ()


class D20(NamedTuple):
    """How a d20 test went. An outcome that was simply declared has no rolls, and a `natural` of 0."""

    passed: bool
    natural: int = 0
    modifier: int = 0
    rolls: tuple[Roll, ...] = ()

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

    @property
    def needs(self) -> int:
        """The lowest natural roll that passes; 21 if none does."""
        return min(max(self.dc - self.modifier, 2 if self.one_fails else 1), 20 if self.twenty_passes else 21)

    def chance_below(self, natural: int) -> float:
        one_die = (natural - 1) / 20
        if self.advantage == self.disadvantage:
            return one_die
        return one_die**2 if self.advantage else 1 - (1 - one_die) ** 2

    def roll(self, dice: Dice) -> D20:
        """Advantage and disadvantage each use two dice, and cancel."""
        rolls = tuple(dice.roll(20) for _ in range(1 if self.advantage == self.disadvantage else 2))
        natural = (max if self.advantage else min)(roll.result for roll in rolls)
        return D20(natural >= self.needs, natural, self.modifier, rolls)
