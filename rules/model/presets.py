"""A ready-made effect, as a game's data files write one."""

import re
from typing import Any

import msgspec
from simpleeval import simple_eval

from rules.model import limits
from rules.model.commands import AddEffect
from rules.model.refusals import Reason, Refusal
from rules.model.values import Value

BRACES = re.compile(r"\{(.*?)\}")


class Preset(Value, frozen=True, kw_only=True):
    """`effect` has the fields of `add_effect`. Braces hold a sum of `level`, the caster's, and `amount`."""

    effect: dict[str, Any]
    amount: int | str | None = None  # The usual figure, if it takes one.
    harmful: bool = False  # Nobody casts it on themselves.

    def usual_amount(self, level: int) -> int | str:
        amount: int | str = _worked_out(self.amount or 0, {"level": level})
        return amount

    def make(self, amount: int, level: int) -> AddEffect:
        fields = _worked_out(self.effect, {"amount": amount, "level": level})
        try:
            return msgspec.convert(fields | {"targets": ["none"]}, AddEffect)
        except msgspec.ValidationError:
            raise Refusal(Reason.AMOUNT_TOO_LARGE, limit=limits.BONUS) from None


def _worked_out(value: Any, names: dict[str, int]) -> Any:
    def evaluate(found: re.Match[str]) -> Any:
        return simple_eval(found[1], names=names, functions={"min": min, "max": max})

    match value:
        case dict():
            return {name: _worked_out(item, names) for name, item in value.items()}
        case list():
            return [_worked_out(item, names) for item in value]
        case str() if whole := BRACES.fullmatch(value):
            return evaluate(whole)
        case str():
            return BRACES.sub(lambda found: str(evaluate(found)), value)
    return value
