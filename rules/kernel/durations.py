"""When a duration ends, and how much of it is left."""

from rules.kernel.scene import Scene
from rules.model import limits
from rules.model.amounts import most
from rules.model.creature import Creature
from rules.model.effects import DAY, ROUND, Duration, Effect, Ending, Place, TempHp, Until
from rules.model.refusals import Reason, Refusal
from rules.model.table import Table
from rules.model.values import Value

TURN_BOUND = ("start_of_turn", "end_of_turn")
REST_BOUND = ("short_rest", "long_rest")


class TimeLeft(Value, frozen=True, kw_only=True):
    """Either `seconds` (with the same in `rounds`), or `until` and, for a turn, whose."""

    seconds: int | None = None
    rounds: int | None = None
    until: Until | None = None
    of: str | None = None


def check_duration(scene: Scene, duration: Duration | None) -> None:
    if duration is None:
        return
    longest = duration.seconds(most)
    if bool(longest) == bool(duration.until) or (duration.of and duration.until not in TURN_BOUND):
        raise Refusal(Reason.BAD_DURATION)
    if longest > limits.DAYS * DAY:
        raise Refusal(Reason.BAD_TIME, limit=limits.DAYS)
    if duration.of:
        scene.actor(duration.of)


def begin(scene: Scene, duration: Duration | None, bearer: str) -> Ending | None:
    """A length of time begun on someone's turn ends at that place in the order, whoever stands there by then."""
    if duration is None:
        return None
    check_duration(scene, duration)
    fight = scene.encounter
    if duration.until in TURN_BOUND:
        of = scene.actor(duration.of or bearer).id
        # Someone outside a fight has no turns to wait for, so a round on the clock stands in.
        at = None if fight and of in fight.order else scene.clock + ROUND
        return Ending(at=at, until=duration.until, of=of, begun_in=fight.turns if fight else None)
    if duration.until:
        return Ending(until=duration.until)
    seconds = max(duration.seconds(lambda count: scene.roll(count, bearer)), ROUND)
    return Ending(at=scene.clock + seconds, place=fight.places[fight.turn] if fight and fight.turn else ())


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
