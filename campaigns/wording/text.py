"""Putting names and numbers into a sentence so that they read in the right order in any script."""

import re
from collections.abc import Iterable, Mapping

from django.utils.translation import get_language_bidi, pgettext
from django.utils.translation import gettext as _

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f\u202b\u202e\u2067]")
_FIRST_STRONG, _LEFT_TO_RIGHT, _END = "\u2068", "\u2066", "\u2069"


def isolate(text: str) -> str:
    """Keep a user's text from reordering the sentence around it. Where all runs left to right, it is left alone."""
    return f"{_FIRST_STRONG}{text}{_END}" if get_language_bidi() or _RIGHT_TO_LEFT.search(text) else text


def left_to_right(text: str) -> str:
    return f"{_LEFT_TO_RIGHT}{text}{_END}" if get_language_bidi() else text


def number(value: int) -> str:
    return left_to_right(str(value)) if value < 0 else str(value)


def signed(value: int) -> str:
    return left_to_right(f"{value:+}")


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    shown = round(chance * 100)
    text = "<1" if shown == 0 < chance else ">99" if shown == 100 and chance < 1 else str(shown)
    return _("%(chance)s%%") % {"chance": left_to_right(text)}


def listed(items: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, items))


def name_of(creature: str | None, names: Mapping[str, str]) -> str:
    return isolate(names[creature]) if creature and creature in names else _("Someone")
