"""An action's result, a row for each roll, gathered from the log entries that told, answered and overruled it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec import Struct

from campaigns.audience.lines import Line
from campaigns.audience.tables import TableView
from campaigns.library.stat_blocks import Piece
from campaigns.pages.fragments import Fragment
from campaigns.pages.gm.rows import known
from campaigns.pages.gm.stat_block import with_dice
from campaigns.wording.rules import title
from rules.model.events import LINES, Event, EventKind, Rule
from rules.model.sheet import Sheet
from rules.queries.actions import action_named
from rules.queries.rolls import OpenRoll
from rules.roster.overruling import standing

# Their rolls can be changed. Moving on also rolls what is open, but does much else.
TELLERS = ("act", "accept_offer", "answer")
SHOWN_AS_FIGURES = (*LINES, EventKind.ROLLED, EventKind.ADJUSTED, EventKind.DAMAGED, EventKind.COUNTER_CHANGED)
ENDS_A_CARD = ("next_turn", "start_encounter", "end_encounter", "pass_time", "rest")


class Row(NamedTuple):
    line: str
    entry: int
    target: str
    told: Event | None  # None if it simply landed.
    rolled: Event | None  # The last telling that had a die.
    events: list[Event]
    prompt: OpenRoll | None

    @property
    def hits(self) -> list[Event]:
        return [event for event in self.events if event.kind is EventKind.DAMAGED and event.creature == self.target]

    @property
    def defenses(self) -> list[tuple[int, int, str]]:
        """The damage before and after each, and its name."""
        steps = (event for event in self.events if event.kind is EventKind.ADJUSTED and event.creature == self.target)
        return [(step.number("before"), step.number("amount"), self._why(step.rule)) for step in steps if step.rule]

    def _why(self, rule: Rule) -> str:
        is_attack = self.told is not None and self.told.kind is EventKind.ATTACKED
        return _("Half damage") if is_attack and rule is Rule.SAVED_FOR_HALF else title(rule)

    @property
    def both_dice(self) -> list[int]:
        """The two d20s of an advantage or a disadvantage, if they differ."""
        if self.rolled is None:
            return []
        thrown = [roll.result for roll in self.rolled.rolls if roll.die == 20]
        if "confirmation" in self.rolled.figures:
            thrown = thrown[: len(thrown) // 2]
        return thrown if len(set(thrown)) == 2 else []

    @property
    def resisted(self) -> bool:
        return any(e.kind is EventKind.COUNTER_CHANGED and e.rule is Rule.LEGENDARY_RESISTANCE for e in self.events)

    @property
    def others(self) -> list[Event]:
        shared = [event for event in self.events if event.kind is EventKind.DAMAGED and event not in self.hits]
        return [event for event in self.events if event.kind not in SHOWN_AS_FIGURES] + shared


class Card(Struct, frozen=True):
    """Holds only what it is made from, so that a push which leaves it alone costs one comparison."""

    id: str
    lines: tuple[Line, ...]  # Oldest first.
    prompts: Mapping[str, OpenRoll]  # By line.
    left_to_you: tuple[str, ...]
    can_undo: bool

    @property
    def taken(self) -> Event:
        return next(event for event in self.lines[0].events if event.kind is EventKind.ACTION_TAKEN)

    @property
    def names(self) -> dict[str, str]:
        return {key: name for line in self.lines for key, name in line.names.items()}

    @property
    def amounts(self) -> list[Event]:
        """The dice that were rolled once for all its targets."""
        return [event for event in self.lines[0].events if event.kind is EventKind.ROLLED and event.line == self.id]

    @property
    def texts(self) -> list[list[Piece]]:
        return list(map(with_dice, self.left_to_you))

    def rows(self) -> list[Row]:
        rows: dict[str, Row] = {}
        for entry in self.lines:
            if _overruled(entry) is not None:
                continue
            tellings = [line.events for line in self.lines if entry.version in (line.version, _overruled(line))]
            for line, events in _by_line(self.id, standing(tellings)).items():
                rows[line] = self._row(line, entry.version, events, rows.get(line))
        return sorted(rows.values(), key=lambda row: [(len(part), part) for part in row.line.split(".")])

    def _row(self, line: str, entry: int, events: list[Event], earlier: Row | None) -> Row:
        told = next((event for event in reversed(events) if event.kind in LINES), None)
        about = told or next((event for event in events if event.kind is not EventKind.ROLLED), events[0])
        rolled = told if told and "total" in told.figures else earlier.rolled if earlier else None
        return Row(line, entry, about.creature or "", told, rolled, events, self.prompts.get(line))


def _by_line(deed: str, events: Iterable[Event]) -> dict[str, list[Event]]:
    lines = defaultdict[str, list[Event]](list)
    for event in events:
        if event.line.startswith(f"{deed}."):
            lines[event.line].append(event)
    return lines


def _overruled(line: Line) -> int | None:
    return line.events[0].number("entry") if line.type == "overrule" and line.events else None


def deed_of(kind: str, events: Iterable[Event]) -> str | None:
    """The id of the action that a command of this kind played, answered or overruled."""
    if kind not in (*TELLERS, "overrule"):
        return None
    told = (event for event in events if event.kind in (*LINES, EventKind.ACTION_TAKEN))
    return next((event.line.partition(".")[0] for event in told), None)


def cards(view: TableView) -> list[Card]:
    """For this turn's newest action, and for any other that still waits for a roll."""
    played = [line for line in view.log if not line.undone and line.type not in ("undo", "redo")]
    deeds = defaultdict[str, list[Line]](list)
    for line in played:
        if deed := deed_of(line.type, line.events):
            deeds[deed].insert(0, line)
    if not deeds:
        return []
    rolls = {roll.line: roll for c in view.creatures.values() for roll in known(c)[0].prompts if roll.line}
    turn_began = next((line.version for line in played if line.type in ENDS_A_CARD), 0)
    found = []
    for place, (deed, lines) in enumerate(deeds.items()):
        prompts = {line: roll for line, roll in rolls.items() if line.startswith(f"{deed}.")}
        taken = next((event for event in lines[0].events if event.kind is EventKind.ACTION_TAKEN), None)
        if taken and (prompts or (not place and lines[-1].version > turn_began)):
            on_top = played[len(lines) - 1] is lines[0]
            found.append(Card(deed, tuple(lines), prompts, _left_to_you(view, taken), on_top))
    return found


def _left_to_you(view: TableView, taken: Event) -> tuple[str, ...]:
    source = view.creatures.get(taken.creature or "")
    return left_to_you(known(source)[1].sheet, str(taken.figures.get("action"))) if source else ()


def left_to_you(sheet: Sheet, name: str) -> tuple[str, ...]:
    """Of an action, its steps and their riders."""
    action = action_named(sheet, name)
    steps = [action_named(sheet, step) for step in action.sequence] if action else []
    texts = (each.left_to_you for step in (action, *steps) if step for each in step.with_riders())
    return tuple(dict.fromkeys(filter(None, texts)))


def fragment(shown: Sequence[Card]) -> Fragment:
    each = [Fragment(f"d-{card.id}", "gm/acting/card.html", {"card": card}) for card in shown]
    return Fragment("cards", "gm/live/list.html", children=each)
