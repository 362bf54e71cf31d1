"""Legendary actions, and how many of them a creature has."""

import re
from typing import Any

from campaigns.library.importers.block import Block

NAME = "Legendary Actions"  # Of the heading, and of the counter.
USES = re.compile(r"take (\d) legendary|legendary action uses: (\d)", re.I)
USUAL_USES = 3


def counters(block: Block) -> list[dict[str, Any]]:
    texts = [feature.text for feature in block.features if feature.section == NAME]
    stated = USES.search(" ".join(texts))
    uses = int(stated[1] or stated[2]) if stated else 0
    return [{"name": NAME, "maximum": uses or USUAL_USES, "refill": "turn"}] if texts else []
