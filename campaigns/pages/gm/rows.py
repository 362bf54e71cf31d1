"""The GM's list. A creature is three small fragments, so that a hit sends its hit points and nothing else."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import mode
from typing import NamedTuple

import msgspec
from msgspec import Struct

from campaigns.audience.creatures import CreatureView
from campaigns.audience.figures import Figures
from campaigns.audience.tables import EncounterView, TableView
from campaigns.pages.fragments import Fragment, kept_with_the_view
from campaigns.pages.marks import Armor, armor, tracks
from campaigns.wording.doom import doom_text
from rules.model.creature import Creature, PromptKind
from rules.model.sheet import Status
from rules.model.table import Reminder
from rules.queries.vitals import CounterState

Squad = Sequence[CreatureView]


class Shown(Struct, frozen=True):
    """All that a creature's panel shows. The page fetches the panel again when the stamp of this changes."""

    parts: tuple[object, ...]

    @property
    def stamp(self) -> str:
        return f"{zlib.crc32(msgspec.json.encode(self.parts)):x}"


class Meter(Struct, frozen=True):
    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int
    status: Status


class Armored(NamedTuple):
    key: str
    ac: Armor


def known(creature: CreatureView) -> tuple[Figures, Creature]:
    """What the GM's view of a creature always has."""
    assert creature.figures is not None
    assert creature.truth is not None
    return creature.figures, creature.truth


def squads(creatures: Iterable[CreatureView], fight: EncounterView | None = None) -> list[Squad]:
    """Neighbours that share a group and an initiative share a row."""
    initiative = fight.initiative if fight else {}
    runs = groupby(creatures, lambda creature: (creature.group or creature.id, initiative.get(creature.id)))
    return [list(run) for _, run in runs]


def fighting(view: TableView) -> list[Squad]:
    fight = view.encounter
    return squads((view.creatures[key] for key in fight.order), fight) if fight else []


def stem(squad: Squad) -> str:
    """What the names of numbered copies share: "Goblin " for Goblin 11 and Goblin 12."""
    if len(squad) == 1:
        return ""
    return Counter(member.name[: member.name.rfind(" ") + 1] for member in squad).most_common(1)[0][0]


def rows(view: TableView) -> Iterator[Fragment]:
    fight = view.encounter
    if fight:
        yield from _order(view, fight)
        outside = [creature for creature in view.creatures.values() if creature.id not in fight.initiative]
        if outside:
            yield from _section("outside", outside, fight)
    else:
        yield from _section("party", [creature for creature in view.creatures.values() if creature.in_party])
        yield from _section("others", [creature for creature in view.creatures.values() if not creature.in_party])


def _order(view: TableView, fight: EncounterView) -> Iterator[Fragment]:
    reminders = list(enumerate(fight.reminders))
    if fight.round == 0:
        yield Fragment("gathering", "gm/live/section.html", {"empty": False})
    for squad in fighting(view):
        count = fight.initiative[squad[0].id]
        while reminders and (count is None or reminders[0][1].count > count):
            yield _reminder(*reminders.pop(0), fight)
        yield _row(squad[0], squad[1:], fight)
    for number, reminder in reminders:
        yield _reminder(number, reminder, fight)


def _reminder(number: int, reminder: Reminder, fight: EncounterView) -> Fragment:
    return Fragment(f"reminder{number}", "gm/live/reminder.html", {"it": reminder, "due": reminder.name in fight.due})


def _section(name: str, creatures: list[CreatureView], fight: EncounterView | None = None) -> Iterator[Fragment]:
    yield Fragment(name, "gm/live/section.html", {"empty": not creatures})
    for squad in squads(creatures):
        yield _row(squad[0], squad[1:], fight)


@kept_with_the_view
def _row(first: CreatureView, others: Squad, fight: EncounterView | None) -> Fragment:
    squad = [first, *others]
    key, shared = first.id, stem(squad)
    usual = _usual_armor(squad) if len(squad) > 1 else None
    cells = [_cell(member, shared, fight, usual and usual.ac) for member in squad]
    if usual:
        label = {"name": shared.strip() or first.name, "size": len(squad), "ac": usual.ac, "key": usual.key}
        cells.insert(0, Fragment(f"g-{key}", "gm/live/squad.html", label))
    if fight:
        count = {
            "placed": key in fight.initiative,
            "count": fight.initiative.get(key),
            "acting": any(member.id in fight.acting for member in squad),
        }
        cells.insert(0, Fragment(f"i-{key}", "gm/live/count.html", count))
    return Fragment(f"r-{key}", "gm/live/row.html", {"squad": len(squad) > 1, "counted": bool(fight)}, cells)


def _usual_armor(squad: Squad) -> Armored:
    """The AC that most of those still standing have, and one who has it."""
    members = [known(member) for member in squad]
    standing = [(figures, truth) for figures, truth in members if figures.conscious] or members
    armored = [Armored(truth.id, armor(figures, truth.sheet)) for figures, truth in standing]
    usual = mode(member.ac for member in armored)
    return next(member for member in armored if member.ac == usual)


def _spent_off_turn(creature: CreatureView) -> tuple[CounterState, ...]:
    """Legendary actions are used while the panel shows someone else."""
    counters = creature.controls.counters if creature.controls else ()
    return tuple(counter for counter in counters if counter.refill == "turn")


@kept_with_the_view
def _cell(creature: CreatureView, shared: str, fight: EncounterView | None, squad_ac: Armor | None) -> Fragment:
    key = creature.id
    figures, truth = known(creature)
    hold = fight.holds.get(key) if fight else None
    place = fight and (key in fight.initiative, key in fight.acting, hold)
    shown = Shown(
        (
            (creature.kind, creature.hidden, creature.absent, creature.portrait, creature.conditions, creature.effects),
            (truth.name, truth.alias, truth.notes, truth.owner, truth.group, truth.concealed),
            (figures.status, figures.ac, figures.concentrating, figures.form, figures.hit_dice),
            (figures.figures, figures.totals, truth.effects),
            creature.controls,
            place,
        )
    )
    meter = Meter(figures.hp, figures.max_hp, figures.temp_hp, figures.nonlethal, figures.status)
    dying = figures.status is Status.DYING
    in_danger = dying or (figures.hp < 0 and figures.status is not Status.DEAD)
    ac = armor(figures, truth.sheet)
    marks = {
        "key": key,
        "ac": None if squad_ac and (ac == squad_ac or truth.dead) else ac,
        "hidden": creature.hidden,
        "absent": creature.absent,
        "surprised": truth.surprised,
        "flat_footed": truth.yet_to_act and "flat-footed" in creature.conditions,
        "hold": hold,
        "effects": creature.effects,
        "form": figures.form,
        "concentrating": figures.concentrating,
        "tracks": tracks(figures),
        "counters": _spent_off_turn(creature) if fight and figures.conscious else (),
        "dying": figures if dying else None,
        "doom": figures.doom and doom_text(figures.doom),
        "dies_at": figures.dies_at if in_danger else None,
        "regeneration_off": truth.misses_regeneration,
        "prompt": next((roll.id for roll in figures.prompts if roll.kind is not PromptKind.LEGENDARY_RESISTANCE), None),
    }
    name = {"key": key, "name": creature.name, "stem": shared, "dead": truth.dead, "shown": shown}
    parts = (
        Fragment(f"n-{key}", "gm/live/name.html", name),
        Fragment(f"h-{key}", "gm/live/meter.html", {"meter": meter, "health": creature.health}),
        Fragment(f"m-{key}", "gm/live/marks.html", marks),
    )
    return Fragment(f"c-{key}", "gm/live/cell.html", {"key": key}, parts)
