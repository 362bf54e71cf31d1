"""What pickers list, in the order of the reader's own alphabet."""

from collections.abc import Callable, Iterable

from django.utils.translation import pgettext

from campaigns.wording import terms
from rules.ruleset import Ruleset


def alphabetical(keys: Iterable[str], label: Callable[[str], str]) -> list[str]:
    # Translators: your letters in dictionary order, in lower case. Any others sort after them.
    alphabet = " " + pgettext("alphabet", "abcdefghijklmnopqrstuvwxyz")
    places = {letter: place - len(alphabet) for place, letter in enumerate(alphabet)}
    return sorted(keys, key=lambda key: [places.get(letter, ord(letter)) for letter in label(key).lower()])


def conditions(rules: Ruleset) -> list[str]:
    """Those that can be put on a creature. A status follows from its hit points, and a counted one has a field."""
    names = (name for name, condition in rules.conditions.items() if not (condition.status or condition.counted))
    return alphabetical(names, terms.condition)
