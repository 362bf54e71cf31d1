"""Whatever the file, reading ends in valid creatures or in a refusal."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.library.importers import library_file
from campaigns.library.importers import reading as limits
from campaigns.library.importers.reading import Unreadable
from rules.model.commands import AddCreature
from tests.importers import samples
from tests.importers.samples import reading

BAD_FILES = {
    "empty": (lambda: b" \n", "empty"),
    "a picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not_text"),
    "a workbook": (lambda: samples.archive({"xl/workbook.xml": ""}), "unknown_format"),
    "prose": (lambda: "Bring snacks on Friday.", "unknown_format"),
    "JSON cut short": (lambda: json.dumps(samples.GRUB)[:-9], "bad_json"),
    "XML cut short": (lambda: samples.HERO_LAB[:-9], "bad_xml"),
    "a portfolio cut short": (lambda: samples.portfolio()[:-30], "bad_archive"),
    "entities": (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "bad_xml"),
    "deep JSON": (lambda: "[" * 66 + "]" * 66, "too_deep"),
    "very deep JSON": (lambda: "[" * 100_000, "too_deep"),
    "deep XML": (lambda: "<document>" * 100_000, "too_deep"),
    "too many bytes": (lambda: bytes(limits.MAX_BYTES + 1), "too_large"),
    "too many values": (lambda: "[" + "{}," * limits.MAX_VALUES + "{}]", "too_large"),
    "too many lines": (lambda: "a\n" * (limits.MAX_LINES + 1), "too_large"),
    "too many lines of a rare kind": (lambda: "a\u2028" * (limits.MAX_LINES + 1), "too_large"),
    "too many creatures": (lambda: "name,hp\n" + "a,1\n" * (limits.MAX_CREATURES + 1), "too_large"),
    "too much unpacked": (lambda: samples.portfolio(hero=bytes(limits.MAX_UNPACKED_BYTES)), "too_large"),
    "a newer library": (lambda: {"format": library_file.FORMAT, "version": 99}, "newer_version"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(name):
    make, code = BAD_FILES[name]
    with pytest.raises(Unreadable) as refusal:
        reading(make())
    assert refusal.value.code == code


def test_long_prose_is_refused_by_its_beginning_and_a_book_that_has_a_creature_there_is_read_whole():
    line = "It was a dark and stormy night. " * 20 + "\n"
    prose = line * (limits.MAX_PREAMBLE // len(line) + 1)
    with pytest.raises(Unreadable, match="in the first 2000000 characters"):
        reading(prose + samples.BOG_WARDEN)
    assert len(reading(f"{samples.BOG_WARDEN}\n{prose}{samples.BOG_WARDEN}").creatures) == 2


def check(sample):
    try:
        result = reading(sample)
    except Unreadable as refusal:
        words = [refusal.message]
    else:
        words = [result.source, *result.notes]
        for creature in result.creatures:
            msgspec.json.decode(msgspec.json.encode(creature.body), type=AddCreature)
            words += creature.warnings
    assert all(text.encode() for text in words)


FUZZ = settings(max_examples=300, deadline=None, derandomize=True, database=None)
ODD_TEXT = st.sampled_from(
    ["", "-", "0", "-7", "1/0", "9" * 5000, "0d0", "\x00", "\ud800", "²", "(", '"', "\n", "{", "@a"]
)
SCRAPS = ODD_TEXT | st.text(max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SCRAPS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "name"]), inner),
    max_leaves=3,
)
LIBRARY = json.loads(library_file.export([("pf1", {"name": "Newt", "max_hp": 5})]).content)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@FUZZ
@given(
    st.sampled_from([*samples.DOCUMENTS, LIBRARY]),
    st.lists(st.tuples(st.integers(0, 999), VALUES), min_size=1, max_size=4),
)
def test_json_with_any_value_anywhere(document, changes):
    document = json.loads(json.dumps(document))
    spots = list(places(document))
    for spot, value in changes:
        parent, key = spots[spot % len(spots)]
        parent[key] = value
    check(document)


@FUZZ
@given(
    st.sampled_from([*map(samples.as_bytes, samples.TEXTS), samples.portfolio()]),
    st.lists(
        st.tuples(st.integers(0, 9999), st.integers(0, 30), SCRAPS | st.binary(max_size=4)), min_size=1, max_size=4
    ),
)
def test_text_and_archives_with_pieces_replaced(data, changes):
    for spot, length, scrap in changes:
        start = spot % (len(data) + 1)
        data = (
            data[:start]
            + (scrap if isinstance(scrap, bytes) else scrap.encode(errors="replace"))
            + data[start + length :]
        )
    check(data)
