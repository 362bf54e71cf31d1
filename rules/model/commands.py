"""Everything that can be asked of the rules. These definitions validate the API and the forms, and document both."""

from typing import TYPE_CHECKING, Annotated, Literal, get_args

from msgspec import UNSET, Meta, UnsetType, defstruct
from msgspec.structs import fields

from rules.model import limits
from rules.model.actions import Intent, Outcome
from rules.model.creature import OfferTerms, PromptKind
from rules.model.effects import Duration, EffectTerms, Span
from rules.model.hits import Hit
from rules.model.limits import (
    Amount,
    Bonus,
    Change,
    Faces,
    Figure,
    Id,
    Ids,
    Label,
    Name,
    Notes,
    Positive,
    Score,
    Targets,
    Words,
)
from rules.model.modifiers import Modifiers
from rules.model.options import Options
from rules.model.qualities import Counter, DefenseKind, Defenses
from rules.model.sheet import Kind, Sheet, Status
from rules.model.table import Reminder
from rules.model.values import Value, snake_case


class BaseCommand(Value, frozen=True, tag_field="type", tag=snake_case):
    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


def _changes_to(value: type[Value]) -> type:
    """The same fields, each of which may be left out."""
    optional = [(field.name, field.type | UnsetType, UNSET) for field in fields(value)]
    return defstruct(f"{value.__name__}Changes", optional, bases=(Value,), kw_only=True)


if TYPE_CHECKING:
    SheetChanges = Sheet
    OptionsChanges = Options
else:
    SheetChanges = _changes_to(Sheet)
    OptionsChanges = _changes_to(Options)


Exhaustion = Annotated[int, Meta(ge=0, le=6)]
DeathSaves = Annotated[int, Meta(ge=0, le=2)]
Initiatives = Annotated[dict[Id, Bonus | None], Meta(max_length=limits.CREATURES, description="A total, or null.")]


class Afflictions(Value, frozen=True, kw_only=True):
    """Totals for a game's tracks. Those that the API has a name for may also be given by that name."""

    tracks: Annotated[dict[Label, Figure | bool], Meta(max_length=40, description="By any track's name.")] = {}
    exhaustion: Exhaustion | None = None
    negative_levels: Score | None = None
    str_damage: Score | None = None
    dex_damage: Score | None = None
    con_damage: Score | None = None
    int_damage: Score | None = None
    wis_damage: Score | None = None
    cha_damage: Score | None = None
    str_drain: Score | None = None
    dex_drain: Score | None = None
    con_drain: Score | None = None
    int_drain: Score | None = None
    wis_drain: Score | None = None
    cha_drain: Score | None = None

    def totals(self) -> dict[str, int]:
        named = {name: getattr(self, name, None) for name in Totals.__struct_fields__ if name != "tracks"}
        return {name: total for name, total in named.items() if total is not None} | self.tracks


class Totals(Afflictions, frozen=True, kw_only=True):
    nonlethal: Figure | None = None
    successes: DeathSaves | None = None
    failures: DeathSaves | None = None
    tended: bool | None = None


# Creatures


class Wear(Totals, frozen=True, kw_only=True):
    """What a creature brings from play elsewhere. Whatever lowers the maximum does so after `hp` is set."""

    conditions: Annotated[Words, Meta(description="Each becomes an effect that lasts until removed.")] = ()
    stable: bool = False
    dead: bool = False
    hit_dice_spent: Annotated[dict[Label, Score], Meta(max_length=20, description='Such as {"d8": 2}.')] = {}


class AddCreature(Sheet, BaseCommand, frozen=True, kw_only=True):
    """Add a creature, or `count` numbered copies that share a group."""

    name: Name
    kind: Kind = Kind.PC
    count: Annotated[int, Meta(ge=1, le=limits.COPIES)] = 1
    hidden: bool = False
    alias: Annotated[Label, Meta(description="The name that others see.")] = ""
    notes: Notes = ""
    owner: Annotated[Id | None, Meta(description="The pc whose player commands it.")] = None
    hp: Annotated[Change | None, Meta(description="To start hurt, as by `set_hp`.")] = None
    temp_hp: Figure = 0
    wear: Wear | None = None
    roll_hp: Annotated[bool, Meta(description="Roll `hp_dice` for each copy.")] = False
    initiative: Annotated[Bonus | UnsetType | None, Meta(description="Join the encounter. Null rolls.")] = UNSET


