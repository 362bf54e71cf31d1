"""What a phone tells the player of a hero below 0 hit points."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.advice import Advice

ADVICE = Advice(
    dying=_("Any healing, a Heal check of 15 or the stabilize spell makes you stable."),
    stable=_(
        "Nobody is tending you. Each hour brings a check to wake, and a failure costs a hit point. "
        "First aid or any healing ends that risk."
    ),
    tended=_(
        "You are being tended. Each hour brings a check to wake, at no risk, and you heal naturally. "
        "Healing to 0 or more wakes you at once."
    ),
)
