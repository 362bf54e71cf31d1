"""What each hero has earned over the campaign's fights. It is read from the log, so Undo takes experience back."""

from collections import Counter

import msgspec
from msgspec import Struct

from campaigns import history
from campaigns.audience.viewer import Viewer
from campaigns.history import Fight
from campaigns.models import Role
from campaigns.recap import award, is_defeated
from campaigns.snapshots import Snapshot
from rules.creature import Creature
from rules.sheet import Kind

GM = Viewer(Role.GM)


class Earnings(Struct, frozen=True):
    heroes: list[tuple[Creature, int]]  # Those who are still in the party, each with its total.
    fights: list[tuple[Fight, int]]  # Newest first, each with one hero's share.


def earnings(snapshot: Snapshot) -> Earnings:
    """For the GM alone, since hidden foes count. A fight counts once it is over."""
    table = snapshot.table
    totals, shares = Counter[str](), dict[str, int]()
    for fight_id, states in history.endings(snapshot):
        if table.encounter and fight_id == table.encounter.id:
            continue
        fought = [msgspec.convert(fields, Creature) for fields in states]
        players = [creature.id for creature in fought if creature.kind is Kind.PC]
        defeated = [foe for foe in fought if not foe.in_party and is_defeated(table, foe, GM)]
        shares[fight_id] = award(table, defeated, len(players)).each
        totals.update(dict.fromkeys(players, shares[fight_id]))
    return Earnings(
        [(hero, totals[hero.id]) for hero in table.creatures.values() if hero.kind is Kind.PC and not hero.archived],
        [(fight, shares[fight.id]) for fight in history.fights(snapshot) if fight.id in shares],
    )
