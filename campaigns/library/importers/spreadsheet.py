"""A table of creatures: a community's bestiary, or a GM's own. Columns go by their headers."""

import csv
import io
from collections.abc import Iterator
from itertools import islice, zip_longest

from django.utils.translation import gettext as _

from campaigns.library.importers.block import Block, Found, field_for, squeeze
from campaigns.library.importers.dialect import dialects
from campaigns.library.importers.files import too_many_values
from campaigns.library.importers.prose import add_features
from campaigns.library.importers.reading import MAX_VALUES, Unreadable
from campaigns.library.importers.words import plain_lines, visible

DELIMITERS = "\t,;|"
TOP = 100_000
HEADER_WITHIN = 30
HIT_POINTS = {"hp", "max_hp", "current_hp", "hit_dice"}
TOTALS = {"total", "totals", "grandtotal", "sum", "razem", "suma"}
SECTIONS = {
    name: name.replace("_", " ").title()
    for name in ("traits", "actions", "bonus_actions", "reactions", "legendary_actions")
}
DEFENSE_COLUMNS = {"dr", "immune", "resist", "hp_mods"}


def rows(text: str, delimiter: str, *, strict: bool = False, quoted: bool = True) -> Iterator[list[str]]:
    lines, quote = io.StringIO(text, newline=None), '"' if quoted else None
    return csv.reader(lines, delimiter=delimiter, quotechar=quote, skipinitialspace=True, strict=strict)


def find_header(text: str) -> tuple[str, int, set[str | None]] | None:
    """The delimiter, place and fields of the row near the top that names the most columns."""
    top = text[:TOP]
    candidates = [
        (delimiter, number, {field_for(cell) for cell in row[:300]} - {None})
        for delimiter in DELIMITERS
        for number, row in enumerate(islice(rows(top, delimiter), HEADER_WITHIN))
        if len(row) > 1
    ]
    headers = [found for found in candidates if len(found[2]) > 1 and found[2] & {"name", "player", "hp", "max_hp"}]
    return max(headers, key=lambda found: len(found[2]), default=None)


def upright(text: str) -> str:
    """A party's sheet often has a column for each hero, and its labels down the side."""
    for delimiter in DELIMITERS:
        top = list(islice(rows(text[:TOP], delimiter), HEADER_WITHIN))
        labels = [field_for(row[0]) if len(row) > 1 else None for row in top]
        if "name" not in labels or not HIT_POINTS & set(labels):
            continue
        names = labels.index("name")
        if not HIT_POINTS & set(map(field_for, top[names][:300])):
            table = whole_table(text, delimiter)[names:] or [[]]
            if len(table) * max(map(len, table)) > MAX_VALUES:
                raise too_many_values()
            turned = io.StringIO()
            csv.writer(turned).writerows(zip_longest(*filter(any, table), fillvalue=""))
            return turned.getvalue()
    return text


def read(text: str) -> Found | None:
    text = upright(text)
    header = find_header(text)
    if header is None:
        return None
    delimiter, above, present = header
    if not present & {"name", "player"}:
        raise Unreadable("no_column", _("The table has no column of names. Head that column “Name”."))
    if not present & HIT_POINTS:
        raise Unreadable("no_column", _("The table has no column of hit points. Head that column “HP”."))
    if text.count(delimiter) > MAX_VALUES:
        raise too_many_values()
    titles, *below = whole_table(text, delimiter)[above:] or [[]]
    columns = columns_of(titles)
    records = [row for row in below if row != titles and "".join(row).strip(" -:\t\u00a0")]
    owner = next((dialect for dialect in dialects() if present & dialect.columns), None)
    bestiary = owner is not None and present >= owner.bestiary_columns
    unused = [title for title, column in zip(titles, columns, strict=True) if title.strip() and not column]
    notes = []
    last = dict(zip(columns, records[-1], strict=False)) if len(records) > 1 else {}
    if squeeze(last.get("name", "")) in TOTALS:
        records.pop()
        notes.append(_("The last row is a total, so it is left out."))
    if bestiary and not present & DEFENSE_COLUMNS:
        notes.append(no_defenses())
    if unused and not bestiary:
        message = _("These columns are kept as text in each stat block, and the rules do not use them: %(columns)s.")
        notes.append(message % {"columns": visible(", ".join(unused)[:300])})

    def creature(row: list[str]) -> Block:
        subtypes = (cell for column, cell in zip(columns, row, strict=False) if column == "subtype" and cell != "NULL")
        block = Block(owner.rules.family if owner else None).put(subtype=", ".join(filter(None, subtypes)))
        for column, cell in zip(columns, row, strict=False):
            if column in SECTIONS and not owner and ". " in cell:
                add_features(block, [SECTIONS[column], *plain_lines(cell)])
            else:
                block.fill([(column, cell)])
        if bestiary and not present & DEFENSE_COLUMNS:
            block.warn(no_defenses())
        if any(cell.strip() for cell in row[len(titles) :]):
            block.warn(_("This row has more cells than the header, so its values may be in the wrong columns."))
        for title, column, cell in () if bestiary else zip(titles, columns, row, strict=False):
            if not column and cell.strip():
                block.add_feature("Notes", title, cell)
        if not bestiary and not block["cr"] and (block["player"] or block["level"] or block["class"]):
            block.put(kind="pc")
        return block

    return Found(_("Spreadsheet"), map(creature, records), len(records), tuple(notes))


def no_defenses() -> str:
    return _("This sheet has no damage reduction, immunities, resistances or regeneration. Add them where they matter.")


def whole_table(text: str, delimiter: str) -> list[list[str]]:
    """Read strictly, because one stray quotation mark would otherwise swallow the rows below it."""
    table: list[list[str]] = []
    try:
        table.extend(rows(text, delimiter, strict=True))
    except csv.Error:
        try:
            # Pasted cells and most tab-separated files do not quote at all.
            if delimiter in "\t|":
                return list(rows(text, delimiter, quoted=False))
        except csv.Error:
            pass
        message = _("Row %(row)d has a stray quotation mark or an overlong cell. Correct it and try again.")
        raise Unreadable("bad_table", message % {"row": len(table) + 1}) from None
    return table


def columns_of(titles: list[str]) -> list[str | None]:
    columns = [field_for(title) for title in titles]
    if "name" not in columns:
        columns = ["name" if column == "player" else column for column in columns]
    names = [number for number, column in enumerate(columns) if column == "name"]
    if len(names) > 1 and any(squeeze(titles[number]) == "name" for number in names):
        columns = [
            None if number in names and squeeze(titles[number]) != "name" else c for number, c in enumerate(columns)
        ]
    for field in ("name", "hp", "max_hp", "ac"):
        rivals = [visible(title) for title, column in zip(titles, columns, strict=True) if column == field]
        if len(rivals) > 1:
            message = _("The columns “%(first)s” and “%(second)s” mean the same. Rename or delete one of them.")
            raise Unreadable("ambiguous", message % {"first": rivals[0][:60], "second": rivals[1][:60]})
    return columns