class EditCreature(SheetChanges, BaseCommand, frozen=True, kw_only=True):
    """Change the fields that are given. Null clears a typed figure."""

    target: Id
    name: Name | UnsetType = UNSET
    kind: Kind | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    alias: Label | UnsetType = UNSET
    notes: Notes | UnsetType = UNSET
    owner: Id | UnsetType | None = UNSET
    absent: bool | UnsetType = UNSET
    archived: bool | UnsetType = UNSET
    group: Id | UnsetType | None = UNSET
    whole_group: Annotated[bool, Meta(description="Number the `alias` over the target's whole group.")] = False


class RemoveCreature(BaseCommand, frozen=True):
    """Take a creature off the table."""

    target: Id


class RemoveCreatures(BaseCommand, frozen=True):
    """Take several creatures off the table."""

    targets: Targets


class BringBack(BaseCommand, frozen=True):
    """Return a removed creature to the table as it left, with its id, its seat and its place in the fight."""

    target: Id
    entry: Annotated[int, Meta(description="The version of the log entry that removed it.")]


class SetHidden(BaseCommand, frozen=True):
    """Hide or reveal several creatures."""

    targets: Targets
    hidden: bool = True


class LevelUp(BaseCommand, frozen=True):
    """Gain a level in the class `name` (default: the last one). A class that is new and unknown needs its `hit_die`."""

    target: Id
    name: Label = ""
    hit_die: Faces | None = None
    roll: Annotated[bool, Meta(description="Roll the die instead of taking the fixed value.")] = False


class AwardExperience(BaseCommand, frozen=True):
    """Give each target experience for the story. With `starting`, it replaces the total that it began with."""

    targets: Targets
    amount: Annotated[int, Meta(ge=-limits.EXPERIENCE, le=limits.EXPERIENCE)]
    name: Annotated[Label, Meta(description="What it is for.")] = ""
    starting: bool = False


class SetOptions(OptionsChanges, BaseCommand, frozen=True):
    """Change the house rules that are given."""


# Hit points


class Damage(Hit, BaseCommand, frozen=True, kw_only=True):
    """One hit on each target: `amount` and `damage_type`, or `parts`. Dice are rolled once for all."""

    targets: Targets
    saved: Annotated[Ids, Meta(description="The targets that take half.")] = ()
    dodgeable: Annotated[bool, Meta(description="The save is Dexterity or Reflex, so evasion counts.")] = False
    ignore: Annotated[tuple[DefenseKind, ...], Meta(max_length=10)] = ()
    coup_de_grace: bool = False
    by: Annotated[Id | None, Meta(description="Who dealt it. Default: the acting creature.")] = None


class Heal(BaseCommand, frozen=True):
    """Restore hit points, up to the maximum."""

    targets: Targets
    amount: Amount
    by: Id | None = None


class TempHp(BaseCommand, frozen=True):
    """Grant temporary hit points. `source` is text, such as a spell's name."""

    targets: Targets
    amount: Amount
    source: Label = ""
    duration: Duration | None = None
    replace: Annotated[bool, Meta(description="Take the new grant even if it is smaller.")] = False


class Energy(BaseCommand, frozen=True):
    """Energy that heals the living and harms undead, or the reverse. A channel does `only` one."""

    targets: Targets
    energy: Literal["positive", "negative"]
    amount: Amount
    saved: Ids = ()
    only: Literal["heal", "harm"] | None = None
    by: Id | None = None


class Afflict(Afflictions, BaseCommand, frozen=True, kw_only=True):
    """Set new totals. With `save_dc`, negative levels are saved against after 24 hours."""

    target: Id
    save_dc: Score | None = None


