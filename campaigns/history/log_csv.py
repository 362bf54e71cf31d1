"""The GM's log as a spreadsheet: a row for each entry."""

import csv
import io
from collections import defaultdict

from django.utils.translation import gettext as _

from campaigns.audience.line_text import line_text
from campaigns.audience.lines import Line, line_of
from campaigns.audience.viewer import Viewer
from campaigns.models import LogEntry
from campaigns.state import log, overruled
from campaigns.state.log import Refunded, is_refunded
from campaigns.state.snapshots import Snapshot
from rules.model.events import EventKind

BATCH = 2_000
# A spreadsheet runs a cell that starts with one of these. Some read the full-width forms as the same.
FORMULA_STARTS = tuple("=+-@＝＋－＠")
# The marks that keep a name's direction apart on a page are clutter in a cell.
ISOLATES = dict.fromkeys(range(0x2066, 0x206A))


def log_csv(snapshot: Snapshot, viewer: Viewer) -> bytes:
    """In UTF-8 with a byte-order mark, without which Excel garbles names."""
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [
            *(_("Entry"), _("Time (UTC)"), _("Game seconds"), _("Fight"), _("Round"), _("Command"), _("Creatures")),
            *(_("Damage"), _("Healing"), _("What happened"), _("Undone"), _("Refunded")),
        ]
    )
    rows = LogEntry.objects.filter(campaign_id=snapshot.id, version__lte=snapshot.version).order_by("version")
    fights: dict[str, int] = {}
    refunded = _refunded(snapshot)
    reached = 0
    while entries := log.entries(rows.filter(version__gt=reached)[:BATCH]):
        reached, entries = entries[-1].version, overruled.looked_up(snapshot, entries)
        for line in filter(None, (line_of(snapshot.table, entry, viewer) for entry in entries)):
            fight = fights.setdefault(line.fight, len(fights) + 1) if line.fight else ""
            writer.writerow(_cells(line, fight, refunded[line.version]))
    return text.getvalue().encode("utf-8-sig")


def _refunded(snapshot: Snapshot) -> defaultdict[int, list[Refunded]]:
    """By the version of the hit."""
    refunds = defaultdict[int, list[Refunded]](list)
    for entry in log.entries(LogEntry.objects.filter(campaign_id=snapshot.id, refund_of__isnull=False)):
        if entry.stood(snapshot.version) and (refund := log.refunded(entry)):
            refunds[refund.entry].append(refund)
    return refunds


def _cells(line: Line, fight: int | str, refunded: list[Refunded]) -> list[int | str]:
    damage, healing = _total(line, EventKind.DAMAGED, refunded), _total(line, EventKind.HEALED, [])
    return [
        *(line.version, f"{line.at:%Y-%m-%d %H:%M:%S}", line.clock, fight, line.round or "", line.type),
        as_text(", ".join(line.names.values())),
        *(damage, healing, as_text(line_text(line)), _("yes") if line.undone else ""),
        as_text(", ".join(name for key, name in line.names.items() if any(r.target == key for r in refunded))),
    ]


def _total(line: Line, kind: EventKind, refunded: list[Refunded]) -> int | str:
    """Only what stands is counted, so that a column's sum is right."""
    if line.undone or line.type in ("undo", "redo", "overrule"):
        return ""
    counted = (event for event in line.events if event.kind is kind and not is_refunded(refunded, event))
    return sum(event.number("amount") for event in counted) or ""


def as_text(cell: str) -> str:
    cell = " ".join(cell.translate(ISOLATES).split())
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
