"""Bytes into text, JSON, XML and archive members, within the limits."""

import codecs
import io
import json
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from django.utils.translation import gettext as _

from campaigns.library.importers.node import Node
from campaigns.library.importers.reading import (
    MAX_ARCHIVE_MEMBERS,
    MAX_NESTING,
    MAX_UNPACKED_BYTES,
    MAX_VALUES,
    MEGABYTE,
    Unreadable,
)

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *(f"cp{n}" for n in range(1250, 1257))]


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its code page if that had to be guessed."""
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)["encoding"]
    if encoding is None:
        raise not_text()
    guessed = codecs.lookup(encoding).name.startswith("cp") and not data.isascii()
    return data.decode(encoding, "replace").lstrip("\ufeff"), encoding if guessed else None


def not_text() -> Unreadable:
    message = _("This is not a text file. From a PDF, copy and paste the stat block. Save a spreadsheet as CSV first.")
    return Unreadable("not_text", message)


def too_deep() -> Unreadable:
    return Unreadable("too_deep", _("The file is nested more than %(limit)d levels deep.") % {"limit": MAX_NESTING})


def too_many_values() -> Unreadable:
    message = _("The file holds more than %(limit)d values. Split it into smaller files.")
    return Unreadable("too_large", message % {"limit": MAX_VALUES})


def most_values(text: str) -> int:
    """In JSON, without parsing it."""
    return text.count(",") + text.count("[")


def parse_json(text: str) -> Node:
    # Counted before parsing: a file of empty objects takes thirty times its size in memory.
    if most_values(text) > MAX_VALUES:
        raise too_many_values()
    try:
        # Other threads get their turn each time that the hook is called.
        value = json.loads(text, strict=False, object_hook=lambda members: members)
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        message = _("The JSON is cut short or damaged at line %(line)d, column %(column)d. Export or copy it again.")
        raise Unreadable("bad_json", message % {"line": error.lineno, "column": error.colno}) from None
    except ValueError:
        raise Unreadable("bad_json", _("The JSON holds a number that is too long to read.")) from None
    level = [value] if isinstance(value, dict | list) else []
    for _depth in range(MAX_NESTING):
        children = (child for parent in level for child in (parent.values() if isinstance(parent, dict) else parent))
        level = [child for child in children if isinstance(child, (dict, list))]
    if level:
        raise too_deep()
    return Node(value)


class BoundedTree(TreeBuilder):
    depth = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep()
        return super().start(tag.rpartition("}")[2], attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse_xml(text: str) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    if text.count("<") > MAX_VALUES:
        raise too_many_values()
    parser = DefusedXMLParser(target=BoundedTree())
    try:
        parser.feed(text.strip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise Unreadable("bad_xml", _("The XML defines entities of its own, which are not read.")) from None
    except ParseError as error:
        message = _("The XML is cut short or damaged at line %(line)d. Export it again.")
        raise Unreadable("bad_xml", message % {"line": error.position[0]}) from None
    return root


class Archive:
    """A ZIP file read in memory. Only the members asked for are unpacked, and they share one allowance."""

    DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)

    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MAX_ARCHIVE_MEMBERS:
            message = _("The archive holds more than %(limit)d files.")
            raise Unreadable("too_large", message % {"limit": MAX_ARCHIVE_MEMBERS})
        try:
            self.zip = zipfile.ZipFile(io.BytesIO(data))
        except self.DAMAGE:
            raise self.damaged() from None
        self.names = self.zip.namelist()
        self.allowance = MAX_UNPACKED_BYTES

    def text(self, name: str) -> str:
        # The other methods unpack a whole block at once, whatever is asked for.
        if self.zip.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self.damaged()
        try:
            with self.zip.open(name) as member:
                data = member.read(self.allowance + 1)
        except self.DAMAGE:
            raise self.damaged() from None
        self.allowance -= len(data)
        if self.allowance < 0:
            message = _("The archive unpacks to more than %(limit)d MB.")
            raise Unreadable("too_large", message % {"limit": MAX_UNPACKED_BYTES // MEGABYTE})
        return decode(data)[0]

    @staticmethod
    def damaged() -> Unreadable:
        return Unreadable("bad_archive", _("The archive is damaged or locked with a password. Save it again."))
