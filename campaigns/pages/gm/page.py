"""The GM's page: the bar, the list, what waits for an answer, and the log."""

from collections.abc import Collection, Iterator

from campaigns.audience.lines import Line
from campaigns.audience.tables import TableView
from campaigns.pages.fragments import Fragment
from campaigns.pages.gm import action_bar, action_cards, invites, rows

LINES_SHOWN = 30


def fragments(view: TableView) -> list[Fragment]:
    fight = view.encounter
    heading = {
        "campaign": view.name,
        "name": fight.name if fight else "",
        "round": fight.round if fight else None,
        "surprise_round": bool(fight and fight.surprise_round),
        "clock": view.clock,
    }
    # The page's script copies the newest line into the bar and reads these, so that a hit carries its line only once.
    moves = {"undo": view.to_undo and view.to_undo.version, "redo": view.to_redo and view.to_redo.version}
    cards = action_cards.cards(view)
    on_cards = {roll.id for card in cards for roll in card.prompts.values()}
    return [
        Fragment("heading", "gm/live/heading.html", heading),
        Fragment("go", "gm/live/go.html", {"round": heading["round"], "turn": fight and fight.turn}),
        Fragment("moves", "gm/live/moves.html", moves),
        Fragment("rows", "gm/live/rows.html", children=list(rows.rows(view))),
        Fragment("tools", "gm/live/tools.html", {"fighting": fight is not None, "put_away": view.put_away}),
        Fragment("waiting", "gm/live/list.html", children=list(_waiting(view, on_cards))),
        action_bar.fragment(view),
        action_cards.fragment(cards),
        Fragment("log", "gm/live/list.html", children=[_line(line) for line in view.log[:LINES_SHOWN]]),
        *invites.fragments(view),
    ]


def _waiting(view: TableView, on_cards: Collection[str]) -> Iterator[Fragment]:
    fight = view.encounter
    if fight and fight.due:
        yield Fragment("due", "gm/live/due.html", {"names": fight.due})
    to_act = view.offers_to_act()
    for creature in view.creatures.values():
        offers = [offer for offer in creature.offers if not offer.plan] + to_act.get(creature.id, [])
        prompts = [roll for roll in rows.known(creature)[0].prompts if roll.id not in on_cards]
        hold = fight.holds.get(creature.id) if fight else None
        if prompts or offers or hold:
            asked = {"key": creature.id, "name": creature.name, "prompts": prompts, "offers": offers}
            yield Fragment(f"w-{creature.id}", "gm/live/asked.html", asked | {"hold": hold})


def _line(line: Line) -> Fragment:
    return Fragment(f"l{line.version}", "gm/live/line.html", {"line": line})
