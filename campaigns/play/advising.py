"""A form's refusal says what to do, and which of its fields it is about. `static/labels.js` adds that field's label."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import inspect

from campaigns.play import fields
from campaigns.problems import bad_field
from campaigns.wording.fields import advice, too_long_a_time
from rules.model.effects import Span

UNITS_OF_TIME = [fields.member(fields.shape_of(Span), unit) for unit in Span.__struct_fields__]


@contextmanager
def advising(body: dict[str, Any], tree: dict[str, Any], field: str = "") -> Iterator[None]:
    """Words a misfit in `body` for the person who filled in the form `tree`."""
    try:
        yield
    except fields.Misfit as misfit:
        names, given = _trace(misfit, body, tree)
        a_time = any(option in UNITS_OF_TIME for option in misfit.options)
        too_long = a_time and isinstance(given, int) and given > 0
        message = too_long_a_time() if too_long else advice(misfit.options, given)
        raise bad_field(message, field or ".".join(names)) from None


def _trace(misfit: fields.Misfit, given: Any, node: Any) -> tuple[list[str], Any]:
    """The form's name for a misfit, and its value. A form numbers its rows as it likes, and a list from 0."""
    names = []
    for step in misfit.path:
        name = step
        if isinstance(given, list | tuple):
            given = given[int(step)]
            rows = list(node) if isinstance(node, dict) else []
            name = rows[int(step)] if int(step) < len(rows) else step
        elif isinstance(given, dict):
            if step == "...":
                name = next((key for key, value in given.items() if not _fits(value, misfit.options)), "")
            given = given.get(name)
        names.append(name)
        node = node.get(name) if isinstance(node, dict) else None
    return names, given


def _fits(value: object, options: list[inspect.Type]) -> bool:
    """For the values of a dictionary, which in every definition are figures."""
    for option in options:
        match option:
            case inspect.IntType(ge=int(low), le=int(high)) if isinstance(value, int):
                return low <= value <= high
    return value is None
