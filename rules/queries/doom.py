"""A death that no die can prevent: the end of an effect that holds a creature's hit points up."""

from rules.kernel.durations import REST_BOUND
from rules.kernel.scene import Ruleset, Scene
from rules.kernel.time_left import time_left
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import end_effect
from rules.model.creature import Creature
from rules.model.dice import ExtremeDice
from rules.model.effects import ROUND, Effect
from rules.model.events import Rule
from rules.model.table import Table
from rules.model.values import Value, replace


class Doom(Value, frozen=True):
    effect: str
    seconds: int


def doom(table: Table, rules: Ruleset, creature: Creature) -> Doom | None:
    """Found by ending its timed effects in their order. One that heals by itself may be out of danger by then."""
    timed = [
        (left.seconds or ROUND, effect)
        for effect in creature.effects
        if _holds_up(effect) and (left := time_left(table, effect)) and left.until not in REST_BOUND
    ]
    if not timed or creature.dead or creature.sheet.regeneration or creature.sheet.fast_healing:
        return None
    scene: Scene = Scene(replace(table, creatures=table.creatures | {creature.id: creature}), rules, ExtremeDice())
    who = scene.actor(creature.id)
    for seconds, effect in sorted(timed, key=lambda pair: pair[0]):
        end_effect(who, effect, Rule.DURATION)
        settle(scene)
        if who.now.dead:
            return Doom(effect.name, seconds)
    return None


def _holds_up(effect: Effect) -> bool:
    return effect.max_hp > 0 or any(each.to in ("con", "cha") and each.flat > 0 for each in effect.modifiers)
