"""Taking an action: who can, what it costs, and its steps in order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace as changed

from rules.kernel.conditions import is_conscious
from rules.kernel.scene import Actor, Scene
from rules.mechanics import counters
from rules.mechanics.actions import landing
from rules.mechanics.actions.amounts import roll_for_all
from rules.mechanics.actions.lines import Deed
from rules.mechanics.actions.steps import Step, action_of, is_one_blast, sources_of, steps_of
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import break_concentration
from rules.model import facts
from rules.model.actions import Action, Call, Intent
from rules.model.events import Roll, Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def checked_steps(scene: Scene, intent: Intent, later: bool = False) -> list[Step]:
    """Refusals here depend on the intent and those who act, so they tell nothing of its targets."""
    steps = steps_of(scene.creatures, intent, later)
    if len(intent.calls) > len(steps):
        raise Refusal(Reason.TARGETS_MISMATCH, count=len(steps))
    for step in {(step.source, step.action.name): step for step in steps}.values():
        landing.check_playable(scene, step.action, step.source, step.target)
    for who in _actors(scene, intent):
        if not is_conscious(scene.rules, scene.alive(who.id).now):
            raise Refusal(Reason.NOT_CONSCIOUS)
        for name, amount in _costs(action_of(who.now, intent.action), intent):
            if not counters.can_pay(who.now, name, amount):
                known = any(counter.name == name for counter in who.now.sheet.counters)
                raise Refusal(Reason.NO_USES_LEFT if known else Reason.NO_SUCH_COUNTER)
    return steps


def take_action(scene: Scene, intent: Intent, deed_id: str, dice: Mapping[str, tuple[Roll, ...]] | None = None) -> None:
    """`dice` were thrown when it was proposed."""
    steps = checked_steps(scene, intent, later=dice is not None)
    deed = deed_of(scene, intent, deed_id, steps, dice or {})
    source = scene.creatures.get(intent.source or "")
    action = action_of(source, intent.action)
    mark = scene.mark()
    for who in _actors(scene, intent):
        for name, amount in _costs(action_of(who.now, intent.action), intent):
            counters.spend(who, name, amount)
    _begin_concentrating(scene, steps)
    dropped = play_steps(deed, deed_id, steps, pays=bool(action.sequence) and not intent.free)
    with scene.on_line(deed_id):
        taken = facts.ActionTaken(action=action.name, shown=deed.shown, dropped=dropped)
        scene.tell(taken, creature=intent.source, at=mark)
    for who in _actors(scene, intent):
        counters.start_cooldowns(who)


def deed_of(
    scene: Scene, intent: Intent, deed_id: str, steps: Sequence[Step], dice: Mapping[str, tuple[Roll, ...]]
) -> Deed:
    source = scene.creatures.get(intent.source or "")
    calls = {line_of(deed_id, place): call_for(intent, place, step.action) for place, step in enumerate(steps)}
    return Deed(scene, intent, intent.shown or bool(source and source.in_party and not source.hidden), calls, dice)


def line_of(deed_id: str, place: int) -> str:
    return f"{deed_id}.{place + 1}"


def call_for(intent: Intent, place: int, action: Action) -> Call:
    """What was said of this step, or else of them all."""
    call = (intent.calls[place] if place < len(intent.calls) else None) or Call()
    outcome = call.outcome or (intent.outcome if action.attack is not None and not call.die else None)
    return replace(call, outcome=outcome, amount=intent.amount if call.amount is None else call.amount)


def play_steps(deed: Deed, deed_id: str, steps: Sequence[Step], pays: bool, only: Collection[str] | None = None) -> int:
    """Returns how many were dropped because their target had fallen. `only` limits it to some of the targets."""
    scene, amounts = deed.scene, None
    present = {line_of(deed_id, place): step for place, step in enumerate(steps) if step.target in scene.creatures}
    if is_one_blast(steps):
        source, action, _ = steps[0]
        with scene.on_line(deed_id, deed.dice.get(deed_id, ())):
            amounts = roll_for_all(
                scene, scene.creatures.get(source or ""), action, deed.intent.amount if deed.intent else None
            )
        deed = changed(deed, caught={line: scene.creatures[step.target] for line, step in present.items()})
    fallen, dropped = set(), 0
    for line, (source, action, target) in present.items():
        who = scene.actor(target)
        dropped += target in fallen
        if who.now.dead or target in fallen or (only is not None and target not in only):
            continue
        if pays and source and not _pay_for_step(scene.actor(source), action):
            continue
        was_up = is_conscious(scene.rules, who.now)
        deed.play(line, source, action, who, amounts)
        settle(scene)
        if who.now.dead or (was_up and not is_conscious(scene.rules, who.now)):
            fallen.add(target)
    return dropped


def _actors(scene: Scene, intent: Intent) -> list[Actor]:
    return scene.each(filter(None, sources_of(intent)))


def _costs(action: Action, intent: Intent) -> list[tuple[str, int]]:
    cost = action.cost
    if cost and cost.amount == "chosen" and intent.amount is None:
        raise Refusal(Reason.NO_AMOUNT)
    if cost is None or intent.free:
        return []
    return [(cost.counter, (intent.amount or 0) if cost.amount == "chosen" else cost.amount)]


def _pay_for_step(who: Actor, action: Action) -> bool:
    """A step that cannot be paid for is left out of its sequence."""
    if action.cost is None:
        return True
    name, amount = action.cost.counter, action.cost.amount
    if amount == "chosen" or not counters.can_pay(who.now, name, amount):
        return False
    counters.spend(who, name, amount)
    return True


def _begin_concentrating(scene: Scene, steps: Sequence[Step]) -> None:
    """Casting ends the spell before it, whether or not the new one takes hold."""
    for source, action, target in {(step.source, step.action.name): step for step in steps}.values():
        effects = (each.effect for each in action.with_riders() if each.effect)
        if source and any(landing.effect_of(scene, effect, source, target).concentration for effect in effects):
            break_concentration(scene.actor(source), Rule.CONCENTRATION_BROKEN)
