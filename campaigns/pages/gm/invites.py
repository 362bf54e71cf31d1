"""The parts of the GM's page that bring people to the table: the code to scan, and whoever asks to be let in."""

from msgspec import Struct

from campaigns.audience.tables import TableView
from campaigns.models import Role
from campaigns.pages.fragments import Fragment
from campaigns.state.snapshots import slot
from rules.model.sheet import Kind


class Place(Struct, frozen=True):
    """A player character's seat."""

    id: str
    name: str
    taken: bool
    connected: bool


def places(view: TableView) -> list[Place]:
    heroes = ((hero, slot(Role.PLAYER, hero.id)) for hero in view.creatures.values() if hero.kind is Kind.PC)
    return [Place(hero.id, hero.name, name in view.seats, view.seats.get(name, False)) for hero, name in heroes]


def seats_asked_for(view: TableView) -> list[tuple[str, str]]:
    """The name of each character that is asked for, and the code on the asking phone."""
    return [
        (hero.name, applicant.code) for applicant in view.waiting if (hero := view.creatures.get(applicant.character))
    ]


def fragments(view: TableView) -> list[Fragment]:
    invite = {
        "token": view.join_token,
        "joining_open": view.joining_open,
        "places": places(view),
        "screen_connected": view.seats[Role.SCREEN],
    }
    asking = [
        Fragment(f"applicant-{code}", "invite/applicant.html", {"name": name, "code": code})
        for name, code in seats_asked_for(view)
    ]
    return [
        Fragment("invite", "invite/card.html", invite),
        Fragment("applicants", "invite/applicants.html", children=asking),
    ]
