"""A player's phone: their characters, whose turn it is, their last change, and the party."""

from campaigns.audience.creatures import CreatureView
from campaigns.audience.lines import Line
from campaigns.audience.tables import TableView
from campaigns.pages.fragments import Fragment
from campaigns.pages.phone.character import character, damage_kinds
from campaigns.pages.phone.party import face, party
from rules.model.events import Event, EventKind, Rule
from rules.registry import RULESETS

THROWS = (EventKind.DEATH_SAVE, EventKind.DYING_CHECK, EventKind.SAVE, EventKind.HIT_DIE_SPENT, EventKind.INITIATIVE)


def fragments(view: TableView) -> list[Fragment]:
    own = [creature for creature in view.creatures.values() if creature.controls]
    own.sort(key=lambda creature: creature.id != view.viewer.character)
    return [
        Fragment("who", "phone/who.html", {"own": [face(creature) for creature in own], "campaign": view.name}),
        _turn(view, own),
        Fragment("stage", "phone/group.html", {}, [character(view, c, first=c is own[0]) for c in own]),
        Fragment("kinds", "phone/group.html", {}, [damage_kinds(view, c, first=c is own[0]) for c in own]),
        _last_change(view, {creature.id for creature in own}),
        party(view),
    ]


def _turn(view: TableView, own: list[CreatureView]) -> Fragment:
    fight = view.encounter
    if fight is None or not own:
        return Fragment("turn", "phone/turn.html", {"phase": "peace"})
    context: dict[str, object] = {"round": fight.round, "named": len(own) > 1}
    acting = next((creature for creature in own if creature.id in fight.acting), None)
    following = next((creature for creature in own if creature.id == fight.up_next), None)
    if fight.round == 0:
        context |= {"phase": "gathering", "rolled": all(fight.initiative.get(c.id, 0) is not None for c in own)}
    elif acting:
        holds = ("delay", "ready") if "delay" in RULESETS[view.ruleset].commands else ("ready",)
        able = acting.figures is not None and acting.figures.conscious
        context |= {"phase": "yours", "who": face(acting), "turn": fight.turn, "holds": holds if able else ()}
    elif following:
        context |= {"phase": "next", "who": face(following), "now": _name(view, fight.turn)}
    else:
        context |= {"phase": "waiting", "now": _name(view, fight.turn), "after": _name(view, _ahead_of(view, own))}
    return Fragment("turn", "phone/turn.html", context)


def _name(view: TableView, creature_id: str | None) -> str | None:
    return view.creatures[creature_id].name if creature_id else None


def _ahead_of(view: TableView, own: list[CreatureView]) -> str | None:
    """Whose turn comes just before this player's next one."""
    fight = view.encounter
    assert fight
    start = fight.order.index(fight.turn) if fight.turn in fight.order else 0
    living = [key for key in fight.order[start:] + fight.order[:start] if view.creatures[key].health != "dead"]
    mine = {creature.id for creature in own}
    return next((living[place - 1] for place, key in enumerate(living) if key in mine), None)


def _own_d20(line: Line, mine: set[str]) -> Event | None:
    """The player's save or check against an action, or their attack, if the line has just one."""
    own = [
        event
        for event in (line.events if line.type != "undo" and not line.undone else ())
        if (event.kind is EventKind.TESTED and event.creature in mine and event.figures.get("outcome") != "asked")
        or (event.kind is EventKind.ATTACKED and event.by in mine)
    ]
    return own[0] if len(own) == 1 else None


def _own_dice(line: Line, mine: set[str]) -> list[int]:
    """What was rolled for the player's last save, check or Hit Die, since the sentence tells only how it went."""
    if (own := _own_d20(line, mine)) and "natural" in own.figures:
        return [own.number("natural")]
    thrown = [event.rolls for event in line.events if event.creature in mine and event.kind in THROWS]
    return [roll.result for roll in thrown[-1] if not roll.typed] if thrown and line.type != "undo" else []


def _last_change(view: TableView, mine: set[str]) -> Fragment:
    undoable = view.to_undo.version if view.to_undo else None

    def concerns_player(line: Line) -> bool:
        # What they did to others is news too, but must not take away their chance to undo.
        return line.version == undoable or any(
            (event.creature in mine and event.kind is not EventKind.TURN_STARTED) or (event.by in mine and not undoable)
            for event in line.events
        )

    line = next(filter(concerns_player, view.log), view.to_undo)
    # Where there is one pool, the smaller grant is dropped, but it is the player's to choose.
    dropped = [
        (event.creature, event.number("amount"))
        for event in (line.events if line and not line.undone and line.type != "undo" else ())
        if event.kind is EventKind.TEMP_KEPT and event.rule is Rule.TEMP_ONE_POOL and event.creature in mine
    ]
    own = _own_d20(line, mine) if line else None
    context = {
        "outcome": own and own.figures.get("outcome"),
        "line": line,
        "undo": line and line.version == undoable,
        "dropped": dropped[:1],
        "dice": _own_dice(line, mine) if line else [],
    }
    return Fragment("last", "phone/last.html", context)
