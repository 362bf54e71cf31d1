"""What a game must supply. Everything else in `rules` is shared by all of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from rules.commands import AddEffect, PromptKind, Rest
    from rules.creature import Creature, Prompt
    from rules.defenses import Blow, Wound
    from rules.dice import D20, Check
    from rules.effects import Effect
    from rules.events import Rule
    from rules.maximum import Extra
    from rules.options import Bloodied
    from rules.prospects import Prospects
    from rules.scene import Actor, Scene
    from rules.sheet import Status, Trait

    Handler = Callable[[Scene, Any], None]


def by_name(*handlers: Handler) -> dict[str, Handler]:
    """Each command is played by the function that is named like its type."""
    return {handler.__name__: handler for handler in handlers}


class Condition(NamedTuple):
    """A `status` is never put on by an effect. One that is `counted` has a total, which `afflict` sets."""

    implies: tuple[str, ...] = ()
    status: bool = False
    counted: bool = False


class Revival(NamedTuple):
    """A spell that raises the dead within `window` seconds (for each caster level, if `per_level`)."""

    window: int
    hit_points: str  # "one", "level", "amount" or "all"
    per_level: bool = False
    lowest_caster_level: int = 1
    negative_levels: int = 0
    levels_last: int | None = None  # In seconds. Without it they are permanent.


class Preset(NamedTuple):
    """A ready-made effect, from its figure and the caster level. `amount` gives the usual figure, if it has one."""

    make: Callable[[int, int], AddEffect]
    amount: Callable[[int], int | str] | None = None
    harmful: bool = False  # Nobody casts it on themselves.


class Debt(NamedTuple):
    """What an old hit still owes a creature. `before` and `after` are the creature on either side of the hit."""

    before: Creature
    after: Creature
    hp: int
    nonlethal: int
    hit_again: bool
    stayed_down: bool  # It has been dying or dead ever since.


@dataclass(frozen=True, kw_only=True, slots=True)
class ConditionRules:
    conditions: Mapping[str, Condition]
    state_conditions: Callable[[Creature], Iterable[str]]  # Those that no effect puts on.
    immunities: Callable[[Creature], frozenset[str]]


@dataclass(frozen=True, kw_only=True, slots=True)
class Ruleset(ConditionRules):
    name: str

    # Tables
    damage_types: tuple[str, ...]
    tags: tuple[str, ...]
    traits: tuple[Trait, ...]
    abilities: tuple[str, ...]
    classes: Mapping[str, int]
    presets: Mapping[str, Preset]
    scales: tuple[tuple[str, ...], ...] = ()  # Conditions that escalate, the mildest first.
    rests: Mapping[str, int]
    revivals: Mapping[str, Revival]
    options: tuple[str, ...]
    figures: tuple[str, ...]  # The fields of a creature that this game counts, beyond hit points.
    bloodied: Bloodied
    surprise: Rule
    starts_flat_footed: bool
    readying_moves: bool
    regeneration_stays_off: bool  # After the turn that it missed, until the next one starts.
    temp_hp_rule: Rule
    commands: Mapping[str, Handler]  # Those that this game plays its own way, or alone.

    # Questions about a creature
    hp_modifier: Callable[[Creature], int]
    hp_extras: Callable[[Creature, int], Sequence[Extra]]
    least_maximum: int
    least_hp: int
    armor_class: Callable[[Creature, frozenset[str]], tuple[int, int]]
    hit_dice: Callable[[Creature], dict[str, int]] = lambda _: {}
    check: Callable[[Creature, Prompt], Check]
    statuses: Callable[[Creature], tuple[Status, ...]]  # Those that fit its hit points, the usual one first.
    dying_prompt: Callable[[Creature], PromptKind | None]
    death_odds: Callable[[Prospects], float]
    dies_at: Callable[[Creature], int | None] = lambda _: None
    fatal: Callable[[Creature, int], Rule | None]  # Why it cannot be alive, with that maximum.
    can_regenerate: Callable[[Creature], bool] = lambda _: True
    next_moment: Callable[[Creature, int], int | None]
    check_ahead: Callable[[Creature], tuple[Rule, Check] | None] = lambda _: None  # What passing time will roll.
    actions: Callable[[Creature, bool], Iterable[str]]
    defend: Callable[[Wound], None]

    # What happens to it
    suffer: Callable[[Actor, int, Blow], None]
    heal: Callable[[Actor, int, Rule], None]
    count_up: Callable[[Actor, int], None]  # Change the total of the game's counted condition.
    repay: Callable[[Actor, Debt], None]
    set_hp: Callable[[Actor, int], None]
    resize: Callable[[Actor, Creature, int], None]  # Its maximum may differ from that earlier creature's.
    face_death: Callable[[Actor, bool], None]  # The last step of a turn's start.
    answer_dying: Callable[[Actor, D20], None]
    pass_moment: Callable[[Actor], None]
    end_turn: Callable[[Actor], None] = lambda _: None
    after_effect: Callable[[Actor, Effect, Rule | None], None] = lambda *_: None  # It has just ended, by that rule.
    rest: Callable[[Scene, Rest, Sequence[Actor]], None]
    tidy: Callable[[Actor], None]  # Bring timers and flags in line with its status.
