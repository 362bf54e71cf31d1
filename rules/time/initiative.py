"""Joining the order, moving within it and leaving it."""

from collections.abc import Mapping, Sequence

from rules.kernel.conditions import is_conscious
from rules.kernel.resolver import resolve
from rules.kernel.scene import Actor, Scene
from rules.mechanics.prompts import roll_all_prompts
from rules.model import facts, limits
from rules.model.commands import ActNow, Delay, LeaveEncounter, Ready, RemoveReminder, Reorder, SetInitiative
from rules.model.effects import Place
from rules.model.events import Rule
from rules.model.order import following, just_after, just_before, place_for, sorted_order
from rules.model.refusals import Reason, Refusal
from rules.model.table import Hold, Reminder
from rules.model.values import replace
from rules.time.turns import advance, begun_fight, end_turn, end_turn_bound_effects, give_turn


def join(scene: Scene, totals: Mapping[str, int | None], roll: bool = True, share: bool = False) -> None:
    """Give creatures their initiative. A null total is rolled, once for a group that shares it, or left to wait."""
    fight = scene.fight
    places: dict[str, Place] = {}
    shared: dict[str, int] = {}
    for who in scene.each(totals):
        total, group = totals[who.id], who.now.group if share or fight.grouped else None
        if total is not None:
            who.tell(facts.Initiative(total=total))
        elif group in shared:
            total = shared[group]
        elif roll:
            total = _roll_initiative(who)
        else:
            continue
        if group:
            shared.setdefault(group, total)
        places[who.id] = place_for(who.now, total, resolve(who.rules, who.now, "initiative_bonus").total)
    _move(scene, places, newcomers=list(totals))


def rejoin(who: Actor, place: Place | None) -> None:
    """At its old place, unless it had none yet or someone has taken it."""
    fight = who.scene.fight
    if place is None or place in fight.places.values():
        join(who.scene, {who.id: -place[0] if place else None}, roll=not fight.gathering)
    else:
        _move(who.scene, {who.id: place}, newcomers=[who.id])


def _roll_initiative(who: Actor) -> int:
    hampered = who.now.surprised and who.rules.surprise is Rule.SURPRISE_DISADVANTAGE
    check = resolve(who.rules, who.now, "initiative_bonus").check(0)
    roll = check._replace(disadvantage=check.disadvantage or hampered, fails=False).roll(who.scene.dice)
    rule = Rule.SURPRISE_DISADVANTAGE if hampered else Rule.INITIATIVE
    who.tell(facts.Initiative(total=roll.total, modifier=roll.modifier), rule, rolls=roll.rolls)
    return roll.total


def _move(scene: Scene, moved: Mapping[str, Place], newcomers: Sequence[str] = ()) -> None:
    """The turn stays with its creature. A member that moves away from an acting group leaves the turn to the rest."""
    fight = scene.fight
    places = {**fight.places, **moved}
    acting = sorted_order([c for c in fight.acting if c not in moved] or fight.acting, places)
    order = sorted_order(list(dict.fromkeys((*fight.order, *newcomers))), places)
    scene.fight = replace(scene.fight, places=places, order=order, acting=acting, turn=acting[0] if acting else None)


def set_initiative(scene: Scene, command: SetInitiative) -> None:
    who = scene.actor(command.target)
    group = who.now.group if command.group else None
    mates = [c for c in scene.fight.order if group and scene.creatures[c].group == group]
    join(scene, dict.fromkeys([who.id, *mates], command.initiative), share=command.group)


def reorder(scene: Scene, command: Reorder) -> None:
    moving = _fighting(scene, command.targets)
    ids = {who.id for who in moving}
    fight = scene.fight
    others = [c for c in fight.order if c in fight.places and c not in ids]
    if command.before and scene.actor(command.before).id not in others:
        raise Refusal(Reason.NOT_IN_ENCOUNTER)
    if others:
        _insert(scene, moving, others, others.index(command.before) if command.before else len(others))
        moving[0].tell(facts.Reordered())


def _insert(scene: Scene, moving: Sequence[Actor], others: Sequence[str], index: int) -> None:
    places = scene.fight.places
    earlier = places[others[index - 1]] if index else None
    later = places[others[index]] if index < len(others) else None
    moved = {}
    for who in moving:
        if later:
            earlier = just_before(earlier, later)
        elif earlier:
            earlier = just_after(earlier, None)
        moved[who.id] = earlier or places[who.id]
    _move(scene, moved)


def _fighting(scene: Scene, creature_ids: Sequence[str]) -> list[Actor]:
    actors = scene.each(creature_ids)
    if not set(creature_ids) <= set(scene.fight.order):
        raise Refusal(Reason.NOT_IN_ENCOUNTER)
    return actors


