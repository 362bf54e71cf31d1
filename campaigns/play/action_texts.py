"""An action as the texts of the editor's fields. Most are named by their path in `Action`."""

from collections.abc import Iterable

import msgspec

from campaigns.wording import terms
from rules.model.actions import SOURCE, Action
from rules.model.effects import UNITS, Duration, EffectTerms
from rules.model.hits import DamagePart
from rules.model.modifiers import ABILITIES

# The track that each of these fields adds to, in a game that has it.
TRACKS = {
    **{f"ability_{harm}.{ability}": f"{ability}_{harm}" for ability in ABILITIES for harm in ("damage", "drain")},
    "negative_levels": "negative_levels",
}
AS_THEY_ARE = (
    *("name", "timing", "attack", "range", "ability", "touch", "threat", "multiplier", "strength", "enhancement"),
    *("save.ability", "save.dc", "save.success", "check.dc", "cost.counter", "cost.amount"),
    *("nonlethal", "heal", "temp_hp", "energy", "level_save_dc", "left_to_you"),
    *("effect.amount", "effect.concentration", "effect.save.ability", "effect.save.dc"),
    *TRACKS,
)
OWN_MAKE = "own"  # An effect that is neither one condition nor ready-made.


def texts_of(action: Action) -> dict[str, str]:
    texts = {name: _text(_at(action, name)) for name in AS_THEY_ARE}
    pool = texts["cost.amount"] == "chosen"
    lasts, length = _duration(action.effect.duration if action.effect else None)
    return texts | {
        "roll": _roll(action),
        "tests": action.tests if action.check else "",
        "parts": damage_text(action.parts),
        "tags": ", ".join(action.tags),
        "not_on": ", ".join(action.not_on),
        "iteratives": "/".join(f"{bonus:+}" for bonus in action.iteratives),
        "sequence": "\n".join(action.sequence),
        "cost.amount": "" if pool else texts["cost.amount"],
        "pool": _text(pool),
        "effect": _effect(action.effect),
        "effect.concentration": texts["effect.concentration"] or _text(False),
        "lasts": lasts,
        "length": length,
    }


def as_json(action: Action) -> str:
    return msgspec.json.encode(action).decode()


def damage_text(parts: Iterable[DamagePart]) -> str:
    """As the amount box reads it."""
    return " + ".join(
        f"{part.amount} {terms.word(part.damage_type)}" if part.damage_type else str(part.amount) for part in parts
    )


def _at(value: object, path: str) -> object:
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
    return value


def _text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _roll(action: Action) -> str:
    if action.attack is not None:
        return "attack"
    return next((name for name in ("save", "check", "sequence") if getattr(action, name)), "none")


def _effect(effect: EffectTerms | None) -> str:
    if effect is None:
        return ""
    if effect.preset:
        return f"preset:{effect.preset}"
    return f"name:{effect.name}" if effect.conditions in (None, (effect.name,)) else OWN_MAKE


def _duration(duration: Duration | None) -> tuple[str, str]:
    """Its unit or its end, and how many of that unit."""
    if duration is None:
        return "", ""
    if duration.until:
        return (f"{duration.until}:{SOURCE}" if duration.of == SOURCE else duration.until), ""
    unit = next((unit for unit in UNITS if getattr(duration, unit)), "rounds")
    return unit, str(getattr(duration, unit))
