"""A player's action that waits for the GM. Its player's own dice are thrown at once, and nothing else."""

from collections import defaultdict

from msgspec.structs import asdict

from rules.kernel.scene import Scene
from rules.mechanics.actions.acting import call_for, checked_steps, line_of
from rules.mechanics.actions.amounts import roll_damage, roll_for_all
from rules.mechanics.actions.attacks import aim_at
from rules.mechanics.actions.steps import Step, action_of, is_one_blast
from rules.model import facts
from rules.model.actions import Intent, Proposal
from rules.model.commands import Act
from rules.model.creature import Creature, without_secrets
from rules.model.events import Roll
from rules.model.sheet import Sheet
from rules.model.values import replace


def intent_of(command: Act) -> Intent:
    return Intent(**{name: value for name, value in asdict(command).items() if name in Intent.__struct_fields__})


def propose(scene: Scene, intent: Intent, deed_id: str) -> Proposal:
    """Nothing secret is looked at, so that neither the dice nor a refusal can give it away."""
    steps = checked_steps(scene, intent)
    mark = scene.mark()
    if is_one_blast(steps):
        with scene.on_line(deed_id):
            roll_for_all(scene, _known(scene, intent.source), steps[0].action, intent.amount)
    else:
        for place, step in enumerate(steps):
            with scene.on_line(line_of(deed_id, place)):
                _throw(scene, intent, place, step)
    dice = defaultdict[str, tuple[Roll, ...]](tuple)
    for event in scene.events[mark:]:
        dice[event.line] += event.rolls
    scene.dice.drop_typed()
    return Proposal(intent, dict(dice))


def _known(scene: Scene, key: str | None) -> Creature | None:
    return without_secrets(scene.creatures[key]) if key else None


def _throw(scene: Scene, intent: Intent, place: int, step: Step) -> None:
    source, action = _known(scene, step.source), step.action
    call = call_for(intent, place, action)
    if action.attack is None:
        roll_for_all(scene, source, action, call.amount)
        return
    critical = call.outcome == "critical"
    if not call.outcome and not call.die:
        # Of the target, only the conditions and the well-known spells are there for all to see.
        seen = without_secrets(scene.creatures[step.target])
        effects = tuple(replace(e, modifiers=e.modifiers if e.preset else (), defenses=()) for e in seen.effects)
        aim = aim_at(scene.rules, source, replace(seen, sheet=Sheet(max_hp=1), effects=effects), action, intent)
        roll = aim.check.roll(scene.dice)
        threatens = roll.natural >= aim.threat
        second = aim.check.roll(scene.dice).rolls if threatens and aim.needs_confirming else ()
        critical = threatens and not aim.needs_confirming
        aimed = facts.Aimed(action=action.name, natural=roll.natural, total=roll.total)
        scene.tell(aimed, creature=step.source, rolls=roll.rolls + second)
    if call.outcome != "miss":
        roll_damage(scene, source, action, call.amount, critical)


def name_of(scene: Scene, intent: Intent) -> str:
    return action_of(scene.creatures.get(intent.source or ""), intent.action).name
