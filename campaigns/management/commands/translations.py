"""`manage.py translations` does the work of makemessages and compilemessages, without gettext's programs."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext", "npgettext")},
    "gettext_noop": None,
}
SOURCES = [("campaigns/**.py", "python"), ("templates/**.html", "jinja2")]
JINJA = {"templates/**.html": {"trimmed": "true", "silent": "false"}}


def languages() -> list[str]:
    return [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def po_file(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.po")


def messages() -> Catalog:
    """Every string that the source marks."""
    catalog = Catalog()
    found = extract_from_dir(settings.BASE_DIR, SOURCES, JINJA, KEYWORDS, ["Translators:"], strip_comment_tags=True)
    for file, _line, message, comments, context in found:
        catalog.add(message, None, [(Path(file).as_posix(), 0)], auto_comments=comments, context=context)
    return catalog


def translated(language: str) -> Catalog:
    path = po_file(language)
    if not path.exists():
        credit: dict[str, Any] = dict.fromkeys(("last_translator", "language_team", "msgid_bugs_address"), "Bloodied")
        return Catalog(language, None, "", "Bloodied", "1", revision_date=timezone.now(), fuzzy=False, **credit)
    return pofile.read_po(BytesIO(path.read_bytes()), language)


def compiled(catalog: Catalog) -> bytes:
    buffer = BytesIO()
    mofile.write_mo(buffer, catalog)
    return buffer.getvalue()


def missing(catalog: Catalog) -> Iterator[str]:
    for message in catalog:
        forms = [message.string] if isinstance(message.string, str) else message.string or [""]
        if message.id and (message.fuzzy or not all(forms)):
            yield str(message.id)


class Command(BaseCommand):
    help = "Add new strings to each language's catalogue, drop those that are gone, and compile it."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("languages", nargs="*", help="Default: all.")

    def handle(self, *arguments: Any, **options: Any) -> None:
        template = messages()
        for language in options["languages"] or languages():
            catalog = translated(language)
            catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
            path = po_file(language)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                pofile.write_po(file, catalog, width=120, ignore_obsolete=True, include_lineno=False)
            path.with_suffix(".mo").write_bytes(compiled(translated(language)))
            self.stdout.write(f"{language}: {len(catalog)} strings, {sum(1 for _ in missing(catalog))} to translate")
