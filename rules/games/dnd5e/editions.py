"""All that differs between the 2014 and 2024 rules."""

from typing import NamedTuple

from rules.events import Rule
from rules.options import Bloodied
from rules.scene import Actor


class Edition(NamedTuple):
    name: str
    bloodied: Bloodied
    surprise: Rule
    knock_out: Rule
    form: Rule
    highest_concentration_dc: int | None
    least_from_hit_die: int
    regains_all_hit_dice: bool
    timed_temp_hp_outlast_a_rest: bool
    evades_while_incapacitated: bool
    exhaustion_save_penalty: int
    exhaustion_gives_disadvantage_at: int | None
    exhaustion_halves_maximum_at: int | None


EDITION_2014 = Edition(
    name="5e2014",
    bloodied="third",
    surprise=Rule.SURPRISE_LOSES_TURN,
    knock_out=Rule.KNOCK_OUT,
    form=Rule.FORM_HIT_POINTS,
    highest_concentration_dc=None,
    least_from_hit_die=0,
    regains_all_hit_dice=False,
    timed_temp_hp_outlast_a_rest=True,
    evades_while_incapacitated=True,
    exhaustion_save_penalty=0,
    exhaustion_gives_disadvantage_at=3,
    exhaustion_halves_maximum_at=4,
)
EDITION_2024 = Edition(
    name="5e2024",
    bloodied="half",
    surprise=Rule.SURPRISE_DISADVANTAGE,
    knock_out=Rule.KNOCK_OUT_AT_ONE,
    form=Rule.FORM_TEMPORARY,
    highest_concentration_dc=30,
    least_from_hit_die=1,
    regains_all_hit_dice=True,
    timed_temp_hp_outlast_a_rest=False,
    evades_while_incapacitated=False,
    exhaustion_save_penalty=2,
    exhaustion_gives_disadvantage_at=None,
    exhaustion_halves_maximum_at=None,
)
_BY_NAME = {edition.name: edition for edition in (EDITION_2014, EDITION_2024)}


def edition_of(who: Actor) -> Edition:
    return _BY_NAME[who.rules.name]
