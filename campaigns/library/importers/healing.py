"""Regeneration and fast healing, as they are printed beside the hit points or in a column of their own."""

import re
from typing import Any

from campaigns.library.importers.block import Block
from campaigns.library.importers.vocabulary import DAMAGE_WORDS
from rules.model import limits

REGENERATION = re.compile(r"regeneration:? (\d{1,4})(?: ?\(([^()]{0,200})\)| ?/ ?([a-z ]{1,60}))?", re.I)
FAST_HEALING = re.compile(r"fast healing:? (\d{1,4})(?: ?\(([^()]{0,200})\))?", re.I)
MEANS = re.compile(r"\b(?:weapons?|spells?|effects?|damage|artifacts?|attacks?)\b|-aligned")
MOST_STOPPERS = 20


def add_printed(block: Block, sheet: dict[str, Any]) -> None:
    text = "; ".join(block[field] for field in ("hp", "hp_mods", "defensive_abilities", "sq"))
    text += f"; regeneration {block['regeneration']}; fast healing {block['fast_healing']}"
    if (found := REGENERATION.search(text)) and int(found[1]):
        sheet["regeneration"] = {"amount": int(found[1]), "stopped_by": stoppers(block, found[2] or found[3] or "")}
    elif unread := re.search(r"regeneration[^;]*", f"{block['hp']}; {block['hp_mods']}", re.I):
        block.not_applied(unread[0])
    if found := FAST_HEALING.search(text):
        sheet["fast_healing"] = int(found[1])
        if found[2]:
            block.not_applied(found[2])


def stoppers(block: Block, printed: str) -> list[str]:
    """Only qualities count: "good weapons and spells" is good. "Epic and good" needs both, "acid and fire" either."""
    found: list[str] = []
    for way in re.split(r"[,;]|\bor\b", printed.lower()):
        needs = [need for part in re.split(r"\band\b", MEANS.sub("", way)) if (need := part.strip(" -"))]
        if way.strip().startswith("see "):
            block.not_applied(f"Regeneration: {way.strip()}")
        elif all(need in DAMAGE_WORDS for need in needs):
            found += needs
        else:
            found.append(" and ".join(needs)[: limits.NAME])
    return list(dict.fromkeys(found))[:MOST_STOPPERS]
