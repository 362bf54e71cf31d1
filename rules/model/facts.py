"""The figures of each kind of event, typed for whoever tells one. `hp` is always the hit points afterwards."""

from typing import Literal

from msgspec import to_builtins

from rules.model.events import EventKind, Figure
from rules.model.values import Value, snake_case


class Fact(Value, frozen=True, kw_only=True, tag_field="kind", tag=snake_case):
    def kind_and_figures(self) -> tuple[EventKind, dict[str, Figure]]:
        """As an event keeps them. A figure that is at its default is left out."""
        figures: dict[str, Figure] = to_builtins(self)
        return EventKind(str(figures.pop("kind"))), figures


class Test(Fact, frozen=True, kw_only=True):
    """A d20 against a DC. One whose outcome was simply declared has no total."""

    dc: int | None = None
    passed: bool | None = None
    total: int | None = None
    modifier: int | None = None
    known_modifier: int | None = None  # As players are told it, if a secret moved the roll.


# Working and creatures


class Rolled(Fact, frozen=True, kw_only=True):
    dice: str
    amount: int
    # As players are told them, if a hidden effect moved them.
    known_dice: str | None = None
    known_amount: int | None = None


class Adjusted(Fact, frozen=True, kw_only=True):
    before: int
    amount: int
    damage_type: str
    worn: str = ""


class Added(Fact, frozen=True, kw_only=True):
    hp: int
    max_hp: int


class Edited(Fact, frozen=True, kw_only=True):
    field: str
    value: int | str | bool | None = None
    before: int | None = None


class Removed(Fact, frozen=True): ...


class Hidden(Fact, frozen=True): ...


class Revealed(Fact, frozen=True): ...


class Levelled(Fact, frozen=True, kw_only=True):
    level: int
    gained: int
    hp: int


class ExperienceAwarded(Fact, frozen=True, kw_only=True):
    amount: int
    award: str


class ExperienceStarted(Fact, frozen=True, kw_only=True):
    amount: int


class OptionsSet(Fact, frozen=True, kw_only=True):
    option: str
    value: int | str | bool | None


# Actions


class ActionTaken(Fact, frozen=True, kw_only=True):
    action: str
    shown: bool = False  # Everyone may know its name.
    dropped: int = 0  # Steps that were left when their target fell.


class D20Line(Fact, frozen=True, kw_only=True):
    """One line of an action. If the table simply said how it went, it has no die and no total."""

    action: str
    outcome: str
    shown: bool = False
    natural: int | None = None
    modifier: int | None = None
    total: int | None = None
    known_modifier: int | None = None  # As players are told it, if a secret moved it.
    halved: bool = False
    overruled: bool = False


class Aimed(Fact, frozen=True, kw_only=True):
    """An attack's die, before anyone knows whether it hits."""

    action: str
    natural: int
    total: int


class Attacked(D20Line, frozen=True, kw_only=True):
    ac: int
    confirmation: int | None = None
    miss_chance: int | None = None


class Tested(D20Line, frozen=True, kw_only=True):
    """A save or a check. Its `outcome` may also be "asked", or "rolled" for a check with no DC."""

    test: str  # The kind of its prompt.
    against: str  # The save, ability or skill.
    dc: int | None = None
    secret_dc: bool = False
    immune: bool = False


class Overruled(Fact, frozen=True, kw_only=True):
    entry: int
    outcome: str
    halved: bool = False


# Hit points


class Damaged(Fact, frozen=True, kw_only=True):
    amount: int
    hp: int
    dealt: int = 0
    max_hp: int = 0
    lost: int = 0
    temp: int = 0
    nonlethal: int = 0
    failures: int = 0
    saved: bool = False
    critical: bool = False
    types: list[str] | None = None
    # What it takes to move a hit that an action dealt. Each part is an amount and its type, as in "7 fire".
    parts: list[str] | None = None
    tags: list[str] | None = None
    enhancement: int = 0
    dodgeable: bool = False
    merciful: bool = False


class Healed(Fact, frozen=True, kw_only=True):
    amount: int
    offered: int
    hp: int
    max_hp: int
    nonlethal: int = 0


class LostHp(Fact, frozen=True, kw_only=True):
    amount: int
    hp: int


class NonlethalHealed(Fact, frozen=True, kw_only=True):
    amount: int


class TempGained(Fact, frozen=True, kw_only=True):
    amount: int
    temp_hp: int


class TempKept(Fact, frozen=True, kw_only=True):
    amount: int
    temp_hp: int


class TempEnded(Fact, frozen=True, kw_only=True):
    amount: int


class MaximumChanged(Fact, frozen=True, kw_only=True):
    before: int
    max_hp: int
    hp: int


