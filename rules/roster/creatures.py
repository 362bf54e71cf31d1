"""Adding, editing and removing creatures."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import replace

from rules import commands, limits
from rules.amounts import average
from rules.consequences import settle
from rules.corrections import put_at
from rules.creature import Creature
from rules.effects import TempHp
from rules.events import EventKind, Figure, Rule
from rules.experience import following_rating
from rules.expiry import break_concentration, release
from rules.initiative import join, leave, rejoin
from rules.life import reveal_fate
from rules.maximum import TOUGHNESS_AT_LEAST, fixed_value, max_hp, sheet_modifier
from rules.refusals import Reason, Refusal
from rules.returning import catch_up
from rules.scene import Actor, Scene
from rules.sheet import ClassLevels, Kind, Sheet, Status, Trait, modifier
from rules.wear import carry_over

_IDENTITY = ("name", "kind", "alias", "notes", "owner", "absent", "archived", "group")
_GM_ONLY = ("alias", "notes", "group")
NUMBER = re.compile(r" ([0-9]{1,4})$")


def add_creature(scene: Scene, command: commands.AddCreature) -> None:
    added = create(scene, command)
    if command.initiative is not UNSET and scene.encounter:
        join(scene, {who.id: command.initiative for who in added}, share=True)


def create(scene: Scene, command: commands.AddCreature) -> list[Actor]:
    _require_room(scene, command.count)
    sheet = checked_sheet(Sheet(**_given(command, Sheet.__struct_fields__)))
    _check_owner(scene, command.owner)
    group = scene.dice.new_id() if command.count > 1 else None
    # A gap in the numbers would give hidden creatures away, so visible ones count on from the visible alone.
    peers = [c for c in scene.creatures.values() if command.hidden or not c.hidden]
    # So would a number that counts a true name behind an alias.
    taken = [c.name if command.alias or command.hidden else c.alias or c.name for c in peers]
    names = _numbered(command.name, command.count, [] if command.kind is Kind.PC else taken)
    aliases = _numbered(command.alias, command.count, [c.alias for c in peers])
    added = []
    for name, alias in zip(names, aliases, strict=True):
        last = next(reversed(scene.creatures.values()), None)
        creature = Creature(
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


def _require_room(scene: Scene, count: int) -> None:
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
    with who.announcing(EventKind.ADDED, None, max_hp=maximum):
        put_at(who, maximum if command.hp is None else command.hp)
        if command.wear:
            carry_over(who, command.wear)
    settle(scene)
    return who


def _unused_id(scene: Scene) -> str:
    while (creature_id := scene.dice.new_id()) in scene.creatures:
        pass
    return creature_id


def _numbered(name: str, count: int, taken: Sequence[str]) -> list[str]:
    """Copies count on from those at the table. A single creature keeps its name, unless that is in use."""
    name = name.strip()
    stem = (NUMBER.sub("", name) if name in taken else name)[: limits.NAME - len(f" {limits.CREATURES}")]
    pattern = re.compile(rf"{re.escape(stem)}(?:{NUMBER.pattern})?")
    highest = max((int(match[1] or 1) for other in taken if (match := pattern.fullmatch(other))), default=0)
    if not name or (count == 1 and not highest and name not in taken):
        return [name] * count
    return [f"{stem} {highest + number}" for number in range(1, count + 1)]


def _given(command: Struct, names: Sequence[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(command, name)) is not UNSET}


def checked_sheet(sheet: Sheet) -> Sheet:
    typical = average(sheet.hp_dice) if sheet.hp_dice else None
    if sum(taken.levels for taken in sheet.classes) > limits.LEVEL:
        raise Refusal(Reason.TOO_MANY, limit=limits.LEVEL)
    for taken in sheet.classes:
        for roll in filter(None, taken.rolls):
            if roll > taken.hit_die:
                raise Refusal(Reason.NOT_ON_DIE, result=roll, die=taken.hit_die)
    if sheet.max_hp or sheet.classes:
        return sheet
    if typical is None:
        raise Refusal(Reason.NO_HIT_POINTS)
    return replace(sheet, max_hp=max(typical, 1))


def _check_owner(scene: Scene, owner: str | None, owned: str | None = None) -> None:
    if owner is not None and (scene.actor(owner).now.kind is not Kind.PC or owner == owned):
        raise Refusal(Reason.BAD_OWNER)


def edit_creature(scene: Scene, command: commands.EditCreature) -> None:
    who = scene.actor(command.target)
    identity, changes = _given(command, _IDENTITY), _given(command, Sheet.__struct_fields__)
    _check_owner(scene, identity.get("owner"), who.id)
    identity |= {field: identity[field].strip() for field in ("name", "alias") if field in identity}
    if command.whole_group and "alias" in identity and who.now.group:
        _disguise_group(scene, who.now.group, identity.pop("alias"))
    sheet = _following_con(who, following_rating(who.now.sheet, replace(who.now.sheet, **changes)), changes)
    _tell_changes(who, who.now, identity)
    _tell_changes(who, who.now.sheet, changes)
    who.ensure(**identity)
    if changes:
        _rewrite_sheet(who, sheet)
    if command.hidden is not UNSET:
        _set_hidden(who, command.hidden)
    if identity.get("archived") or identity.get("absent"):
        leave(scene, [who])


def _disguise_group(scene: Scene, group: str, alias: str) -> None:
    members = scene.each(c.id for c in list(scene.creatures.values()) if c.group == group)
    taken = [c.alias for c in scene.creatures.values() if c.group != group and not c.hidden]
    # The hidden come last, so that they leave no gap in the numbers.
    members.sort(key=lambda who: who.now.hidden)
    in_sight = sum(not who.now.hidden for who in members)
    aliases = _numbered(alias, len(members), taken)
    aliases[:in_sight] = _numbered(alias, in_sight, taken)
    for who, own in zip(members, aliases, strict=True):
        _tell_changes(who, who.now, {"alias": own})
        who.ensure(alias=own)


def _tell_changes(who: Actor, old: Struct, given: dict[str, Any]) -> None:
    """Text is not repeated, since it may be long or a secret."""
    for field, value in given.items():
        if value != (before := getattr(old, field)):
            figures: dict[str, Figure] = {"value": value} if isinstance(value, int | Kind) else {}
            if type(value) is type(before) is int:
                figures["before"] = before
            with who.scene.secretly(field in _GM_ONLY):
                who.scene.record(EventKind.EDITED, who.id, None, {"field": field, **figures})


def _following_con(who: Actor, new: Sheet, given: dict[str, Any]) -> Sheet:
    """A changed modifier changes every level, so typed figures move with it unless the same edit sets them."""
    old = who.now.sheet
    if new.max_hp and "max_hp" not in given:
        change = sheet_modifier(who.rules, new) - sheet_modifier(who.rules, replace(new, con=old.con, cha=old.cha))
        new = replace(new, max_hp=min(max(new.max_hp + new.total_level * change, 1), limits.AMOUNT))
    if new.con_save is not None and "con_save" not in given:
        moved = new.con_save + modifier(new.con) - modifier(old.con)
        new = replace(new, con_save=min(max(moved, -limits.BONUS), limits.BONUS))
    return new


def _rewrite_sheet(who: Actor, sheet: Sheet) -> None:
    """Current hit points rise with the maximum, but an edit alone never lifts a 5e creature from 0."""
    before = who.now
    who.set(sheet=checked_sheet(sheet))
    raised = max_hp(who.rules, who.now) - max_hp(who.rules, before)
    who.rules.resize(who, before, max(raised, 0) if before.hp > 0 else 0)


def level_up(scene: Scene, command: commands.LevelUp) -> None:
    who = scene.actor(command.target)
    sheet, before = who.now.sheet, max_hp(scene.rules, who.now)
    if sheet.total_level >= limits.LEVEL:
        raise Refusal(Reason.TOO_MANY, limit=limits.LEVEL)
    classes, name = list(sheet.classes), command.name.strip()
    same = [i for i, taken in enumerate(classes) if taken.name.casefold() == name.casefold() or not name]
    same = [i for i in same if command.hit_die in (None, classes[i].hit_die)]
    die = classes[same[-1]].hit_die if same else command.hit_die or scene.rules.classes.get(name.casefold())
    if die is None:
        raise Refusal(Reason.NEEDS_HIT_DIE)
    roll = scene.roll(f"1d{die}", who.id) if command.roll else None
    if same:
        taken = classes[same[-1]]
        earlier = taken.levels - (same[-1] == 0)
        rolls = (*taken.rolls, *[None] * earlier)[:earlier]
        classes[same[-1]] = replace(
            taken, levels=taken.levels + 1, rolls=(*rolls, roll) if roll else taken.rolls[:earlier]
        )
    elif classes:
        classes.append(ClassLevels(name=name, hit_die=die, rolls=(roll,) if roll else ()))
    new = replace(sheet, classes=tuple(classes), level=sheet.total_level + 1 if sheet.level or not classes else None)
    if sheet.max_hp:
        gained = max((roll or fixed_value(die)) + sheet_modifier(scene.rules, sheet), 1) + sheet.hp_per_level
        gained += Trait.TOUGHNESS in sheet.traits and sheet.total_level >= TOUGHNESS_AT_LEAST
        new = replace(new, max_hp=min(sheet.max_hp + max(gained, 1), limits.AMOUNT))
    with who.announcing(EventKind.LEVELLED, Rule.LEVEL_UP, level=new.total_level) as figures:
        _rewrite_sheet(who, new)
        figures["gained"] = max_hp(scene.rules, who.now) - before


def set_hidden(scene: Scene, command: commands.SetHidden) -> None:
    for who in scene.each(command.targets):
        _set_hidden(who, command.hidden)


def _set_hidden(who: Actor, hidden: bool) -> None:
    if hidden != who.now.hidden:
        who.set(hidden=hidden)
        who.tell(EventKind.HIDDEN if hidden else EventKind.REVEALED)
        if not hidden:
            _renumber_if_taken(who)


def _renumber_if_taken(who: Actor) -> None:
    others = [c for c in who.scene.creatures.values() if c.id != who.id and not c.hidden]
    for field in ("alias",) if who.now.kind is Kind.PC else ("name", "alias"):
        shows = field == "name" and not who.now.alias
        taken = [other.alias or other.name if shows else getattr(other, field) for other in others]
        if (own := getattr(who.now, field)) in taken:
            who.set(**{field: _numbered(own, 1, taken)[0]})


def remove_creature(scene: Scene, command: commands.RemoveCreature) -> None:
    remove(scene, [scene.actor(command.target)])


def remove_creatures(scene: Scene, command: commands.RemoveCreatures) -> None:
    remove(scene, scene.each(command.targets))


def remove(scene: Scene, leaving: Sequence[Actor]) -> None:
    gone = {who.id for who in leaving}
    for who in leaving:
        who.tell(EventKind.REMOVED)
        break_concentration(who, Rule.CONCENTRATION_BROKEN)
        for effect in who.now.effects:
            release(who, effect)
        # Passing its turn on must play nothing more for it.
        who.set(effects=(), temp=(), archived=True, concealed=False)
        who.settled = who.now
    leave(scene, leaving)
    settle(scene)
    for creature_id in gone:
        del scene.creatures[creature_id]
    for creature in [c for c in scene.creatures.values() if c.owner in gone or c.offers]:
        scene.actor(creature.id).ensure(
            owner=None if creature.owner in gone else creature.owner,
            offers=tuple(offer for offer in creature.offers if offer.terms.source not in gone),
        )


def bring_back(scene: Scene, command: commands.BringBack) -> None:
    past = scene.past(command.entry, command.target)
    if past.after or command.target in scene.creatures:
        raise Refusal(Reason.NOT_REMOVED)
    _require_room(scene, 1)
    creature, numbers = past.before, {other.added for other in scene.creatures.values()}
    place = past.fight and past.fight.places.get(creature.id)
    scene.creatures[creature.id] = replace(
        creature,
        added=max(numbers) + 1 if creature.added in numbers else creature.added,
        owner=creature.owner if creature.owner in scene.creatures else None,
        offers=(),
        prompts=creature.prompts if place else (),
        yet_to_act=creature.yet_to_act and bool(place),
        surprised=creature.surprised and bool(place),
        concealed=creature.concealed and scene.options.secret_death_saves,
    )
    scene.creatures = dict(sorted(scene.creatures.items(), key=lambda item: item[1].added))
    who = scene.actor(creature.id)
    who.tell(EventKind.ADDED, hp=creature.hp, max_hp=max_hp(scene.rules, creature))
    if not creature.hidden:
        _renumber_if_taken(who)
    for other in scene.each(c.id for c in past.bystanders.values() if c.owner == who.id):
        other.ensure(owner=other.now.owner or who.id)
    if past.fight and who.id in past.fight.order:
        rejoin(who, place or None)
    catch_up(who, past)


def set_options(scene: Scene, command: commands.SetOptions) -> None:
    before = scene.options
    scene.options = replace(before, **_given(command, before.__struct_fields__))
    for option in before.__struct_fields__:
        if (value := getattr(scene.options, option)) != getattr(before, option):
            scene.tell(EventKind.OPTIONS_SET, option=option, value=scene.rules.bloodied if value is None else value)
    if scene.options.secret_death_saves != before.secret_death_saves:
        for who in scene.each([c.id for c in scene.creatures.values() if c.in_party]):
            if who.now.concealed:
                reveal_fate(who)
            elif scene.options.secret_death_saves and who.now.status is Status.DYING:
                who.set(concealed=True)