def leave_encounter(scene: Scene, command: LeaveEncounter) -> None:
    leaving = _fighting(scene, command.targets)
    for who in leaving:
        who.tell(facts.Left())
    leave(scene, leaving)


def leave(scene: Scene, leaving: Sequence[Actor]) -> None:
    """Effects that wait for their turns end, and a turn that was theirs passes on."""
    gone = {who.id for who in leaving}
    end_turn_bound_effects(scene, gone)
    fight = scene.encounter
    if fight is None or gone.isdisjoint(fight.order):
        return
    for who in leaving:
        who.now = replace(who.now, surprised=False, yet_to_act=False)
    scene.fight = replace(
        scene.fight,
        order=tuple(c for c in fight.order if c not in gone),
        places={c: place for c, place in fight.places.items() if c not in gone},
        holds={c: hold for c, hold in fight.holds.items() if c not in gone},
    )
    if fight.acting:
        _give_up_turn(scene, gone, fight.places[fight.acting[-1]])


def _give_up_turn(scene: Scene, those: set[str], reached: Place) -> None:
    acting = tuple(c for c in scene.fight.acting if c not in those)
    scene.fight = replace(scene.fight, acting=acting, turn=acting[0] if acting else None)
    if not acting:
        scene.fight = replace(scene.fight, due=())
        advance(scene, reached)


def delay(scene: Scene, command: Delay) -> None:
    who = _hold(scene, command.target, Hold("delay", scene.fight.round))
    who.tell(facts.Delayed(), Rule.DELAY)
    roll_all_prompts(scene)
    _give_up_turn(scene, {who.id}, scene.fight.places[scene.fight.acting[-1]])


def ready(scene: Scene, command: Ready) -> None:
    who = _hold(scene, command.target, Hold("ready", scene.fight.round))
    who.tell(facts.Readied(), Rule.READY)
    if scene.fight.acting == (who.id,):
        _give_up_turn(scene, {who.id}, end_turn(scene))


def _hold(scene: Scene, creature_id: str, hold: Hold) -> Actor:
    who = _able_to_act(scene, creature_id)
    if who.id not in scene.fight.acting:
        raise Refusal(Reason.NOT_ITS_TURN)
    scene.fight = replace(scene.fight, holds={**scene.fight.holds, who.id: hold})
    return who


def _able_to_act(scene: Scene, creature_id: str) -> Actor:
    who = scene.actor(creature_id)
    begun_fight(scene)
    if not is_conscious(scene.rules, who.now):
        raise Refusal(Reason.NOT_CONSCIOUS)
    return who


def act_now(scene: Scene, command: ActNow) -> None:
    """A delayed turn comes after the acting creature's, and a readied action ahead of it."""
    who = _able_to_act(scene, command.target)
    hold = scene.fight.holds.get(who.id)
    if hold is None:
        raise Refusal(Reason.NOT_HOLDING)
    scene.drop_hold(who.id)
    who.tell(facts.Acted(), Rule.DELAY if hold.kind == "delay" else Rule.READY)
    if hold.kind == "delay":
        reached = end_turn(scene)
        later = [scene.fight.places[c] for c in following(scene.fight, reached) if c != who.id]
        _move(scene, {who.id: just_after(reached, later[0] if later else None)})
        scene.fight = replace(scene.fight, due=())
        give_turn(scene, who.id, resuming=hold.round == scene.fight.round)
    elif scene.rules.readying_moves and who.id not in scene.fight.acting:
        others = [c for c in scene.fight.order if c != who.id]
        _insert(scene, [who], others, others.index(scene.fight.acting[0]))


def add_reminder(scene: Scene, command: Reminder) -> None:
    reminder = Reminder(command.name.strip(), command.count)
    others = [other for other in scene.fight.reminders if other.name != reminder.name]
    if len(others) >= limits.REMINDERS:
        raise Refusal(Reason.TOO_MANY, limit=limits.REMINDERS)
    scene.fight = replace(scene.fight, reminders=tuple(sorted([*others, reminder], key=lambda each: -each.count)))
    with scene.secretly():
        scene.tell(facts.ReminderSet(reminder=reminder.name, count=reminder.count))


def remove_reminder(scene: Scene, command: RemoveReminder) -> None:
    fight = scene.fight
    others = tuple(other for other in fight.reminders if other.name != command.name)
    if others == fight.reminders:
        raise Refusal(Reason.NO_SUCH_REMINDER)
    scene.fight = replace(scene.fight, reminders=others, due=tuple(name for name in fight.due if name != command.name))
    with scene.secretly():
        scene.tell(facts.ReminderRemoved(reminder=command.name))