class Bloodied(Fact, frozen=True, kw_only=True):
    health: str


class HeldOn(Fact, frozen=True, kw_only=True):
    hp: int


class RegenerationStopped(Fact, frozen=True): ...


class Unaffected(Fact, frozen=True): ...


class Afflicted(Fact, frozen=True, kw_only=True):
    affliction: str
    amount: int


class FormTaken(Fact, frozen=True, kw_only=True):
    form: str
    hp: int


class FormEnded(Fact, frozen=True, kw_only=True):
    form: str
    hp: int


# Dying


class Fell(Fact, frozen=True, kw_only=True):
    health: str


class Woke(Fact, frozen=True): ...


class Dying(Fact, frozen=True, kw_only=True):
    hp: int
    dies_at: int | None = None


class Disabled(Fact, frozen=True, kw_only=True):
    hp: int


class Stabilized(Fact, frozen=True, kw_only=True):
    hours: int | None = None


class Died(Fact, frozen=True, kw_only=True):
    health: str


class Revived(Fact, frozen=True, kw_only=True):
    spell: str
    hp: int
    negative_levels: int | None = None


class DeathSave(Test, frozen=True, kw_only=True):
    successes: int
    failures: int
    hp: int


class DeathSaveFailed(Fact, frozen=True, kw_only=True):
    amount: int
    failures: int


class DyingCheck(Test, frozen=True): ...


class Save(Test, frozen=True, kw_only=True):
    effect: str | None = None
    secret_dc: bool = False


class Prompted(Fact, frozen=True, kw_only=True):
    prompt: str
    dc: int


class FirstAid(Test, frozen=True): ...


class Strained(Fact, frozen=True): ...


class Tended(Fact, frozen=True): ...


class Abandoned(Fact, frozen=True): ...


class Care(Test, frozen=True): ...


class Treated(Test, frozen=True): ...


class Recovering(Fact, frozen=True): ...


class FateRevealed(Fact, frozen=True, kw_only=True):
    status: str


# Effects and counters


class EffectAdded(Fact, frozen=True, kw_only=True):
    effect: str
    seconds: int | None = None


class EffectResisted(Fact, frozen=True, kw_only=True):
    effect: str


class EffectChanged(Fact, frozen=True, kw_only=True):
    effect: str


class EffectEnded(Fact, frozen=True, kw_only=True):
    effect: str


class ConcentrationEnded(Fact, frozen=True, kw_only=True):
    effect: str


class CounterChanged(Fact, frozen=True, kw_only=True):
    counter: str
    left: int
    maximum: int


class CounterRemoved(Fact, frozen=True, kw_only=True):
    counter: str


# Time


class TimePassed(Fact, frozen=True, kw_only=True):
    seconds: int


class Rested(Fact, frozen=True, kw_only=True):
    rest: str
    seconds: int
    days: int = 1


class Steady(Fact, frozen=True, kw_only=True):
    seconds: int


class RestWasted(Fact, frozen=True): ...


class HitDieSpent(Fact, frozen=True, kw_only=True):
    die: int
    modifier: int
    amount: int


class HitDiceRegained(Fact, frozen=True, kw_only=True):
    amount: int


# Encounters


class EncounterStarted(Fact, frozen=True, kw_only=True):
    encounter: str


class EncounterEnded(Fact, frozen=True, kw_only=True):
    round: int


class Initiative(Fact, frozen=True, kw_only=True):
    total: int
    modifier: int | None = None


class Reordered(Fact, frozen=True): ...


class Left(Fact, frozen=True): ...


class Surprised(Fact, frozen=True): ...


class RoundStarted(Fact, frozen=True, kw_only=True):
    round: int


class TurnStarted(Fact, frozen=True, kw_only=True):
    round: int


class Delayed(Fact, frozen=True): ...


class Readied(Fact, frozen=True): ...


class Acted(Fact, frozen=True): ...


class Reminder(Fact, frozen=True, kw_only=True):
    reminder: str
    count: int


class ReminderSet(Fact, frozen=True, kw_only=True):
    reminder: str
    count: int


class ReminderRemoved(Fact, frozen=True, kw_only=True):
    reminder: str


# Corrections and offers


class Corrected(Fact, frozen=True, kw_only=True):
    hp: int
    status: str


class Refunded(Fact, frozen=True, kw_only=True):
    amount: int
    hp: int
    status: str


class Spared(Fact, frozen=True, kw_only=True):
    spared: Literal["concentration", "regeneration", "failures"]
    failures: int | None = None


class Offered(Fact, frozen=True, kw_only=True):
    offer: str
    amount: int
    effect: str


class OfferDeclined(Fact, frozen=True): ...
