"""The rolls that wait for a creature, with what each takes."""

from rules.kernel.resolver import check_for
from rules.kernel.scene import Ruleset
from rules.model.creature import Creature, Prompt, PromptKind
from rules.model.values import Value


class OpenRoll(Value, frozen=True):
    """A prompt, with what it takes. `needs` is the lowest natural roll that passes; 21 if none does."""

    id: str
    kind: PromptKind
    dc: int
    modifier: int
    needs: int
    advantage: bool
    disadvantage: bool
    needs_between: tuple[int, int]
    dice: tuple[str, ...] = ()  # Added to the d20, so that `needs` is before them.
    effect: str | None = None
    ability: str | None = None
    secret: bool = False  # It belongs to a hidden effect.


def open_roll(rules: Ruleset, creature: Creature, prompt: Prompt) -> OpenRoll:
    check, effect = check_for(rules, creature, prompt), creature.saved_against(prompt)
    return OpenRoll(
        id=prompt.id,
        kind=prompt.kind,
        dc=prompt.dc,
        modifier=check.modifier,
        needs=check.needs,
        advantage=check.advantage and not check.disadvantage,
        disadvantage=check.disadvantage and not check.advantage,
        needs_between=check.needs_between,
        dice=check.dice,
        effect=prompt.effect,
        ability=effect.save.ability if effect and effect.save else None,
        secret=prompt.secret,
    )
