"""The table screen, and the overlay for streams."""

from math import ceil
from typing import NamedTuple

from campaigns.audience.creatures import CreatureView
from campaigns.audience.tables import TableView
from campaigns.live.fragments import Fragment
from campaigns.models import HeroDisplay
from campaigns.pages import screen_cast as cast
from campaigns.pages import screen_drama as drama
from rules.effects import MINUTE


class Space(NamedTuple):
    """Room for conditions. They are fitted by counting letters, so that the screen never has to measure anything."""

    letters: int
    lines: int = 1
    word: int = 0  # The letters of each line that go to a monster's health word.


# By the most creatures that each holds: its columns, and the space on a card.
LAYOUTS = {
    8: (1, Space(50)),
    12: (2, Space(31, lines=2, word=10)),
    16: (2, Space(37, word=10)),
    cast.ROOM: (3, Space(37, word=10)),
}
IN_SPOTLIGHT = Space(100)
IN_STRIP = Space(32, word=10)
TALLY_LETTERS = 16
FEWEST_ROWS = 5
OVERLAY_ROOM = 12


def fragments(view: TableView) -> list[Fragment]:
    line = drama.latest(view)
    fight = drama.fight_just_ended(view)
    # The id changes with the display, so that the recap is fetched again without the figures.
    recap = [Fragment(f"recap-{fight}-{view.hero_display}", "screen/recap.html", {"fight": fight})] if fight else []
    return [
        _moment(view),
        _turn(view),
        _stage(view),
        _next(view),
        Fragment("joining", "screen/joining.html", {"token": None if view.encounter else view.join_token}),
        Fragment("aftermath", "screen/holder.html", children=recap),
        _order(view, beside_recap=bool(fight)),
        Fragment("last", "screen/last.html", {"line": line}),
        _herald(view),
    ]


def overlay_fragments(view: TableView) -> list[Fragment]:
    heroes = [_card(view, hero, IN_STRIP) for hero in cast.party(view)[:OVERLAY_ROOM]]
    encounter = view.encounter
    turn = {
        "round": encounter.round if encounter else None,
        "acting": _face(view, encounter.turn if encounter else None),
        "following": _face(view, encounter.up_next if encounter else None),
    }
    return [
        Fragment("turn", "screen/overlay_turn.html", turn),
        Fragment("party", "screen/order.html", {"layout": "", "fighting": False}, heroes),
        _herald(view),
    ]


def _moment(view: TableView) -> Fragment:
    encounter = view.encounter
    context = {
        "name": view.name,
        "clock": view.clock - view.clock % MINUTE,
        "round": encounter.round if encounter else None,
        "surprise": bool(encounter and encounter.surprise_round),
    }
    return Fragment("moment", "screen/moment.html", context)


def _turn(view: TableView) -> Fragment:
    encounter = view.encounter
    acting = view.creatures.get(encounter.turn or "") if encounter else None
    context = {
        "round": min(encounter.round, 1) if encounter else None,
        "face": acting and cast.face(acting),
        "companions": len(encounter.acting) - 1 if encounter else 0,
        "awaited": sum(total is None for total in encounter.initiative.values()) if encounter else 0,
    }
    parts = [_vitals("turn-v", view, acting), _marks("turn-m", view, acting, IN_SPOTLIGHT)] if acting else []
    return Fragment("turn", "screen/turn.html", context, parts)


def _next(view: TableView) -> Fragment:
    return Fragment(
        "next", "screen/next.html", {"face": _face(view, view.encounter.up_next if view.encounter else None)}
    )


def _stage(view: TableView) -> Fragment:
    return Fragment("stage", "screen/holder.html", children=[_fallen(view, hero) for hero in drama.on_stage(view)])


def _fallen(view: TableView, hero: CreatureView) -> Fragment:
    figures, counted = hero.figures, view.hero_display is HeroDisplay.FIGURES
    roll = next((prompt for prompt in figures.prompts if prompt.kind in drama.AGAINST_DEATH), None) if figures else None
    # Where dying is counted in hit points, what the roll needs and the odds both spell them out.
    telling = figures is not None and (counted or figures.dies_at is None)
    context = {
        "face": cast.face(hero),
        "status": figures.status if figures else None,
        "tally": figures and cast.tally(figures),
        "descent": (figures.hp, figures.dies_at) if figures and counted and figures.dies_at is not None else None,
        "odds": figures.death_odds if figures and telling else None,
        "rolling": roll is not None,
        "needs": roll.needs if roll and telling else None,
        "throws": drama.throws(view, hero.id) if figures else [],
    }
    return Fragment(f"fallen-{hero.id}", "screen/fallen.html", context)


def _order(view: TableView, *, beside_recap: bool) -> Fragment:
    shown, beyond = cast.on_screen(view)
    places = len(shown) + bool(beyond)
    columns, space = next(layout for most, layout in LAYOUTS.items() if places <= most)
    cards = [_card(view, creature, IN_STRIP if beside_recap else space) for creature in shown]
    if beyond:
        cards.append(Fragment("beyond", "screen/beyond.html", {"count": beyond}))
    if not cards:
        cards.append(Fragment("nobody", "screen/nobody.html"))
    layout = f"columns-{columns} rows-{max(FEWEST_ROWS, ceil(places / columns))} lines-{space.lines}"
    return Fragment("order", "screen/order.html", {"layout": layout, "fighting": bool(view.encounter)}, cards)


def _card(view: TableView, creature: CreatureView, space: Space) -> Fragment:
    encounter, key = view.encounter, creature.id
    context = {
        "face": cast.face(creature),
        "in_party": creature.in_party,
        "fighting": encounter is not None and key in encounter.initiative,
        "initiative": encounter.initiative.get(key) if encounter else None,
        "acting": encounter is not None and key in encounter.acting,
    }
    counting = creature.figures and cast.tally(creature.figures)
    taken = TALLY_LETTERS if counting else 0 if creature.in_party else space.word
    space = Space(space.letters - taken, space.lines)
    parts = [_vitals(f"v{key}", view, creature), _marks(f"m{key}", view, creature, space, brief=True)]
    return Fragment(f"c{key}", "screen/card.html", context, parts)


def _vitals(id: str, view: TableView, creature: CreatureView) -> Fragment:
    return Fragment(id, "screen/vitals.html", cast.vitals(creature, view.hero_display))


def _marks(id: str, view: TableView, creature: CreatureView, space: Space, *, brief: bool = False) -> Fragment:
    marks = cast.marks(creature, view.ruleset)
    return Fragment(id, "screen/marks.html", {"marks": marks, "space": space, "brief": brief})


def _herald(view: TableView) -> Fragment:
    news = drama.herald(view)
    banner = [Fragment(f"herald-{news.version}", "screen/herald.html", {"news": news})] if news else []
    return Fragment("herald", "screen/holder.html", children=banner)


def _face(view: TableView, key: str | None) -> cast.Face | None:
    return cast.face(view.creatures[key]) if key else None
