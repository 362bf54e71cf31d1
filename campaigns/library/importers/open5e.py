"""A monster from Open5e's API, version 1 or 2."""

from campaigns.library.importers.block import ABILITIES, Block
from campaigns.library.importers.characters import SENSES, describe_senses
from campaigns.library.importers.fivebits import DEFENSES, with_common_fields
from campaigns.library.importers.node import Node
from campaigns.library.importers.vocabulary import PHYSICAL
from campaigns.library.importers.words import signed

SOURCE = "Open5e"
NONMAGICAL = {"resist": "nonmagical_attack_resistance", "immune": "nonmagical_attack_immunity"}
SECTIONS = {"BONUS_ACTION": "Bonus Actions", "REACTION": "Reactions", "LEGENDARY_ACTION": "Legendary Actions"}


def matches(record: Node) -> bool:
    return "hit_points" in record and any(key in record for key in ("slug", "ability_scores", "strength"))


def read(record: Node) -> Block:
    edition = record["document.gamesystem.key"].text or record["document"].text or record["key"].text
    speeds = ((way, far.count) for way, far in record["speed"].pairs())
    armor = record["armor_desc"].text or record["armor_detail"].text
    block = Block("5e2024" if "2024" in edition else "5e2014").put(
        ac=record["armor_class"].text,
        ac_mods=armor and f"({armor})",
        cr=record["challenge_rating_text"].text or record["challenge_rating_decimal"].text,
        init=record["initiative_bonus"].number,
        speed=", ".join(f"{way} {far} ft.".removeprefix("walk ") for way, far in speeds if far) or record["speed"].text,
        skills=bonuses((record["skills"] or record["skill_bonuses"]).pairs()),
        saves=bonuses([(short, save(record, name)) for short, name in ABILITIES.items()]),
        source=record["document__title"].text or record["document.name"].text,
    )
    if record["legendary_desc"]:
        block.add_feature("Legendary Actions", "", record["legendary_desc"].text)
    if "ability_scores" in record:
        add_version_2(block, record)
    return with_common_fields(block, record)


def save(record: Node, ability: str) -> Node:
    return record[f"{ability}_save"] if f"{ability}_save" in record else record["saving_throws"][ability]


def bonuses(pairs: list[tuple[str, Node]]) -> str:
    return ", ".join(
        f"{name.replace('_', ' ').title()} {signed(n.number)}" for name, n in pairs if n.number is not None
    )


def add_version_2(block: Block, record: Node) -> None:
    block.fill((short, record["ability_scores"][name].text) for short, name in ABILITIES.items())
    ranges = {sense: record[f"{sense}_range"].count for sense in SENSES}
    describe_senses(block, ranges, record["passive_perception"].number_or(10))
    block.put(languages=record["languages.as_string"].text)
    defenses = record["resistances_and_immunities"]
    for field, key in DEFENSES.items():
        # Only the display text keeps an exception such as "from nonmagical attacks".
        listed = (defenses or record)[key].joined()
        if field in NONMAGICAL and record[NONMAGICAL[field]]:
            plain = [name for name in listed.split(", ") if name and name.lower() not in PHYSICAL]
            listed = "; ".join([*plain, f"{', '.join(PHYSICAL)} from nonmagical attacks"])
        block.fill([(field, defenses[f"{key}_display"].text or listed)])
    for trait in record["traits"]:
        block.add_feature("Traits", trait["name"].text, trait["desc"].text)
    # The structured `attacks` are often wrong, so only the description is kept.
    for action in sorted(record["actions"], key=lambda action: action["order_in_statblock"].count):
        limit = action["usage_limits"]
        usage = {
            "PER_DAY": f" ({limit['param'].count}/Day)",
            "RECHARGE_ON_ROLL": f" (Recharge {limit['param'].count}-6)",
        }
        name = action["name"].text + usage.get(limit["type"].text, "")
        if action["action_type"]:
            block.add_feature(SECTIONS.get(action["action_type"].text, "Actions"), name, action["desc"].text)
