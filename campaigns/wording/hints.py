"""The sentences of the creature forms that differ by game. Each bundle's `hints.py` has its `HINTS`."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from campaigns.wording.bundles import part_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Hints(NamedTuple):
    first_aid_total: "StrOrPromise" = _("The check's total")
    own_first_aid_total: "StrOrPromise" = _("The check's total")
    stabilize: "StrOrPromise" = _("Stabilise")


def hints_of(ruleset: str) -> Hints:
    hints: Hints = part_of(ruleset, "hints").HINTS
    return hints
