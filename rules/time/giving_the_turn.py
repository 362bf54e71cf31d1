"""The GM says whose turn it is. A turn that has started once is not started again."""

from itertools import pairwise

from rules.kernel.scene import Scene
from rules.model import facts
from rules.model.commands import SetTurn
from rules.model.effects import ROUND, Place
from rules.model.events import Rule
from rules.model.order import is_in_play, share_a_turn
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace
from rules.time.turns import begun_fight, mates_of


def set_turn(scene: Scene, command: SetTurn) -> None:
    who, fight = scene.actor(command.target), begun_fight(scene)
    if who.id not in fight.order:
        raise Refusal(Reason.NOT_IN_ENCOUNTER)
    round_ = command.round or fight.round - _is_last_to_have_acted(scene, who.id)
    acting = (who.id, *mates_of(scene, who.id))
    early = _started_since(scene, round_, fight.places[acting[-1]])
    scene.clock = max(scene.clock + (round_ - fight.round) * ROUND, 0)
    scene.fight = replace(
        scene.fight,
        round=round_,
        turn=who.id,
        acting=acting,
        turns=fight.turns - _turns_among(scene, early) if early else fight.turns + 1,
        due=(),
        surprise_round=fight.surprise_round and round_ == 1,
        started_early=tuple(c for c in (*early, *fight.started_early) if c not in acting) if early else (),
        round_reached=max(fight.round, fight.round_reached) if early else 0,
    )
    who.tell(facts.TurnStarted(round=round_), Rule.CORRECTION)


def _is_last_to_have_acted(scene: Scene, creature_id: str) -> bool:
    """Whether a round has only just begun, and this creature's turn closed the one before."""
    fight = scene.fight
    playing = [c for c in fight.order if is_in_play(scene.creatures[c])]
    closes = bool(playing) and playing[-1] in (creature_id, *mates_of(scene, creature_id))
    return closes and fight.round > 1 and playing[0] in fight.acting and creature_id not in fight.acting


def _started_since(scene: Scene, round_: int, place: Place) -> list[str]:
    """Whose turns have started since a point in the fight that is less than a round ago."""
    fight = scene.fight
    then, now = (round_, place), (fight.round, fight.places[fight.acting[-1]])
    if not then < now < (round_ + 1, place):
        return []
    playing = [c for c in fight.order if is_in_play(scene.creatures[c])]
    return [
        c for each in dict.fromkeys((round_, fight.round)) for c in playing if then < (each, fight.places[c]) <= now
    ]


def _turns_among(scene: Scene, creature_ids: list[str]) -> int:
    creatures = [scene.creatures[c] for c in creature_ids]
    return 1 + sum(not share_a_turn(scene.fight, one, other) for one, other in pairwise(creatures))
