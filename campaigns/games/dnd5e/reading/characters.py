"""What the readers of 5e's character sheets share."""

from collections.abc import Iterable, Mapping

from campaigns.library.importers.block import Block
from campaigns.library.importers.figures import give_skills
from rules.model.sheet import modifier
from rules.registry import RULESETS

SKILLS = RULESETS["5e2014"].skills
SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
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
