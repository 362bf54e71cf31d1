"""The party and the turn order, as a phone lists them."""

from typing import NamedTuple

from campaigns.audience.creatures import CreatureView
from campaigns.audience.figures import Figures
from campaigns.audience.tables import EncounterView, TableView
from campaigns.pages.fragments import Fragment, kept_with_the_view


class Face(NamedTuple):
    id: str
    name: str
    portrait: str | None


class Points(NamedTuple):
    """What a bar is drawn from."""

    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int


def face(creature: CreatureView) -> Face:
    return Face(creature.id, creature.name, creature.portrait)


def points(figures: Figures) -> Points:
    return Points(figures.hp, figures.max_hp, figures.temp_hp, figures.nonlethal)


def party(view: TableView) -> Fragment:
    """Those in the fight in their order, then the rest of the party, then anyone else who is alive and in sight."""
    fight = view.encounter
    fighting = fight.initiative if fight else {}
    others = [
        creature
        for creature in view.creatures.values()
        if creature.id not in fighting and (creature.in_party or creature.health != "dead")
    ]
    others.sort(key=lambda creature: not creature.in_party)
    listed = [*(view.creatures[key] for key in fighting), *others]
    return Fragment("party", "phone/party.html", {}, [_row(creature, fight) for creature in listed])


@kept_with_the_view
def _row(creature: CreatureView, fight: EncounterView | None) -> Fragment:
    figures = creature.figures
    context = {
        "who": face(creature),
        "own": creature.controls is not None,
        "fighting": fight is not None,
        "initiative": fight and fight.initiative.get(creature.id),
        "acting": fight is not None and creature.id in fight.acting,
        "effects": creature.effects,
        "offered": any(offer.made_by_viewer for offer in creature.offers),
        "absent": creature.absent,
    }
    state = {"health": creature.health, "points": figures and points(figures), "status": figures and figures.status}
    figure = Fragment(f"v{creature.id}", "phone/party_figure.html", state)
    return Fragment(f"p{creature.id}", "phone/party_row.html", context, [figure])
