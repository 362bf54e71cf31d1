"""All that differs between the 2014 and 2024 rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from rules.games.dnd5e.conditions import CONDITIONS_2014, CONDITIONS_2024, exhaustion_2014, exhaustion_2024
from rules.games.dnd5e.difficulty import by_budget, by_thresholds
from rules.kernel.rulebook import Condition, Rulebook
from rules.model.events import Rule
from rules.model.modifiers import Modifier
from rules.model.options import Bloodied
from rules.model.ratings import Rating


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
    conditions: Mapping[str, Condition]
    rate: Callable[[Sequence[int], int, int], Rating]
    exhaustion: Callable[[int], Iterable[Modifier]]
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
    conditions=CONDITIONS_2014,
    rate=by_thresholds,
    exhaustion=exhaustion_2014,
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
    conditions=CONDITIONS_2024,
    rate=by_budget,
    exhaustion=exhaustion_2024,
    exhaustion_halves_maximum_at=None,
)
_BY_NAME = {edition.name: edition for edition in (EDITION_2014, EDITION_2024)}


def edition_of(rules: Rulebook) -> Edition:
    return _BY_NAME[rules.name]
