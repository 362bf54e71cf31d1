"""The initiative order. Each creature holds a place, and the turn belongs to a creature, never to an index."""

from bisect import bisect_right
from collections.abc import Container, Mapping, Sequence

from rules.model.creature import Creature
from rules.model.effects import Place
from rules.model.table import Encounter, Reminder, Table

TOP: Place = ()
BOTTOM: Place = (1_000_000,)


def place_for(creature: Creature, initiative: int, bonus: int) -> Place:
    """Highest first. Ties go to the higher bonus, then to whoever was added first."""
    return (-initiative, -bonus, creature.added)


def place_of_reminder(reminder: Reminder) -> Place:
    return (-reminder.count, *BOTTOM)


def just_after(earlier: Place, later: Place | None) -> Place:
    """A place between the two, with the initiative of the earlier. It never has the length of a rolled one."""
    if later is None or later[0] != earlier[0]:
        return (earlier[0], earlier[1] + 1)
    extends = later[: len(earlier)] == earlier
    return (*earlier, later[len(earlier)] - 1 if extends else 0, 0)


def just_before(earlier: Place | None, later: Place) -> Place:
    if earlier is None or earlier[0] != later[0]:
        return (later[0], later[1] - 1)
    return just_after(earlier, later)


def sorted_order(creature_ids: Sequence[str], places: Mapping[str, Place]) -> tuple[str, ...]:
    return tuple(sorted(creature_ids, key=lambda creature_id: places.get(creature_id, BOTTOM)))


def following(fight: Encounter, place: Place) -> tuple[str, ...]:
    """Those whose turns are still to come this round."""
    return fight.order[bisect_right(fight.order, place, key=fight.places.__getitem__) :]


def is_in_play(creature: Creature) -> bool:
    """The dead are skipped, unless skipping would give away a secret death."""
    return not creature.dead or creature.concealed


def takes_turn(fight: Encounter, creature: Creature) -> bool:
    return is_in_play(creature) and not (fight.surprise_round and creature.surprised)


def share_a_turn(fight: Encounter, one: Creature, other: Creature) -> bool:
    same_group = one.group is not None and one.group == other.group
    return fight.grouped and same_group and fight.initiative(one.id) == fight.initiative(other.id)


def who_is_next(table: Table, among: Container[str] | None = None) -> str | None:
    """Who acts after the present turn. `among` leaves out those whom the viewer cannot see."""
    fight = table.encounter
    if fight is None or not fight.acting:
        return None
    this_round = (c for c in following(fight, fight.places[fight.acting[-1]]) if takes_turn(fight, table.creatures[c]))
    next_round = (c for c in fight.order if is_in_play(table.creatures[c]))
    return next((c for turns in (this_round, next_round) for c in turns if among is None or c in among), None)
