"""From an intent to its steps: who takes which single action on whom."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from rules.model import limits
from rules.model.action_checks import check_action
from rules.model.actions import Action, Call, Intent
from rules.model.creature import Creature
from rules.model.refusals import Reason, Refusal, TooLong
from rules.model.terms import term
from rules.model.values import replace


class Step(NamedTuple):
    source: str | None
    action: Action
    target: str


def action_of(source: Creature | None, action: str | Action) -> Action:
    if isinstance(action, Action):
        check_action(action)
        return action
    known = source.sheet.actions if source else ()
    for candidate in known:
        if term(candidate.name) == term(action):
            return candidate
    raise Refusal(Reason.UNKNOWN_ACTION, found=action, choices=[each.name for each in known])


def routine(source: Creature | None, action: Action) -> Iterator[Action]:
    """The steps of a sequence, or else the action alone. An attack that is named again takes its next bonus."""
    times = Counter[str]()
    for step in (action_of(source, name) for name in action.sequence) if action.sequence else [action]:
        if step.sequence:
            raise Refusal(Reason.BAD_SEQUENCE, action=action.name)
        bonuses = (step.attack, *step.iteratives)
        yield (
            replace(step, attack=bonuses[min(times[step.name], len(bonuses) - 1)]) if step.attack is not None else step
        )
        times[step.name] += 1


def sources_of(intent: Intent) -> list[str | None]:
    return list(dict.fromkeys([intent.source, *intent.group]))


def is_one_blast(steps: Sequence[Step]) -> bool:
    """Whether one roll of damage or healing serves all its targets."""
    first = steps[0]
    alike = all(step.action is first.action and step.source == first.source for step in steps)
    return alike and first.action.attack is None and len({step.target for step in steps}) == len(steps)


def steps_of(creatures: Mapping[str, Creature], intent: Intent, later: bool = False) -> list[Step]:
    """`later` than it was asked for, some of its targets may have left the table."""
    steps = _as_printed(creatures, intent, later)
    if intent.calls and is_one_blast(steps):
        action = _with_second(steps[0].action, intent.calls[0])
        return [step._replace(action=action) for step in steps]
    calls = chain(intent.calls, repeat(None))
    return [step._replace(action=_with_second(step.action, call)) for step, call in zip(steps, calls, strict=False)]


def _with_second(action: Action, call: Call | None) -> Action:
    """A number is not rolled again for a critical hit, so it stands as thrown."""
    if call is None or call.second is None or len(action.parts) < 2:
        return action
    first, second, *others = action.parts
    return replace(action, parts=(first, replace(second, amount=call.second), *others))


def _as_printed(creatures: Mapping[str, Creature], intent: Intent, later: bool) -> list[Step]:
    if intent.group and not intent.source:
        raise Refusal(Reason.NEEDS_SOURCE)
    if not creatures.keys() >= {*filter(None, sources_of(intent)), *(() if later else intent.targets)}:
        raise Refusal(Reason.NO_SUCH_CREATURE)
    routines = {}
    for key in sources_of(intent):
        source = creatures[key] if key else None
        routines[key] = list(routine(source, action_of(source, intent.action)))
    taken = [(key, action) for key, actions in routines.items() for action in actions]
    _check_toggles(intent, [action for _, action in taken])
    taken = [(key, _adjusted(action, intent)) for key, action in taken]
    if len(taken) > limits.ROLLS_PER_ACTION:
        raise TooLong(limits.ROLLS_PER_ACTION)
    if len(taken) == 1:
        return [Step(*taken[0], target) for target in dict.fromkeys(intent.targets)]
    targets = intent.targets * len(taken) if len(intent.targets) == 1 else intent.targets
    if len(targets) == len(routines):
        targets = tuple(target for target, actions in zip(targets, routines.values(), strict=True) for _ in actions)
    if len(targets) != len(taken):
        raise Refusal(Reason.TARGETS_MISMATCH, count=len(taken))
    return [Step(key, action, target) for (key, action), target in zip(taken, targets, strict=True)]


def _check_toggles(intent: Intent, actions: list[Action]) -> None:
    known = {term(toggle.name): toggle.name for action in actions for toggle in action.toggles}
    for name in intent.toggles:
        if term(name) not in known:
            raise Refusal(Reason.UNKNOWN_TOGGLE, found=name, choices=list(known.values()))


def _adjusted(action: Action, intent: Intent) -> Action:
    """With the toggles that are on, and the DC and caster level that were given."""
    on = set(map(term, intent.toggles))
    for toggle in sorted(action.toggles, key=lambda toggle: not toggle.instead):
        if term(toggle.name) in on:
            parts = toggle.parts if toggle.instead else (*action.parts, *toggle.parts)
            action = replace(action, parts=parts[: limits.PARTS])
    if action.effect and intent.caster_level:
        action = replace(action, effect=replace(action.effect, caster_level=intent.caster_level))
    if intent.nonlethal:
        action = replace(action, nonlethal=True)
    if intent.dc is not None:
        action = _with_dc(action, intent.dc)
    if any(each.save and each.save.dc is None for each in action.with_riders()):
        raise Refusal(Reason.NEEDS_DC)
    return action


def _with_dc(action: Action, dc: int) -> Action:
    if action.save:
        return replace(action, save=replace(action.save, dc=dc))
    if action.check:
        return replace(action, check=replace(action.check, dc=dc))
    return replace(action, then=tuple(_with_dc(rider, dc) for rider in action.riders) or None)
