"""One shape for a bite, a breath, a spell, a trap and a potion."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from rules.model import limits
from rules.model.effects import EffectTerms, SaveName
from rules.model.events import Roll
from rules.model.hits import Enhancement, Parts
from rules.model.limits import Amount, Bonus, Figure, Id, Ids, Level, Name, Positive, Score, Targets, Words
from rules.model.modifiers import Ability
from rules.model.terms import term
from rules.model.values import Value

SOURCE = "source"  # As the `of` of a duration: whoever acts.
LEGENDARY_RESISTANCE = "Legendary Resistance"


class ActionSave(Value, frozen=True):
    """`success` is what a creature that passes still takes of the damage."""

    ability: SaveName
    dc: Score | None = None
    success: Literal["half", "none"] = "none"


class ActionCheck(Value, frozen=True, kw_only=True):
    """A `skill` or an `ability`. Without a `dc` only the total is reported."""

    skill: Name | None = None
    ability: Ability | None = None
    dc: Score | None = None


class Cost(Value, frozen=True):
    """An amount that is "chosen" comes from a pool, and is what the action heals."""

    counter: Name
    amount: Positive | Literal["chosen"] = 1


class Toggle(Value, frozen=True, kw_only=True):
    """Damage that an attack deals only sometimes. `name` says when, such as "two-handed" or "after a charge"."""

    name: Name
    parts: Parts
    instead: Annotated[bool, Meta(description="Its parts replace the action's own.")] = False


ByAbility = Annotated[dict[Ability, Amount], Meta(description='Such as {"str": "1d6"}.')]
Steps = Annotated[tuple[Name, ...], Meta(max_length=limits.STEPS)]


class Action(Value, frozen=True, kw_only=True):
    """An attack, a save, a check, something that simply lands, or a `sequence` of other actions."""

    name: Name
    timing: Literal["action", "bonus", "reaction", "legendary"] = "action"
    sequence: Annotated[Steps, Meta(description="The names of other actions, in place of the rest.")] = ()
    cost: Cost | None = None

    attack: Annotated[Bonus | None, Meta(description="The printed bonus.")] = None
    iteratives: Annotated[
        tuple[Bonus, ...], Meta(max_length=limits.STEPS, description="Its bonuses when a sequence names it again.")
    ] = ()
    range: Literal["melee", "ranged"] = "melee"
    ability: Annotated[Ability | Literal["none"] | None, Meta(description="Default: by its range.")] = None
    touch: bool = False
    threat: Annotated[int, Meta(ge=2, le=20, description="The lowest die that can be critical.")] = 20
    multiplier: Annotated[int, Meta(ge=2, le=6)] = 2
    strength: Annotated[
        Annotated[float, Meta(ge=0, le=4)] | None, Meta(description="How much of the Str modifier its damage holds.")
    ] = None
    save: ActionSave | None = None
    check: ActionCheck | None = None

    parts: Parts = ()
    toggles: Annotated[tuple[Toggle, ...], Meta(max_length=limits.RIDERS)] = ()
    tags: Annotated[Words, Meta(description='Such as "silver", "spell", "fear" or "area".')] = ()
    enhancement: Enhancement = 0
    nonlethal: bool = False
    heal: Amount | None = None
    temp_hp: Amount | None = None
    energy: Annotated[Literal["positive", "negative"] | None, Meta(description="What its `heal` is made of.")] = None
    not_on: Annotated[Words, Meta(description="The creature types that it passes over.")] = ()
    effect: EffectTerms | None = None
    ability_damage: ByAbility = {}
    ability_drain: ByAbility = {}
    negative_levels: Score = 0
    level_save_dc: Annotated[Score | None, Meta(description="To shake off its negative levels a day later.")] = None
    then: "Action | tuple[Action, ...] | None" = None
    left_to_you: Annotated[
        str, Meta(max_length=limits.ACTION_TEXT, description="The part of its text that the GM has to play.")
    ] = ""

    @property
    def riders(self) -> "tuple[Action, ...]":
        """Each is played on a target that was hit, or that failed its save."""
        return (self.then,) if isinstance(self.then, Action) else self.then or ()

    @property
    def dc(self) -> int | None:
        asked = self.save or self.check
        return asked.dc if asked else None

    @property
    def tests(self) -> str:
        """The save, the ability or the skill that it calls for."""
        if self.save:
            return self.save.ability
        return (self.check.ability or self.check.skill or "") if self.check else ""

    @property
    def attack_ability(self) -> str | None:
        ability = self.ability or ("str" if self.range == "melee" else "dex")
        return None if ability == "none" else ability

    @property
    def words(self) -> frozenset[str]:
        """Those that its rolls carry, for modifiers that count `only` then."""
        return frozenset(map(term, self.tags)) | ({self.range} if self.attack is not None else set())

    def with_riders(self) -> "Iterator[Action]":
        yield self
        for rider in self.riders:
            yield from rider.with_riders()

    @property
    def tracks(self) -> dict[str, int | str]:
        """What it adds to each of a target's totals."""
        damage = {f"{ability}_damage": amount for ability, amount in self.ability_damage.items()}
        drain = {f"{ability}_drain": amount for ability, amount in self.ability_drain.items()}
        return damage | drain | ({"negative_levels": self.negative_levels} if self.negative_levels else {})


