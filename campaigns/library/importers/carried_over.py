"""The conditions, death saves and other totals that a creature brings from play elsewhere."""

import re
from typing import Any

from campaigns.library.importers.block import BLANK, Block
from campaigns.library.importers.dialect import Dialect
from campaigns.library.importers.words import fold, phrases
from rules.model import limits

DEATH_SAVES = ("successes", "failures")
EXHAUSTION = re.compile(r"(?:exhaustion|exhausted)\D{0,10}(\d)?\)?")
# Other tools mark these by hand. Here they follow from hit points and effects.
DERIVED = {"bloodied", "dying", "disabled", "concentrating", "concentration", "energy drained"}
MOST_CONDITIONS = 20


def read(block: Block, dialect: Dialect, hp: int | None) -> dict[str, Any] | None:
    rules = dialect.rules
    most = {track.name: track.most for track in rules.tracks}
    brought: dict[str, Any] = {name: block.figure(name) for name in most if block[name] and name not in DEATH_SAVES}
    marked = []
    for name in phrases(block["conditions"]):
        if "exhaustion" in most and (tired := EXHAUSTION.fullmatch(fold(name))):
            brought["exhaustion"] = brought.get("exhaustion") or int(tired[1] or 1)
        elif fold(name) not in DERIVED | BLANK:
            known = dialect.condition_words.get(fold(name), fold(name))
            marked.append(known if known in {*rules.conditions, "stable", "dead"} else name[: limits.NAME].strip())
    implied = {"stable", "dead"}
    brought["dead"] = "dead" in marked
    if hp is not None and hp <= 0:  # Tools leave the last fall's death saves on a sheet after its hero is up.
        saves = {name: block.figure(name) or 0 for name in DEATH_SAVES if name in most}
        decided = {name for name, count in saves.items() if count >= most[name]}
        if brought["dead"] or "failures" in decided:
            brought["dead"] = True
        elif "stable" in marked or "successes" in decided:
            brought["stable"] = True
        else:
            brought |= saves
        implied |= {"unconscious", "incapacitated", "helpless", "staggered"}  # Or they would outlast the healing.
    brought["conditions"] = [name for name in dict.fromkeys(marked) if name not in implied][:MOST_CONDITIONS]
    brought["hit_dice_spent"] = dict(block.hit_dice_spent)
    return {name: value for name, value in brought.items() if value} or None
