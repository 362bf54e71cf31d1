"""Numbering namesakes, so that no two share a name and no number gives a secret away."""

import re
from collections.abc import Iterable, Sequence

from rules.kernel.scene import Actor
from rules.model import limits
from rules.model.creature import Creature
from rules.model.sheet import Kind
from rules.model.values import replace

NUMBER = re.compile(r" ([0-9]{1,4})$")


def numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    """Copies count on from those at the table. A single creature keeps its name, unless that is in use."""
    name = name.strip()
    stem = (NUMBER.sub("", name) if name in taken or count > 1 else name)[: limits.NAME - len(f" {limits.CREATURES}")]
    pattern = re.compile(rf"{re.escape(stem)}(?:{NUMBER.pattern})?")
    highest = max((int(match[1] or 1) for other in taken if (match := pattern.fullmatch(other))), default=0)
    if not name or (count == 1 and not highest and name not in taken):
        return [name] * count
    return [f"{stem} {highest + number}" for number in range(1, count + 1)]


def renumber_if_taken(who: Actor) -> None:
    """For a creature that has just come into sight."""
    others = [c for c in who.scene.creatures.values() if c.id != who.id and not c.hidden]
    names, aliases = names_in_use(others, unseen=bool(who.now.alias)), [other.alias for other in others]
    if who.now.kind is not Kind.PC and who.now.name in names:
        who.now = replace(who.now, name=numbered(who.now.name, 1, names)[0])
    if who.now.alias in aliases:
        who.now = replace(who.now, alias=numbered(who.now.alias, 1, aliases)[0])


def names_in_use(peers: Iterable[Creature], unseen: bool) -> list[str]:
    """A name that players will see counts on from what they see, or its number would tell of a name behind an alias."""
    return [peer.name if unseen else peer.alias or peer.name for peer in peers]