Actions = Annotated[tuple[Action, ...], Meta(max_length=limits.ACTIONS)]


Outcome = Literal["hit", "miss", "critical", "passed", "failed"]


class Call(Value, frozen=True, kw_only=True):
    """What the table threw, or decided, for one attack or save."""

    die: Annotated[int, Meta(ge=1, le=20, description="The d20 that counts.")] | None = None
    outcome: Outcome | None = None
    amount: Annotated[Figure | None, Meta(description="An attack's first part, with all its bonuses.")] = None
    second: Annotated[
        Figure | None, Meta(description="The second part. In one blast, the first call's is for all.")
    ] = None
    halved: bool = False


class Intent(Value, frozen=True, kw_only=True):
    """Who takes which action, on whom, and how."""

    source: Annotated[Id | None, Meta(description="Who acts. A trap has none.")] = None
    action: Annotated[Name | Action, Meta(description="A name on the sheet, or an action written out.")]
    targets: Annotated[Targets, Meta(description="For a sequence or a group: one for all, or one for each.")]
    group: Annotated[Ids, Meta(description="Others who each take the same action, after the source.")] = ()
    bonus: Annotated[Bonus, Meta(description="For its attack rolls: flanking, cover and the like.")] = 0
    advantage: bool = False
    disadvantage: bool = False
    nonlethal: Annotated[bool, Meta(description="Its damage is meant to knock out.")] = False
    toggles: Annotated[Words, Meta(description="The names of those that are on.")] = ()
    outcome: Annotated[Literal["hit", "miss", "critical"] | None, Meta(description="As the table judged it.")] = None
    calls: Annotated[
        tuple[Call | None, ...], Meta(max_length=limits.CREATURES, description="For each attack or target, in order.")
    ] = ()
    dc: Annotated[Score | None, Meta(description="In place of the action's.")] = None
    caster_level: Annotated[Level | None, Meta(description="For a ready-made effect.")] = None
    amount: Annotated[Figure | None, Meta(description="A pool's amount, or the whole first part or healing.")] = None
    roll_all: Annotated[bool, Meta(description="Roll the players' saves too, in place of asking them.")] = False
    free: Annotated[bool, Meta(description="Spend nothing.")] = False
    shown: Annotated[bool, Meta(description="Tell the players the name of a monster's action.")] = False


class Amounts(Value, frozen=True, kw_only=True):
    """An action's damage and healing, rolled once for all its targets."""

    parts: Annotated[tuple[Figure, ...], Meta(max_length=limits.PARTS)] = ()
    heal: Figure = 0
    temp_hp: Figure = 0


class Threat(Value, frozen=True, kw_only=True):
    """What waits on a save or a check. It outlives its source."""

    line: str
    action: Action
    source: str | None = None
    amounts: Amounts = Amounts()
    shown: bool = False


class Proposal(Value, frozen=True):
    """An action that waits for the GM, with the dice that its player has thrown for each line."""

    intent: Intent
    dice: dict[str, tuple[Roll, ...]] = {}
