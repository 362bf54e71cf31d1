"""What became of a creature while time passed, in a few short sentences."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.wording.terms import effect_name, listed, span
from rules.forecast import Account


def account_text(account: Account) -> str:
    return " ".join(_sentences(account))


def _sentences(account: Account) -> Iterator[str]:
    for after, text in (
        (account.stabilized_after, _("Stable after %(time)s.")),
        (account.woke_after, _("Wakes after %(time)s.")),
        (account.died_after, _("Dies after %(time)s.")),
    ):
        if after is not None:
            yield text % {"time": span(after)}
    if account.lost:
        yield ngettext("Loses %(count)s hit point.", "Loses %(count)s hit points.", account.lost) % {
            "count": account.lost
        }
    if account.recovering:
        yield _("Begins to recover.")
    if account.rest_wasted:
        yield _("Gains nothing from the rest.")
    for count, text in (
        (account.healed, ngettext("Regains %(count)s hit point.", "Regains %(count)s hit points.", account.healed)),
        (account.nonlethal_healed, _("Recovers from %(count)s nonlethal damage.")),
        (account.hit_dice, ngettext("Regains %(count)s Hit Die.", "Regains %(count)s Hit Dice.", account.hit_dice)),
    ):
        if count:
            yield text % {"count": count}
    if account.effects_ended:
        yield _("Over: %(effects)s.") % {"effects": listed(map(effect_name, account.effects_ended))}
