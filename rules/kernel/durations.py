"""When a duration ends."""

from rules.kernel.scene import Scene
from rules.model import limits
from rules.model.amounts import most
from rules.model.effects import DAY, ROUND, Duration, Ending
from rules.model.refusals import Reason, Refusal

TURN_BOUND = ("start_of_turn", "end_of_turn")
REST_BOUND = ("short_rest", "long_rest")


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
