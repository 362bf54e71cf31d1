"""What a modifier can be put on, and in which ways, so that a form offers nothing that the rules would refuse."""

from collections.abc import Iterable

from rules.model.modifiers import ABILITIES, FACTORS, OTHER_TARGETS, Modifier, checked_modifiers
from rules.model.refusals import Refusal
from rules.model.values import replace

WAYS = (
    Modifier("", roll="advantage"),
    Modifier("", roll="disadvantage"),
    Modifier("", roll="fail"),
    *(Modifier("", times=factor) for factor in FACTORS),
)


def targets(saves: Iterable[str]) -> tuple[str, ...]:
    return (*OTHER_TARGETS, *saves, *ABILITIES)


def ways(among: tuple[str, ...]) -> dict[Modifier, tuple[str, ...]]:
    """Each way other than adding, with the targets that take it."""
    return {way: tuple(to for to in among if _fits(replace(way, to=to))) for way in WAYS}


def _fits(modifier: Modifier) -> bool:
    try:
        checked_modifiers([modifier])
    except Refusal:
        return False
    return True
