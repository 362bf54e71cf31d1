"""Fatigue: what follows a rage, and what rest does for it."""

from rules.games.pathfinder.creature import PathfinderCreature
from rules.kernel import durations
from rules.kernel.scene import Actor
from rules.mechanics.effects import escalated, put_on
from rules.mechanics.expiry import end_effect
from rules.model import limits
from rules.model.effects import DAY, ROUND, Duration, Effect
from rules.model.events import Rule
from rules.model.sheet import modifier

TIRELESS_RAGE_LEVEL = 17


def after_effect(who: Actor[PathfinderCreature], effect: Effect, rule: Rule | None) -> None:
    """A rage leaves fatigue for twice the rounds that it lasted."""
    if effect.preset != "rage" or effect.begun_at is None or who.now.dead or _is_tireless(who.now):
        return
    rounds = (who.scene.clock - effect.begun_at) // ROUND + (rule is not Rule.DURATION and _has_had_its_turn(who))
    # A rage that was forgotten overnight did not really last all night.
    duration = Duration(rounds=2 * max(min(rounds, _rounds_a_day(who.now)), 1))
    ending = durations.begin(who.scene, duration, who.id)
    if len(who.now.effects) < limits.EFFECTS:
        fatigue = Effect(name="fatigued", conditions=("fatigued",), ending=ending, hidden=effect.hidden)
        put_on(who, escalated(who, fatigue), Rule.RAGE_FATIGUE)


def _has_had_its_turn(who: Actor[PathfinderCreature]) -> bool:
    fight = who.scene.encounter
    return bool(fight and fight.turn and who.id in fight.places and fight.places[who.id] <= fight.places[fight.turn])


def _rounds_a_day(creature: PathfinderCreature) -> int:
    return 4 + modifier(creature.sheet.con) + 2 * (creature.level - 1)


def _is_tireless(creature: PathfinderCreature) -> bool:
    levels = sum(taken.levels for taken in creature.sheet.classes if taken.name.casefold() == "barbarian")
    return levels >= TIRELESS_RAGE_LEVEL


def sleep_off(who: Actor[PathfinderCreature], seconds: int) -> None:
    """Exhaustion takes an hour to ease and fatigue eight to end, so a night leaves the exhausted fatigued."""
    tired = [e for e in who.now.effects if e.name in ("fatigued", "exhausted") and e.ending is None]
    for effect in tired:
        end_effect(who, effect, Rule.FATIGUE_AND_REST)
    for effect in tired:
        if effect.name == "exhausted" and seconds < DAY and len(who.now.effects) < limits.EFFECTS:
            with who.scene.secretly(effect.hidden):
                fatigue = Effect(name="fatigued", conditions=("fatigued",), hidden=effect.hidden)
                put_on(who, fatigue, rule=Rule.FATIGUE_AND_REST)
