"""Changing how one attack or save went. Those whom it touched are wound back, and their lines are played again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace as changed

from rules.kernel.scene import Actor, Scene
from rules.mechanics.actions.acting import deed_of, play_steps
from rules.mechanics.actions.lines import ATTACK_OUTCOMES, SAVE_OUTCOMES, Deed
from rules.mechanics.actions.proposals import intent_of
from rules.mechanics.actions.steps import steps_of
from rules.mechanics.expiry import end_effect
from rules.model import facts
from rules.model.actions import Proposal
from rules.model.commands import AcceptOffer, Act, Answer, Overrule
from rules.model.creature import Concentration, Creature
from rules.model.events import LINES, Event, EventKind, Roll, Rule, step_of
from rules.model.past import Recollection, Retake
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace

# What was paid stays paid, and an accepted offer does not come back.
NEVER_WOUND_BACK = frozenset({"counters_used", "cooldowns", "offers"})


def overrule(scene: Scene, command: Overrule) -> None:
    who = scene.actor(command.target)
    past = scene.past(command.entry, who.id)
    retake = past.retake()
    events = standing(retake.tellings)
    told = _told(events, command)
    bound = _bound_up_with(who.id, events)
    if not bound <= retake.rewound.keys():
        raise Refusal(Reason.CHANGED_SINCE)
    who.tell(facts.Overruled(entry=command.entry, outcome=command.outcome, halved=command.halved))
    _rewind(scene, {key: retake.rewound[key] for key in sorted(bound)}, events)
    deed_id, dice = command.line.partition(".")[0], _dice(retake.tellings)
    if isinstance(retake.command, Answer):
        _answer_again(Deed(scene, dice=dice, told=told), who, command.line)
    else:
        asked = _asked(retake, past)
        steps = steps_of(scene.creatures, asked.intent, later=True)
        # A player threw the damage of an attack that then missed.
        thrown = {
            line: tuple(roll for roll in rolls if roll.die != 20 or line not in told)
            for line, rolls in asked.dice.items()
        }
        deed = deed_of(scene, asked.intent, deed_id, steps, thrown | dice)
        play_steps(changed(deed, told=told), deed_id, steps, pays=False, only=bound)


def standing(tellings: Sequence[Sequence[Event]]) -> list[Event]:
    """An entry's events as its overrulings leave them. Each tells afresh every line of the targets that it names."""
    events = list(tellings[0])
    for later in tellings[1:]:
        retold = {event.creature for event in later if event.kind in LINES}
        stale = {step_of(event.line) for event in events if event.kind in LINES and event.creature in retold}
        events = [event for event in events if step_of(event.line) not in stale]
        events += [event for event in later if "." in event.line]
    return events


def _told(events: Iterable[Event], command: Overrule) -> dict[str, Event]:
    """Every line keeps its outcome, but for the one that is overruled."""
    told = {event.line: event for event in events if event.kind in LINES}
    line = told.get(command.line)
    if line is None or line.creature != command.target:
        raise Refusal(Reason.NO_SUCH_LINE)
    if command.outcome not in (ATTACK_OUTCOMES if line.kind is EventKind.ATTACKED else SAVE_OUTCOMES):
        raise Refusal(Reason.WRONG_OUTCOME)
    figures = {name: figure for name, figure in line.figures.items() if name != "halved"}
    figures |= {"outcome": command.outcome, "overruled": True} | ({"halved": True} if command.halved else {})
    return told | {command.line: replace(line, figures=figures, secret=False)}


def _bound_up_with(target: str, events: Iterable[Event]) -> set[str]:
    """The target, and all who share a step with anyone among them, as the source of a warding bond does."""
    steps = defaultdict[str, set[str]](set)
    for event in events:
        if "." in event.line and event.creature and event.kind is not EventKind.ROLLED:
            steps[step_of(event.line)].add(event.creature)
    bound = {target}
    while more := {key for keys in steps.values() if keys & bound for key in keys} - bound:
        bound |= more
    return bound


def _rewind(scene: Scene, earlier: Mapping[str, Creature], events: Iterable[Event]) -> None:
    """What ended as the action began, with its caster's last spell, stays ended."""
    casters = {e.source for key, was in earlier.items() for e in (*was.effects, *scene.creatures[key].effects)}
    ended = {(e.creature, e.figures["effect"]) for e in events if e.kind is EventKind.EFFECT_ENDED and not e.line}
    for who in scene.each(earlier):
        who.now = who.settled = replace(earlier[who.id], **{name: getattr(who.now, name) for name in NEVER_WOUND_BACK})
    for who in scene.each(earlier):
        for effect in who.now.effects:
            if effect.concentration and (who.id, effect.name) in ended:
                end_effect(who, effect, Rule.CONCENTRATION_BROKEN)
    for caster in scene.each(key for key in scene.creatures if key in casters or key in earlier):
        held = [
            (c.id, e) for c in scene.creatures.values() for e in c.effects if e.concentration and e.source == caster.id
        ]
        now = Concentration(held[0][1].name, tuple(key for key, _ in held), held[0][1].hidden) if held else None
        caster.now = replace(caster.now, concentration=now)


def _dice(tellings: Iterable[Iterable[Event]]) -> dict[str, tuple[Roll, ...]]:
    """For each line and size of die, the most that any telling threw."""
    most: dict[tuple[str, int], list[Roll]] = {}
    for events in tellings:
        thrown = defaultdict[tuple[str, int], list[Roll]](list)
        for event in events:
            for roll in event.rolls if event.kind not in (*LINES, EventKind.AIMED) else ():
                thrown[event.line, roll.die].append(roll)
        most |= {key: rolls for key, rolls in thrown.items() if len(rolls) > len(most.get(key, ()))}
    dice = defaultdict[str, tuple[Roll, ...]](tuple)
    for (line, _), rolls in most.items():
        dice[line] += tuple(rolls)
    return dict(dice)


def _asked(retake: Retake, past: Recollection) -> Proposal:
    match retake.command:
        case Act() as command:
            return Proposal(intent_of(command))
        case AcceptOffer(offer=accepted):
            for offer in past.before.offers:
                if offer.id == accepted and offer.proposal:
                    return offer.proposal
    raise Refusal(Reason.CHANGED_SINCE)  # It was rolled by moving on, which did much else.


def _answer_again(deed: Deed, who: Actor, line: str) -> None:
    for prompt in who.now.prompts:
        if (threat := prompt.threat) and step_of(threat.line) == step_of(line):
            who.now = replace(who.now, prompts=tuple(other for other in who.now.prompts if other is not prompt))
            changed(deed, shown=threat.shown).play(threat.line, threat.source, threat.action, who, threat.amounts)
            return
