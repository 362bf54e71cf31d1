"""What follows from a creature's state: all that a page or the API shows beyond the stored fields."""

from enum import StrEnum

from rules.commands import PromptKind
from rules.effects import Until
from rules.sheet import Defense, Refill, Value


class Health(StrEnum):
    HEALTHY = "healthy"
    WOUNDED = "wounded"
    BLOODIED = "bloodied"
    DOWN = "down"
    DEAD = "dead"


class ArmorClass(Value, frozen=True):
    melee: int
    ranged: int


class OpenRoll(Value, frozen=True):
    """A prompt, with what it takes. `needs` is the lowest natural roll that passes; 21 if none does."""

    id: str
    kind: PromptKind
    dc: int
    modifier: int
    needs: int
    advantage: bool
    disadvantage: bool
    effect: str | None = None
    ability: str | None = None
    secret: bool = False  # It belongs to a hidden effect.


class CounterState(Value, frozen=True):
    name: str
    left: int
    maximum: int
    refill: Refill
    recharge: int


class Vitals(Value, frozen=True, kw_only=True):
    max_hp: int
    level: int
    temp_hp: int
    conscious: bool
    bloodied: bool
    health: Health
    conditions: tuple[str, ...]  # Sorted, with the implied ones.
    public_conditions: tuple[str, ...]  # The same without those of hidden effects.
    ac: ArmorClass
    hit_dice: dict[str, int]  # Unspent, largest first.
    hit_dice_total: dict[str, int]
    death_odds: float | None
    dies_at: int | None  # Pathfinder's minus Con.
    concentrating: str | None
    prompts: tuple[OpenRoll, ...]
    counters: tuple[CounterState, ...]
    defenses: tuple[Defense, ...]  # From the sheet or form, and from effects.
    damage_types: tuple[str, ...]  # Those that matter against it.
    tags: tuple[str, ...]
    actions: tuple[str, ...]  # The command types that make sense for it now.


class TimeLeft(Value, frozen=True, kw_only=True):
    """Either `seconds` (with the same in `rounds`), or `until` and, for a turn, whose."""

    seconds: int | None = None
    rounds: int | None = None
    until: Until | None = None
    of: str | None = None


class LevelLine(Value, frozen=True, kw_only=True):
    """One level's hit points: `value` from the die (how: "top", "rolled" or "fixed") plus `con` makes `gained`."""

    level: int
    name: str
    die: int
    how: str
    value: int
    con: int
    gained: int
    total: int


class Extra(Value, frozen=True):
    """A change to the maximum beyond the levels. `name` is the effect's or form's, when `kind` is one of those."""

    kind: str
    amount: int
    name: str = ""
    secret: bool = False


class MaxHpWorking(Value, frozen=True):
    levels: tuple[LevelLine, ...]
    extras: tuple[Extra, ...]
    total: int


class RevivalWindow(Value, frozen=True, kw_only=True):
    """`window` is in seconds, for each caster level if `per_level`. `open` assumes the lowest caster level."""

    spell: str
    dead_for: int
    window: int
    per_level: bool
    open: bool
    negative_levels: int
    needs_amount: bool
