"""The table screen, and the overlay for streams."""

from math import ceil
from typing import NamedTuple

from campaigns.audience.creatures import CreatureView
from campaigns.audience.tables import EncounterView, TableView
from campaigns.pages.fragments import Fragment, kept_with_the_view
from campaigns.pages.screen import cards as cast
from campaigns.pages.screen import news as drama
from campaigns.wording.doom import doom_text
from rules.kernel.max_hp import Health
from rules.model.effects import MINUTE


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
    line, awaited = drama.latest(view), drama.awaited(view)
    fight = drama.fight_just_ended(view)
    # The id changes with the display, so that the recap is fetched again without the figures.
    recap = [Fragment(f"recap-{fight}-{view.hero_display}", "screen/recap.html", {"fight": fight})] if fight else []
    stage, order = _stage(view), _order(view, beside_recap=bool(fight))
    between_turns = view.encounter is not None and view.encounter.turn not in view.creatures
    return [
        _layout(order, staged=bool(stage.children), recapped=bool(fight), between_turns=between_turns),
        _moment(view),
        _turn(view),
        stage,
        _next(view),
        Fragment("joining", "screen/joining.html", {"token": None if view.encounter else view.join_token}),
        Fragment("aftermath", "screen/holder.html", children=recap),
        order,
        Fragment("last", "screen/last.html", {"line": line, "narrow": bool(awaited)}),
        Fragment("awaited", "screen/awaited.html", {"names": awaited}),
        _herald(view),
    ]


def overlay_fragments(view: TableView) -> list[Fragment]:
    heroes = [_card(hero, view.ruleset, view.encounter, IN_STRIP) for hero in cast.party(view)[:OVERLAY_ROOM]]
    encounter = view.encounter
    turn = {
        "round": encounter.round if encounter else None,
        "acting": _face(view, encounter.turn if encounter else None),
        "following": _face(view, encounter.up_next if encounter else None),
    }
    party = Fragment("party", "screen/order.html", {"layout": "", "fighting": False}, heroes)
    return [_layout(party), Fragment("turn", "screen/overlay_turn.html", turn), party, _herald(view)]


def _layout(cards: Fragment, **states: bool) -> Fragment:
    """What one part's size depends on in another. A TV's browser has no `:has()` to find it out with."""
    count = len(cards.children)
    classes = [f"across-{_grid(count)[0]}", f"cards-{count}", *(name for name, holds in states.items() if holds)]
    return Fragment("layout", "screen/layout.html", {"classes": classes})


def _grid(places: int) -> tuple[int, Space]:
    return next(layout for most, layout in LAYOUTS.items() if places <= most)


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
        "marks": len(cast.marks(acting, view.ruleset)) if acting else 0,
        "companions": len(encounter.acting) - 1 if encounter else 0,
        "awaited": sum(total is None for total in encounter.initiative.values()) if encounter else 0,
    }
    parts = [_vitals("turn-v", acting), _marks("turn-m", view.ruleset, acting, IN_SPOTLIGHT)] if acting else []
    return Fragment("turn", "screen/turn.html", context, parts)


def _next(view: TableView) -> Fragment:
    return Fragment(
        "next", "screen/next.html", {"face": _face(view, view.encounter.up_next if view.encounter else None)}
    )


def _stage(view: TableView) -> Fragment:
    return Fragment("stage", "screen/holder.html", children=[_fallen(view, hero) for hero in drama.on_stage(view)])


def _fallen(view: TableView, hero: CreatureView) -> Fragment:
    figures, glance = hero.figures, hero.glance
    context = {
        "face": cast.face(hero),
        "status": glance and glance.status,
        "tally": glance and glance.tally,
        "descent": (figures.hp, figures.dies_at) if figures and figures.dies_at is not None else None,
        "odds": glance and glance.death_odds,
        "doom": glance and glance.doom and doom_text(glance.doom),
        "rolling": bool(glance and glance.rolling),
        "needs": glance and glance.needs,
        "throws": drama.throws(view, hero.id) if glance else [],
    }
    return Fragment(f"fallen-{hero.id}", "screen/fallen.html", context)


def _order(view: TableView, *, beside_recap: bool) -> Fragment:
    shown, beyond = cast.on_screen(view)
    places = len(shown) + bool(beyond)
    columns, space = _grid(places)
    cards = [_card(creature, view.ruleset, view.encounter, IN_STRIP if beside_recap else space) for creature in shown]
    if beyond:
        cards.append(Fragment("beyond", "screen/beyond.html", {"count": beyond}))
    if not cards:
        cards.append(Fragment("nobody", "screen/nobody.html"))
    layout = f"columns-{columns} rows-{max(FEWEST_ROWS, ceil(places / columns))} lines-{space.lines}"
    return Fragment("order", "screen/order.html", {"layout": layout, "fighting": bool(view.encounter)}, cards)


@kept_with_the_view
def _card(creature: CreatureView, ruleset: str, encounter: EncounterView | None, space: Space) -> Fragment:
    key = creature.id
    counting = creature.glance and creature.glance.tally
    context = {
        "face": cast.face(creature),
        "in_party": creature.in_party,
        "fate": creature.health if creature.health in (Health.DOWN, Health.DEAD) else None,
        "tallied": bool(counting),
        "marked": bool(cast.marks(creature, ruleset)),
        "fighting": encounter is not None and key in encounter.initiative,
        "initiative": encounter.initiative.get(key) if encounter else None,
        "acting": encounter is not None and key in encounter.acting,
    }
    taken = TALLY_LETTERS if counting else 0 if creature.in_party else space.word
    space = Space(space.letters - taken, space.lines)
    parts = [_vitals(f"v{key}", creature), _marks(f"m{key}", ruleset, creature, space, brief=True)]
    return Fragment(f"c{key}", "screen/card.html", context, parts)


def _vitals(id: str, creature: CreatureView) -> Fragment:
    return Fragment(id, "screen/vitals.html", cast.vitals(creature))


def _marks(id: str, ruleset: str, creature: CreatureView, space: Space, *, brief: bool = False) -> Fragment:
    marks = cast.marks(creature, ruleset)
    return Fragment(id, "screen/marks.html", {"marks": marks, "space": space, "brief": brief})


def _herald(view: TableView) -> Fragment:
    news = drama.herald(view)
    banner = [Fragment(f"herald-{news.version}", "screen/herald.html", {"news": news})] if news else []
    return Fragment("herald", "screen/holder.html", children=banner)


def _face(view: TableView, key: str | None) -> cast.Face | None:
    return cast.face(view.creatures[key]) if key else None
