"""What pickers list, in the order of the reader's own alphabet."""

from collections.abc import Callable, Iterable

from django.utils.translation import pgettext

from campaigns.wording import terms
from campaigns.wording.vocabulary import WORDS
from rules.kernel.scene import Ruleset
from rules.model.presets import Preset


def alphabetical(keys: Iterable[str], label: Callable[[str], str]) -> list[str]:
    # Translators: your letters in dictionary order, in lower case. Any others sort after them.
    alphabet = " " + pgettext("alphabet", "abcdefghijklmnopqrstuvwxyz")
    places = {letter: place - len(alphabet) for place, letter in enumerate(alphabet)}
    return sorted(keys, key=lambda key: [places.get(letter, ord(letter)) for letter in label(key).lower()])


def conditions(rules: Ruleset) -> list[str]:
    """Those that an effect can carry. A status follows from hit points, and a counted one is a total."""
    names = (name for name, condition in rules.conditions.items() if not (condition.status or condition.track))
    return alphabetical(names, terms.condition)


def figures(rules: Ruleset) -> dict[str, str]:
    """Every condition that can be put on a creature, with the label of its figure, if it takes one."""
    names = (name for name, condition in rules.conditions.items() if not condition.status)
    asked = WORDS[rules.name].condition_figures
    return {name: str(asked.get(name, "")) for name in alphabetical(names, terms.condition)}


def needs_concentration(preset: Preset) -> bool:
    return preset.make(1, 1).concentration
