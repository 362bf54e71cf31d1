"""The Hit Die rolls in a sheet's form. Each is named by its level in its class: `classes.0.rolls.3`.

A form keeps every roll that was typed in it, since "5" passes through "" on its way to "6". Only those of levels that
the class has become part of the sheet.
"""

from collections.abc import Callable
from typing import Any

from rules.model import limits


def field(row: object, level: int) -> str:
    return f"classes.{row}.rolls.{level}"


def placed(rows: dict[str, Any], number: Callable[[str], int | None]) -> dict[str, Any]:
    """The form's rows of classes, each with its rolls in the order that a sheet lists them."""
    classes: dict[str, Any] = {}
    for key, row in rows.items():
        if isinstance(row, dict) and isinstance(typed := row.get("rolls"), dict):
            if row.keys() == {"rolls"}:  # Its class was removed.
                continue
            levels = min(number("".join(row.get("levels", ()))) or 1, limits.LEVEL)
            first = 1 if classes else 2  # The very first level takes the top face.
            last = max((level for level in range(levels + 1) if str(level) in typed), default=0)
            classes[key] = row | {"rolls": {str(level): typed.get(str(level), []) for level in range(first, last + 1)}}
        else:
            classes[key] = row
    return classes
