"""What happened, as data. Wording and translation come later."""

from enum import StrEnum, auto

from rules.model.values import Value

Figure = int | str | bool | list[str]


class EventKind(StrEnum):
    """`facts` has the figures of each."""

    # Working
    ROLLED = auto()
    ADJUSTED = auto()

    # Creatures
    ADDED = auto()
    EDITED = auto()
    REMOVED = auto()
    HIDDEN = auto()
    REVEALED = auto()
    LEVELLED = auto()
    EXPERIENCE_AWARDED = auto()
    EXPERIENCE_STARTED = auto()
    OPTIONS_SET = auto()

    # Actions
    ACTION_TAKEN = auto()
    AIMED = auto()
    ATTACKED = auto()
    TESTED = auto()
    OVERRULED = auto()

    # Hit points
    DAMAGED = auto()
    HEALED = auto()
    LOST_HP = auto()
    NONLETHAL_HEALED = auto()
    TEMP_GAINED = auto()
    TEMP_KEPT = auto()
    TEMP_ENDED = auto()
    MAXIMUM_CHANGED = auto()
    BLOODIED = auto()
    HELD_ON = auto()
    REGENERATION_STOPPED = auto()
    UNAFFECTED = auto()
    AFFLICTED = auto()
    FORM_TAKEN = auto()
    FORM_ENDED = auto()

    # The ladder
    FELL = auto()
    WOKE = auto()
    DYING = auto()
    DISABLED = auto()
    STABILIZED = auto()
    DIED = auto()
    REVIVED = auto()
    DEATH_SAVE = auto()
    DEATH_SAVE_FAILED = auto()
    DYING_CHECK = auto()
    SAVE = auto()
    PROMPTED = auto()
    FIRST_AID = auto()
    STRAINED = auto()
    TENDED = auto()
    ABANDONED = auto()
    CARE = auto()
    TREATED = auto()
    RECOVERING = auto()
    FATE_REVEALED = auto()

    # Effects and counters
    EFFECT_ADDED = auto()
    EFFECT_RESISTED = auto()
    EFFECT_CHANGED = auto()
    EFFECT_ENDED = auto()
    CONCENTRATION_ENDED = auto()
    COUNTER_CHANGED = auto()
    COUNTER_REMOVED = auto()

    # Time
    TIME_PASSED = auto()
    RESTED = auto()
    STEADY = auto()
    REST_WASTED = auto()
    HIT_DIE_SPENT = auto()
    HIT_DICE_REGAINED = auto()

    # Encounters
    ENCOUNTER_STARTED = auto()
    ENCOUNTER_ENDED = auto()
    INITIATIVE = auto()
    REORDERED = auto()
    LEFT = auto()
    SURPRISED = auto()
    ROUND_STARTED = auto()
    TURN_STARTED = auto()
    DELAYED = auto()
    READIED = auto()
    ACTED = auto()
    REMINDER = auto()
    REMINDER_SET = auto()
    REMINDER_REMOVED = auto()

    # Corrections and offers
    CORRECTED = auto()
    REFUNDED = auto()
    SPARED = auto()
    OFFERED = auto()
    OFFER_DECLINED = auto()