class NegativeLevelSave(BaseCommand, frozen=True):
    """A Fortitude save for each temporary negative level, which removes it or makes it permanent."""

    target: Id
    dc: Score | None = None
    bonus: Bonus = 0


class TakeForm(BaseCommand, frozen=True):
    """Wild Shape or polymorph. `hp` is the form's hit points in 2014, and temporary hit points in 2024."""

    target: Id
    name: Name
    hp: Positive
    ac: Bonus | None = None
    con: Score | None = None
    defenses: Defenses = ()


class EndForm(BaseCommand, frozen=True):
    """Return to the creature's own shape."""

    target: Id


# Actions


class Act(Intent, BaseCommand, frozen=True, kw_only=True):
    """Play an action: attacks, saves, checks, damage, healing and effects, as one command."""

    proposed: Annotated[bool, Meta(description="Make it an offer. A player's becomes one by itself.")] = False


class Overrule(BaseCommand, frozen=True, kw_only=True):
    """Change how one attack or save went, and play what followed from it again with the same dice."""

    target: Id
    entry: Annotated[int, Meta(description="The version of the log entry that first told it.")]
    line: Annotated[Label, Meta(description="As its event has it.")]
    outcome: Outcome
    halved: bool = False


# Dying


class Answer(BaseCommand, frozen=True):
    """Roll the oldest open prompt of a kind, or say how it went. `seen` is the prompt's id."""

    target: Id
    prompt: PromptKind
    bonus: Bonus = 0
    advantage: bool = False
    disadvantage: bool = False
    outcome: Literal["pass", "fail"] | None = None
    seen: Id | None = None


class FirstAid(BaseCommand, frozen=True):
    """A Medicine or Heal check, by its total."""

    target: Id
    total: Bonus
    by: Id | None = None


class Stabilize(BaseCommand, frozen=True):
    """Make a dying creature stable with no roll."""

    target: Id


class Destabilize(BaseCommand, frozen=True):
    """Make a stable creature dying again, as the bleed spell does."""

    target: Id


class Kill(BaseCommand, frozen=True):
    """Kill a creature outright."""

    target: Id


class StrenuousAction(BaseCommand, frozen=True):
    """Act while disabled. `heal` is what the action restores to the creature itself."""

    target: Id
    heal: Amount = 0


class Tend(BaseCommand, frozen=True):
    """Look after creatures, or leave them. `total` is a Heal check for long-term care."""

    targets: Targets
    tended: bool = True
    total: Bonus | None = None


class TreatWounds(BaseCommand, frozen=True):
    """Treat deadly wounds, once a day. `wisdom` is the healer's modifier."""

    target: Id
    total: Bonus
    wisdom: Bonus = 0


class Revive(BaseCommand, frozen=True):
    """Bring back the dead. `amount` is what breath of life rolled."""

    target: Id
    spell: Name
    amount: Amount | None = None
    with_cost: Annotated[bool, Meta(description="Also give the negative levels that it costs.")] = True


class RevealDeathSaves(BaseCommand, frozen=True):
    """Let the table know how a fallen hero fares."""

    target: Id


# Effects and counters


class AddEffect(EffectTerms, BaseCommand, frozen=True, kw_only=True):
    """Put an effect on each target. With a `preset`, the fields that are given override the ready-made ones."""

    targets: Targets


class RemoveEffect(BaseCommand, frozen=True):
    """End an effect on one creature."""

    target: Id
    name: Name
    hidden: Annotated[bool | None, Meta(description="Only the hidden, or only the visible, effect of that name.")] = (
        None
    )


class EditEffect(BaseCommand, frozen=True):
    """Hide or reveal an effect, change its modifiers, or give it a new duration from now (null: until removed)."""

    target: Id
    name: Name
    duration: Duration | UnsetType | None = UNSET
    hidden: bool | UnsetType = UNSET
    modifiers: Modifiers | UnsetType = UNSET


class EndConcentration(BaseCommand, frozen=True):
    """Stop concentrating, which ends that effect on every creature."""

    target: Id


