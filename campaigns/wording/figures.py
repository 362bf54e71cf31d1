"""What a game calls each figure, and each thing that a modifier can move."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from campaigns.wording.vocabulary import WORDS, ability, skill
from rules.model.modifiers import ABILITIES

SHORT = {
    "str": pgettext_lazy("figure, in short", "Str"),
    "dex": pgettext_lazy("figure, in short", "Dex"),
    "con": pgettext_lazy("figure, in short", "Con"),
    "int": pgettext_lazy("figure, in short", "Int"),
    "wis": pgettext_lazy("figure, in short", "Wis"),
    "cha": pgettext_lazy("figure, in short", "Cha"),
    "initiative_bonus": pgettext_lazy("figure, in short", "Init"),
}
NAMES = {
    "ac": _("AC"),
    "saves": pgettext_lazy("figure", "Saves"),
    "attack": pgettext_lazy("figure", "Attacks"),
    "damage": pgettext_lazy("figure", "Damage"),
    "checks": pgettext_lazy("figure", "Checks"),
    "initiative": _("Initiative"),
    "initiative_bonus": _("Initiative"),
    "speed": pgettext_lazy("figure", "Speed"),
    "attacked": pgettext_lazy("figure", "Attacks received"),
    "miss_chance": pgettext_lazy("figure", "Miss chance"),
}
IN_A_SENTENCE = {
    "saves": pgettext_lazy("what a modifier moves", "saves"),
    "attack": pgettext_lazy("what a modifier moves", "attacks"),
    "damage": pgettext_lazy("what a modifier moves", "damage"),
    "checks": pgettext_lazy("what a modifier moves", "checks"),
    "initiative": pgettext_lazy("what a modifier moves", "initiative"),
    "speed": pgettext_lazy("what a modifier moves", "speed"),
    "attacked": pgettext_lazy("what a modifier moves", "attacks received"),
    "miss_chance": pgettext_lazy("what a modifier moves", "miss chance"),
}


def figure(ruleset: str, key: str) -> str:
    """As a heading or a label. A key that is no figure's is a skill's."""
    if name := WORDS[ruleset].figures.get(key) or NAMES.get(key):
        return str(name)
    score, _separator, part = key.partition("_")
    if score not in ABILITIES:
        return skill(key)
    patterns = {
        "save": pgettext("figure", "%(ability)s save"),
        "check": pgettext("figure", "%(ability)s check"),
        "modifier": pgettext("figure", "%(ability)s modifier"),
    }
    return patterns[part] % {"ability": SHORT[score]} if part in patterns else ability(key)


def short_figure(ruleset: str, key: str) -> str:
    """For a cell of a table. In a row of saves, a save goes by its ability."""
    return str(WORDS[ruleset].short_figures.get(key) or SHORT.get(key.removesuffix("_save")) or figure(ruleset, key))


def figure_in_a_sentence(ruleset: str, key: str) -> str:
    return str(WORDS[ruleset].figures.get(key) or IN_A_SENTENCE.get(key) or figure(ruleset, key))
