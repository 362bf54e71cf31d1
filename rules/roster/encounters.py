"""Starting a fight, adding to it and ending it."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET

from rules.kernel.scene import Scene
from rules.mechanics.prompts import roll_all_prompts, withdraw_standing_prompts
from rules.model import facts
from rules.model.commands import AddCreature, BeginEncounter, EndEncounter, Reinforce, StartEncounter
from rules.model.events import Rule
from rules.model.order import TOP, is_in_play
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Kind
from rules.model.table import Encounter
from rules.model.values import replace
from rules.roster.adding import create
from rules.roster.removing import remove
from rules.time.clock import move_on_from_rest
from rules.time.initiative import add_reminder, join
from rules.time.turns import advance, close_encounter


def start_encounter(scene: Scene, command: StartEncounter) -> None:
    scene.require_peace()
    name = command.name.strip()
    scene.tell(facts.EncounterStarted(encounter=name))
    newcomers = _create_all(scene, command.creatures)
    totals = {**command.initiative, **newcomers}
    if not any(is_in_play(who.now) for who in scene.each(totals)):
        raise Refusal(Reason.NOBODY_TO_FIGHT)
    withdraw_standing_prompts(scene)
    move_on_from_rest(scene)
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
        who.now = replace(who.now, surprised=who.id in surprised)


def _first_round(scene: Scene) -> None:
    """A surprise round needs some who are aware and some who are not."""
    rules = scene.rules
    fighting = scene.living(scene.fight.order)
    surprised = [who for who in fighting if who.now.surprised]
    surprise_round = rules.surprise is Rule.SURPRISE_ROUND and 0 < len(surprised) < len(fighting)
    for who in surprised:
        who.tell(facts.Surprised(), rules.surprise)
        who.now = replace(who.now, surprised=surprise_round or rules.surprise is Rule.SURPRISE_LOSES_TURN)
    for who in fighting:
        who.now = replace(who.now, yet_to_act=rules.starts_flat_footed)
    scene.fight = replace(scene.fight, round=1, surprise_round=surprise_round)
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