class SetCounter(Counter, BaseCommand, frozen=True, kw_only=True):
    """Add a counter, or replace the one of that name."""

    target: Id
    left: Figure | None = None


class UseCounter(BaseCommand, frozen=True):
    """Spend uses of a counter. A negative amount gives them back."""

    target: Id
    name: Name
    amount: Change = 1


class RemoveCounter(BaseCommand, frozen=True):
    """Delete a counter."""

    target: Id
    name: Name


# Time


class SpendHitDie(BaseCommand, frozen=True):
    """Spend one Hit Die. Default: the largest left."""

    target: Id
    die: Faces | None = None


class Rest(BaseCommand, frozen=True):
    """Take one of the game's kinds of rest. Default: everyone but monsters."""

    kind: Name
    targets: Targets | None = None
    days: Annotated[int, Meta(ge=1, le=limits.REST_DAYS, description="Take it this often, a day apart.")] = 1
    stand_up: Annotated[bool, Meta(description="Those who are awake at its end are no longer prone.")] = True
    ease_fatigue: Annotated[bool, Meta(description="Also end fatigue, and ease exhaustion.")] = True


class PassTime(Span, BaseCommand, frozen=True):
    """Move the clock, and play out all that happens meanwhile."""


# Encounters


PlanId = Annotated[Id | None, Meta(description="The prepared encounter that this plays. Only the log keeps it.")]
Reminders = Annotated[tuple[Reminder, ...], Meta(max_length=limits.REMINDERS)]


class StartEncounter(BaseCommand, frozen=True):
    """Start a fight between those in `initiative` and the new `creatures`."""

    initiative: Initiatives = {}
    name: Label = ""
    creatures: Annotated[tuple[AddCreature, ...], Meta(max_length=limits.COPIES)] = ()
    surprised: Annotated[Ids, Meta(description="Those who are caught unaware.")] = ()
    creatures_surprised: Annotated[bool, Meta(description="The new `creatures` are caught unaware.")] = False
    gather: Annotated[bool, Meta(description="Wait in round 0 for initiative, until `begin_encounter`.")] = False
    groups: Annotated[bool, Meta(description="A group shares one initiative roll and one turn.")] = False
    reminders: Reminders = ()
    plan: PlanId = None


class BeginEncounter(BaseCommand, frozen=True):
    """Stop gathering: set these totals, roll the missing ones, and start the first turn."""

    initiative: Initiatives = {}
    surprised: Ids | None = None


class Reinforce(BaseCommand, frozen=True):
    """Bring new `creatures`, and those in `initiative`, into the running encounter."""

    creatures: Annotated[tuple[AddCreature, ...], Meta(max_length=limits.COPIES)] = ()
    initiative: Initiatives = {}
    reminders: Reminders = ()
    plan: PlanId = None


class SetInitiative(BaseCommand, frozen=True):
    """Set a total, joining the encounter if need be. Null rolls it. With `group`, its whole group follows."""

    target: Id
    initiative: Bonus | None = None
    group: bool = False


class Reorder(BaseCommand, frozen=True):
    """Move creatures to just `before` another in the order, or to its end."""

    targets: Targets
    before: Id | None = None


class LeaveEncounter(BaseCommand, frozen=True):
    """Leave the fight, and stay at the table."""

    targets: Targets


class SeenTurn(Value, frozen=True):
    """The round and turn that the caller was looking at."""

    round: int
    turn: Id | None = None


class NextTurn(BaseCommand, frozen=True):
    """Roll any open prompts, end this turn and start the next."""

    skip_fallen: Annotated[bool, Meta(description="Play and pass the turns of monsters that cannot get up.")] = False
    groups: Annotated[bool, Meta(description="From now on, a group takes one turn.")] = False
    seen: SeenTurn | None = None


class Delay(BaseCommand, frozen=True):
    """Pass the turn, to take it later with `act_now`."""

    target: Id


class Ready(BaseCommand, frozen=True):
    """Pass the turn with an action readied, to take it with `act_now`."""

    target: Id


