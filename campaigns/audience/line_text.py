"""A log entry in one line."""

from django.utils.translation import gettext as _

from campaigns.audience.lines import Line
from campaigns.wording.events import headline


def line_text(line: Line) -> str:
    text = headline(line.events, line.names) or _("Nothing changes.")
    if line.type == "undo":
        return _("Undone: %(line)s") % {"line": text}
    if line.type == "redo":
        return _("Redone: %(line)s") % {"line": text}
    return _("%(line)s (Changed by the GM.)") % {"line": text} if line.overruled else text
