"""The shared labels and those of every bundle, as one vocabulary."""

from collections import ChainMap
from collections.abc import Callable

from campaigns.wording import labels
from campaigns.wording.bundles import part_of
from campaigns.wording.text import isolate
from campaigns.wording.words import Labels, Texts, Words
from rules.model.terms import term
from rules.registry import RULESETS

WORDS: dict[str, Words] = {name: part_of(name, "words").WORDS[name] for name in RULESETS}
_SOURCES = (labels.SHARED, *(words.labels for words in WORDS.values()))
LABELS = Labels(*(dict(ChainMap(*tables)) for tables in zip(*_SOURCES, strict=True)))


def labelled(*tables: Texts) -> Callable[[str], str]:
    """Looks a key up in the first table that has it. Any other is a user's own text, and is shown as typed."""
    merged = {term(key): label for table in reversed(tables) for key, label in table.items()}
    return lambda key: str(merged.get(term(key)) or isolate(key))


ability = labelled(LABELS.abilities)
bonus_type = labelled(LABELS.bonus_types)
condition = labelled(LABELS.conditions, labels.STATUSES)
damage_type = labelled(LABELS.damage_types)
skill = labelled(LABELS.skills)
track = labelled(LABELS.tracks)


def effect_name(name: str) -> str:
    """The rules name conditions and ready-made effects by their exact keys."""
    return str(LABELS.conditions.get(name) or LABELS.effects.get(name) or isolate(name))
