"""The shape of a game's rules page, and the topics that games share. Each bundle's `primer.py` has `PRIMERS`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.wording.bundles import part_of
from rules.model.events import Rule as R

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Topic(NamedTuple):
    title: "StrOrPromise"
    rules: tuple[R, ...]
    notes: tuple["StrOrPromise", ...] = ()  # What a player should know, although no event turns on it.


class Primer(NamedTuple):
    essentials: tuple[Topic, ...]
    details: tuple[Topic, ...]
    states: Mapping[str, "StrOrPromise"]
    ways: Mapping[tuple[str, str], "StrOrPromise"]  # What leads from one state to another.
    modifiers: tuple[Topic, ...] = ()  # How they add up in this game.
    fallen: str = "dying"  # The last state before death.
    recovery: tuple[str, ...] = ()  # The states between that and up, the best first.


DEFENSES, FALLING, MENDING = _("Damage and defences"), _("Falling and dying"), _("Healing and the maximum")
AFFLICTIONS, TURNS = _("Effects and afflictions"), _("Turns")
HIT_POINTS, REST = pgettext_lazy("a topic of the rules", "Hit points"), _("Rest")
DEAD = _("only magic brings it back")

ACTING = _("Attacks and saves")
ACTING_RULES = (R.MISS_CHANCE, R.SAVING_THROW, R.CHECK)
HIT_RULES = (R.SAVED_FOR_HALF, R.EVASION, R.IMMUNITY, R.DAMAGE_REDUCTION, R.SHARED_DAMAGE, R.ONGOING_DAMAGE, R.BLOODIED)
MENDING_RULES = (R.HEALING, R.FAST_HEALING, R.REGENERATION, R.REGENERATION_STOPPED, R.LEVEL_UP, R.MAXIMUM, R.REVIVAL)
EFFECT_RULES = (R.DURATION, R.REPEATED_SAVE, R.CONDITION_IMMUNITY, R.ENDS_WHEN_UNCONSCIOUS, R.OFFER_LAPSED)


def primer(ruleset: str) -> Primer:
    found: Primer = part_of(ruleset, "primer").PRIMERS[ruleset]
    return found
