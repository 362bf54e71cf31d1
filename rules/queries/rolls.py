"""The rolls that wait for a creature, with what each takes."""

from rules.kernel.resolver import check_for
from rules.kernel.scene import Ruleset
from rules.model.creature import Creature, Prompt, PromptKind
from rules.model.options import Options
from rules.model.values import Value, replace


class OpenRoll(Value, frozen=True):
    """A prompt, with what it takes. `needs` is the lowest natural roll that passes; 21 if none does."""

    id: str
    kind: PromptKind
    dc: int | None
    modifier: int
    needs: int | None
    advantage: bool
    disadvantage: bool
    needs_between: tuple[int, int] | None
    dice: tuple[str, ...] = ()  # Added to the d20, so that `needs` is before them.
    effect: str | None = None
    ability: str | None = None
    secret: bool = False  # It belongs to a hidden effect.
    action: str | None = None  # The name of the one that calls for it.
    line: str | None = None


def open_roll(rules: Ruleset, creature: Creature, prompt: Prompt) -> OpenRoll:
    check, effect, threat = check_for(rules, creature, prompt), creature.saved_against(prompt), prompt.threat
    has_dc = threat is None or threat.action.dc is not None
    return OpenRoll(
        id=prompt.id,
        kind=prompt.kind,
        dc=prompt.dc if has_dc else None,
        modifier=check.modifier,
        needs=check.needs if has_dc else None,
        advantage=check.advantage and not check.disadvantage,
        disadvantage=check.disadvantage and not check.advantage,
        needs_between=check.needs_between if has_dc else None,
        dice=check.dice,
        effect=prompt.effect,
        ability=threat.action.tests if threat else effect.save.ability if effect and effect.save else None,
        secret=prompt.secret,
        action=threat.action.name if threat else None,
        line=threat.line if threat else None,
    )


def as_players_know(roll: OpenRoll, creature: Creature, options: Options) -> OpenRoll:
    """Without a foe's DC, or the name of an action that the GM has not shown."""
    prompt = next(prompt for prompt in creature.prompts if prompt.id == roll.id)
    if creature.hides_dc(prompt) and not options.show_dcs:
        roll = replace(roll, dc=None, needs=None, needs_between=None)
    return replace(roll, action=roll.action if prompt.threat and prompt.threat.shown else None, line=None)
