"""Amounts as people type them: `7`, `2d6+3`, `4d6kh3`, `2k6`, `8 slashing silver + 1d6 fire`, in any digits."""

import re
from collections import defaultdict
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.model import limits
from rules.model.hits import DamagePart, Hit
from rules.model.refusals import Reason, Refusal, TooLong
from rules.model.terms import DAMAGE_TYPES

FLAGS = ("critical", "nonlethal", "knock_out")
WEAPON = "weapon"
BEST_ENHANCEMENT = 20
PIPS_WEIGHED = 200
DIE_LETTERS = ("d", "k", "د")

TOKEN = re.compile(
    r"""(?P<dice>(?P<count>\d*)[dkد](?P<faces>\d+|%)(?:k(?P<keep>[hl]?)(?P<kept>\d+))?)
      | (?P<number>\d+)
      | (?P<sign>[-+−])
      | (?P<word>[^\W\d]+(?:[-'\u200c][^\W\d]+)*)
      | (?P<other>[^\s\u200e\u200f\u2066-\u2069])""",
    re.VERBOSE | re.IGNORECASE,
)
# Arabic keyboards type other letters than Persian ones for the same sounds, and Polish is often typed without accents.
_FOLDED = str.maketrans("يكąćęłńóśźż-", "یکacelnoszz ", "\u200c")

Token = re.Match[str]


class Term(NamedTuple):
    """A `number` of dice, of which `kept` are added up. With no faces, it is the number itself."""

    sign: int
    number: int
    faces: int = 0
    kept: int = 0
    lowest: bool = False

    def __str__(self) -> str:
        dice = f"d{self.faces}" if self.faces else ""
        keep = f"k{'l' if self.lowest else 'h'}{self.kept}" if self.faces and self.kept < self.number else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}{dice}{keep}"

    @property
    def bounds(self) -> list[int]:
        ends = (self.kept, self.kept * self.faces) if self.faces else (self.number, self.number)
        return sorted(self.sign * end for end in ends)


Formula = tuple[Term, ...]


def most(amount: int | str) -> int:
    return amount if isinstance(amount, int) else sum(term.bounds[1] for term in formula(amount))


def average(amount: int | str) -> int:
    """Halfway between the least and the most, rounded down as a stat block does."""
    return amount if isinstance(amount, int) else _halfway(formula(amount))


def _halfway(terms: Formula) -> int:
    return sum(sum(term.bounds) for term in terms) // 2


@lru_cache(maxsize=256)
def chances(amount: int | str) -> dict[int, float]:
    """The chance of each total. Dice that are kept from a handful, or very many, count as their average."""
    terms = (Term(1, amount),) if isinstance(amount, int) else formula(amount, signed=True)
    if sum(term.number * term.faces for term in terms) > PIPS_WEIGHED or any(0 < t.kept < t.number for t in terms):
        return {_halfway(terms): 1.0}
    totals = {sum(term.sign * term.number for term in terms if not term.faces): 1.0}
    for term in terms:
        for _ in range(term.number if term.faces else 0):
            totals = added(totals, {term.sign * face: 1 / term.faces for face in range(1, term.faces + 1)})
    return totals


def added(one: Mapping[int, float], other: Mapping[int, float]) -> dict[int, float]:
    """The chances of the sum of two independent amounts."""
    sums: dict[int, float] = defaultdict(float)
    for (first, chance), (second, its_chance) in product(one.items(), other.items()):
        sums[first + second] += chance * its_chance
    return dict(sums)


@lru_cache(maxsize=512)
def formula(text: str, signed: bool = False) -> Formula:
    """Dice and numbers alone. Only `signed` ones may be sure to come to less than 0."""
    reader = _Reader(text)
    terms = reader.sum(signed)
    if reader.tokens:
        raise reader.typo(Reason.BAD_AMOUNT)
    return terms


def parse_amount(text: str, words: Mapping[str, str]) -> Hit:
    """Read the amount box. `words` maps what people type to a damage type, a tag, one of `FLAGS` or `WEAPON`."""
    reader = _Reader(text, words)
    amounts: list[int | str] = []
    types: list[str | None] = []
    others: list[str] = []
    enhancement = 0
    while reader.tokens:
        if reader.at_enhancement():
            enhancement = reader.enhancement()
        elif reader.peek() != "word":
            if amounts and reader.peek() != "sign" and len(types) < len(amounts):
                raise reader.typo(Reason.BAD_AMOUNT)
            types += [None] * (len(amounts) - len(types))
            amounts.append(written(reader.sum()))
        else:
            token = reader.tokens[0]
            if (key := reader.word()) not in DAMAGE_TYPES:
                others.append(key)
            elif len(types) < max(len(amounts), 1):
                types.append(key)
            else:  # A second type for the same figure.
                raise reader.typo(Reason.BAD_AMOUNT, token)
    if not amounts:
        raise Refusal(Reason.NO_AMOUNT)
    if len(amounts) > limits.PARTS:
        raise TooLong(limits.PARTS)
    types += [None] * (len(amounts) - len(types))
    return Hit(
        parts=tuple(map(DamagePart, amounts, types)),
        tags=tuple(dict.fromkeys(key for key in others if key not in (*FLAGS, WEAPON))),
        enhancement=enhancement,
        critical="critical" in others,
        nonlethal="nonlethal" in others,
        knock_out="knock_out" in others,
    )


