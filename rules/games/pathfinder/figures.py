"""Bonus types and their stacking, the three armour classes, the saves and the skills."""

from collections.abc import Iterator, Sequence

from rules.games.pathfinder.creature import vital_ability
from rules.kernel.figure import COMMON_FIGURES, Figure, Line, Origin, Standing, by_name
from rules.model.modifiers import Modifier
from rules.model.qualities import Trait
from rules.model.sheet import Sheet, modifier

ALWAYS_ADD = (None, "dodge", "circumstance", "racial")
NOT_AGAINST_TOUCH = ("armor", "shield", "natural armor", "natural enhancement")
BONUS_TYPES = (
    *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement", "inherent", "insight"),
    *("luck", "morale", "natural armor", "natural enhancement", "profane", "racial", "resistance", "sacred", "shield"),
    "size",
)
NO_DEX_BONUS = frozenset({"flat-footed", "blinded", "cowering", "stunned", "pinned"})
HELPLESS_DEX = modifier(0)

SAVES = {"fortitude": "con_save", "reflex": "dex_save", "will": "wis_save"}
SKILLS = {
    "acrobatics": "dex", "appraise": "int", "bluff": "cha", "climb": "str", "craft": "int", "diplomacy": "cha",
    "disable device": "dex", "disguise": "cha", "escape artist": "dex", "fly": "dex", "handle animal": "cha",
    "heal": "wis", "intimidate": "cha", "knowledge": "int", "linguistics": "int", "perception": "wis",
    "perform": "cha", "profession": "wis", "ride": "dex", "sense motive": "wis", "sleight of hand": "dex",
    "spellcraft": "int", "stealth": "dex", "survival": "wis", "swim": "str", "use magic device": "cha",
}  # fmt: skip


def stacks(modifiers: Sequence[Modifier]) -> list[bool]:
    """Of each type only the best bonus and the worst penalty count."""
    best: dict[tuple[str | None, bool], int] = {}
    rivals = [(place, each) for place, each in enumerate(modifiers) if each.flat and each.type not in ALWAYS_ADD]
    for place, each in sorted(rivals, key=lambda rival: -abs(rival[1].flat)):
        best.setdefault((each.type, each.flat > 0), place)
    outdone = {place for place, _ in rivals} - set(best.values())
    return [place not in outdone for place in range(len(modifiers))]


def _included(sheet: Sheet, types: Sequence[str]) -> int:
    armor = [each for each in sheet.included if each.to == "ac" and each.type in types and not each.only]
    return sum(each.flat for each, counts in zip(armor, stacks(armor), strict=True) if counts)


def _agility(sheet: Sheet) -> int:
    """What of the printed AC goes with the Dex bonus. With uncanny dodge, a printed flat-footed AC keeps it."""
    printed = sheet.flat_footed_ac
    if printed is None or (printed >= sheet.ac and Trait.UNCANNY_DODGE in sheet.traits):
        return max(modifier(sheet.dex), 0) + _included(sheet, ("dodge",))
    return sheet.ac - printed


class ArmorClass(Figure):
    """Losing Dex takes away a bonus and dodge bonuses, and leaves a penalty."""

    def loses_dex(self, creature: Standing) -> bool:
        return not creature.conditions.isdisjoint(NO_DEX_BONUS)

    def admits(self, creature: Standing, modifier: Modifier) -> bool:
        return not (modifier.type == "dodge" and modifier.flat > 0 and self.loses_dex(creature))

    def follows(self, creature: Standing, tags: frozenset[str]) -> Iterator[Line]:
        attacked = not tags.isdisjoint(("melee", "ranged"))
        now = HELPLESS_DEX if attacked and "helpless" in creature.conditions else creature.total("dex_modifier")
        printed = modifier(creature.sheet.dex)
        if self.loses_dex(creature):
            now, printed = min(now, 0), min(printed, 0)
            yield Line(Origin.LOST_BONUS, "dex", Modifier("ac", -self.bonus_to_lose(creature.sheet)))
        yield Line(Origin.ABILITY, "dex", Modifier("ac", now - printed))

    def bonus_to_lose(self, sheet: Sheet) -> int:
        return _agility(sheet)


class TouchArmorClass(ArmorClass):
    def printed(self, sheet: Sheet) -> int:
        return sheet.ac - _included(sheet, NOT_AGAINST_TOUCH) if sheet.touch_ac is None else sheet.touch_ac

    def admits(self, creature: Standing, modifier: Modifier) -> bool:
        return modifier.type not in NOT_AGAINST_TOUCH and super().admits(creature, modifier)


class FlatFootedArmorClass(ArmorClass):
    def printed(self, sheet: Sheet) -> int:
        return sheet.ac - _agility(sheet) if sheet.flat_footed_ac is None else sheet.flat_footed_ac

    def loses_dex(self, creature: Standing) -> bool:
        return True

    def bonus_to_lose(self, sheet: Sheet) -> int:
        return 0  # The printed figure lacks it already.


class Fortitude(Figure):
    def ability_of(self, sheet: Sheet) -> str | None:
        return vital_ability(sheet)


class Reflex(Figure):
    def ability_modifier(self, ability: str, creature: Standing, tags: frozenset[str]) -> int:
        return HELPLESS_DEX if "helpless" in creature.conditions else super().ability_modifier(ability, creature, tags)


FIGURES = COMMON_FIGURES | by_name(
    ArmorClass("ac", ("ac",)),
    TouchArmorClass("touch_ac", ("ac",)),
    FlatFootedArmorClass("flat_footed_ac", ("ac",)),
    Fortitude("con_save", ("con_save", "saves")),
    Reflex("dex_save", ("dex_save", "saves"), "dex"),
)
