"""A game's tables, and its answers to questions about a creature. `scene.Ruleset` adds what it does to one."""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple

import msgspec
from typing_extensions import TypeVar

from rules.kernel import modifiable
from rules.kernel.figure import COMMON_FIGURES, Figure, Line, Origin
from rules.model.actions import Action
from rules.model.amounts import Formula
from rules.model.creature import Creature, PromptKind
from rules.model.defenses import Wound
from rules.model.dice import Check
from rules.model.events import Rule
from rules.model.modifiers import Modifier
from rules.model.options import Bloodied
from rules.model.presets import Preset
from rules.model.qualities import Trait
from rules.model.ratings import Rating
from rules.model.sheet import Sheet, Status
from rules.model.terms import term
from rules.model.values import Value

DYING_DC = 10

C = TypeVar("C", bound=Creature, default=Any)  # The game's own kind of creature.


class Condition(NamedTuple):
    """A `status` is never put on by an effect. One with a `track` has a value, which is that track's total."""

    implies: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    replaces: tuple[str, ...] = ()  # Milder conditions, whose modifiers then do not count.
    status: bool = False
    track: str | None = None
    breaks_concentration: bool = False


class Track(NamedTuple):
    """A total that the game keeps in the field of this name. A switch has a `most` of True."""

    name: str
    most: int
    rule: Rule | None = None  # An affliction has one, and a mere tally has none.
    recovery: int = 0  # What a night's healing takes off.
    modifiers: Callable[[int], Iterable[Modifier]] = lambda total: ()
    settable: bool = True  # Otherwise only play changes it.
    decides: bool = False  # Reaching its `most` settles something, so only play can do that.
    ability: str | None = None  # The score that it harms.


class Revival(NamedTuple):
    """A spell that raises the dead within `window` seconds (for each caster level, if `per_level`)."""

    window: int
    hit_points: Literal["one", "level", "amount", "all"]
    per_level: bool = False
    lowest_caster_level: int = 1
    negative_levels: int = 0
    levels_last: int | None = None  # In seconds. Without it they are permanent.


class Extra(Value, frozen=True):
    """A change to the maximum beyond the levels. `name` is the effect's or form's, when `kind` is one of those."""

    kind: str
    amount: int
    name: str = ""
    secret: bool = False


class Tally(NamedTuple):
    successes: int = 0
    failures: int = 0


class Recovery(NamedTuple):
    """How a creature is getting on, in a game where wounds take days."""

    tended: bool = False
    recovering: bool = False
    long_term: bool = False


class Aim(NamedTuple):
    """An attack roll before it is made. The check's DC is the target's AC."""

    check: Check
    threat: int = 20  # The lowest die that is critical if it hits.
    needs_confirming: bool = False
    miss_chance: int = 0  # Per cent.


@dataclass(frozen=True)
class Debt(Generic[C]):
    """What an old hit still owes a creature. `before` and `after` are the creature on either side of the hit."""

    before: C
    after: C
    hp: int
    nonlethal: int
    failures: int
    hit_again: bool
    stayed_down: bool  # It has been dying or dead ever since.


