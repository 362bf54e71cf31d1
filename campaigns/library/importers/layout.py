"""A block as the text shown beside the fight. The labels are the books' own, in the books' language."""

import re

from campaigns.library.importers.block import ABILITIES, Block
from rules.model import limits

LINES_5E = {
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
LINES_PF1 = {
    "cr": "CR",
    "init": "Init",
    "senses": "Senses",
    "aura": "Aura",
    "saves": "Saves",
    "defensive_abilities": "Defensive Abilities",
    "dr": "DR",
    "immune": "Immune",
    "condition_immune": "Immune",
    "resist": "Resist",
    "regeneration": "Regeneration",
    "fast_healing": "Fast Healing",
    "sr": "SR",
    "vulnerable": "Vulnerable",
    "weaknesses": "Weaknesses",
    "speed": "Speed",
    "melee": "Melee",
    "ranged": "Ranged",
    "space": "Space",
    "reach": "Reach",
    "special_attacks": "Special Attacks",
    "spell_like_abilities": "Spell-Like Abilities",
    "spells_known": "Spells Known",
    "spells_prepared": "Spells Prepared",
    "abilities": "Abilities",
    "base_attack": "Base Atk",
    "cmb": "CMB",
    "cmd": "CMD",
    "feats": "Feats",
    "skills": "Skills",
    "languages": "Languages",
    "sq": "SQ",
    "gear": "Gear",
    "special_abilities": "Special Abilities",
    "traits": "Traits",
    "actions": "Actions",
    "notes": "Notes",
}


def stat_block(block: Block, game: str | None, maximum: int, dice: str | None) -> str:
    lines = block.display if block.display is not None else [*summary(block, game, maximum, dice), *features(block)]
    return "\n".join(filter(None, lines))[: limits.STAT_BLOCK]


def summary(block: Block, game: str | None, maximum: int, dice: str | None) -> list[str]:
    subtype = block["subtype"].strip("()")
    kind = " ".join(filter(None, (block["size"], block["type"], subtype and f"({subtype})")))
    armor = [block["ac"], block["touch_ac"] and f"touch {block['touch_ac']}"]
    armor.append(block["flat_footed_ac"] and f"flat-footed {block['flat_footed_ac']}")
    derived = {
        "abilities": ", ".join(f"{name.title()} {block[name]}" for name in ABILITIES if block[name]),
        "saves": ", ".join(f"{name.title()} {plus(block[name])}" for name in ("fort", "ref", "will") if block[name])
        * (game == "pf1"),
    }
    values = derived | block.fields | {"init": plus(block["init"])}
    return [
        ", ".join(filter(None, (f"{block['race']} {block['class']}".strip(), kind, block["alignment"]))),
        block["ac"] and f"**AC** {', '.join(filter(None, armor))} {block['ac_mods']}".strip(),
        f"**HP** {maximum}" + (f" ({dice})" if dice else "") + (block["hp_mods"] and f"; {block['hp_mods']}"),
        *(
            f"**{label}** {values[name]}"
            for name, label in (LINES_PF1 if game == "pf1" else LINES_5E).items()
            if values.get(name)
        ),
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
