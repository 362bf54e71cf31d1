"""Which format a file is in. The contents decide, never the file's name."""

import re

from django.utils.translation import gettext as _

from campaigns.library.importers import (
    fantasy_statblocks,
    foundry,
    improved_initiative,
    library_file,
    prose,
    spreadsheet,
)
from campaigns.library.importers.block import Found, with_values
from campaigns.library.importers.dialect import RecordReader, dialects
from campaigns.library.importers.files import Archive, parse_json, parse_xml
from campaigns.library.importers.node import Node
from campaigns.library.importers.reading import MAX_CREATURES, MAX_LINES, MAX_PREAMBLE, Unreadable, too_many_creatures
from campaigns.library.importers.words import plain_lines

WRAPPERS = ("data", "actor", "character", "results", "creatures", "monsters")
LINE_BREAKS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # All that `splitlines` breaks at.
JSON_START = re.compile(r'\s*(?://[^\n]{0,300}\n\s*){0,3}(?:\{\s*(?:["}]|//)|\[\s*(?:[\[{\]"]|//))')
XML_START = re.compile(r"\s*<(?:\?xml|!--|!DOCTYPE (?!html)|document\b|ArrayOfMonster\b|Monster\b)")


def in_archive(data: bytes) -> Found:
    archive = Archive(data)
    for dialect in dialects():
        if found := dialect.in_archive(archive):
            return found
    if library_file.FIRST_PART in archive.names:
        message = _("This library is too large for one import. Unpack it, and import its files one after another.")
        raise Unreadable("too_large", message)
    if "xl/workbook.xml" in archive.names or "content.xml" in archive.names:
        raise Unreadable("unknown_format", _("Save this spreadsheet as CSV, or copy its cells and paste them here."))
    raise Unreadable("unknown_format", _("This archive is not a Hero Lab portfolio. Unpack it and import its files."))


def json_document(text: str) -> Node | None:
    text = text.strip().removeprefix("```json").strip("`")  # As a chat or a forum quotes it.
    return parse_json(text) if JSON_START.match(text) else None


def in_json(document: Node) -> Found:
    if improved_initiative.is_collection(document):
        return improved_initiative.read_collection(document)
    records = unwrapped(document)
    if len(records) > MAX_CREATURES:
        raise too_many_creatures()
    readers = record_readers()
    known = [(reader, record) for record in records if (reader := reader_for(record, readers))]
    if not known:
        raise unknown_json(document, records)
    notes = []
    if len(known) < len(records):
        notes.append(
            _("Entries that are not creatures are left out: %(count)d.") % {"count": len(records) - len(known)}
        )
    if document["next"].text:
        notes.append(_("This is one page of a longer list. Save and import the other pages too."))
    return Found(known[0][0].SOURCE, (reader.read(record) for reader, record in known), len(known), tuple(notes))


def record_readers() -> list[RecordReader]:
    return [improved_initiative, *(reader for dialect in dialects() for reader in dialect.readers)]


def reader_for(record: Node, readers: list[RecordReader]) -> RecordReader | None:
    return next((reader for reader in readers if reader.matches(record)), None)


def unwrapped(document: Node) -> list[Node]:
    if document.is_list or reader_for(document, record_readers()) or foundry.is_actor(document):
        return document.each()
    inner = next((document[key] for key in WRAPPERS if document[key] and not document[key].text), None)
    return [document] if inner is None else unwrapped(inner)


def unknown_json(document: Node, records: list[Node]) -> Unreadable:
    if records and foundry.is_actor(records[0]):
        message = _("This Foundry actor is for the system “%(system)s”, which Bloodied cannot read.")
        return Unreadable("other_game", message % {"system": ascii(foundry.system_id(records[0])[:40]).strip("'")})
    if document["format"].text.startswith("bloodied"):
        return Unreadable(
            "unknown_format", _("This is a whole campaign. Import it on the page that lists the campaigns.")
        )
    if document["success"].value is False:
        message = _(
            "D&D Beyond sent an error in place of the character. Make the character public, then save it again."
        )
        return Unreadable("no_creatures", message)
    if records and "url" in records[0] and "index" in records[0]:
        return Unreadable("no_creatures", _("This is only a list of names. Save a monster's own address instead."))
    message = _("This JSON holds no creature from D&D Beyond, Foundry, Improved Initiative, Open5e, 5e-bits or PSRD.")
    return Unreadable("unknown_format", message)


def in_text(text: str) -> Found:
    if XML_START.match(text):
        return in_xml(text)
    if sum(map(text.count, LINE_BREAKS)) - text.count("\r\n") > MAX_LINES:
        raise Unreadable("too_large", _("The text has more than %(limit)d lines. Split it.") % {"limit": MAX_LINES})
    try:
        if table := spreadsheet.read(text):
            return table
    except Unreadable as refusal:
        # A sentence such as "it retains its alignment, hit points, Hit Dice" looks like a header that lacks a name.
        if refusal.code != "no_column" or not stat_blocks(text[:MAX_PREAMBLE]):
            raise
    # Reading prose is slow, so a long text is judged by its beginning.
    if len(text) > MAX_PREAMBLE and not stat_blocks(text[:MAX_PREAMBLE]):
        message = _("No creature was found in the first %(limit)d characters. Import only the stat blocks.")
        raise Unreadable("too_large", message % {"limit": MAX_PREAMBLE})
    if not (found := stat_blocks(text)):
        message = _(
            "No creature was found. A stat block needs a name and a line such as “Hit Points 7” or “hp 7”. "
            "A table needs a header row with Name and HP."
        )
        raise Unreadable("unknown_format", message)
    return found


def stat_blocks(text: str) -> Found | None:
    if blocks := fantasy_statblocks.read(text):
        return Found(fantasy_statblocks.SOURCE, blocks, len(blocks))
    lines = with_values(plain_lines(text))
    if sum(1 for line in lines if prose.HIT_POINTS.match(line)) > MAX_CREATURES:
        raise too_many_creatures()
    blocks = next((found for dialect in dialects() if (found := dialect.in_lines(lines)) is not None), [])
    return Found(_("Stat block"), blocks, len(blocks)) if blocks else None


def in_xml(text: str) -> Found:
    document = parse_xml(text)
    for dialect in dialects():
        if found := dialect.in_xml(document):
            return found
    raise Unreadable("unknown_format", _("This XML is from neither Hero Lab nor Combat Manager."))
