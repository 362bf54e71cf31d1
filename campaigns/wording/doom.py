"""A death that no roll can prevent. Pages say this where they would give the odds."""

from django.utils.translation import gettext as _

from campaigns.wording import terms
from rules.kernel.time_left import TimeLeft
from rules.queries.doom import Doom


def doom_text(doom: Doom) -> str:
    """The time reads as it does on the effect's own chip."""
    time = terms.time_left_text(TimeLeft(seconds=doom.seconds), {})
    return _("Dies when %(effect)s ends, in %(time)s") % {"effect": terms.effect_name(doom.effect), "time": time}
