"""The GM's corrections. They meet no defences and open no saves."""

from rules.kernel.max_hp import max_hp
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import keep_fate_secret
from rules.mechanics.death import require_viable
from rules.mechanics.temp_hp import pools_totalling
from rules.mechanics.tracks import checked_totals, with_totals
from rules.model import facts
from rules.model.commands import Correct, SetHp
from rules.model.creature import Death
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.values import replace


def set_hp(scene: Scene, command: SetHp) -> None:
    who = scene.actor(command.target)
    mark = scene.mark()
    put_at(who, command.hp)
    who.tell(facts.Corrected(hp=who.now.hp, status=who.now.status.value), Rule.CORRECTION, at=mark)


def put_at(who: Actor, hp: int) -> None:
    """The status becomes what a living creature would have on first reaching these hit points."""
    _require_in_range(who, hp)
    was_dead = who.now.dead
    who.now = replace(who.now, status=Status.UP, death=None)
    who.rules.set_hp(who, hp)
    if was_dead:
        require_viable(who)


def _require_in_range(who: Actor, hp: int) -> None:
    low, high = who.rules.least_hp, max_hp(who.rules, who.now)
    if not low <= hp <= high:
        raise Refusal(Reason.HP_OUT_OF_RANGE, low=low, high=high)


def correct(scene: Scene, command: Correct) -> None:
    who = scene.actor(command.target)
    totals = checked_totals(scene.rules, command.totals())
    who.now = with_totals(who.now, totals)
    if command.temp_hp is not None:
        who.now = replace(who.now, temp=pools_totalling(who.now, command.temp_hp))
    if command.hit_dice is not None:
        pools = scene.rules.hit_dice(who.now)
        spent = {die: size - command.hit_dice.get(die, left) for die, (left, size) in pools.items()}
        scene.rules.spend_hit_dice(who, spent)
    hp = min(who.now.hp, max_hp(scene.rules, who.now)) if command.hp is None else command.hp
    _correct_status(who, hp, command.status)
    keep_fate_secret(who, who.settled.status)
    who.settled = who.now
    who.tell(facts.Corrected(hp=who.now.hp, status=who.now.status.value), Rule.CORRECTION)


def _correct_status(who: Actor, hp: int, status: Status | None) -> None:
    """A status and hit points that disagree are refused. Where only one is given, the other follows."""
    rules, now = who.rules, who.now
    _require_in_range(who, hp)
    fitting = rules.statuses(replace(now, hp=hp))
    if status is None:
        status = now.status if now.status in fitting or (now.dead and hp == now.hp) else fitting[0]
    if status is Status.DEAD:
        death = now.death or Death(Rule.CORRECTION.value, who.scene.clock)
        who.now = replace(who.now, status=status, death=death, hp=min(hp, rules.dies_at(now) or 0), temp=(), prompts=())
        return
    if status not in fitting:
        raise Refusal(Reason.STATUS_MISMATCH)
    who.now = replace(who.now, status=status, hp=hp, death=None)
    require_viable(who)
