"""A player's action that waits for the GM, as one viewer may know it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from campaigns.audience.viewer import Viewer
from rules.model.actions import Proposal
from rules.model.events import Roll
from rules.model.table import Table


class Thrown(NamedTuple):
    """One d20, or the sum of several other dice of one size. Without `faces` it is a total that the player typed."""

    result: int
    faces: int = 0
    number: int = 1


class Plan(Struct, frozen=True):
    targets: tuple[str, ...]  # Names.
    dice: tuple[Thrown, ...]  # For its player and the GM.
    toggles: tuple[str, ...]
    bonus: int
    advantage: bool
    disadvantage: bool


def plan_of(table: Table, proposal: Proposal, viewer: Viewer) -> Plan:
    intent = proposal.intent
    names = (viewer.name_of(table, key) for key in dict.fromkeys(intent.targets))
    source = table.creatures.get(intent.source or "")
    if not (source and viewer.commands(table, source)):
        return Plan(tuple(filter(None, names)), (), (), 0, False, False)
    dice = tuple(_dice(proposal))
    return Plan(tuple(filter(None, names)), dice, intent.toggles, intent.bonus, intent.advantage, intent.disadvantage)


def _dice(proposal: Proposal) -> Iterator[Thrown]:
    intent = proposal.intent
    for call in filter(None, intent.calls):
        if call.die:
            yield Thrown(call.die, 20)
        if call.amount is not None:
            yield Thrown(call.amount)
    if intent.amount is not None:
        yield Thrown(intent.amount)
    for rolls in proposal.dice.values():
        yield from _gathered(rolls)


def _gathered(rolls: tuple[Roll, ...]) -> Iterator[Thrown]:
    alike = defaultdict[int, list[int]](list)
    for roll in rolls:
        alike[roll.die].append(roll.result)
    yield from (Thrown(result, 20) for result in alike.pop(20, ()))
    yield from (Thrown(sum(results), faces, len(results)) for faces, results in alike.items())