def fold(word: str) -> str:
    return word.casefold().translate(_FOLDED)


def written(terms: Formula) -> int | str:
    if any(term.faces for term in terms):
        return "".join(map(str, terms)).removeprefix("+")
    return sum(term.sign * term.number for term in terms)


class _Reader:
    def __init__(self, text: str, words: Mapping[str, str] | None = None) -> None:
        if len(text) > limits.PHRASE:
            raise TooLong(limits.PHRASE)
        self.text = text
        self.words = {fold(word): key for word, key in (words or {}).items()}
        self.spelt = {fold(word): word.casefold() for word in words or ()}
        self.tokens = list(TOKEN.finditer(text))
        self.last: Token | None = None

    def peek(self, ahead: int = 0) -> str | None:
        return self.tokens[ahead].lastgroup if ahead < len(self.tokens) else None

    def take(self) -> Token:
        self.last = self.tokens.pop(0)
        return self.last

    def typo(self, reason: Reason, token: Token | None = None, **figures: str | list[str]) -> Refusal:
        token = token or (self.tokens[0] if self.tokens else self.last)
        if token is None:
            return Refusal(Reason.NO_AMOUNT)
        return Refusal(reason, text=self.text, position=token.start() + 1, found=token[0], **figures)

    def sum(self, signed: bool = False) -> Formula:
        terms = [self.term()]
        while self.peek() == "sign" and not self.at_enhancement():
            terms.append(self.term())
        if sum(term.number for term in terms if term.faces) > limits.DICE:
            raise Refusal(Reason.TOO_MANY_DICE, limit=limits.DICE, faces=limits.DIE_FACES)
        highest = sum(term.bounds[1] for term in terms)
        if highest > limits.AMOUNT or any(term.number > limits.AMOUNT for term in terms):
            raise Refusal(Reason.AMOUNT_TOO_LARGE, limit=limits.AMOUNT)
        if highest < 0 and not signed:
            raise Refusal(Reason.NEGATIVE_AMOUNT)
        return tuple(terms)

    def term(self) -> Term:
        sign = -1 if self.peek() == "sign" and self.take()[0] != "+" else 1
        if self.peek() == "number":
            return Term(sign, int(self.take()[0]))
        if self.peek() != "dice":
            raise self.typo(Reason.BAD_AMOUNT)
        dice = self.take()
        count, faces = int(dice["count"] or 1), 100 if dice["faces"] == "%" else int(dice["faces"])
        kept = int(dice["kept"] or count)
        if faces > limits.DIE_FACES:
            raise Refusal(Reason.TOO_MANY_DICE, limit=limits.DICE, faces=limits.DIE_FACES)
        if not faces or not 1 <= kept <= count:
            raise self.typo(Reason.BAD_AMOUNT, dice)
        return Term(sign, count, faces, kept, lowest=dice["keep"] in ("l", "L"))

    def at_enhancement(self) -> bool:
        """Whether "+3 weapon" comes next, where the 3 is no damage."""
        return (
            [self.peek(0), self.peek(1), self.peek(2)] == ["sign", "number", "word"]
            and self.tokens[0][0] == "+"
            and self.meanings(self.tokens[2][0]) == {WEAPON}
        )

    def enhancement(self) -> int:
        _plus, bonus, _weapon = self.take(), self.take(), self.take()
        if int(bonus[0]) > BEST_ENHANCEMENT:
            raise self.typo(Reason.BAD_AMOUNT, bonus)
        return int(bonus[0])

    def word(self) -> str:
        """The meaning of the next word, or of the next few where they make one, as "cold iron" does."""
        for length in (3, 2):
            if all(self.peek(ahead) == "word" for ahead in range(length)):
                meanings = self.meanings(" ".join(token[0] for token in self.tokens[:length]))
                if len(meanings) == 1:
                    del self.tokens[:length]
                    return meanings.pop()
        typed = fold(self.tokens[0][0])
        meanings = self.meanings(typed)
        if typed in DIE_LETTERS:  # "2d" lacks its faces, and is no short way to write a word.
            raise self.typo(Reason.BAD_AMOUNT)
        if len(meanings) > 1:
            raise self.typo(
                Reason.AMBIGUOUS_WORD, choices=sorted(self.spelt[w] for w in self.words if w.startswith(typed))
            )
        if not meanings:
            raise self.typo(
                Reason.UNKNOWN_WORD,
                suggestion="".join(self.spelt[w] for w in get_close_matches(typed, self.words, n=1)),
            )
        self.take()
        return meanings.pop()

    def meanings(self, typed: str) -> set[str]:
        typed = fold(typed)
        if typed in self.words:
            return {self.words[typed]}
        begun = [word for word in self.words if word.startswith(typed)]
        # "col" is cold: nobody who means cold iron stops there.
        return {self.words[word] for word in begun if not any(word.startswith(f"{other} ") for other in begun)}
