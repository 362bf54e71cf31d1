"""What a phone tells the player of a hero at 0 hit points."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.advice import Advice

ADVICE = Advice(
    dying=_("Any healing wakes you. A Medicine check of 10, a healer's kit or spare the dying makes you stable."),
    stable=_(
        "No more death saves. You wake with 1 hit point in 1d4 hours, or at once when healed. "
        "Damage makes you dying again."
    ),
)
