"""What the readers of 5e's character sheets share."""

from collections.abc import Iterable, Mapping

from campaigns.library.importers.actions import Fields, free_name
from campaigns.library.importers.block import Block
from campaigns.library.importers.figures import give_skills
from campaigns.library.importers.words import visible
from rules.model.sheet import modifier
from rules.model.terms import term
from rules.registry import RULESETS

SKILLS = RULESETS["5e2014"].skills
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
MOST_WEAPONS = 20
BOOKKEEPING = {
    *("age", "alignment", "size", "speed", "languages", "creature type", "skills", "feat", "equipment"),
    *("hit points", "proficiencies", "ability score improvement", "ability score increase", "ability score increases"),
}


def proficiency_bonus(level: int) -> int:
    return 2 + max(0, level - 1) // 4


def add_feature_names(block: Block, names: Iterable[str]) -> None:
    """Names alone: the descriptions are text from paid books."""
    for name in dict.fromkeys(names):
        if name.lower() not in BOOKKEEPING:
            block.add_feature("Features", name, "")


def describe_senses(block: Block, ranges: dict[str, int], passive_perception: int) -> None:
    senses = [f"{sense} {feet} ft." for sense, feet in ranges.items() if feet]
    block.put(senses=", ".join([*senses, f"passive Perception {passive_perception}"]))


def spend_hit_dice(block: Block, spent: Iterable[tuple[int, int]]) -> None:
    """From each class's die and how many of them are spent."""
    for die, count in spent:
        if count > 0:
            block.hit_dice_spent[f"d{die}"] += count


def give_trained_skills(block: Block, totals: Mapping[str, int], scores: Mapping[str, int]) -> None:
    """Those that are more than their ability's modifier, which the rest default to."""
    give_skills(block, {name: total for name, total in totals.items() if total != modifier(scores[SKILLS[name]])})


def with_bonus(dice: str, bonus: int) -> int | str:
    return max(0, int(dice) + bonus) if dice.isdecimal() else dice + (f"{bonus:+d}" if bonus else "")


def give_weapons(block: Block, weapons: Iterable[Fields], attacks: int = 1, sneak_attack: int = 0) -> None:
    """The second dagger is the same attack. With Extra Attack, the first melee and ranged weapons get a sequence."""
    named: dict[str, Fields] = {}
    seen: list[Fields] = []
    for weapon in weapons:
        if weapon not in seen and weapon["name"] and len(seen) < MOST_WEAPONS:
            seen.append(weapon)
            name = free_name(visible(weapon["name"]), named)
            named[term(name)] = weapon = weapon | {"name": name}
            if weapon.pop("subtle", False) and sneak_attack and weapon["parts"]:
                extra = weapon["parts"][0] | {"amount": f"{sneak_attack}d6"}
                weapon["toggles"] = [*weapon["toggles"], {"name": "Sneak Attack", "parts": [extra]}]
    first = {weapon["range"]: weapon["name"] for weapon in reversed(named.values())} if attacks > 1 else {}
    routines = [
        {"name": f"{name[:70]} ×{attacks}", "sequence": [name] * min(attacks, 9)} for name in reversed(first.values())
    ]
    block.actions = [*routines, *named.values()]


def sneak_attack_dice(classes: Iterable[Fields]) -> int:
    return sum(-(-entry["levels"] // 2) for entry in classes if entry["name"].lower() == "rogue")
