"""What a creature is worth, by its challenge rating, and awards beside that."""

from msgspec.structs import replace

from rules.commands import AwardExperience
from rules.events import EventKind
from rules.refusals import Reason, Refusal
from rules.scene import Scene
from rules.sheet import Sheet
from rules.table import RulesetName
from rules.terms import latin_digits

XP_5E = dict(
    zip(
        ["0", "1/8", "1/4", "1/2", *map(str, range(1, 31))],
        [
            *(10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000),
            *(11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000),
            *(105_000, 120_000, 135_000, 155_000),
        ],
        strict=True,
    )
)

# From CR 1 and 2 on, the award doubles every two steps.
XP_PATHFINDER = {"1/8": 50, "1/6": 65, "1/4": 100, "1/3": 135, "1/2": 200} | {
    str(cr): (400 if cr % 2 else 600) * 2 ** ((cr - 1) // 2) for cr in range(1, 41)
}

XP_BY_CR: dict[RulesetName, dict[str, int]] = {"pf1": XP_PATHFINDER, "5e2014": XP_5E, "5e2024": XP_5E}


def worth(ruleset: RulesetName, sheet: Sheet) -> int | None:
    """The figure in its stat block, or else its challenge rating's. None if it has neither."""
    return XP_BY_CR[ruleset].get(latin_digits((sheet.cr or "").strip())) if sheet.xp is None else sheet.xp


def award_experience(scene: Scene, command: AwardExperience) -> None:
    """Only the log keeps it, where the fights' shares are too."""
    if command.starting and command.amount < 0:
        raise Refusal(Reason.NEGATIVE_AMOUNT)
    for who in scene.each(command.targets):
        if command.starting:
            who.tell(EventKind.EXPERIENCE_STARTED, amount=command.amount)
        else:
            who.tell(EventKind.EXPERIENCE_AWARDED, amount=command.amount, award=command.name.strip())


def following_rating(old: Sheet, new: Sheet) -> Sheet:
    """A new challenge rating brings its own experience, unless the same edit changes that too."""
    return replace(new, xp=None) if new.cr and new.cr != old.cr and new.xp == old.xp else new
