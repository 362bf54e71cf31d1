"""What each hero has earned. It follows from the log, so Undo takes experience back."""

from collections import Counter

from django.db.models import Sum
from msgspec import Struct

from campaigns.history import tally
from campaigns.models import Award
from campaigns.state.snapshots import Snapshot
from campaigns.wording.text import isolate
from rules.model.creature import Creature
from rules.model.sheet import Kind

PAGE = 12


class Total(Struct, frozen=True):
    hero: Creature
    starting: int
    earned: int

    @property
    def total(self) -> int:
        return self.starting + self.earned


class Row(Struct, frozen=True):
    """A fight or a story award."""

    version: int
    fight: str
    name: str
    clock: int
    each: int
    heroes: list[str]  # The names of those who got it and are still in the party.


class Page(Struct, frozen=True):
    rows: list[Row]  # Newest first.
    before: int | None  # Where the next page starts, if there is one.


class Earnings(Struct, frozen=True):
    totals: list[Total]
    page: Page


def earnings(snapshot: Snapshot, before: int | None = None) -> Earnings:
    """For the GM alone, since hidden foes count. A fight counts once it is over."""
    tally.catch_up(snapshot)
    awards = Award.objects.filter(campaign_id=snapshot.id)
    given = awards.filter(starting=False)
    party = [hero for hero in snapshot.table.creatures.values() if hero.kind is Kind.PC and not hero.archived]
    earned = Counter[str]()
    for heroes, each in given.values_list("heroes").annotate(Sum("each")):
        earned.update(dict.fromkeys(heroes.split(), int(each)))
    starts = awards.filter(starting=True).order_by("version").values_list("heroes", "each")
    starting = {key: each for heroes, each in starts for key in heroes.split()}
    listed = list((given.filter(version__lt=before) if before else given).order_by("-version")[: PAGE + 1])
    return Earnings(
        [Total(hero, starting.get(hero.id, 0), earned[hero.id]) for hero in party],
        Page([_row(award, party) for award in listed[:PAGE]], listed[PAGE - 1].version if listed[PAGE:] else None),
    )


def _row(award: Award, party: list[Creature]) -> Row:
    keys = award.heroes.split()
    heroes = [isolate(hero.name) for hero in party if hero.id in keys]
    return Row(award.version, award.fight, award.name, award.clock, award.each, heroes)
