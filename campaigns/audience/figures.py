"""A creature's numbers, for those who may know them."""

from msgspec import Struct

from rules.model.creature import Creature
from rules.model.sheet import Status
from rules.queries.doom import Doom
from rules.queries.rolls import OpenRoll
from rules.queries.vitals import ArmorClass, Vitals


class Figures(Struct, frozen=True, kw_only=True):
    """What the party knows of its own, and the GM of everyone."""

    level: int
    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int
    status: Status
    conscious: bool
    bloodied: bool
    ac: ArmorClass
    figures: dict[str, int]
    totals: dict[str, int]  # Of each of the game's tracks.
    afflictions: dict[str, int]  # Those of them that afflict it now.
    prompts: tuple[OpenRoll, ...]
    death_saves: bool  # Whether it counts them now.
    successes: int
    failures: int
    dies_at: int | None
    death_odds: float | None
    doom: Doom | None  # Known to whoever knows the odds.
    tended: bool
    hit_dice: dict[str, int]
    hit_dice_total: dict[str, int]
    concentrating: str | None
    form: str | None


def figures_of(creature: Creature, real: Vitals, shown: Vitals, *, odds: bool) -> Figures:
    """`shown` is as `real` would be without the effects that are hidden from the viewer."""
    return Figures(
        level=real.level,
        hp=creature.hp,
        max_hp=real.max_hp,
        temp_hp=real.temp_hp,
        nonlethal=real.nonlethal,
        status=creature.status,
        conscious=shown.conscious,
        bloodied=real.bloodied,
        ac=shown.ac,
        figures=shown.figures,
        totals=shown.totals,
        afflictions=shown.afflictions,
        prompts=shown.prompts,
        death_saves=shown.death_saves,
        successes=real.tally.successes,
        failures=real.tally.failures,
        dies_at=shown.dies_at,
        death_odds=shown.death_odds if odds else None,
        doom=shown.doom if odds else None,
        tended=real.care.tended,
        hit_dice=real.hit_dice,
        hit_dice_total=real.hit_dice_total,
        concentrating=shown.concentrating,
        form=creature.shape,
    )
