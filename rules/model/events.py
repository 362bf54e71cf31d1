"""What happened, as data. Wording and translation come later."""

from enum import StrEnum, auto

from rules.sheet import Value

Figure = int | str | bool | list[str]


class EventKind(StrEnum):
    """Each comment lists the figures. `hp` is always the hit points afterwards."""

    # Working
    ROLLED = auto()  # dice, amount
    ADJUSTED = auto()  # before, amount, damage_type; the rule says why

    # Creatures
    ADDED = auto()  # hp, max_hp
    EDITED = auto()  # field; for a number or a switch, value and before
    REMOVED = auto()
    HIDDEN = auto()
    REVEALED = auto()
    LEVELLED = auto()  # level, gained
    EXPERIENCE_AWARDED = auto()  # amount, award (its name)
    EXPERIENCE_STARTED = auto()  # amount
    OPTIONS_SET = auto()  # option, value

    # Hit points
    DAMAGED = auto()  # amount, dealt, hp, max_hp, lost, temp, nonlethal, failures, types, saved, critical
    HEALED = auto()  # amount, offered, hp, max_hp, nonlethal
    LOST_HP = auto()  # amount, hp
    NONLETHAL_HEALED = auto()  # amount
    TEMP_GAINED = auto()  # amount, temp_hp
    TEMP_KEPT = auto()  # amount, temp_hp
    TEMP_ENDED = auto()  # amount
    MAXIMUM_CHANGED = auto()  # before, max_hp, hp
    BLOODIED = auto()  # health
    HELD_ON = auto()  # hp; the rule says by what
    REGENERATION_STOPPED = auto()
    UNAFFECTED = auto()
    AFFLICTED = auto()  # affliction, amount
    FORM_TAKEN = auto()  # form, hp
    FORM_ENDED = auto()  # form, hp

    # The ladder
    FELL = auto()  # health
    WOKE = auto()
    DYING = auto()  # hp, dies_at
    DISABLED = auto()  # hp
    STABILIZED = auto()  # hours
    DIED = auto()  # health
    REVIVED = auto()  # spell, hp
    DEATH_SAVE = auto()  # total, dc, passed, successes, failures
    DEATH_SAVE_FAILED = auto()  # amount, failures
    DYING_CHECK = auto()  # total, modifier, dc, passed
    SAVE = auto()  # total, modifier, dc, passed, effect
    PROMPTED = auto()  # prompt, dc
    FIRST_AID = auto()  # total, dc, passed
    STRAINED = auto()
    TENDED = auto()
    ABANDONED = auto()
    CARE = auto()  # total, dc, passed
    TREATED = auto()  # total, dc, passed
    RECOVERING = auto()
    FATE_REVEALED = auto()  # status

    # Effects and counters
    EFFECT_ADDED = auto()  # effect, seconds
    EFFECT_RESISTED = auto()  # effect
    EFFECT_CHANGED = auto()  # effect
    EFFECT_ENDED = auto()  # effect
    CONCENTRATION_ENDED = auto()  # effect
    COUNTER_CHANGED = auto()  # counter, left, maximum
    COUNTER_REMOVED = auto()  # counter

    # Time
    TIME_PASSED = auto()  # seconds
    RESTED = auto()  # rest, seconds; days, if it was repeated
    STEADY = auto()  # seconds
    REST_WASTED = auto()
    HIT_DIE_SPENT = auto()  # die, modifier, amount
    HIT_DICE_REGAINED = auto()  # amount

    # Encounters
    ENCOUNTER_STARTED = auto()  # encounter (its name)
    ENCOUNTER_ENDED = auto()  # round
    INITIATIVE = auto()  # total
    REORDERED = auto()
    LEFT = auto()
    SURPRISED = auto()
    ROUND_STARTED = auto()  # round
    TURN_STARTED = auto()  # round
    DELAYED = auto()
    READIED = auto()
    ACTED = auto()
    REMINDER = auto()  # reminder, count
    REMINDER_SET = auto()  # reminder, count
    REMINDER_REMOVED = auto()  # reminder

    # Corrections and offers
    CORRECTED = auto()  # hp, status
    REFUNDED = auto()  # amount, hp, status
    SPARED = auto()  # spared: what a refund takes back; failures
    OFFERED = auto()  # offer (its kind), amount, effect
    OFFER_DECLINED = auto()


class Rule(StrEnum):
    """Why something happened."""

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

    # 5e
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

    # Pathfinder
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
