"""Shorthand for writing ready-made effects."""

from functools import partial

from rules.commands import AddEffect
from rules.sheet import Defense

effect = partial(AddEffect, targets=())


def resists(*damage_types: str, amount: int | None = None, unless: str | None = None) -> tuple[Defense, ...]:
    return tuple(Defense("resist", damage_type, amount, unless) for damage_type in damage_types)


def immune_to(*names: str) -> tuple[Defense, ...]:
    return tuple(Defense("immune", name) for name in names)
