"""Text as people paste it, and the figures in it."""

import html
import re
import unicodedata

MAX_LINE = 10_000
INVISIBLE = re.compile(
    "\u00ad[\u2010-]?|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
ALIKE = str.maketrans("ł\u064a\u0643", "l\u06cc\u06a9")  # An Arabic keyboard has its own yeh and kaf.
DASHES = re.compile("[\u2010-\u2015\u2212]")
LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\([^()\s]{0,500}\)")
TAG = re.compile(
    r"</?(?:p|br|div|li|ul|ol|h\d|tr|td|th|table|tbody|hr|section|(b|i|a|em|strong|span|sup|u))\b[^<>]{0,500}>", re.I
)
BBCODE = re.compile(r"\[/?(?:[biu]|size|color|url|spoiler|center|bigger|smaller|ooc)(?:=[^\[\]]{0,300})?\]", re.I)
NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:[,.' \u066c]\d{3}(?!\d))+|\d+)")
WHOLE = r"\d{1,3}(?:[,.' \u066c]\d{3})+|\d{1,12}"
DICE = re.compile(r"(?<!\d)\d{1,3} ?d ?\d{1,3}(?: ?(?:[+-]|plus) ?\d{1,5}(?: ?d ?\d{1,3})?){0,12}", re.I)
TERM = re.compile(r"([+-]?)(\d+)(?:d(\d+))?")
SEPARATOR = re.compile(r"[,;](?![^()]{0,200}\))")


def visible(text: str) -> str:
    """One line, without control characters or runs of spaces."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    return line if line.isprintable() else " ".join(INVISIBLE.sub("", line).split())


def clean(text: str) -> str:
    """One line with plain minus signs and no ligatures or soft hyphens."""
    if not text.isascii():
        text = DASHES.sub("-", unicodedata.normalize("NFKC", INVISIBLE.sub("", text))).replace("\u2044", "/")
    return visible(text)


def as_name(title: str) -> str:
    """Books print names in capitals."""
    return title.title() if title.isupper() else title


def fold(text: str) -> str:
    """For comparing: no letter case and no accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(ALIKE))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def without_html(text: str) -> str:
    return html.unescape(TAG.sub(lambda tag: "" if tag[1] else "\n", text))


def plain_lines(text: str) -> list[str]:
    """The lines of a paste that have words or figures in them, without the marks of Markdown, HTML or a forum."""
    text = BBCODE.sub("", LINK.sub(r"\1", without_html(text)))
    text = re.sub(r"[*_`\\]", "", text).replace("|", " ").replace("::", " ")
    lines = (clean(line[:MAX_LINE]).lstrip("#>• ").removeprefix("- ") for line in text.splitlines())
    return [line for line in lines if line.strip("-=:~{} ") and not line.startswith("{{")]


def first_number(text: str) -> int | None:
    found = NUMBER.search(clean(text[:200]))
    if not found or len(found[2]) > 12:
        return None
    return int(found[1] + re.sub(r"\D", "", found[2]))


def dice_in(text: str) -> str | None:
    found = DICE.search(text)
    return found[0].lower().replace("plus", "+").replace(" ", "") if found else None


def dice_count(dice: str) -> int:
    return sum(int(count) for _sign, count, faces in TERM.findall(dice) if faces)


def phrases(text: str) -> list[str]:
    """Split at the commas and semicolons that are outside brackets."""
    return [phrase for part in SEPARATOR.split(text) if (phrase := part.strip(" ."))]


def signed(number: int | None) -> str:
    return "" if number is None else f"{number:+d}"
