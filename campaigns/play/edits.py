"""Two pages that edit one thing. Neither loses what the other saved.

A form sends only the fields that were changed in it, and in `Bloodied-Seen` a digest of each as it was when the form
was opened. Notes that are saved as they are typed are merged instead.
"""

import zlib
from collections import Counter
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

import msgspec
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from msgspec import UNSET, Struct, structs

from campaigns.audience.creatures import CreatureView
from campaigns.audience.tables import ViewBuilder
from campaigns.play.permissions import GM_FIELDS
from campaigns.problems import Problem
from campaigns.seats.access import Visit
from rules.model.commands import EditCreature


def seen(values: Mapping[str, object]) -> str:
    """For a form's `data-seen`."""
    return "&".join(f"{name}={_digest(value)}" for name, value in values.items())


def given(changes: Struct) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(changes).items() if value is not UNSET}


def check(request: HttpRequest, stored: Mapping[str, object], written: Mapping[str, object]) -> None:
    opened = QueryDict(request.headers.get("Bloodied-Seen", ""))
    for name in written:
        # What is stored may also be this very edit, sent again.
        if name in opened and name in stored and _digest(stored[name]) not in (opened[name], _digest(written[name])):
            message = _("This was changed elsewhere while you were editing. Save again to replace it with yours.")
            raise Problem(409, "changed_elsewhere", message, name)


def editable(creature: CreatureView) -> dict[str, object]:
    """What its viewer knows of the fields that an edit may change, so that a digest gives no secret away."""
    values: dict[str, object] = {"name": creature.name, "kind": creature.kind}
    if creature.controls:
        values |= structs.asdict(creature.controls.sheet)
    if creature.truth:
        values |= {name: getattr(creature.truth, name) for name in sorted(GM_FIELDS)}
    return values


def check_creature(request: HttpRequest, visit: Visit, command: object) -> None:
    if isinstance(command, EditCreature) and "Bloodied-Seen" in request.headers:
        view = ViewBuilder(visit.viewer, everyone=visit.viewer.is_gm).look(visit.snapshot)
        if creature := view.creatures.get(command.target):
            check(request, editable(creature), given(command))


def merged(was: str, mine: str, theirs: str) -> str:
    """Two edits of the text `was`, line by line. A line that both rewrote is kept in both wordings."""
    if theirs in (was, mine):
        return mine
    if mine == was:
        return theirs
    my_lines, their_lines = mine.splitlines(), theirs.splitlines()
    before, mine_has, theirs_has = Counter(was.splitlines()), Counter(my_lines), Counter(their_lines)
    they_added = {line for line, times in theirs_has.items() if times > max(before[line], mine_has[line])}
    they_removed = {line for line in before if line not in theirs_has}
    lines = []
    for kind, my_start, my_end, their_start, their_end in SequenceMatcher(None, my_lines, their_lines).get_opcodes():
        if kind != "equal":
            lines += [line for line in their_lines[their_start:their_end] if line in they_added]
        lines += [line for line in my_lines[my_start:my_end] if line not in they_removed]
    return "\n".join(lines)


def _digest(value: object) -> str:
    return f"{zlib.crc32(msgspec.json.encode(value)):x}"
