"""A creature: who it is, its sheet, and all that play has done to it."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta

from rules.model.actions import Proposal, Threat
from rules.model.effects import Duration, Effect, Ending, TempHp
from rules.model.hits import Hit
from rules.model.limits import Bonus, Id, Label, Words
from rules.model.qualities import Defense, Trait
from rules.model.sheet import Kind, Sheet, Status
from rules.model.values import Value, replace


class PromptKind(StrEnum):
    DEATH_SAVE = "death_save"
    STABILIZE = "stabilize"
    CONCENTRATION = "concentration"
    SAVE = "save"
    CHECK = "check"
    LEGENDARY_RESISTANCE = "legendary_resistance"


DYING_PROMPTS = (PromptKind.DEATH_SAVE, PromptKind.STABILIZE)


class Prompt(Value, frozen=True):
    """A roll that waits for its owner."""

    id: str
    kind: PromptKind
    dc: int
    effect: str | None = None
    secret: bool = False  # It belongs to a hidden effect.
    threat: Threat | None = None


class Death(Value, frozen=True):
    cause: str  # A `rules.events.Rule`.
    at: int


class Concentration(Value, frozen=True):
    name: str
    targets: tuple[str, ...]
    hidden: bool = False


class OfferTerms(Hit, frozen=True, kw_only=True, tag_field="type", tag="offer"):
    source: Id
    target: Id
    kind: Literal["heal", "temp_hp", "first_aid", "stabilize", "damage", "add_effect", "act"]
    total: Annotated[Bonus | None, Meta(description="The check, for first aid.")] = None
    name: Annotated[Label, Meta(description="The effect, or the source of temporary hit points.")] = ""
    preset: Label | None = None
    conditions: Words | None = None
    duration: Duration | None = None
    concentration: bool = False


class OpenOffer(Value, frozen=True):
    """An offer to act is on each of its targets, under one id."""

    id: str
    terms: OfferTerms
    proposal: Proposal | None = None


class Creature(Value, frozen=True, kw_only=True, dict=True):
    """What every game keeps. Each game's own creature adds the rest. `dict` is room for what is worked out once."""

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
    cooldowns: dict[str, int] = {}  # By counter: the turn starts until it refills.
    traits_used: tuple[Trait, ...] = ()
    regeneration_off: int = 0  # Turn starts until it works again.
    surprised: bool = False
    yet_to_act: bool = False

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
        return self.hp

    @property
    def shape(self) -> str | None:
        """The name of a form that it has taken."""
        return None

    @property
    def natural_defenses(self) -> tuple[Defense, ...]:
        return self.sheet.defenses

    @property
    def temp_hp(self) -> int:
        return sum(pool.amount for pool in self.temp) if self.temp else 0

    @property
    def defenses(self) -> tuple[Defense, ...]:
        defenses = self.natural_defenses
        for effect in self.effects:
            defenses += effect.defenses
        return defenses

    @cached_property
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

    def hides_dc(self, prompt: Prompt) -> bool:
        """Whether its DC is a foe's figure."""
        effect = self.saved_against(prompt)
        return bool(prompt.threat or (effect and effect.save and effect.save.secret_dc))

    def saved_against(self, prompt: Prompt) -> Effect | None:
        return self.effect(prompt.effect, prompt.secret) if prompt.kind is PromptKind.SAVE and prompt.effect else None


def without_secrets(creature: Creature) -> Creature:
    """The creature as it would look without its hidden effects."""
    hidden = {effect.name for effect in creature.effects if effect.hidden}
    held = creature.concentration
    if not hidden and not (held and held.hidden):
        return creature
    totals: dict[str, Any] = {}
    for track, amount in (raised for effect in creature.effects if effect.hidden for raised in effect.raises):
        totals[track] = max(totals.get(track, getattr(creature, track)) - amount, 0)
    return replace(
        creature,
        **totals,
        effects=tuple(effect for effect in creature.effects if not effect.hidden),
        temp=tuple(replace(pool, source="", ending=None) if pool.source in hidden else pool for pool in creature.temp),
        prompts=tuple(prompt for prompt in creature.prompts if not prompt.secret),
        concentration=None if held and held.hidden else held,
    )
