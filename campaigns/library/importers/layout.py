"""A block as the text shown beside the fight. The labels are the books' own, in the books' language."""

import re
from collections.abc import Mapping

from campaigns.library.importers.block import ABILITIES, MAX_FIELD, SAVE_COLUMNS, Block, field_for
from campaigns.library.importers.words import clean
from rules.model import limits

LABELLED = re.compile(r"\*\*([^*]{1,200})\*\* ?(.*)")
LINES = {
    "speed": "Speed",
    "abilities": "Abilities",
    "saves": "Saving Throws",
    "skills": "Skills",
    "vulnerable": "Vulnerabilities",
    "resist": "Resistances",
    "immune": "Immunities",
    "condition_immune": "Condition Immunities",
    "dr": "DR",
    "gear": "Gear",
    "senses": "Senses",
    "languages": "Languages",
    "cr": "Challenge",
    "feats": "Feats",
    "traits": "Traits",
    "actions": "Actions",
    "bonus_actions": "Bonus Actions",
    "reactions": "Reactions",
    "legendary_actions": "Legendary Actions",
    "melee": "Melee",
    "ranged": "Ranged",
    "notes": "Notes",
}


def stat_block(block: Block, labels: Mapping[str, str], maximum: int, dice: str | None) -> str:
    lines = block.display if block.display is not None else [*summary(block, labels, maximum, dice), *features(block)]
    return "\n".join(filter(None, lines))[: limits.STAT_BLOCK]


def summary(block: Block, labels: Mapping[str, str], maximum: int, dice: str | None) -> list[str]:
    subtype = block["subtype"].strip("()")
    kind = " ".join(filter(None, (block["size"], block["type"], subtype and f"({subtype})")))
    armor = [block["ac"], block["touch_ac"] and f"touch {block['touch_ac']}"]
    armor.append(block["flat_footed_ac"] and f"flat-footed {block['flat_footed_ac']}")
    derived = {
        "abilities": ", ".join(f"{name.title()} {block[name]}" for name in ABILITIES if block[name]),
        "saves": ", ".join(
            f"{name.removesuffix('_save').title()} {plus(block[name])}" for name in SAVE_COLUMNS if block[name]
        ),
    }
    values = derived | block.fields | {"init": plus(block["init"])}
    return [
        ", ".join(filter(None, (f"{block['race']} {block['class']}".strip(), kind, block["alignment"]))),
        block["ac"] and f"**AC** {', '.join(filter(None, armor))} {block['ac_mods']}".strip(),
        f"**HP** {maximum}" + (f" ({dice})" if dice else "") + (block["hp_mods"] and f"; {block['hp_mods']}"),
        *(f"**{label}** {values[name]}" for name, label in labels.items() if values.get(name)),
    ]


def plus(bonus: str) -> str:
    return re.sub(r"^(?=\d)", "+", bonus)


def features(block: Block) -> list[str]:
    sections: dict[str, list[str]] = {"Traits": [], "Actions": [], "Bonus Actions": [], "Reactions": []}
    for section, name, text in block.features:
        sections.setdefault(section, []).append(f"**{name}.** {text}" if name and text else name or text)
    if "Features" in sections:
        sections["Features"] = [", ".join(sections["Features"])]
    return [line for section, lines in sections.items() if lines for line in (f"## {section}", *lines)]


def block_in(lines: list[str]) -> Block:
    """The reverse of `stat_block`, for a creature that has nothing but its text."""
    block, section = Block(), ""
    for line in (clean(line[: MAX_FIELD + 200]) for line in lines):
        found = LABELLED.match(line)
        if line.startswith("## "):
            section = line.removeprefix("## ")
        elif found and found[1].endswith("."):
            block.add_feature(section, found[1], found[2])
        elif found:
            block.fill([(field_for(found[1]), found[2])])
        elif section:
            block.add_feature(section, "", line)
    return block
