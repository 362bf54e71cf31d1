"""A death that no die can prevent: the end of an effect that holds a creature's hit points up."""

from msgspec.structs import replace

from rules.consequences import settle
from rules.creature import Creature
from rules.dice import ExtremeDice
from rules.durations import time_left
from rules.effects import ROUND
from rules.events import Rule
from rules.expiry import end_effect
from rules.ruleset import Ruleset
from rules.scene import Scene
from rules.sheet import Value
from rules.table import Table


class Doom(Value, frozen=True):
    effect: str
    seconds: int


def doom(table: Table, rules: Ruleset, creature: Creature) -> Doom | None:
    """Found by ending its timed effects in their order. One that heals by itself may be out of danger by then."""
    timed = [
        (left.seconds or ROUND, effect)
        for effect in creature.effects
        if (effect.con > 0 or effect.max_hp > 0) and (left := time_left(table, effect)) and left.until != "long_rest"
    ]
    if not timed or creature.dead or creature.sheet.regeneration or creature.sheet.fast_healing:
        return None
    scene = Scene(replace(table, creatures=table.creatures | {creature.id: creature}), rules, ExtremeDice())
    who = scene.actor(creature.id)
    for seconds, effect in sorted(timed, key=lambda pair: pair[0]):
        end_effect(who, effect, Rule.DURATION)
        settle(scene)
        if who.now.dead:
            return Doom(effect.name, seconds)
    return None