class ActNow(BaseCommand, frozen=True):
    """Take a delayed turn after the acting creature's, or a readied action during it."""

    target: Id


class AddReminder(Reminder, BaseCommand, frozen=True):
    """Remind the GM each round at an initiative count, losing ties, as for lair actions."""


class RemoveReminder(BaseCommand, frozen=True):
    """Delete a reminder."""

    name: Name


class EndEncounter(BaseCommand, frozen=True):
    """Roll any open prompts and end the fight. `clear` takes its monsters off the table."""

    clear: bool = False


# Corrections


class SetHp(BaseCommand, frozen=True):
    """Set hit points. The status becomes what a living creature would have on first reaching them."""

    target: Id
    hp: Change


class Correct(Totals, BaseCommand, frozen=True, kw_only=True):
    """Set the figures that are given, and set off no rules. `hit_dice` counts the unspent, such as {"d8": 3}."""

    target: Id
    hp: Change | None = None
    status: Status | None = None
    temp_hp: Figure | None = None
    hit_dice: Annotated[dict[Label, Score], Meta(max_length=20)] | None = None


class SetTurn(BaseCommand, frozen=True):
    """Say whose turn it is, and which round, and set off no rules."""

    target: Id
    round: Positive | None = None


class Refund(BaseCommand, frozen=True):
    """Undo the hit in the log's `entry`, replaying nothing, or else give back the figures that are named.

    `move` is the same hit, aimed at another creature.
    """

    target: Id
    hp: Figure = 0
    temp_hp: Figure = 0
    nonlethal: Figure = 0
    failures: Annotated[int, Meta(ge=0, le=3)] = 0
    stopped: Annotated[
        dict[Name, Figure],
        Meta(max_length=limits.EFFECTS, description="What each effect with a limit, such as stoneskin, stopped."),
    ] = {}
    move: Damage | None = None
    entry: Annotated[int | None, Meta(description="The version of the log entry with the hit.")] = None
    line: Annotated[Label, Meta(description="One attack or save of that entry, as its event has it. Default: all.")] = (
        ""
    )

    def totals(self) -> dict[str, int]:
        return {"nonlethal": self.nonlethal, "failures": self.failures}


# Offers


class Offer(OfferTerms, BaseCommand, frozen=True, kw_only=True, tag="offer"):
    """Propose a command for someone else to accept. Its dice are rolled now."""


class AcceptOffer(BaseCommand, frozen=True):
    """Apply an offer that was made to `target`. With `halved`, it saved against the damage."""

    target: Id
    offer: Id
    halved: bool = False

    def hit(self, terms: OfferTerms) -> Damage:
        """What accepting an offer of damage deals."""
        hit = {name: getattr(terms, name) for name in Hit.__struct_fields__}
        return Damage(**hit, targets=(self.target,), saved=(self.target,) if self.halved else (), by=terms.source)


class DeclineOffer(BaseCommand, frozen=True):
    """Drop an offer that was made to `target`."""

    target: Id
    offer: Id


Command = (
    AddCreature | EditCreature | RemoveCreature | RemoveCreatures | SetHidden | LevelUp | SetOptions
    | Damage | Heal | TempHp | Energy | Afflict | NegativeLevelSave | TakeForm | EndForm
    | Act | Overrule
    | Answer | FirstAid | Stabilize | Destabilize | Kill | StrenuousAction | Tend | TreatWounds | Revive
    | RevealDeathSaves | AwardExperience | BringBack
    | AddEffect | RemoveEffect | EditEffect | EndConcentration | SetCounter | UseCounter | RemoveCounter
    | SpendHitDie | Rest | PassTime
    | StartEncounter | BeginEncounter | Reinforce | SetInitiative | Reorder | LeaveEncounter | NextTurn
    | Delay | Ready | ActNow | AddReminder | RemoveReminder | EndEncounter
    | SetHp | Correct | SetTurn | Refund
    | Offer | AcceptOffer | DeclineOffer
)  # fmt: skip

COMMANDS: dict[str, type[Command]] = {command.__struct_config__.tag: command for command in get_args(Command)}
