"""What the readers of character sheets share."""

from collections.abc import Iterable
from typing import Any

from campaigns.library.importers.block import Block
from campaigns.library.importers.words import visible

SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")
BOOKKEEPING = {
    *("age", "alignment", "size", "speed", "languages", "creature type", "skills", "feat", "equipment"),
    *("hit points", "proficiencies", "ability score improvement", "ability score increase", "ability score increases"),
}


def proficiency_bonus(level: int) -> int:
    return 2 + max(0, level - 1) // 4


def class_entry(name: str, hit_die: int, levels: int) -> dict[str, Any]:
    return {"name": visible(name)[:40].strip() or "?", "hit_die": hit_die, "levels": levels}


def describe_classes(block: Block, classes: list[dict[str, Any]]) -> None:
    """The classes give the Hit Dice. The maximum stays the source's own figure."""
    classes = [entry for entry in classes if entry["levels"] > 0]
    block.fill([("class", ", ".join(f"{entry['name']} {entry['levels']}" for entry in classes))])
    block.put(hit_dice="+".join(f"{entry['levels']}d{entry['hit_die']}" for entry in classes))
    if classes:
        block.sheet["classes"] = classes


def add_feature_names(block: Block, names: Iterable[str]) -> None:
    """Names alone: the descriptions are text from paid books."""
    for name in dict.fromkeys(names):
        if name.lower() not in BOOKKEEPING:
            block.add_feature("Features", name, "")


def describe_saves(block: Block, saves: dict[str, int]) -> None:
    block.put(saves=", ".join(f"{ability.title()} {bonus:+d}" for ability, bonus in saves.items()))


def describe_senses(block: Block, ranges: dict[str, int], passive_perception: int) -> None:
    senses = [f"{sense} {feet} ft." for sense, feet in ranges.items() if feet]
    block.put(senses=", ".join([*senses, f"passive Perception {passive_perception}"]))


def spend_hit_dice(block: Block, spent: Iterable[tuple[int, int]]) -> None:
    """From each class's die and how many of them are spent."""
    for die, count in spent:
        if count > 0:
            block.hit_dice_spent[f"d{die}"] += count
