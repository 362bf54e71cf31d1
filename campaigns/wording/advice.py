"""What a phone tells a fallen hero's player. Each game's bundle has its own, as `ADVICE` in its `advice.py`."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Advice(NamedTuple):
    dying: "StrOrPromise" = ""  # What friends can do.
    stable: "StrOrPromise" = ""
    tended: "StrOrPromise" = ""  # In place of `stable`, in a game where someone can tend it.
