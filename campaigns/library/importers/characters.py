"""What the readers of character sheets share."""

from typing import Any

from campaigns.library.importers.block import Block
from campaigns.library.importers.words import visible


def class_entry(name: str, hit_die: int, levels: int) -> dict[str, Any]:
    return {"name": visible(name)[:40].strip() or "?", "hit_die": hit_die, "levels": levels}


def describe_classes(block: Block, classes: list[dict[str, Any]]) -> None:
    """The classes give the Hit Dice. The maximum stays the source's own figure."""
    classes = [entry for entry in classes if entry["levels"] > 0]
    block.fill([("class", ", ".join(f"{entry['name']} {entry['levels']}" for entry in classes))])
    block.put(hit_dice="+".join(f"{entry['levels']}d{entry['hit_die']}" for entry in classes))
    if classes:
        block.sheet["classes"] = classes
