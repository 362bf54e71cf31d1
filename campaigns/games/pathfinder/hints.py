"""What the creature forms say in Pathfinder."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.hints import Hints

HINTS = Hints(
    first_aid_total=_("Heal check's total"),
    own_first_aid_total=_("Your Heal check's total"),
    stabilize=_("The stabilize spell"),
)
