"""Every marked string is translated, and the compiled catalogues are current. `manage.py translations` updates them."""

import re

import pytest
from django.utils import translation

from campaigns.management.commands.translations import compiled, languages, messages, missing, po_file, translated
from campaigns.wording.choices import alphabetical

PLACEHOLDER = re.compile(r"%\((\w+)\)[sd]|(%%)|(%)|(</?\w+>)")
each_language = pytest.mark.parametrize("language", languages())


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def keys(catalog):
    return {(message.context, *forms(message.id)) for message in catalog if message.id}


def test_each_catalogue_has_the_sources_strings_and_no_others():
    marked = keys(messages())
    assert {language: keys(translated(language)) ^ marked for language in languages()} == {
        language: set() for language in languages()
    }


@each_language
def test_no_translation_is_missing(language):
    assert list(missing(translated(language))) == []


@each_language
def test_the_compiled_catalogue_is_current(language):
    assert po_file(language).with_suffix(".mo").read_bytes() == compiled(translated(language))


@each_language
def test_translations_keep_their_placeholders(language):
    for message in (message for message in translated(language) if message.id):
        wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
        *earlier, last = (set(PLACEHOLDER.findall(text)) for text in forms(message.string))
        # A singular may say "a round" in place of its number.
        assert last == wanted, message.id
        assert all(found <= wanted for found in earlier), message.id


@pytest.mark.parametrize(
    ("language", "words"),
    [("pl", ["Lęk", "łuk", "Sen", "Ślepota", "Zimno"]), ("fa", ["بیم", "پرش", "کور", "گیج", "مرگ"])],
)
def test_lists_follow_the_languages_alphabet(language, words):
    with translation.override(language):
        assert alphabetical(reversed(words), str) == words