class Rule(StrEnum):
    """Why something happened."""

    # Actions
    ATTACK_ROLL = auto()
    CRITICAL_DICE = auto()
    CRITICAL_MULTIPLIER = auto()
    MISS_CHANCE = auto()
    SAVING_THROW = auto()
    CHECK = auto()
    LEGENDARY_RESISTANCE = auto()
    COOLDOWN = auto()
    SWARM = auto()

    # Damage
    SAVED_FOR_HALF = auto()
    EVASION = auto()
    IMMUNITY = auto()
    RESISTANCE = auto()
    ENERGY_RESISTANCE = auto()
    VULNERABILITY = auto()
    VULNERABILITY_HALF_AGAIN = auto()
    DAMAGE_REDUCTION = auto()
    HARDNESS = auto()
    INCORPOREAL = auto()
    DAMAGE = auto()
    NONLETHAL = auto()
    ONGOING_DAMAGE = auto()
    BLEED = auto()
    SHARED_DAMAGE = auto()
    BLOODIED = auto()

    # Healing and the maximum
    HEALING = auto()
    HEALING_BLOCKED = auto()
    FAST_HEALING = auto()
    REGENERATION = auto()
    REGENERATION_STOPPED = auto()
    TEMP_ONE_POOL = auto()
    TEMP_BY_SOURCE = auto()
    MAXIMUM = auto()
    LEVEL_UP = auto()
    SUMMONED = auto()
    KILLED = auto()
    REVIVAL = auto()
    AFFLICTION = auto()
    CORRECTION = auto()
    REFUND = auto()
    OFFER_LAPSED = auto()

    # Effects and turns
    DURATION = auto()
    CONDITION_IMMUNITY = auto()
    ENDS_WHEN_UNCONSCIOUS = auto()
    REPEATED_SAVE = auto()
    CONCENTRATION = auto()
    CONCENTRATION_BROKEN = auto()
    RECHARGE = auto()
    INITIATIVE = auto()
    SURPRISE_ROUND = auto()
    SURPRISE_LOSES_TURN = auto()
    SURPRISE_DISADVANTAGE = auto()
    DELAY = auto()
    READY = auto()

    # Where hit points stop at 0
    ZERO_HIT_POINTS = auto()
    MONSTER_DIES = auto()
    INSTANT_DEATH = auto()
    DEATH_WARD = auto()
    KNOCK_OUT = auto()
    KNOCK_OUT_AT_ONE = auto()
    RELENTLESS_ENDURANCE = auto()
    UNDEAD_FORTITUDE = auto()
    DEATH_SAVE = auto()
    NATURAL_20 = auto()
    NATURAL_1 = auto()
    THREE_SUCCESSES = auto()
    THREE_FAILURES = auto()
    DAMAGE_AT_ZERO = auto()
    MEDICINE = auto()
    STABILIZED = auto()
    STABLE_RECOVERY = auto()
    REGENERATES_AT_ZERO = auto()
    NO_MAXIMUM = auto()
    EXHAUSTION = auto()
    HIT_DIE = auto()
    SHORT_REST = auto()
    LONG_REST = auto()
    FORM_HIT_POINTS = auto()
    FORM_TEMPORARY = auto()

    # Where they go below 0
    DISABLED = auto()
    DYING = auto()
    MINUS_CON = auto()
    DESTROYED = auto()
    STABILIZE_CHECK = auto()
    BLEEDING_OUT = auto()
    HOURLY_CHECK_TENDED = auto()
    HOURLY_CHECK_UNTENDED = auto()
    DAILY_CHECK = auto()
    HEAL_CHECK = auto()
    HELPED = auto()
    BLEED_SPELL = auto()
    STRENUOUS_ACTION = auto()
    DIEHARD = auto()
    FEROCITY = auto()
    ORC_FEROCITY = auto()
    NATURAL_HEALING = auto()
    LONG_TERM_CARE = auto()
    DEADLY_WOUNDS = auto()
    NONLETHAL_RECOVERY = auto()
    CON_DAMAGE = auto()
    CON_DRAIN = auto()
    ABILITY_DAMAGE = auto()
    ABILITY_DRAIN = auto()
    NEGATIVE_LEVELS = auto()
    NEGATIVE_LEVEL_SAVE = auto()
    COUP_DE_GRACE = auto()
    MASSIVE_DAMAGE = auto()
    ENERGY = auto()
    ESCALATION = auto()
    RAGE_FATIGUE = auto()
    FATIGUE_AND_REST = auto()
    REVIVAL_COST = auto()
    USED_UP = auto()

    @classmethod
    def own(cls, key: str) -> "Rule":
        """One more rule, which a game declares in its own folder and explains in its bundle."""
        rule = str.__new__(cls, key)
        rule._name_, rule._value_ = key.upper(), key
        return _OWN_RULES.setdefault(key, rule)

    @classmethod
    def every(cls) -> frozenset["Rule"]:
        return frozenset((*cls, *_OWN_RULES.values()))

    @classmethod
    def _missing_(cls, value: object) -> "Rule | None":
        return _OWN_RULES.get(value)


_OWN_RULES: dict[object, Rule] = {}


class Roll(Value, frozen=True):
    die: int
    result: int
    typed: bool = False


class Event(Value, frozen=True):
    """One step. While time passes its figures also hold `after` (seconds) and, for merged repeats, `times`."""

    kind: EventKind
    creature: str | None = None
    figures: dict[str, Figure] = {}
    rolls: tuple[Roll, ...] = ()
    rule: Rule | None = None
    by: str | None = None
    secret: bool = False  # For the GM alone: it would betray a hidden effect or a reminder.
    line: str = ""  # The attack or save that it is part of: an action's id, the step, and any riders, joined by dots.

    def number(self, name: str) -> int:
        figure = self.figures.get(name)
        return figure if isinstance(figure, int) else 0


# What others may hear of a monster, once its figures are stripped.
PUBLIC_KINDS = frozenset(
    {
        EventKind.ADDED,
        EventKind.REMOVED,
        EventKind.REVEALED,
        EventKind.DAMAGED,
        EventKind.HEALED,
        EventKind.BLOODIED,
        EventKind.FELL,
        EventKind.WOKE,
        EventKind.DIED,
        EventKind.REVIVED,
        EventKind.EFFECT_ADDED,
        EventKind.EFFECT_ENDED,
        EventKind.LEFT,
        EventKind.SURPRISED,
        EventKind.TURN_STARTED,
        EventKind.DELAYED,
        EventKind.READIED,
        EventKind.ACTED,
        EventKind.OFFERED,
        EventKind.OFFER_DECLINED,
    }
)

# What secret death saves conceal.
DYING_KINDS = frozenset(
    {
        EventKind.DYING,
        EventKind.STABILIZED,
        EventKind.DIED,
        EventKind.DEATH_SAVE,
        EventKind.DEATH_SAVE_FAILED,
        EventKind.DYING_CHECK,
        EventKind.LOST_HP,
        EventKind.PROMPTED,
        EventKind.FIRST_AID,
    }
)


# Each opens a line of an action.
LINES = (EventKind.ATTACKED, EventKind.TESTED)


def step_of(line: str) -> str:
    """A rider belongs to the step that carried it."""
    return ".".join(line.split(".")[:2])
