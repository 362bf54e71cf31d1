"""Keeping from what was read only what the rules would take."""

import re
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.library.importers.block import Block
from campaigns.library.importers.reading import Unreadable
from rules.model.commands import AddCreature


def valid(body: dict[str, Any], block: Block) -> dict[str, Any]:
    """The body without the fields that the rules would refuse."""
    body = {name: value for name, value in body.items() if value is not None}
    while True:
        try:
            msgspec.convert({"name": "?"} | body, AddCreature)
        except msgspec.ValidationError as error:
            place = re.search(r"at `\$\.(\w+)", str(error))
            if place is None or place[1] in ("name", "max_hp"):
                raise Unreadable(
                    "bad_field", _("A creature is not valid: %(cause)s.") % {"cause": str(error)[:200]}
                ) from None
            block.not_understood(place[1], body.pop(place[1]))
        else:
            return body
