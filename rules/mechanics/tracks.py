"""The totals that a game keeps beside hit points, such as exhaustion and ability damage."""

from collections.abc import Iterable, Mapping
from typing import Any

from rules.kernel.rulebook import Rulebook
from rules.kernel.scene import Actor, Scene
from rules.model import facts
from rules.model.commands import Afflict
from rules.model.creature import Creature
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def checked_totals(rules: Rulebook, given: Mapping[str, int], afflictions_only: bool = False) -> dict[str, int]:
    """A 0 for a track that this game lacks is true of everyone, and is passed over."""
    tracks = {track.name: track for track in rules.tracks if track.settable and (track.rule or not afflictions_only)}
    for name, total in given.items():
        if total and name not in tracks:
            raise Refusal(Reason.NOT_IN_THIS_GAME)
        if total and total > (high := tracks[name].most - tracks[name].decides):
            raise Refusal(Reason.TOTAL_OUT_OF_RANGE, track=name, high=high)
    return {name: type(tracks[name].most)(total) for name, total in given.items() if name in tracks}


def with_totals(creature: Creature, totals: Mapping[str, int]) -> Creature:
    """The one change that goes by names, since they are the game's."""
    changes: dict[str, Any] = dict(totals)
    return replace(creature, **changes)


def set_totals(who: Actor, totals: Mapping[str, int]) -> None:
    before = who.now
    who.now = with_totals(before, totals)
    for track in who.rules.tracks:
        if (total := getattr(who.now, track.name)) != getattr(before, track.name):
            who.tell(facts.Afflicted(affliction=track.name, amount=total), track.rule)
    who.rules.resize(who, before, 0)


def add_to_totals(who: Actor, changes: Iterable[tuple[str, int]]) -> None:
    most = {track.name: track.most for track in who.rules.tracks}
    set_totals(who, {name: min(max(getattr(who.now, name) + change, 0), most[name]) for name, change in changes})


def recover(who: Actor, times: int = 1) -> None:
    """A night's healing mends every track at once."""
    add_to_totals(who, ((track.name, -track.recovery * times) for track in who.rules.tracks if track.recovery))


def closed_tracks(rules: Rulebook, creature: Creature) -> frozenset[str]:
    """Among them, those that it is immune to."""
    immune = rules.immunities(creature)
    return immune | {track for name, track in rules.valued_conditions.items() if name in immune}


def afflict(scene: Scene, command: Afflict) -> None:
    who = scene.actor(command.target)
    totals = checked_totals(scene.rules, command.totals(), afflictions_only=True)
    if not totals:
        raise Refusal(Reason.NOTHING_GIVEN)
    if any(
        total > getattr(who.now, name) for name, total in totals.items() if name in closed_tracks(who.rules, who.now)
    ):
        raise Refusal(Reason.IMMUNE)
    set_totals(who, totals)
