"""A creature: who it is, its sheet, and all that play has done to it."""

from typing import Literal

from rules.commands import Offer, PromptKind
from rules.effects import Effect, Ending, TempHp
from rules.sheet import Defense, Kind, Sheet, Status, Trait, Value

__all__ = ["Concentration", "Creature", "Death", "Form", "Kind", "OpenOffer", "Prompt", "PromptKind", "Status"]


class Prompt(Value, frozen=True):
    """A roll that waits for its owner."""

    id: str
    kind: PromptKind
    dc: int
    effect: str | None = None
    secret: bool = False  # It belongs to a hidden effect.


class Death(Value, frozen=True):
    cause: str  # A `rules.events.Rule`.
    at: int


class Concentration(Value, frozen=True):
    name: str
    targets: tuple[str, ...]
    hidden: bool = False


class Form(Value, frozen=True, kw_only=True):
    """A borrowed shape. If it has hit points, the creature's `hp` are the form's and `own_hp` wait for its return."""

    name: str
    ac: int
    con: int
    defenses: tuple[Defense, ...] = ()
    max_hp: int | None = None
    own_hp: int | None = None


class OpenOffer(Value, frozen=True):
    id: str
    terms: Offer


class Creature(Value, frozen=True, kw_only=True):
    id: str
    added: int
    name: str
    kind: Kind = Kind.PC
    hidden: bool = False
    alias: str = ""
    notes: str = ""
    owner: str | None = None
    absent: bool = False
    archived: bool = False
    group: str | None = None
    sheet: Sheet

    hp: int
    status: Status = Status.UP
    death: Death | None = None
    concealed: bool = False  # Under secret death saves, others know only that it is down.
    temp: tuple[TempHp, ...] = ()
    effects: tuple[Effect, ...] = ()
    concentration: Concentration | None = None
    prompts: tuple[Prompt, ...] = ()
    offers: tuple[OpenOffer, ...] = ()
    counters_used: dict[str, int] = {}
    traits_used: tuple[Trait, ...] = ()
    regeneration_off: int = 0  # Turn starts until it works again.
    surprised: bool = False
    yet_to_act: bool = False

    # 5e
    successes: int = 0
    failures: int = 0
    wakes_at: int | None = None
    exhaustion: int = 0
    hit_dice_spent: dict[str, int] = {}
    short_rested: bool = False  # From a short rest until time passes or a fight starts.
    form: Form | None = None

    # Pathfinder
    nonlethal: int = 0
    nonlethal_since: int | None = None
    stable_since: int | None = None
    tended: bool = False
    tended_since: int | None = None
    recovering: bool = False
    care_until: int | None = None
    treated_at: int | None = None
    wounded_at: int | None = None  # Its last lethal damage, if that was dealt at this table.
    ebbing: bool = False  # Ferocity's loss of 1 a round.
    last_stand: Literal["begun", "last_turn"] | None = None  # Orc ferocity.
    con_damage: int = 0
    con_drain: int = 0
    negative_levels: int = 0
    permanent_levels: int = 0
    level_save_dc: int | None = None
    level_save_at: int | None = None
    levels_lift_at: tuple[int, ...] = ()  # When each negative level from a breath of life ends by itself.

    @property
    def dead(self) -> bool:
        return self.status is Status.DEAD

    @property
    def misses_regeneration(self) -> bool:
        return bool(self.regeneration_off) and not self.dead

    @property
    def in_party(self) -> bool:
        return self.kind is Kind.PC or self.kind is Kind.ALLY

    @property
    def level(self) -> int:
        return self.sheet.total_level

    @property
    def own_hp(self) -> int:
        """Whatever shape it wears."""
        return self.hp if self.form is None or self.form.own_hp is None else self.form.own_hp

    @property
    def temp_hp(self) -> int:
        return sum(pool.amount for pool in self.temp) if self.temp else 0

    @property
    def defenses(self) -> tuple[Defense, ...]:
        defenses = (self.form or self.sheet).defenses
        for effect in self.effects:
            defenses += effect.defenses
        return defenses

    @property
    def endings(self) -> list[Ending | None]:
        return [effect.ending for effect in self.effects] + [pool.ending for pool in self.temp]

    def has(self, trait: Trait) -> bool:
        return trait in self.sheet.traits or (
            bool(self.effects) and any(trait in effect.traits for effect in self.effects)
        )

    def effect(self, name: str, hidden: bool | None = None) -> Effect | None:
        """A hidden effect and a visible one may share a name. Unless `hidden` says which, the visible one is meant."""
        named = [e for e in self.effects if e.name.casefold() == name.casefold() and hidden in (None, e.hidden)]
        return min(named, key=lambda effect: effect.hidden, default=None)

    def saved_against(self, prompt: Prompt) -> Effect | None:
        return self.effect(prompt.effect, prompt.secret) if prompt.kind is PromptKind.SAVE and prompt.effect else None
