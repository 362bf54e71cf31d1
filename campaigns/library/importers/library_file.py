"""Bloodied's own library export."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.utils.translation import gettext as _

from campaigns.library.importers.figures import figures_in
from campaigns.library.importers.files import most_values
from campaigns.library.importers.node import Node
from campaigns.library.importers.reading import MAX_BYTES, MAX_VALUES, ReadCreature, Unreadable, too_many_creatures
from campaigns.state import version_1
from rules.model.commands import AddCreature
from rules.registry import RULESETS

SOURCE = "Bloodied"
FORMAT = "bloodied-library"
VERSION = 2
MAX_ENTRIES = 20_000
FIRST_PART = "bloodied-library-1.json"
# What a file has beside its creatures, and an upload beside its file.
SLACK = 10_000

Entries = Iterable[tuple[str, dict[str, Any]]]  # Pairs of a ruleset and the body of an `add_creature`.


class Download(NamedTuple):
    name: str
    content_type: str
    content: bytes


def export(entries: Entries) -> Download:
    """One file if an import can take it whole, and otherwise a ZIP of files that it can."""
    files = list(_files(entries))
    if len(files) == 1:
        return Download("library.json", "application/json", files[0])
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for number, file in enumerate(files, start=1):
            archive.writestr(FIRST_PART.replace("1", str(number)), file)
    return Download("library.zip", "application/zip", packed.getvalue())


def _files(entries: Entries) -> Iterator[bytes]:
    """As few files as the limits of an import allow."""
    creatures: list[bytes] = []
    size = values = SLACK
    for ruleset, body in entries:
        text = msgspec.json.encode({"ruleset": ruleset, "sheet": body})
        its_size, its_values = len(text) + 1, most_values(text.decode()) + 1  # With the comma after it.
        if size + its_size > MAX_BYTES or values + its_values > MAX_VALUES:
            yield _file(creatures)
            creatures, size, values = [], SLACK, SLACK
        creatures.append(text)
        size, values = size + its_size, values + its_values
    yield _file(creatures)


def _file(creatures: list[bytes]) -> bytes:
    head = msgspec.json.encode({"format": FORMAT, "version": VERSION}).removesuffix(b"}")
    return b"".join([head, b',"creatures":[', b",".join(creatures), b"]}"])


def storable(value: object) -> Any:
    """As plain JSON values, and without the NUL characters that PostgreSQL cannot store."""
    return msgspec.json.decode(msgspec.json.encode(value).replace(rb"\\", rb"\u005c").replace(rb"\u0000", b""))


def matches(document: Node) -> bool:
    return document["format"].text == FORMAT


def entries(document: Node) -> Iterable[Node]:
    """The one place that reads a file's version. What it gives is in today's shape."""
    if document["version"].count > VERSION:
        raise Unreadable("newer_version", _("This library comes from a newer Bloodied. Update this one to read it."))
    found = list(islice(document["creatures"], MAX_ENTRIES + 1))
    if len(found) > MAX_ENTRIES:
        raise too_many_creatures(MAX_ENTRIES)
    return found if document["version"].count == VERSION else map(_from_version_1, found)


def _from_version_1(entry: Node) -> Node:
    ruleset = entry["ruleset"].text
    return Node({"ruleset": ruleset, "sheet": version_1.Conversion(ruleset, figures_in).sheet(entry["sheet"].value)})


def creature(entry: Node) -> ReadCreature:
    try:
        body = storable(entry["sheet"].value)
        msgspec.convert(body, AddCreature)
    except (msgspec.MsgspecError, ValueError, OverflowError) as error:
        raise Unreadable("bad_field", _("A creature is not valid: %(cause)s.") % {"cause": str(error)[:200]}) from None
    game = entry["ruleset"].text
    return ReadCreature(body, [], game if game in RULESETS else None)
