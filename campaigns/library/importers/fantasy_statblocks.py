"""A stat block from an Obsidian note, as the Fantasy Statblocks plugin has it: one “key: value” to a line."""

import re

from campaigns.library.importers.block import ABILITIES, Block, field_for
from campaigns.library.importers.reading import MAX_CREATURES, too_many_creatures
from campaigns.library.importers.words import plain_lines

SOURCE = "Fantasy Statblocks"
ENTRY = re.compile(r"""([ \t-]{0,20})["']?(\w{1,40})["']?:(.*)""")
SIGNS = re.compile(r"^(?:```statblock|\"?stats\"?:)", re.M)
SECTIONS = {"traits", "actions", "bonus_actions", "reactions", "legendary_actions", "lair_actions"}


def read(text: str) -> list[Block]:
    if not SIGNS.search(text):
        return []
    blocks: list[Block] = []
    heading = feature = ""
    listed: dict[str, list[str]] = {}
    for line in text.splitlines():
        entry = ENTRY.match(line)
        if entry is None:
            if line.lstrip().startswith("- ") and heading == "stats":
                listed.setdefault(heading, []).append(line)
            continue
        nested, key, value = entry[1], entry[2], _plain(entry[3])
        if not nested and key == "name":
            _add_lists(blocks, listed)
            blocks.append(Block())
            if len(blocks) > MAX_CREATURES:
                raise too_many_creatures()
        if not blocks:
            continue
        if not nested:
            heading = key
            listed[key] = [value]
            blocks[-1].fill([(field_for(key), value)])
        elif heading not in SECTIONS:
            listed.setdefault(heading, []).append(f"{key.title()} {value}")
        elif key == "desc":
            blocks[-1].add_feature(heading.replace("_", " ").title(), feature, value)
        elif key == "name":
            feature = value
    _add_lists(blocks, listed)
    return [block for block in blocks if block["hp"]]


def _plain(value: str) -> str:
    return " ".join(plain_lines(value.replace("!!int", "").strip().strip("\"'[]").replace("\\n", " ")))


def _add_lists(blocks: list[Block], listed: dict[str, list[str]]) -> None:
    for block in blocks[-1:]:
        block.fill(zip(ABILITIES, re.findall(r"\d{1,3}", " ".join(listed.get("stats", ()))), strict=False))
        for field, key in (("saves", "saves"), ("skills", "skillsaves")):
            block.fill([(field, ", ".join(filter(None, listed.get(key, ()))))])
    listed.clear()
