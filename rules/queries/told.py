"""Whether an event from a file is one that an action could have told."""

from typing import get_args

import msgspec

from rules.model import facts
from rules.model.actions import Outcome
from rules.model.events import LINES, Event, EventKind

_FACTS = {
    EventKind.ACTION_TAKEN: facts.ActionTaken,
    EventKind.AIMED: facts.Aimed,
    EventKind.ATTACKED: facts.Attacked,
    EventKind.TESTED: facts.Tested,
    EventKind.OVERRULED: facts.Overruled,
}
_OF_PASSING_TIME = ("after", "times")


def is_well_told(event: Event) -> bool:
    """Pages and overrulings read an action's figures by name, so those are held to their definitions."""
    fact = _FACTS.get(event.kind) or (facts.Damaged if event.kind is EventKind.DAMAGED and event.line else None)
    if fact is None:
        return True
    figures = {name: figure for name, figure in event.figures.items() if name not in _OF_PASSING_TIME}
    try:
        msgspec.convert(figures, fact)
    except msgspec.ValidationError:
        return False
    if event.kind in (*LINES, EventKind.OVERRULED):
        return bool(event.creature) and figures["outcome"] in (*get_args(Outcome), "asked", "rolled")
    return True
