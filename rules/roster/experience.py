"""Experience that is awarded, or typed on a sheet."""

from rules.kernel.scene import Scene
from rules.model import facts
from rules.model.commands import AwardExperience
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Sheet
from rules.model.values import replace


def award_experience(scene: Scene, command: AwardExperience) -> None:
    """Only the log keeps it, where the fights' shares are too."""
    if command.starting and command.amount < 0:
        raise Refusal(Reason.NEGATIVE_AMOUNT)
    for who in scene.each(command.targets):
        if command.starting:
            who.tell(facts.ExperienceStarted(amount=command.amount))
        else:
            who.tell(facts.ExperienceAwarded(amount=command.amount, award=command.name.strip()))


def following_rating(old: Sheet, new: Sheet) -> Sheet:
    """A new challenge rating brings its own experience, unless the same edit changes that too."""
    return replace(new, xp=None) if new.cr and new.cr != old.cr and new.xp == old.xp else new
