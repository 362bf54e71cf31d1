"""One hit of several in an entry: what it did, and how its target would have stood without it."""

from collections.abc import Collection, Iterable

from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import end_effect
from rules.mechanics.tracks import add_to_totals
from rules.model.creature import Creature, Prompt, PromptKind
from rules.model.defenses import Blow
from rules.model.dice import ExtremeDice
from rules.model.events import LINES, Event, EventKind, Rule, step_of
from rules.model.past import Recollection
from rules.model.values import replace


def hits_on(target: str, events: Iterable[Event]) -> dict[str, list[Event]]:
    """What each step of an action did to a creature, if that can be refunded. Damage from no action is under ""."""
    steps: dict[str, list[Event]] = {}
    for event in events:
        if event.creature == target and event.kind is not EventKind.ROLLED:
            steps.setdefault(step_of(event.line), []).append(event)
    return {step: told for step, told in steps.items() if _is_hit(told)}


def _is_hit(events: list[Event]) -> bool:
    """An effect that took neither an attack nor a save is no hit, and is simply ended."""
    kinds = {event.kind for event in events}
    if EventKind.DAMAGED in kinds or (events[0].line and EventKind.AFFLICTED in kinds):
        return True
    return EventKind.EFFECT_ADDED in kinds and not kinds.isdisjoint(LINES)


def without(who: Actor, past: Recollection, after: Creature, left_out: Collection[str]) -> Creature:
    """What the other steps did is done again on a table that is thrown away, so that it may now reach further."""
    scene, start = who.scene, past.before
    if held := start.concentration:
        present = tuple(key for key in held.targets if key in scene.creatures)
        start = replace(start, concentration=replace(held, targets=present))
    table = replace(scene.before, creatures={**scene.before.creatures, who.id: replace(start, prompts=())})
    double = Scene(table, who.rules, ExtremeDice()).actor(who.id)
    own = [event for event in past.events if event.creature == who.id]
    failed = {event.line for event in own if event.kind is EventKind.SAVE and not event.figures.get("passed")}
    totals = dict(who.rules.totals(start))
    for event in own:
        rise = 0
        if event.kind is EventKind.AFFLICTED and (track := str(event.figures.get("affliction"))) in totals:
            rise, totals[track] = event.number("amount") - totals[track], event.number("amount")
        if step_of(event.line) not in left_out and not double.now.dead:
            # A save against the blow itself, such as for massive damage, goes as it went.
            double.scene.dice = ExtremeDice(lucky=event.line not in failed)
            _do_again(double, event, after, rise)
            settle(double.scene)
    prompts = _prompts_without(past.before, after, own, left_out)
    return replace(double.now, prompts=prompts, concentration=double.now.concentration and past.before.concentration)


def _do_again(who: Actor, event: Event, after: Creature, rise: int) -> None:
    figures, was, amount = event.figures, who.now, event.number("amount")
    if event.kind is EventKind.DAMAGED and amount:
        types = figures.get("types")
        parts = tuple((amount, kind) for kind in (types if isinstance(types, list) else [""]))
        merciful = bool(figures.get("merciful")) or event.rule is Rule.NONLETHAL
        who.rules.suffer(who, amount, Blow(parts, critical=bool(figures.get("critical")), merciful=merciful))
    elif event.kind is EventKind.HEALED and event.rule is not Rule.HEALING_BLOCKED:
        who.rules.heal(who, event.number("offered"), event.rule or Rule.HEALING)
    elif rise:
        add_to_totals(who, [(str(figures["affliction"]), rise)])
    elif event.kind is EventKind.REGENERATION_STOPPED:
        who.now = replace(was, regeneration_off=after.regeneration_off)
    elif event.kind is EventKind.EFFECT_ADDED and (effect := after.effect(str(figures.get("effect")), event.secret)):
        old = was.effect(effect.name, effect.hidden)
        who.now = replace(was, effects=(*(other for other in was.effects if other is not old), effect))
        who.rules.resize(who, was, 0)
    elif worn := next((e for e in was.effects if e.stops_up_to and e.name == figures.get("worn")), None):
        if (left := (worn.stops_up_to or 0) - event.number("before") + amount) > 0:
            who.now = replace(was, effects=tuple(replace(e, stops_up_to=left) if e is worn else e for e in was.effects))
        else:
            end_effect(who, worn, Rule.USED_UP)


def _prompts_without(
    before: Creature, after: Creature, events: Iterable[Event], left_out: Collection[str]
) -> tuple[Prompt, ...]:
    new = [prompt for prompt in after.prompts if prompt not in before.prompts]
    asked = (step_of(event.line) for event in events if event.kind is EventKind.PROMPTED)
    opened = list(zip((prompt for prompt in new if prompt.kind is PromptKind.CONCENTRATION), asked, strict=False))
    opened += [(prompt, step_of(prompt.threat.line)) for prompt in new if prompt.threat]
    spared = {prompt.id for prompt, step in opened if step in left_out}
    return tuple(prompt for prompt in after.prompts if prompt.id not in spared)
