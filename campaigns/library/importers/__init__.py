"""Characters and monsters from other tools.

`detect` picks a format's reader, the reader gives each creature as a `Block` of labelled text, and `creature` turns
that into the body of an `add_creature` command. Each game's own readers and words are in its bundle, behind a
`Dialect`. Nothing here touches the database or keeps the file.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from django.utils.translation import gettext as _

from campaigns.library.importers.reading import (
    MAX_BYTES,
    MAX_CREATURES,
    MEGABYTE,
    ReadCreature,
    Reading,
    SavedEncounter,
    Unreadable,
    too_many_creatures,
)
from campaigns.library.importers.words import visible

__all__ = ["MAX_BYTES", "ReadCreature", "Reading", "SavedEncounter", "Unreadable", "read", "read_all"]

LISTED_FAILURES = 10


def read(data: bytes, filename: str = "", ruleset: str | None = None) -> Reading:
    """Everything in a file or a paste, for a campaign of this ruleset. Raises Unreadable with the cause."""
    from campaigns.library.importers import detect, files, library_file
    from campaigns.library.importers.creature import creature

    check_size(len(data))
    if not data.strip():
        raise Unreadable("empty", _("There is nothing to read. Choose a file or paste a stat block."))
    if data.startswith(b"%PDF") or (filename.lower().endswith(".xls") and data.startswith(b"\xd0\xcf")):
        raise files.not_text()
    notes = []
    if data.startswith(b"PK\x03\x04"):
        found = detect.in_archive(data)
    else:
        text, code_page = files.decode(data)
        if code_page:
            message = _(
                "The file is not Unicode, so it was read as %(code_page)s. If names look wrong, save it as UTF-8."
            )
            notes.append(message % {"code_page": code_page})
        document = detect.json_document(text)
        if document is not None and library_file.matches(document):
            # A library holds every game, and comes back whole.
            makers = (partial(library_file.creature, entry) for entry in library_file.entries(document))
            return gather(library_file.SOURCE, makers, notes, None)
        found = detect.in_text(text) if document is None else detect.in_json(document)
    if found.total > MAX_CREATURES:
        raise too_many_creatures()
    makers = (partial(creature, block, found.source, ruleset) for block in found.blocks)
    return gather(found.source, makers, [*notes, *found.notes], ruleset)


def read_all(files: Sequence[tuple[bytes, str]], ruleset: str) -> Reading:
    """A party's files as one. They share the limits on size and creatures, and a bad one costs only a note."""
    if len(files) == 1:
        return read(*files[0], ruleset)
    check_size(sum(len(data) for data, _name in files))
    sources: list[str] = []
    creatures: list[ReadCreature] = []
    notes: list[str] = []
    for data, filename in files:
        name = visible(filename[:80])
        try:
            reading = read(data, filename, ruleset)
        except Unreadable as refusal:
            if refusal.code == "too_large":
                raise
            notes.append(f"{name}: {refusal.message}")
            continue
        sources.append(reading.source)
        creatures += reading.creatures
        notes += (f"{name}: {note}" for note in reading.notes)
        if len(creatures) > MAX_CREATURES:
            raise too_many_creatures()
    if not creatures:
        raise Unreadable("no_creatures", " ".join(notes[:LISTED_FAILURES]))
    return Reading(", ".join(dict.fromkeys(sources)), creatures, notes)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable("too_large", _("The file is larger than %(limit)d MB.") % {"limit": MAX_BYTES // MEGABYTE})


def gather(source: str, makers: Iterable[Callable[[], ReadCreature]], notes: list[str], ruleset: str | None) -> Reading:
    """One bad entry costs a note, not the file."""
    creatures, failures = [], []
    for make in makers:
        try:
            creatures.append(make())
        except Unreadable as failure:
            failures.append(failure)
        time.sleep(0)  # Hands the interpreter to any table that is playing.
    if not creatures:
        raise failures[0] if failures else Unreadable("no_creatures", _("The file holds no creatures."))
    if failures:
        notes.append(_("Entries that could not be read are left out: %(count)d.") % {"count": len(failures)})
        notes += dict.fromkeys(failure.message for failure in failures[:LISTED_FAILURES])
    if ruleset:
        check_game(creatures, ruleset)
    return Reading(source, creatures, notes)


def check_game(creatures: list[ReadCreature], ruleset: str) -> None:
    """A file that is all for another game is refused. In a mixed one, each stranger is marked."""
    from campaigns.library.importers.dialect import dialect_of

    if all(creature.is_foreign_to(ruleset) for creature in creatures):
        message = _("This is for %(game)s, and the campaign plays another game. Import it in a %(game)s campaign.")
        raise Unreadable("other_game", message % {"game": dialect_of(str(creatures[0].game)).title})
    for creature in creatures:
        if creature.game in (None, ruleset):
            continue
        dialect = dialect_of(str(creature.game))
        if creature.is_foreign_to(ruleset):
            creature.warnings.append(_("This looks like a %(game)s creature.") % {"game": dialect.title})
        elif mark := dialect.other_edition(str(creature.game)):
            creature.warnings.append(mark)
