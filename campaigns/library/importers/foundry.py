"""What Foundry VTT's game systems share: the actor's envelope, and formulas."""

import ast
import math
import operator
import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from campaigns.library.importers.block import Block
from campaigns.library.importers.node import LARGEST, Node
from campaigns.library.importers.words import without_html

MAX_FORMULA = 200
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
}
CHOICE = re.compile(r"^([^?:]*)\?([^?:]*):([^?:]*)$")  # Such as “score + 2 > 20 ? 20 : score + 2”.
FUNCTIONS = {"min": min, "max": max, "floor": math.floor, "ceil": math.ceil, "abs": abs, "round": round}
SIZES = {"dim": "Diminutive", "sm": "Small", "med": "Medium", "lg": "Large", "grg": "Gargantuan", "col": "Colossal"}
ENRICHER = re.compile(
    r"[@&]\w{1,20}\[([^\[\]]{0,200})\](?:\{([^{}]{0,100})\})?"  # @UUID[target]{label}
    r"|\[\[/?\w{0,12} ?([^\[\]]{0,200})\]\](?:\{([^{}]{0,100})\})?"
)
SWITCHES = re.compile(r"\b(?:average|extended|lowercase|capitalize|format|apply)\b(?:=\w+)?|\b\w{1,20}=")


def system(document: Node) -> Node:
    """An actor's or item's own data: `system` from Foundry 10, `data` before."""
    return document["system"] or document["data"]


def is_actor(record: Node) -> bool:
    return "items" in record and "attributes" in system(record)


def system_id(actor: Node) -> str:
    return certain_system(actor) or actor["flags.exportSource.system"].text


def certain_system(actor: Node) -> str:
    """Older exports have only a flag, which can be stale or missing. So the shape of their data decides."""
    return actor["_stats.systemId"].text


def items(actor: Node, *kinds: str) -> list[Node]:
    return [item for item in actor["items"] if item["type"].text in kinds]


def size(actor: Node) -> str:
    key = system(actor)["traits.size"].text or "med"
    return SIZES.get(key, key.title())


def listed(trait: Node) -> list[str]:
    """A trait's ticked values and its custom ones, which are a list or text split by semicolons."""
    custom = [part for entry in trait["custom"].each() for part in entry.text.split(";")]
    return [name.strip() for name in (*(entry.text for entry in trait["value"].each()), *custom) if name.strip()]


def statuses(actor: Node) -> list[str]:
    """The conditions on its token: a list on each effect from Foundry 11, and a flag before."""
    effects = (effect for effect in actor["effects"] if not effect["disabled"])
    return [name.text for effect in effects for name in effect["statuses"] or effect["flags.core.statusId"].each()]


def description(item: Node) -> str:
    text = without_html(system(item)["description.value"].text)
    return ENRICHER.sub(_as_shown, text).lstrip(". \n")


def _as_shown(found: re.Match[str]) -> str:
    """A link's label, or else its words without the switches that say how Foundry should show it."""
    if label := found[2] or found[4]:
        return label
    return " ".join(SWITCHES.sub("", found[1] or found[3] or "").replace("@name", "it").split())


def evaluate(formula: Node, names: Mapping[str, int], block: Block) -> int | None:
    """A formula's value, or None and a warning. Only arithmetic on known figures is understood."""
    from simpleeval import InvalidExpression, SimpleEval

    if not isinstance(formula.value, str) or not formula.text:
        return formula.count
    try:
        text = re.sub(r"\[[^\[\]]*\]", "", formula.text[: MAX_FORMULA + 1])
        text = re.sub(r"@([\w.-]*\w)", lambda name: f"({names[name[1]]})", text)
        arithmetic = re.fullmatch(rf"(?:[0-9 .,()+*/<>?:-]|(?<=[<>])=|(?:{'|'.join(FUNCTIONS)})\()+", text)
        text = CHOICE.sub(r"(\2) if (\1) else (\3)", text)
        if arithmetic and len(formula.text) <= MAX_FORMULA:
            value = math.floor(SimpleEval(operators=OPERATORS, functions=FUNCTIONS, names={}).eval(text))
            if abs(value) < LARGEST:
                return int(value)
    except (InvalidExpression, ArithmeticError, LookupError, SyntaxError, TypeError, ValueError):
        pass
    message = _("The formula “%(formula)s” was not understood and is left out. Check the figures.")
    block.warn(message % {"formula": formula.text[:80]})
    return None
