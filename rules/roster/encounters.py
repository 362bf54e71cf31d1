"""Starting a fight, adding to it and ending it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET

from rules.clock import forget_short_rest
from rules.commands import AddCreature, BeginEncounter, EndEncounter, Reinforce, StartEncounter
from rules.events import EventKind, Rule
from rules.initiative import add_reminder, join
from rules.order import TOP, is_in_play
from rules.prompts import roll_all_prompts, withdraw_standing_prompts
from rules.refusals import Reason, Refusal
from rules.roster import create, remove
from rules.scene import Scene
from rules.sheet import Kind
from rules.table import Encounter
from rules.turns import advance, close_encounter


def start_encounter(scene: Scene, command: StartEncounter) -> None:
    scene.require_peace()
    name = command.name.strip()
    scene.tell(EventKind.ENCOUNTER_STARTED, encounter=name)
    newcomers = _create_all(scene, command.creatures)
    totals = {**command.initiative, **newcomers}
    if not any(is_in_play(who.now) for who in scene.each(totals)):
        raise Refusal(Reason.NOBODY_TO_FIGHT)
    withdraw_standing_prompts(scene)
    forget_short_rest(scene)
    scene.encounter = Encounter(id=scene.dice.new_id(), name=name, round=0, grouped=command.groups)
    for reminder in command.reminders:
        add_reminder(scene, reminder)
    _surprise(scene, totals, [*command.surprised, *(newcomers if command.creatures_surprised else ())])
    join(scene, totals, roll=not command.gather)
    if not command.gather:
        _first_round(scene)


def begin_encounter(scene: Scene, command: BeginEncounter) -> None:
    fight = scene.fight
    if not fight.gathering:
        raise Refusal(Reason.NOT_GATHERING)
    if command.surprised is not None:
        _surprise(scene, [*fight.order, *command.initiative], command.surprised)
    missing = [c for c in fight.order if c not in fight.places and c not in command.initiative]
    join(scene, {**command.initiative, **dict.fromkeys(missing)})
    _first_round(scene)


def _create_all(scene: Scene, bodies: Sequence[AddCreature]) -> dict[str, int | None]:
    return {
        who.id: None if body.initiative is UNSET else body.initiative for body in bodies for who in create(scene, body)
    }


def _surprise(scene: Scene, fighting: Iterable[str], unaware: Sequence[str]) -> None:
    surprised = {who.id for who in scene.each(unaware)}
    for who in scene.each(fighting):
        who.ensure(surprised=who.id in surprised)


def _first_round(scene: Scene) -> None:
    """A surprise round needs some who are aware and some who are not."""
    rules = scene.rules
    fighting = scene.living(scene.fight.order)
    surprised = [who for who in fighting if who.now.surprised]
    surprise_round = rules.surprise is Rule.SURPRISE_ROUND and 0 < len(surprised) < len(fighting)
    for who in surprised:
        who.tell(EventKind.SURPRISED, rules.surprise)
        who.ensure(surprised=surprise_round or rules.surprise is Rule.SURPRISE_LOSES_TURN)
    for who in fighting:
        who.ensure(yet_to_act=rules.starts_flat_footed)
    scene.set_fight(round=1, surprise_round=surprise_round)
    advance(scene, TOP)


def reinforce(scene: Scene, command: Reinforce) -> None:
    gathering = scene.fight.gathering
    totals: Mapping[str, int | None] = {**command.initiative, **_create_all(scene, command.creatures)}
    if not totals:
        raise Refusal(Reason.NOTHING_GIVEN)
    join(scene, totals, roll=not gathering)
    for reminder in command.reminders:
        add_reminder(scene, reminder)


def end_encounter(scene: Scene, command: EndEncounter) -> None:
    fought = scene.fight.order
    roll_all_prompts(scene)
    close_encounter(scene)
    if command.clear:
        remove(scene, [who for who in scene.each(fought) if who.now.kind is Kind.MONSTER])
