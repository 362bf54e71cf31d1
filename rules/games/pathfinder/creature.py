"""What Pathfinder keeps of a creature."""

from typing import Literal

from rules.model.creature import Creature
from rules.model.sheet import Sheet


class PathfinderCreature(Creature, frozen=True, kw_only=True):
    nonlethal: int = 0
    nonlethal_since: int | None = None
    stable_since: int | None = None
    tended: bool = False
    tended_since: int | None = None
    recovering: bool = False
    care_until: int | None = None
    treated_at: int | None = None
    wounded_at: int | None = None  # Its last lethal damage, if that was dealt at this table.
    ebbing: bool = False  # Ferocity's loss of 1 a round.
    last_stand: Literal["begun", "last_turn"] | None = None  # Orc ferocity.

    str_damage: int = 0
    dex_damage: int = 0
    con_damage: int = 0
    int_damage: int = 0
    wis_damage: int = 0
    cha_damage: int = 0
    str_drain: int = 0
    dex_drain: int = 0
    con_drain: int = 0
    int_drain: int = 0
    wis_drain: int = 0
    cha_drain: int = 0

    negative_levels: int = 0
    permanent_levels: int = 0
    level_save_dc: int | None = None
    level_save_at: int | None = None
    levels_lift_at: tuple[int, ...] = ()  # When each negative level from a breath of life ends by itself.


def is_undead(sheet: Sheet) -> bool:
    return "undead" in sheet.creature_type.casefold()


def is_construct(sheet: Sheet) -> bool:
    return "construct" in sheet.creature_type.casefold() and not is_undead(sheet)


def is_unliving(sheet: Sheet) -> bool:
    return is_undead(sheet) or is_construct(sheet)


def vital_ability(sheet: Sheet) -> str | None:
    """The one behind hit points and Fortitude."""
    if is_construct(sheet):
        return None
    return "cha" if is_undead(sheet) else "con"
