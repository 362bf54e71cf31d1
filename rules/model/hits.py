"""A hit as it is asked for, before its dice are rolled."""

from typing import Annotated

from msgspec import Meta

from rules.model import limits
from rules.model.limits import Amount, Label, Words
from rules.model.values import Value


class DamagePart(Value, frozen=True):
    """Damage of one type. Without a type it is a final figure, and meets no defence."""

    amount: Amount
    damage_type: Label | None = None


Parts = Annotated[tuple[DamagePart, ...], Meta(max_length=limits.PARTS)]
Enhancement = Annotated[int, Meta(ge=0, le=20, description="A weapon's enhancement bonus.")]


class Hit(Value, frozen=True, kw_only=True):
    amount: Amount | None = None
    damage_type: Label | None = None
    parts: Parts = ()
    tags: Annotated[Words, Meta(description='What the hit is made of, such as "silver" or "magic".')] = ()
    enhancement: Enhancement = 0
    critical: bool = False
    knock_out: bool = False
    nonlethal: bool = False