class Rulebook(ABC, Generic[C]):
    """Whatever has a default here, a game that lacks the rule may leave out."""

    name: str
    family: str  # The editions of one game share their monsters.
    creature: type[C]

    conditions: Mapping[str, Condition]  # "unconscious" is one of them in every game.
    scales: tuple[tuple[str, ...], ...] = ()  # Conditions that escalate, the mildest first.
    tracks: tuple[Track, ...] = ()
    figures: Mapping[str, Figure] = COMMON_FIGURES
    armor_classes: tuple[str, ...] = ()  # The figures beside "ac".
    saves: Mapping[str, str]  # Each save's name in this game, and its figure.
    skills: Mapping[str, str] = {}  # The ability of each.
    bonus_types: tuple[str, ...] = ()
    damage_types: tuple[str, ...]
    tags: tuple[str, ...] = ()
    attack_fields: tuple[str, ...] = ()  # Those of an action that only some games' attacks use.
    defenses_by_amount: tuple[str, ...] = ("dr",)  # The kinds that take a set amount off a hit.
    usual_exceptions: tuple[str, ...] = ()  # What often gets past a defence, beyond a single tag or type.
    traits: tuple[Trait, ...] = ()
    creature_types: tuple[str, ...] = ()  # Those that its rules treat apart from the living.
    classes: Mapping[str, int] = {}  # The Hit Die of each.
    preset_files: tuple[Path, ...] = ()
    rests: Mapping[str, int]  # The length of each.
    revivals: Mapping[str, Revival] = {}
    experience: Mapping[str, int] = {}  # By challenge rating.
    options: tuple[str, ...] = ("bloodied", "secret_death_saves", "public_odds", "trust_players", "show_dcs")

    bloodied: Bloodied = "third"
    least_hp = 0
    least_maximum = 1
    surprise = Rule.SURPRISE_LOSES_TURN
    temp_hp_rule = Rule.TEMP_ONE_POOL
    merciful_rule = Rule.DAMAGE  # What a hit that is not meant to kill is told as.
    first_aid_rule = Rule.MEDICINE
    form_rule = Rule.FORM_TEMPORARY
    has_concentration = False
    critical_rule = Rule.CRITICAL_DICE
    feeble_hits_bruise = False  # Damage that penalties bring below 1 is 1 nonlethal.
    riders_need_a_wound = False  # A hit that damage reduction stops carries none.
    starts_flat_footed = False
    readying_moves = False
    regeneration_stays_off = False  # After the turn that it missed, until the next one starts.

    @cached_property
    def presets(self) -> Mapping[str, Preset]:
        """A later file's entries replace an earlier one's."""
        entries = [entry for file in self.preset_files for entry in tomllib.loads(file.read_text("utf-8")).items()]
        return {name: msgspec.convert(entry, Preset) for name, entry in sorted(dict(entries).items())}

    @cached_property
    def valued_conditions(self) -> Mapping[str, str]:
        """The track of each."""
        return {name: condition.track for name, condition in self.conditions.items() if condition.track}

    @cached_property
    def track_names(self) -> frozenset[str]:
        return frozenset(track.name for track in self.tracks)

    @cached_property
    def modifier_targets(self) -> tuple[str, ...]:
        return modifiable.targets(self.saves.values())

    @cached_property
    def modifier_ways(self) -> Mapping[Modifier, tuple[str, ...]]:
        return modifiable.ways(self.modifier_targets)

    def totals(self, creature: C) -> dict[str, int]:
        return {track.name: getattr(creature, track.name) for track in self.tracks}

    # Figures and conditions

    def stacks(self, modifiers: Sequence[Modifier]) -> Sequence[bool]:
        """Whether each of the modifiers to one figure counts."""
        return [True] * len(modifiers)

    def state_lines(self, creature: C) -> Iterator[Line]:
        """The modifiers that come from neither an effect nor a condition."""
        for track in self.tracks:
            if total := getattr(creature, track.name):
                yield from (Line(Origin.TRACK, track.name, modifier) for modifier in track.modifiers(total))

    def state_conditions(self, creature: C) -> Iterable[str]:
        """Those that no effect puts on."""
        return ()

    def immunities(self, creature: C) -> frozenset[str]:
        """The conditions and tracks that cannot touch it."""
        return frozenset(term(d.to) for d in creature.defenses if d.kind == "immune" and d.to)

    def lacks(self, sheet: Sheet) -> tuple[str, ...]:
        """The abilities that such a creature does not have at all."""
        return ()

    def saving_throw(self, check: Check) -> Check:
        """With what a natural 1 and a natural 20 do."""
        return check

    # Attacks

    def aim(self, aim: Aim, attacker: C | None, target: C, action: Action) -> Aim:
        """With what this game makes of the two creatures, beyond their modifiers."""
        return aim

    def ability_in_damage(self, action: Action) -> tuple[str | None, float]:
        """The ability whose modifier an attack's printed damage holds, and how much of it."""
        return action.attack_ability, 1

    def critical_damage(self, action: Action, damage: Formula, first: bool) -> Formula:
        """Of one part, or of extra dice."""
        return tuple(each for term in damage for each in [term] * (2 if term.faces else 1))

    def mended_by(self, creature: C) -> str | None:
        """The energy that heals it. The other kind harms it."""
        return "positive"

    # Hit points

    @abstractmethod
    def hp_modifier(self, creature: C) -> int:
        """What each level adds to its maximum."""

    def borrowed_maximum(self, creature: C) -> Extra | None:
        """What stands in for its own, as a form's hit points do."""
        return None

    def hp_extras(self, creature: C, total: int) -> Sequence[Extra]:
        return ()

    def hit_dice(self, creature: C) -> Mapping[str, tuple[int, int]]:
        """By size: how many are left, and of how many."""
        return {}

    def nonlethal(self, creature: C) -> int:
        return 0

    @abstractmethod
    def defend(self, wound: Wound) -> None:
        """Take a hit through the defences of the creature that it wounds."""

    def weak_spots(self, creature: C) -> Iterable[str]:
        """Damage types and tags that matter against it, beyond those of its defences. "all" is every type."""
        return ()

    def can_regenerate(self, creature: C) -> bool:
        return True

    # Dying

    @abstractmethod
    def statuses(self, creature: C) -> tuple[Status, ...]:
        """Those that fit its hit points, the usual one first."""

    def fatal(self, creature: C, maximum: int) -> Rule | None:
        """Why it cannot be alive."""
        return None

    def dies_at(self, creature: C) -> int | None:
        """The hit points at which it dies, where they go below 0."""
        return None

    def tally(self, creature: C) -> Tally:
        return Tally()

    def dying_prompt(self, creature: C) -> PromptKind | None:
        return None

    def dying_check(self, creature: C) -> Check:
        """What answers its dying prompt."""
        return Check(DYING_DC)

    # Time

    def has_upkeep(self, creature: C) -> bool:
        """Whether one of this game's own rules could change it in a turn."""
        return False

    def next_moment(self, creature: C, now: int) -> int | None:
        """When one of this game's hourly or daily rules next touches it."""
        return None

    def check_ahead(self, creature: C) -> tuple[Rule, Check] | None:
        """What passing time will roll for it."""
        return None

    def level_saves(self, creature: C) -> tuple[int, int | None]:
        """How many saves it owes against lost levels, and their DC if that is known."""
        return 0, None

    def just_rested(self, creature: C) -> bool:
        """Whether it is at the end of a rest that leaves it something to spend."""
        return False

    def care(self, creature: C) -> Recovery:
        return Recovery()

    # The table

    def sensible_commands(self, creature: C, in_encounter: bool) -> Iterable[str]:
        """This game's own commands that make sense for a living creature now."""
        return ()

    def rate(self, levels: Sequence[int], xp: int, foes: int) -> Rating | None:
        """How hard foes of this much experience are for a party of these levels."""
        return None
