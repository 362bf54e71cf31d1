"""Rolls that wait for their owner. None ever blocks the table: moving on rolls it."""

from rules.kernel.resolver import check_for
from rules.kernel.rulebook import DYING_DC
from rules.kernel.scene import Actor, Scene
from rules.mechanics.actions.lines import answer_threat
from rules.mechanics.consequences import settle
from rules.mechanics.expiry import break_concentration, end_effect
from rules.model import facts, limits
from rules.model.commands import Answer
from rules.model.creature import DYING_PROMPTS, Creature, Prompt, PromptKind
from rules.model.dice import D20, Check
from rules.model.events import Rule
from rules.model.refusals import Reason, Refusal
from rules.model.values import replace


def open_prompt(who: Actor, kind: PromptKind, dc: int, effect: str | None = None, secret: bool = False) -> None:
    if len(who.now.prompts) >= limits.PROMPTS:
        _roll(who, who.now.prompts[0])
    # While time passes a prompt is rolled at once, and nobody ever sees its id.
    prompt_id = f"now{len(who.now.prompts)}" if who.scene.time_passing else who.scene.dice.new_id()
    who.now = replace(who.now, prompts=(*who.now.prompts, Prompt(prompt_id, kind, dc, effect, secret)))


def answer(scene: Scene, command: Answer) -> None:
    who = scene.actor(command.target)
    open_ones = [prompt for prompt in who.now.prompts if prompt.kind is command.prompt]
    if command.seen:
        open_ones = [prompt for prompt in open_ones if prompt.id == command.seen]
    if not open_ones:
        raise Refusal(Reason.STALE if command.seen else Reason.NO_PROMPT)
    prompt = open_ones[0]
    if command.outcome:
        _resolve(who, prompt, D20(passed=command.outcome == "pass"))
        return

    def check_of(creature: Creature) -> Check:
        check = check_for(scene.rules, creature, prompt)
        return check.plus(command.bonus)._replace(
            advantage=check.advantage or command.advantage, disadvantage=check.disadvantage or command.disadvantage
        )

    _resolve(who, prompt, who.roll_d20(check_of))


def roll_prompts(who: Actor) -> None:
    while who.now.prompts:
        _roll(who, who.now.prompts[0])


def roll_all_prompts(scene: Scene) -> None:
    for creature_id in [c.id for c in scene.creatures.values() if c.prompts and not c.archived]:
        roll_prompts(scene.actor(creature_id))


def _roll(who: Actor, prompt: Prompt) -> None:
    _resolve(who, prompt, who.roll_d20(lambda creature: check_for(who.rules, creature, prompt)))


def _resolve(who: Actor, prompt: Prompt, roll: D20) -> None:
    who.now = replace(who.now, prompts=tuple(other for other in who.now.prompts if other is not prompt))
    if prompt.threat:
        answer_threat(who, prompt.kind, prompt.threat, roll)
    elif prompt.kind in DYING_PROMPTS:
        who.rules.answer_dying(who, roll)
    else:
        rule = Rule.CONCENTRATION if prompt.kind is PromptKind.CONCENTRATION else Rule.REPEATED_SAVE
        with who.scene.secretly(prompt.secret):
            who.tell_roll(
                facts.Save(effect=prompt.effect or "", secret_dc=who.now.hides_dc(prompt)), rule, roll, prompt.dc
            )
        if rule is Rule.CONCENTRATION and not roll.passed:
            break_concentration(who, rule)
        elif roll.passed and (effect := who.now.saved_against(prompt)):
            end_effect(who, effect, rule)
    settle(who.scene)


def stand_prompts(scene: Scene) -> None:
    """Outside an encounter a dying creature's prompt stands open, for whenever the GM says."""
    if scene.encounter is None:
        for who in scene.each(creature_id for creature_id in list(scene.actors) if creature_id in scene.creatures):
            kind = scene.rules.dying_prompt(who.now)
            if kind and all(prompt.kind is not kind for prompt in who.now.prompts):
                open_prompt(who, kind, DYING_DC)


def withdraw_standing_prompts(scene: Scene) -> None:
    for creature in [c for c in scene.creatures.values() if c.prompts and not c.archived]:
        other = scene.actor(creature.id)
        other.now = replace(other.now, prompts=tuple(p for p in creature.prompts if p.kind not in DYING_PROMPTS))
