"""What an action must be in any game, whoever it is aimed at."""

from itertools import islice

from rules.model import limits
from rules.model.actions import Action
from rules.model.amounts import most
from rules.model.modifiers import checked_modifiers
from rules.model.refusals import Reason, Refusal, TooLong
from rules.model.terms import DAMAGE_TYPES, term


def check_action(action: Action) -> None:
    family = list(islice(action.with_riders(), limits.RIDERS + 2))
    if len(family) > limits.RIDERS + 1:
        raise TooLong(limits.RIDERS)
    bare = Action(
        name=action.name,
        timing=action.timing,
        sequence=action.sequence,
        cost=action.cost,
        left_to_you=action.left_to_you,
    )
    if (action.sequence and action != bare) or any(rider.sequence or rider.cost for rider in family[1:]):
        raise Refusal(Reason.BAD_SEQUENCE, action=action.name)
    for each in family:
        _check_roll(each)
        _check_amounts(each)


def _check_roll(action: Action) -> None:
    if sum(roll is not None for roll in (action.attack, action.save, action.check)) > 1:
        raise Refusal(Reason.TWO_ROLLS, action=action.name)
    if action.check and bool(action.check.skill) == bool(action.check.ability):
        raise Refusal(Reason.BAD_CHECK, action=action.name)


def _check_amounts(action: Action) -> None:
    parts = [*action.parts, *(part for toggle in action.toggles for part in toggle.parts)]
    for amount in (*(part.amount for part in parts), action.heal, action.temp_hp, *action.tracks.values()):
        most(amount or 0)
    for found in (term(part.damage_type or "untyped") for part in parts):
        if found not in (*DAMAGE_TYPES, "untyped"):
            raise Refusal(Reason.UNKNOWN_DAMAGE_TYPE, found=found, choices=list(DAMAGE_TYPES))
    if action.effect:
        checked_modifiers(action.effect.modifiers)
