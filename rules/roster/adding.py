"""Adding creatures."""

from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct

from rules.kernel.max_hp import max_hp
from rules.kernel.scene import Actor, Scene
from rules.mechanics.consequences import settle
from rules.model import commands, facts, limits
from rules.model.action_checks import check_action
from rules.model.amounts import average, most
from rules.model.creature import Creature
from rules.model.effects import TempHp
from rules.model.modifiers import checked_modifiers
from rules.model.refusals import Reason, Refusal, TooLong
from rules.model.sheet import Kind, Sheet
from rules.model.values import replace
from rules.roster.carried_over import carry_over
from rules.roster.corrections import put_at
from rules.roster.names import names_in_use, numbered
from rules.time.initiative import join


def add_creature(scene: Scene, command: commands.AddCreature) -> None:
    added = create(scene, command)
    if command.initiative is not UNSET and scene.encounter:
        join(scene, {who.id: command.initiative for who in added}, share=True)


def create(scene: Scene, command: commands.AddCreature) -> list[Actor]:
    require_room(scene, command.count)
    sheet = checked_sheet(Sheet(**given_fields(command, Sheet.__struct_fields__)))
    check_owner(scene, command.owner)
    group = scene.dice.new_id() if command.count > 1 else None
    # A gap in the numbers would give hidden creatures away, so visible ones count on from the visible alone.
    peers = [c for c in scene.creatures.values() if command.hidden or not c.hidden]
    taken = names_in_use(peers, unseen=bool(command.alias) or command.hidden)
    names = numbered(command.name, command.count, [] if command.kind is Kind.PC else taken)
    aliases = numbered(command.alias, command.count, [c.alias for c in peers])
    added = []
    for name, alias in zip(names, aliases, strict=True):
        last = next(reversed(scene.creatures.values()), None)
        creature = scene.rules.creature(
            id=_unused_id(scene),
            added=last.added + 1 if last else 1,
            name=name,
            kind=command.kind,
            hidden=command.hidden,
            alias=alias,
            notes=command.notes,
            owner=command.owner,
            group=group,
            sheet=sheet,
            hp=0,
            temp=(TempHp(command.temp_hp),) if command.temp_hp else (),
        )
        added.append(_bring_in(scene, creature, command))
    return added


def require_room(scene: Scene, count: int) -> None:
    if len(scene.creatures) + count > limits.CREATURES:
        raise Refusal(Reason.TOO_MANY, limit=limits.CREATURES, of="creatures")


def _bring_in(scene: Scene, creature: Creature, command: commands.AddCreature) -> Actor:
    if command.roll_hp and command.hp_dice:
        rolled = max(scene.roll(command.hp_dice, creature.id), 1)
        creature = replace(creature, sheet=replace(creature.sheet, max_hp=rolled))
    maximum = max_hp(scene.rules, creature)
    if maximum < 1:
        raise Refusal(Reason.NO_HIT_POINTS)
    scene.creatures[creature.id] = replace(creature, hp=maximum)
    who = scene.actor(creature.id)
    mark = scene.mark()
    put_at(who, maximum if command.hp is None else command.hp)
    if command.wear:
        carry_over(who, command.wear)
    who.tell(facts.Added(hp=who.now.hp, max_hp=maximum), at=mark)
    settle(scene)
    return who


def _unused_id(scene: Scene) -> str:
    while (creature_id := scene.dice.new_id()) in scene.creatures:
        pass
    return creature_id


def given_fields(command: Struct, names: Sequence[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(command, name)) is not UNSET}


def checked_sheet(sheet: Sheet) -> Sheet:
    sheet = replace(sheet, included=checked_modifiers(sheet.included)) if sheet.included else sheet
    for action in sheet.actions:
        check_action(action)
    for counter in sheet.counters:
        most(counter.cooldown or 0)
    typical = average(sheet.hp_dice) if sheet.hp_dice else None
    if sum(taken.levels for taken in sheet.classes) > limits.LEVEL:
        raise TooLong(limits.LEVEL)
    for taken in sheet.classes:
        for roll in filter(None, taken.rolls):
            if roll > taken.hit_die:
                raise Refusal(Reason.NOT_ON_DIE, result=roll, die=taken.hit_die)
    if sheet.max_hp or sheet.classes:
        return sheet
    if typical is None:
        raise Refusal(Reason.NO_HIT_POINTS)
    return replace(sheet, max_hp=max(typical, 1))


def check_owner(scene: Scene, owner: str | None, owned: str | None = None) -> None:
    if owner is not None and (scene.actor(owner).now.kind is not Kind.PC or owner == owned):
        raise Refusal(Reason.BAD_OWNER)
