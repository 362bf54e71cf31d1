"""The words for saves, checks and scores that the amount box understands, in English and the active language."""

import re
from collections.abc import Mapping
from functools import cache

from django.utils.translation import get_language, override, pgettext

from campaigns.wording.figures import SHORT, short_figure
from campaigns.wording.vocabulary import ability, skill
from rules.model import demands
from rules.model.modifiers import ABILITIES
from rules.registry import RULESETS


def demand_words(ruleset: str) -> Mapping[str, str]:
    return _in_both(ruleset, get_language())


def save_example(ruleset: str) -> str:
    saves = list(RULESETS[ruleset].saves.values())
    return f"{short_figure(ruleset, 'wis_save' if 'wis_save' in saves else saves[0]).lower()} 14"


@cache
def _in_both(ruleset: str, _language: str) -> Mapping[str, str]:
    with override(None):
        english = _words(ruleset)
    return english | _words(ruleset)


def _words(ruleset: str) -> dict[str, str]:
    rules = RULESETS[ruleset]
    words = {
        pgettext("typed in the amount box", "dc"): demands.DC,
        pgettext("typed in the amount box", "save"): demands.SAVE,
        pgettext("typed in the amount box", "check"): demands.CHECK,
        pgettext("typed in the amount box", "half"): demands.HALF,
        pgettext("typed in the amount box", "negates"): demands.NEGATES,
        pgettext("typed in the amount box", "damage"): demands.DAMAGE,
        pgettext("typed in the amount box", "drain"): demands.DRAIN,
    }
    words |= {skill(name): name for name in rules.skills}
    for name, figure in rules.saves.items():
        words |= dict.fromkeys((ability(name), short_figure(ruleset, figure)), figure)
    for score in ABILITIES:
        words |= dict.fromkeys((ability(score), str(SHORT[score])), score)
    # A translation may keep the English term in brackets, and an abbreviation its full stop.
    return {re.sub(r" \(.*\)|\.$", "", word): key for word, key in words.items()}
