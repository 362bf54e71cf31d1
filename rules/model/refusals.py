"""Why a command is not played. A refusal changes nothing."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """The API's stable error codes. Each comment lists the figures."""

    # Not there
    NO_SUCH_CREATURE = auto()
    NO_SUCH_ENTRY = auto()

    # A bad field
    BAD_AMOUNT = auto()  # text, position, found
    UNKNOWN_WORD = auto()  # text, position, found, suggestion
    AMBIGUOUS_WORD = auto()  # text, position, found, choices
    NO_AMOUNT = auto()
    AMOUNT_AND_PARTS = auto()
    AMOUNT_TOO_LARGE = auto()  # limit
    NEGATIVE_AMOUNT = auto()
    TOO_MANY_DICE = auto()  # limit, faces
    NOT_ON_DIE = auto()  # result, die
    BLANK_NAME = auto()
    NO_HIT_POINTS = auto()
    HP_OUT_OF_RANGE = auto()  # low, high
    STATUS_MISMATCH = auto()
    UNKNOWN_DAMAGE_TYPE = auto()  # found, choices
    UNKNOWN_CONDITION = auto()  # found, choices
    UNKNOWN_PRESET = auto()  # found, choices
    UNKNOWN_REST = auto()  # found, choices
    UNKNOWN_SPELL = auto()  # found, choices
    UNKNOWN_ACTION = auto()  # found, choices
    UNKNOWN_TOGGLE = auto()  # found, choices
    TWO_ROLLS = auto()  # action
    BAD_SEQUENCE = auto()  # action
    BAD_CHECK = auto()  # action
    TARGETS_MISMATCH = auto()  # count
    WRONG_OUTCOME = auto()
    NEEDS_HIT_DIE = auto()
    NEEDS_SOURCE = auto()
    NEEDS_TOTAL = auto()
    NEEDS_DC = auto()
    BAD_DURATION = auto()
    BAD_TIME = auto()  # limit
    UNKNOWN_FIGURE = auto()  # found, choices
    BAD_MODIFIER = auto()
    TOTAL_OUT_OF_RANGE = auto()  # track, high
    BAD_OWNER = auto()
    SAVED_NOT_TARGET = auto()
    NOTHING_GIVEN = auto()
    NOT_IN_THIS_GAME = auto()

    # The rules forbid it now
    STALE = auto()
    TOO_MANY = auto()  # limit; of, if the table is full
    DEAD = auto()
    NOT_DEAD = auto()
    NOT_DYING = auto()
    NOT_STABLE = auto()
    NOT_DISABLED = auto()
    NOT_HELPLESS = auto()
    NOT_CONSCIOUS = auto()
    NOT_CONCENTRATING = auto()
    NOT_CONCEALED = auto()
    NO_AID_NEEDED = auto()
    NO_PROMPT = auto()
    NO_SUCH_EFFECT = auto()
    NO_SUCH_COUNTER = auto()
    NO_SUCH_HIT = auto()
    REFUNDED = auto()
    NO_SUCH_LINE = auto()
    CHANGED_SINCE = auto()
    NOT_REMOVED = auto()
    NO_SUCH_OFFER = auto()
    NO_SUCH_REMINDER = auto()
    NO_USES_LEFT = auto()
    NO_HIT_DIE = auto()
    NO_FORM = auto()
    NO_NEGATIVE_LEVELS = auto()
    AT_ZERO = auto()
    IMMUNE = auto()
    TREATED_TODAY = auto()
    WOUNDS_TOO_OLD = auto()
    WOULD_DIE_AGAIN = auto()
    TOO_EVENTFUL = auto()  # limit
    IN_ENCOUNTER = auto()
    NO_ENCOUNTER = auto()
    NOT_IN_ENCOUNTER = auto()
    NOBODY_TO_FIGHT = auto()
    GATHERING = auto()
    NOT_GATHERING = auto()
    NOT_ITS_TURN = auto()
    NOT_HOLDING = auto()


class Grounds(StrEnum):
    NOT_THERE = auto()
    BAD_FIELD = auto()
    FORBIDDEN_NOW = auto()


# Each group of reasons above starts with one of these.
_GROUPS = {
    Reason.NO_SUCH_CREATURE: Grounds.NOT_THERE,
    Reason.BAD_AMOUNT: Grounds.BAD_FIELD,
    Reason.STALE: Grounds.FORBIDDEN_NOW,
}


class Refusal(Exception):
    """Its figures repeat the caller's input or a public limit. Only the GM's own commands get a creature's figures."""

    def __init__(self, reason: Reason, **figures: int | str | list[str]) -> None:
        super().__init__(reason, figures)
        self.reason = reason
        self.figures = figures

    @property
    def grounds(self) -> Grounds:
        reasons = list(Reason)
        return next(_GROUPS[first] for first in reasons[reasons.index(self.reason) :: -1] if first in _GROUPS)


class TooLong(Refusal):
    """The request alone passes a limit, however empty the table is."""

    def __init__(self, limit: int) -> None:
        super().__init__(Reason.TOO_MANY, limit=limit)

    @property
    def grounds(self) -> Grounds:
        return Grounds.BAD_FIELD
