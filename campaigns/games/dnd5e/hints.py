"""What the creature forms say in 5e."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.hints import Hints

HINTS = Hints(
    first_aid_total=_("Medicine check's total"),
    own_first_aid_total=_("Your Medicine check's total"),
    stabilize=_("Spare the dying, or a healer's kit"),
)
