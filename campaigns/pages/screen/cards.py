"""Which creatures the table screen has room for, and what it shows of each."""

from math import ceil

from msgspec import Struct

from campaigns.audience.creatures import CreatureView, Lasting
from campaigns.audience.tables import TableView
from rules.kernel.max_hp import Health
from rules.model.effects import DAY, HOUR, MINUTE, ROUND
from rules.model.sheet import Status
from rules.registry import RULESETS

ROOM = 30
HEROES_KEPT = 12  # In a crowd, this many of the party stay in view whoever's turn it is.
JUST_PLAYED = 2


class Face(Struct, frozen=True):
    id: str
    name: str
    portrait: str | None


class Mark(Struct, frozen=True):
    """An effect, an affliction with its `total`, or a condition that nothing else shown accounts for."""

    name: str
    left: Lasting | None = None
    total: int = 0

    @property
    def brief(self) -> tuple[int, int] | None:
        """The time left as a count and its unit in seconds, for where there is no room to spell it out."""
        if self.left is None or self.left.time.until == "long_rest":
            return None
        seconds = self.left.time.seconds or ROUND
        unit = next((unit for unit in (DAY, HOUR, MINUTE) if seconds > 2 * unit), ROUND)
        return ceil(seconds / unit), unit


def on_screen(view: TableView) -> tuple[list[CreatureView], int]:
    """The creatures to show, in order, and how many more there is no room for."""
    encounter = view.encounter
    everyone = [view.creatures[key] for key in encounter.order] if encounter else party(view)
    if len(everyone) <= ROOM:
        return everyone, 0
    turn = (encounter.turn or encounter.up_next) if encounter else None
    standing = [c for c in everyone if c.in_party or c.health is not Health.DEAD or c.id == turn]
    if len(standing) <= ROOM:
        return standing, 0
    start = next((place - JUST_PLAYED for place, creature in enumerate(standing) if creature.id == turn), 0)
    around = standing[start:] + standing[:start]
    heroes = [creature.id for creature in around if creature.in_party][:HEROES_KEPT]
    others = [creature.id for creature in around if creature.id not in heroes]
    shown = {*(heroes + others)[: ROOM - 1]}  # The last place counts the rest.
    return [creature for creature in around if creature.id in shown], len(standing) - len(shown)


def party(view: TableView) -> list[CreatureView]:
    return [creature for creature in view.creatures.values() if creature.in_party and not creature.absent]


def face(creature: CreatureView) -> Face:
    return Face(creature.id, creature.name, creature.portrait)


def vitals(creature: CreatureView) -> dict[str, object]:
    glance = creature.glance
    return {
        "health": creature.health,
        "status": glance.status if glance and glance.status not in (Status.UP, Status.DEAD) else None,
        "gauge": glance.gauge if glance and creature.health is not Health.DEAD else None,
        "counted": creature.figures is not None,
        "tally": glance and glance.tally,
    }


def marks(creature: CreatureView, ruleset: str) -> list[Mark]:
    if creature.health is Health.DEAD:
        return []
    afflictions = creature.figures.afflictions if creature.figures else {}
    shown = [Mark(effect.name, effect.left) for effect in creature.effects]
    shown += [Mark(name, total=total) for name, total in afflictions.items()]
    if creature.health is Health.DOWN:
        return shown  # The rest of its conditions only say "down" again.
    known = RULESETS[ruleset].conditions
    covered = {condition for effect in creature.effects for condition in (effect.name, *effect.conditions)}
    covered.update(Status)
    covered.update(name for name, track in RULESETS[ruleset].valued_conditions.items() if track in afflictions)
    covered.update(
        implied for condition in creature.conditions if condition in known for implied in known[condition].implies
    )
    return shown + [Mark(condition) for condition in creature.conditions if condition not in covered]
