"""A table's house rules."""

from typing import Literal

from rules.model.values import Value

Bloodied = Literal["third", "quarter", "half"]


class Options(Value, frozen=True, kw_only=True):
    bloodied: Bloodied | None = None  # None takes the game's default.
    secret_death_saves: bool = False
    public_odds: bool = False
    self_heal_keeps_awake: bool = False
    massive_damage: bool = False
    trust_players: bool = False
    show_dcs: bool = False
