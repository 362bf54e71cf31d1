"""Bloodied's own library export."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.importers.node import Node
from campaigns.importers.reading import ReadCreature, Unreadable
from rules.commands import AddCreature

SOURCE = "Bloodied"
FORMAT = "bloodied-library"
VERSION = 1


def write(entries: Iterable[tuple[str, dict[str, Any]]]) -> bytes:
    """From pairs of a ruleset and the body of an `add_creature`."""
    creatures = [{"ruleset": ruleset, "sheet": body} for ruleset, body in entries]
    return msgspec.json.encode({"format": FORMAT, "version": VERSION, "creatures": creatures})


def storable(value: object) -> Any:
    """As plain JSON values, and without the NUL characters that PostgreSQL cannot store."""
    return msgspec.json.decode(msgspec.json.encode(value).replace(rb"\\", rb"\u005c").replace(rb"\u0000", b""))


def matches(document: Node) -> bool:
    return document["format"].text == FORMAT


def entries(document: Node) -> list[Node]:
    if document["version"].count > VERSION:
        raise Unreadable("newer_version", _("This library comes from a newer Bloodied. Update this one to read it."))
    return list(document["creatures"])


def creature(entry: Node) -> ReadCreature:
    try:
        body = storable(entry["sheet"].value)
        msgspec.convert(body, AddCreature)
    except (msgspec.MsgspecError, ValueError, OverflowError) as error:
        raise Unreadable("bad_field", _("A creature is not valid: %(cause)s.") % {"cause": str(error)[:200]}) from None
    game = entry["ruleset"].text
    return ReadCreature(body, [], game if game in ("pf1", "5e2014", "5e2024") else None)
