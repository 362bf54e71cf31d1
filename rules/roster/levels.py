"""Gaining a level."""

from rules.kernel.max_hp import fixed_value, level_extras, level_gain, max_hp, sheet_modifier
from rules.kernel.scene import Scene
from rules.model import commands, facts, limits
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import ClassLevels, Sheet
from rules.model.values import replace
from rules.roster.editing import rewrite_sheet


def level_up(scene: Scene, command: commands.LevelUp) -> None:
    who = scene.actor(command.target)
    sheet, before = who.now.sheet, max_hp(scene.rules, who.now)
    if sheet.total_level >= limits.LEVEL:
        raise Refusal(Reason.TOO_MANY, limit=limits.LEVEL)
    name, level = command.name.strip(), sheet.total_level + 1
    place = _place_of_class(sheet, name, command.hit_die)
    die = (
        (command.hit_die or scene.rules.classes.get(name.casefold())) if place is None else sheet.classes[place].hit_die
    )
    if die is None:
        raise Refusal(Reason.NEEDS_HIT_DIE)
    roll = scene.roll(f"1d{die}", who.id) if command.roll else None
    classes = list(sheet.classes)
    if place is not None:
        classes[place] = _with_one_more(classes[place], roll, is_first=place == 0)
    elif classes:
        classes.append(ClassLevels(name=name, hit_die=die, rolls=(roll,) if roll else ()))
    new = replace(sheet, classes=tuple(classes), level=level if sheet.level or not classes else None)
    if sheet.max_hp:
        gained = level_gain(roll or fixed_value(die), sheet_modifier(scene.rules, sheet)) + _extras_gained(sheet, level)
        new = replace(new, max_hp=min(sheet.max_hp + max(gained, 1), limits.AMOUNT))
    mark = scene.mark()
    rewrite_sheet(who, new)
    gained = max_hp(scene.rules, who.now) - before
    who.tell(facts.Levelled(level=new.total_level, gained=gained, hp=who.now.hp), Rule.LEVEL_UP, at=mark)


def _place_of_class(sheet: Sheet, name: str, hit_die: int | None) -> int | None:
    """The last class that fits what was given."""
    for place, taken in reversed(list(enumerate(sheet.classes))):
        if name.casefold() in ("", taken.name.casefold()) and hit_die in (None, taken.hit_die):
            return place
    return None


def _with_one_more(taken: ClassLevels, roll: int | None, is_first: bool) -> ClassLevels:
    rolled_so_far = taken.levels - 1 if is_first else taken.levels  # The very first level takes the top face.
    rolls = taken.rolls[:rolled_so_far]
    if roll:
        rolls = (*rolls, *[None] * (rolled_so_far - len(rolls)), roll)
    return replace(taken, levels=taken.levels + 1, rolls=rolls)


def _extras_gained(sheet: Sheet, level: int) -> int:
    tough = Trait.TOUGHNESS in sheet.traits
    new, old = (sum(extra.amount for extra in level_extras(sheet, each, tough)) for each in (level, level - 1))
    return new - old
