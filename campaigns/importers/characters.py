"""What the readers of character sheets share."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.importers.block import Block
from campaigns.importers.words import visible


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


def warn_of_state(block: Block, **state: int) -> None:
    """A new creature starts with its hit points alone, so say what else the file had marked."""
    messages = {
        "death_saves": _("The death saves in the file are not carried over."),
        "exhaustion": _("Exhaustion %(amount)d is not carried over. Set it after the import."),
        "conditions": _("The conditions in the file are not carried over. Add them after the import."),
        "spent_hit_dice": _("Spent Hit Dice (%(amount)d) are not carried over."),
        "nonlethal": _("Nonlethal damage (%(amount)d) is not carried over. Apply it after the import."),
        "con_damage": _("Constitution damage (%(amount)d) is not carried over. Set it after the import."),
        "negative_levels": _("Negative levels (%(amount)d) lower the maximum here, but are not marked on the sheet."),
    }
    for name, amount in state.items():
        if amount > 0:
            block.warn(messages[name] % {"amount": amount})
