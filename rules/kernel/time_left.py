"""How much of a duration is left."""

from rules.model.creature import Creature
from rules.model.effects import ROUND, Effect, Ending, Place, TempHp, Until
from rules.model.sheet import Status
from rules.model.table import Table
from rules.model.values import Value


class TimeLeft(Value, frozen=True, kw_only=True):
    """Either `seconds` (with the same in `rounds`), or `until` and, for a turn, whose."""

    seconds: int | None = None
    rounds: int | None = None
    until: Until | None = None
    of: str | None = None


def time_left(table: Table, lasting: Effect | TempHp) -> TimeLeft | None:
    """None if it lasts until removed. A round that has begun counts as a whole one."""
    ending, fight = lasting.ending, table.encounter
    if ending is None:
        return None
    if ending.at is None or (fight and ending.of in fight.order):
        return TimeLeft(until=ending.until, of=ending.of)
    rounds = (ending.at - table.clock) // ROUND
    if fight and fight.turn and ending.place > fight.places[fight.turn]:
        rounds += 1
    rounds = max(rounds, 1)
    return TimeLeft(seconds=rounds * ROUND, rounds=rounds)


def turn_starts_left(table: Table, creature: Creature, ending: Ending | None) -> int | None:
    """How many more of the creature's turns start before this ends. None if nothing that is sure to come ends it."""
    fight = table.encounter
    if ending is None or (ending.at is None and ending.of is None):
        return None
    if not (fight and fight.acting):
        return max(((ending.at or 0) - table.clock) // ROUND, 1)

    def next_reached(place: Place) -> int:
        return table.clock + (ROUND if place <= fight.places[fight.acting[-1]] else 0)

    at, place = ending.at or 0, ending.place
    if ending.of in fight.places:
        if ending.until == "end_of_turn" and ending.of in fight.acting and ending.begun_in != fight.turns:
            return 0
        at, place = next_reached(fight.places[ending.of]), fight.places[ending.of]
    # Someone outside the fight has its turn at the top of the round, before anything ends.
    own = fight.places.get(creature.id, ())
    comes_first = not own or own < place or (own == place and ending.until == "end_of_turn")
    return max((at - next_reached(own)) // ROUND + comes_first, 0)


def bearing(table: Table, creature: Creature) -> object:
    """All of the clock and the fight that bears on a creature. What is said of it holds while this stays equal."""
    fight = table.encounter
    if not (creature.effects or creature.temp):
        return fight is None
    if creature.status is Status.DYING:  # Its odds count the turns to come.
        return table.clock, fight
    here = fight.places[fight.turn] if fight and fight.turn else None
    seconds = [
        ending.at - table.clock + (ROUND if here and ending.place > here else 0)
        for ending in creature.endings
        if ending and ending.at is not None
    ]
    return fight and fight.order, seconds
