"""The conditions, death saves and other wear that a creature brings from play elsewhere."""

import re
from typing import Any

from campaigns.library.importers.block import BLANK, Block
from campaigns.library.importers.vocabulary import CONDITION_WORDS, PF1_CONDITION_WORDS
from campaigns.library.importers.words import fold, phrases
from rules.games.dnd5e.dying import SAVES_THAT_DECIDE
from rules.model import limits
from rules.registry import RULESETS

FIGURES = ("exhaustion", "nonlethal", "con_damage", "negative_levels")
EXHAUSTION = re.compile(r"(?:exhaustion|exhausted)\D{0,10}(\d)?\)?")
# Other tools mark these by hand. Here they follow from hit points and effects.
DERIVED = {"bloodied", "dying", "disabled", "concentrating", "concentration", "energy drained"}
MOST_CONDITIONS = 20


def read(block: Block, game: str | None, hp: int | None) -> dict[str, Any] | None:
    pathfinder = game == "pf1"
    rules = RULESETS["pf1" if pathfinder else "5e2014"]
    wear: dict[str, Any] = {name: block.figure(name) for name in FIGURES if name in rules.track_names}
    marked = []
    for name in phrases(block["conditions"]):
        if not pathfinder and (tired := EXHAUSTION.fullmatch(fold(name))):
            wear["exhaustion"] = wear["exhaustion"] or int(tired[1] or 1)
        elif fold(name) not in DERIVED | BLANK:
            known = (PF1_CONDITION_WORDS if pathfinder else CONDITION_WORDS).get(fold(name), fold(name))
            marked.append(known if known in {*rules.conditions, "stable", "dead"} else name[: limits.NAME].strip())
    implied = {"stable", "dead"}
    wear["dead"] = "dead" in marked
    if hp is not None and hp <= 0:  # Tools leave the last fall's death saves on a sheet after its hero is up.
        successes, failures = (0, 0) if pathfinder else (block.figure(name) or 0 for name in ("successes", "failures"))
        if wear["dead"] or failures >= SAVES_THAT_DECIDE:
            wear["dead"] = True
        elif "stable" in marked or successes >= SAVES_THAT_DECIDE:
            wear["stable"] = True
        else:
            wear |= {"successes": successes, "failures": failures}
        implied |= {"unconscious", "incapacitated", "helpless", "staggered"}  # Or they would outlast the healing.
    wear["conditions"] = [name for name in dict.fromkeys(marked) if name not in implied][:MOST_CONDITIONS]
    wear["hit_dice_spent"] = dict(block.hit_dice_spent)
    return {name: value for name, value in wear.items() if value} or None
