"""The base of everything that is sent or stored, and the one way to change such a value."""

import re
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:  # The same function to a reader, but mypy checks this one's fields against the class.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Value", "replace", "snake_case"]


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of everything that is sent or stored as JSON."""


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name).lower()
