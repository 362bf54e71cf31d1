"""The GM's corrections. They meet no defences and open no saves."""

from itertools import pairwise

from msgspec.structs import replace

from rules.commands import Correct, SetHp, SetTurn
from rules.consequences import keep_fate_secret
from rules.creature import Creature, Death
from rules.effects import ROUND, Place, TempHp
from rules.events import EventKind, Rule
from rules.life import require_viable
from rules.maximum import max_hp
from rules.order import is_in_play, share_a_turn
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene
from rules.sheet import Status
from rules.turns import begun_fight, mates_of

_FIGURES = ("nonlethal", "exhaustion", "con_damage", "con_drain", "negative_levels", "successes", "failures", "tended")


def set_hp(scene: Scene, command: SetHp) -> None:
    who = scene.actor(command.target)
    with who.announcing(EventKind.CORRECTED, Rule.CORRECTION) as figures:
        put_at(who, command.hp)
        figures["status"] = who.now.status.value


def put_at(who: Actor, hp: int) -> None:
    """The status becomes what a living creature would have on first reaching these hit points."""
    _require_in_range(who, hp)
    was_dead = who.now.dead
    who.set(status=Status.UP, death=None)
    who.rules.set_hp(who, hp)
    if was_dead:
        require_viable(who)


def _require_in_range(who: Actor, hp: int) -> None:
    low, high = who.rules.least_hp, max_hp(who.rules, who.now)
    if not low <= hp <= high:
        raise Refusal(Reason.HP_OUT_OF_RANGE, low=low, high=high)


def correct(scene: Scene, command: Correct) -> None:
    who = scene.actor(command.target)
    given = {name: value for name in _FIGURES if (value := getattr(command, name)) is not None}
    if any(value and name not in scene.rules.figures for name, value in given.items()):
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    who.set(**given)
    if command.temp_hp is not None:
        who.set(temp=pools_totalling(who.now, command.temp_hp))
    if command.hit_dice is not None:
        totals = scene.rules.hit_dice(who.now)
        spent = {die: totals[die] - min(left, totals[die]) for die, left in command.hit_dice.items() if die in totals}
        who.set(hit_dice_spent={die: n for die, n in (who.now.hit_dice_spent | spent).items() if n})
    hp = min(who.now.hp, max_hp(scene.rules, who.now)) if command.hp is None else command.hp
    _correct_status(who, hp, command.status)
    who.set(**given)
    keep_fate_secret(who, who.settled.status)
    who.settled = who.now
    who.tell(EventKind.CORRECTED, Rule.CORRECTION, hp=who.now.hp, status=who.now.status.value)


def _correct_status(who: Actor, hp: int, status: Status | None) -> None:
    """A status and hit points that disagree are refused. Where only one is given, the other follows."""
    rules, now = who.rules, who.now
    _require_in_range(who, hp)
    fitting = rules.statuses(replace(now, hp=hp))
    if status is None:
        status = now.status if now.status in fitting or (now.dead and hp == now.hp) else fitting[0]
    if status is Status.DEAD:
        death = now.death or Death(Rule.CORRECTION.value, who.scene.clock)
        who.set(status=status, death=death, hp=min(hp, rules.dies_at(now) or 0), temp=(), prompts=())
        return
    if status not in fitting:
        raise Refusal(Reason.STATUS_MISMATCH)
    who.set(status=status, hp=hp, death=None)
    require_viable(who)


def pools_totalling(creature: Creature, total: int) -> tuple[TempHp, ...]:
    """Keep the newest pools, with their sources and durations, as far as they go."""
    pools: list[TempHp] = []
    for pool in reversed(creature.temp or (TempHp(0),)):
        kept = min(pool.amount, total)
        pools.insert(0, replace(pool, amount=kept))
        total -= kept
    pools[-1] = replace(pools[-1], amount=pools[-1].amount + total)
    return tuple(pool for pool in pools if pool.amount)


def set_turn(scene: Scene, command: SetTurn) -> None:
    who, fight = scene.actor(command.target), begun_fight(scene)
    if who.id not in fight.order:
        raise Refusal(Reason.NOT_IN_ENCOUNTER)
    round_ = command.round or fight.round - _is_last_to_have_acted(scene, who.id)
    acting = (who.id, *mates_of(scene, who.id))
    early = _started_since(scene, round_, fight.places[acting[-1]])
    scene.clock = max(scene.clock + (round_ - fight.round) * ROUND, 0)
    scene.set_fight(
        round=round_,
        turn=who.id,
        acting=acting,
        # Back in a turn that was left too soon, what began in it still waits for the next one.
        turns=fight.turns - _turns_among(scene, early) if early else fight.turns + 1,
        due=(),
        surprise_round=fight.surprise_round and round_ == 1,
        started_early=tuple(c for c in (*early, *fight.started_early) if c not in acting) if early else (),
        round_reached=max(fight.round, fight.round_reached) if early else 0,
    )
    who.tell(EventKind.TURN_STARTED, Rule.CORRECTION, round=round_)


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
