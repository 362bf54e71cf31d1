"""Devices that show a code and wait for the GM: a screen to be paired, or a phone that asks for a taken seat."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Applicant, Role
from campaigns.problems import Problem
from campaigns.seats.seating import check_claimable, take
from campaigns.state import snapshots, storage
from rules.model.terms import latin_digits

CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"  # None that is read as another across a room.
CODE_LENGTH = 5
LIFETIME = timedelta(minutes=10)


def by_secret(secret: str) -> Applicant | None:
    """A browser's own request, unless it has run out or was turned away."""
    if not secret.isprintable():
        return None
    return Applicant.objects.filter(secret=secret, expires_at__gt=timezone.now()).first()


def apply_as_screen() -> Applicant:
    with storage.transaction():
        Applicant.objects.filter(campaign=None, expires_at__lt=timezone.now()).delete()
        return _apply()


def apply_as_player(campaign_id: str, character: str) -> Applicant:
    """Ask for a seat that is taken: at a new address a phone has no cookie, and only the GM knows who holds it.

    Joining may be closed, since the GM decides anyway. A later request for the same seat replaces an earlier one.
    """
    with snapshots.amending(campaign_id) as snapshot:
        if snapshot.archived:
            raise Problem(403, "joining_closed", _("Nobody new can join an archived campaign."))
        check_claimable(snapshot, character)
        unanswered(campaign_id).filter(character=character).delete()
        return _apply(campaign_id=campaign_id, character=character)


def let_in(campaign_id: str, code: str) -> Applicant:
    """Agree to a player's request at this campaign, or to the code that a screen shows."""
    with snapshots.amending(campaign_id) as snapshot:
        applicant = Applicant.objects.filter(code=_plain(code), granted="", expires_at__gt=timezone.now()).first()
        if applicant is None or applicant.campaign_id not in (None, campaign_id):
            message = _("No device is showing that code. Check it, or reload that device.")
            raise Problem(404, "no_such_code", message, "code")
        if applicant.character:
            check_claimable(snapshot, applicant.character, even_hidden=True)
        applicant.campaign_id = campaign_id
        applicant.expires_at = timezone.now() + LIFETIME  # Its phone may be asleep.
        applicant.granted = (
            take(campaign_id, applicant.character) if applicant.character else snapshot.links[Role.SCREEN]
        ).token
        applicant.save()
        return applicant


def turn_away(campaign_id: str, code: str) -> None:
    with snapshots.amending(campaign_id):
        Applicant.objects.filter(campaign_id=campaign_id, code=_plain(code)).delete()


def unanswered(campaign_id: str) -> QuerySet[Applicant]:
    return Applicant.objects.filter(campaign_id=campaign_id, granted="")


def _plain(code: str) -> str:
    return latin_digits("".join(letter for letter in code.upper() if letter.isalnum())[: CODE_LENGTH + 1])


def _apply(**place: str) -> Applicant:
    while True:
        code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
        if not Applicant.objects.filter(code=code).exists():
            return Applicant.objects.create(code=code, expires_at=timezone.now() + LIFETIME, **place)
