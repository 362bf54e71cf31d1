"""Changing a creature's sheet, its name, and who may see it."""

from typing import Any

from msgspec import UNSET, Struct

from rules.kernel.figure import Figure, skill
from rules.kernel.max_hp import max_hp, sheet_modifier
from rules.kernel.scene import Actor, Scene
from rules.model import commands, facts, limits
from rules.model.modifiers import ABILITIES, SAVES
from rules.model.sheet import Kind, Sheet
from rules.model.values import replace
from rules.roster.adding import check_owner, checked_sheet, given_fields
from rules.roster.experience import following_rating
from rules.roster.names import NUMBER, numbered, renumber_if_taken
from rules.time.initiative import leave

_IDENTITY = ("name", "kind", "alias", "notes", "owner", "absent", "archived", "group")


_GM_ONLY = ("alias", "notes", "group")


def edit_creature(scene: Scene, command: commands.EditCreature) -> None:
    who = scene.actor(command.target)
    identity, changes = given_fields(command, _IDENTITY), given_fields(command, Sheet.__struct_fields__)
    check_owner(scene, identity.get("owner"), who.id)
    identity |= {field: identity[field].strip() for field in ("name", "alias") if field in identity}
    if command.whole_group and "alias" in identity and who.now.group:
        _disguise_group(scene, who.now.group, NUMBER.sub("", identity.pop("alias")))
    sheet = _following_scores(who, following_rating(who.now.sheet, replace(who.now.sheet, **changes)), changes)
    _tell_changes(who, who.now, identity)
    _tell_changes(who, who.now.sheet, changes)
    who.now = replace(who.now, **identity)
    if changes:
        rewrite_sheet(who, sheet)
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
    aliases = numbered(alias, len(members), taken)
    aliases[:in_sight] = numbered(alias, in_sight, taken)
    for who, own in zip(members, aliases, strict=True):
        _tell_changes(who, who.now, {"alias": own})
        who.now = replace(who.now, alias=own)


def _tell_changes(who: Actor, old: Struct, given: dict[str, Any]) -> None:
    """Text is not repeated, since it may be long or a secret."""
    for field, value in given.items():
        if value != (before := getattr(old, field)):
            told = value if isinstance(value, int | Kind) else None
            with who.scene.secretly(field in _GM_ONLY):
                who.tell(
                    facts.Edited(field=field, value=told, before=before if type(told) is type(before) is int else None)
                )


def _following_scores(who: Actor, new: Sheet, given: dict[str, Any]) -> Sheet:
    """A typed maximum, saves and skills move with a changed modifier, unless the same edit sets them."""
    rules, old = who.rules, who.now.sheet
    unchanged = replace(new, **{ability: getattr(old, ability) for ability in ABILITIES})

    def moved(figure: Figure) -> int:
        total = figure.printed(new) + figure.printed_modifier(new) - figure.printed_modifier(unchanged)
        return min(max(total, -limits.BONUS), limits.BONUS)

    followers: dict[str, Any] = {save: moved(rules.figures[save]) for save in SAVES if getattr(new, save) is not None}
    followers["skills"] = {name: moved(skill(name, rules.skills)) for name in new.skills}
    if new.max_hp:
        change = sheet_modifier(rules, new) - sheet_modifier(rules, unchanged)
        followers["max_hp"] = min(max(new.max_hp + new.total_level * change, 1), limits.AMOUNT)
    return replace(new, **{name: value for name, value in followers.items() if name not in given})


def rewrite_sheet(who: Actor, sheet: Sheet) -> None:
    """Current hit points rise with the maximum, but an edit alone never lifts a creature from a floor of 0."""
    before = who.now
    who.now = replace(who.now, sheet=checked_sheet(sheet))
    raised = max_hp(who.rules, who.now) - max_hp(who.rules, before)
    who.rules.resize(who, before, max(raised, 0) if before.hp > 0 else 0)


def set_hidden(scene: Scene, command: commands.SetHidden) -> None:
    for who in scene.each(command.targets):
        _set_hidden(who, command.hidden)


def _set_hidden(who: Actor, hidden: bool) -> None:
    if hidden != who.now.hidden:
        who.now = replace(who.now, hidden=hidden)
        who.tell(facts.Hidden() if hidden else facts.Revealed())
        if not hidden:
            renumber_if_taken(who)
