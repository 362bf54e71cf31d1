"""What the amount box takes beyond an amount: `10d6 fire ref 19`, `wis 14`, `perception`, `1d4 con`."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from rules.model import limits
from rules.model.amounts import TOKEN, fold
from rules.model.modifiers import ABILITIES
from rules.model.refusals import Reason, Refusal, TooLong

DC, SAVE, CHECK, HALF, NEGATES, DAMAGE, DRAIN = MARKERS = ("dc", "save", "check", "half", "negates", "damage", "drain")
SHORTEST = 3  # Letters that can stand for a longer word.
LONGEST = 4  # Words in one name.


class Demand(NamedTuple):
    amount: str  # The text before it, which is for `parse_amount`.
    tests: str = ""  # An ability, the figure of a save, or a skill.
    dc: int | None = None
    is_check: bool = False
    negates: bool = False
    track: str = ""  # Where the amount goes in place of hit points, such as "con_damage".


def parse_demand(text: str, words: Mapping[str, str], amount_words: Collection[str]) -> Demand | None:
    """None if it is a plain amount. `words` maps what people type to what it `tests`, or to one of `MARKERS`."""
    if len(text) > limits.PHRASE:
        raise TooLong(limits.PHRASE)
    if all(token.lastgroup != "word" for token in TOKEN.finditer(text)):
        return None
    tail = _Tail(text, words, amount_words)
    names = set(words.values()) - set(MARKERS)
    success, dc = tail.word({HALF, NEGATES}), tail.number()
    tail.word({DC})
    kind, tests = tail.word({SAVE, CHECK}), tail.word(names)
    if tests and dc is None and tail.has_a_dc():
        dc = tail.number()
        tail.word({DC})
    if tests and (dc is not None or kind or tests not in ABILITIES or not tail.tokens):
        track = tail.track()
        return Demand(tail.rest, tests, dc, kind == CHECK, success == NEGATES, track)
    tail = _Tail(text, words, amount_words)
    if track := tail.track():
        return Demand(tail.rest, track=track)
    if tests and not tail.begins_an_amount_word(tail.tokens[-1][0]):
        raise Refusal(Reason.NEEDS_DC)
    return None


class _Tail:
    """Reads from the end of the text, and leaves the rest."""

    def __init__(self, text: str, words: Mapping[str, str], amount_words: Collection[str]) -> None:
        self.text = text
        self.tokens = list(TOKEN.finditer(text))
        self.amount_words = set(map(fold, amount_words))
        self.words = {fold(word): key for word, key in words.items() if fold(word) not in self.amount_words}

    @property
    def rest(self) -> str:
        return self.text[: self.tokens[-1].end()] if self.tokens else ""

    def kinds(self, count: int) -> list[str | None]:
        return [token.lastgroup for token in self.tokens[-count:]]

    def number(self) -> int | None:
        return int(self.tokens.pop()[0]) if self.kinds(2) == ["word", "number"] else None

    def has_a_dc(self) -> bool:
        return self.kinds(2) == ["word", "number"] and self.meaning(self.tokens[-2][0]) == DC

    def word(self, among: Collection[str]) -> str:
        for length in range(LONGEST, 0, -1):
            if self.kinds(length) == ["word"] * length:
                meaning = self.meaning(" ".join(token[0] for token in self.tokens[-length:]))
                if meaning in among:
                    del self.tokens[-length:]
                    return meaning
        return ""

    def track(self) -> str:
        """Only a bare amount harms a score: in "8 slashing cha" the last word is short for chaotic."""
        before = list(self.tokens)
        harm, ability = self.word({DAMAGE, DRAIN}) or DAMAGE, self.word(ABILITIES)
        if ability and self.tokens and all(token.lastgroup != "word" for token in self.tokens):
            return f"{ability}_{harm}"
        self.tokens = before
        return ""

    def meaning(self, typed: str) -> str:
        typed = fold(typed)
        if typed in self.words or len(typed) < SHORTEST or self.begins_an_amount_word(typed):
            return self.words.get(typed, "")
        meanings = {key for word, key in self.words.items() if word.startswith(typed)}
        return meanings.pop() if len(meanings) == 1 else ""

    def begins_an_amount_word(self, typed: str) -> bool:
        return any(word.startswith(fold(typed)) for word in self.amount_words)
