"""A monster from 5e-bits' database or its API, dnd5eapi."""

from campaigns.library.importers.block import ABILITIES, Block
from campaigns.library.importers.figures import give_saves, give_skills, give_speeds
from campaigns.library.importers.node import Node
from campaigns.library.importers.words import dice_count, dice_in, signed
from rules.model.sheet import modifier

SOURCE = "5e-bits"
SECTIONS = {
    "special_abilities": "Traits",
    "actions": "Actions",
    "bonus_actions": "Bonus Actions",
    "reactions": "Reactions",
    "legendary_actions": "Legendary Actions",
}
DEFENSES = {
    "vulnerable": "damage_vulnerabilities",
    "resist": "damage_resistances",
    "immune": "damage_immunities",
    "condition_immune": "condition_immunities",
}


def matches(record: Node) -> bool:
    return "hit_points" in record and ("index" in record or "proficiencies" in record)


def read(record: Node) -> Block:
    armor = next(iter(record["armor_class"].each()), Node())
    trained = {entry["proficiency"].label or entry.label: entry["value"].number for entry in record["proficiencies"]}
    block = Block("5e2024" if "/2024/" in record["url"].text else "5e2014").put(
        ac=armor["value"].text or armor.text,
        hit_dice=record["hit_points_roll"].text or with_constitution(record),
        senses=", ".join(f"{sense.replace('_', ' ')} {far.text}" for sense, far in record["senses"].pairs()),
    )
    give_saves(block, {ability: trained.get(f"Saving Throw: {ability.upper()}") for ability in ABILITIES})
    give_skills(block, {name.removeprefix("Skill: "): n for name, n in trained.items() if name.startswith("Skill: ")})
    return with_common_fields(block, record)


def with_constitution(record: Node) -> str:
    """Files from before `hit_points_roll` give the dice without their bonus."""
    dice = dice_in(record["hit_dice"].text[:100]) or ""
    bonus = dice_count(dice) * modifier(record["constitution"].number_or(10))
    return dice + signed(bonus) if bonus and "+" not in dice and "-" not in dice else dice


def with_common_fields(block: Block, record: Node) -> Block:
    """The fields that Open5e names in the same way. XP is left to the challenge rating, which is more often right."""
    block.put(hp=record["hit_points"].text, hit_dice=record["hit_dice"].text, cr=record["challenge_rating"].text)
    block.fill(
        (key, record[key].label) for key in ("name", "size", "type", "subtype", "alignment", "languages", "senses")
    )
    give_speeds(block, {way: far.count for way, far in record["speed"].pairs()})
    block.put(speed=record["speed"].text)
    if record["speed.hover"] and block["speed"]:
        block.fields["speed"] += " (hover)"
    block.fill((short, record[name].text) for short, name in ABILITIES.items())
    block.fill((field, record[key].joined("; ")) for field, key in DEFENSES.items())
    for key, section in SECTIONS.items():
        for feature in record[key]:
            if not feature["action_type"]:
                block.add_feature(section, feature["name"].text + usage(feature["usage"]), feature["desc"].text)
    return block


def usage(limit: Node) -> str:
    return {
        "per day": f" ({limit['times'].count}/Day)",
        "recharge on roll": f" (Recharge {limit['min_value'].count}-6)".replace("6-6", "6"),
        "recharge after rest": " (Recharges after a Short or Long Rest)",
    }.get(limit["type"].text, "")
