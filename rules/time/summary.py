"""Folding a long stretch of time into few events: forty rounds of fast healing are told once."""

from rules.model.events import Event, EventKind
from rules.model.values import replace

ROLLS_KEPT = 48

_REPEATING = frozenset(
    {
        EventKind.ROLLED,
        EventKind.ADJUSTED,
        EventKind.DAMAGED,
        EventKind.HEALED,
        EventKind.LOST_HP,
        EventKind.NONLETHAL_HEALED,
        EventKind.TEMP_GAINED,
        EventKind.REGENERATION_STOPPED,
        EventKind.BLOODIED,
        EventKind.DYING_CHECK,
        EventKind.SAVE,
        EventKind.COUNTER_CHANGED,
    }
)
_SUMMED = ("amount", "before", "dealt", "offered", "lost", "temp", "nonlethal", "failures")
_TELLING_APART = ("passed", "effect", "counter", "dice", "damage_type")


def merge_repeats(events: list[Event]) -> list[Event]:
    """A creature's run of like events becomes one. Any other event of that creature ends the run."""
    runs: list[list[Event]] = []
    open_runs: dict[str | None, dict[object, list[Event]]] = {}
    for event in events:
        if event.kind not in _REPEATING or "after" not in event.figures:
            open_runs.pop(event.creature, None)
            runs.append([event])
            continue
        key = (event.kind, event.rule, event.by, event.secret, *map(event.figures.get, _TELLING_APART))
        run = open_runs.setdefault(event.creature, {}).setdefault(key, [])
        if not run:
            runs.append(run)
        run.append(event)
    # Each run is told where it ended, so that the last hit points told are the true ones.
    position = {id(event): index for index, event in enumerate(events)}
    return [_merged(run) for run in sorted(runs, key=lambda run: position[id(run[-1])])]


def _merged(run: list[Event]) -> Event:
    last = run[-1]
    if len(run) == 1:
        return last
    sums = {
        name: sum(event.number(name) for event in run)
        for name in _SUMMED
        if name in run[0].figures or name in last.figures
    }
    rolls = tuple(roll for event in run for roll in event.rolls)[:ROLLS_KEPT]
    return replace(last, figures={**last.figures, **sums, "times": len(run)}, rolls=rolls)
