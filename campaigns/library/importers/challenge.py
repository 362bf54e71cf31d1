"""Challenge ratings, however they are written."""

import re

from rules.model.terms import latin_digits

FRACTIONS = {"1/8": 0.125, "1/6": 0.1667, "1/4": 0.25, "1/3": 0.3333, "1/2": 0.5}
ROUNDING = 0.01  # Spreadsheets hold 0.33 and 0.13, and Foundry 0.3375.
RATING = re.compile(
    r"(?:cr:? ?)?(\d{1,2}(?: ?/ ?\d|[.,]\d{1,20})?|[.,]\d{1,20})(?: ?\(.*| ?/ ?MR.*|[ ,;]+(?:xp|pb|mr)\b.*)?", re.I
)


def rating(text: str) -> str | None:
    """As the books print it: "1/4" or "7". None for anything else, such as the date that a spreadsheet made of 1/4."""
    found = RATING.fullmatch(latin_digits(text.strip()))
    if not found:
        return None
    written = found[1].replace(" ", "").replace(",", ".")
    if "/" in written:
        return written if written in FRACTIONS else None
    value = float(written)
    if value.is_integer():
        return str(int(value))
    return next((name for name, exact in FRACTIONS.items() if abs(value - exact) < ROUNDING), None)


def magnitude(cr: str | None) -> float:
    """For sorting and ranges. A creature without a rating comes first."""
    written = rating(cr or "")
    return -1 if written is None else FRACTIONS.get(written) or float(written)
