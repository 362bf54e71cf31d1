"""A monster from Open5e's API, version 1 or 2."""

from campaigns.games.dnd5e.reading.characters import SENSES, SKILLS, describe_senses
from campaigns.games.dnd5e.reading.fivebits import DEFENSES, with_common_fields
from campaigns.library.importers.block import ABILITIES, Block
from campaigns.library.importers.figures import give_saves, give_skills
from campaigns.library.importers.node import Node
from rules.model.terms import PHYSICAL

SOURCE = "Open5e"
NONMAGICAL = {"resist": "nonmagical_attack_resistance", "immune": "nonmagical_attack_immunity"}
SECTIONS = {"BONUS_ACTION": "Bonus Actions", "REACTION": "Reactions", "LEGENDARY_ACTION": "Legendary Actions"}


def matches(record: Node) -> bool:
    return "hit_points" in record and any(key in record for key in ("slug", "ability_scores", "strength"))


def read(record: Node) -> Block:
    edition = record["document.gamesystem.key"].text or record["document"].text or record["key"].text
    armor = record["armor_desc"].text or record["armor_detail"].text
    block = Block("5e2024" if "2024" in edition else "5e2014").put(
        ac=record["armor_class"].text,
        ac_mods=armor and f"({armor})",
        cr=record["challenge_rating_text"].text or record["challenge_rating_decimal"].text,
        init=record["initiative_bonus"].number,
        source=record["document__title"].text or record["document.name"].text,
    )
    give_bonuses(block, record)
    if record["legendary_desc"]:
        block.add_feature("Legendary Actions", "", record["legendary_desc"].text)
    if "ability_scores" in record:
        add_version_2(block, record)
    return with_common_fields(block, record)


def save(record: Node, ability: str) -> Node:
    return record[f"{ability}_save"] if f"{ability}_save" in record else record["saving_throws"][ability]


def give_bonuses(block: Block, record: Node) -> None:
    """For a time the API listed every skill and save, with 0 for those that are not trained."""
    skills = {name: bonus.number for name, bonus in (record["skills"] or record["skill_bonuses"]).pairs()}
    saves = {short: save(record, name).number for short, name in ABILITIES.items()}
    if sum(bonus is not None for bonus in skills.values()) >= len(SKILLS):
        skills, saves = ({name: bonus or None for name, bonus in listed.items()} for listed in (skills, saves))
    give_skills(block, skills)
    give_saves(block, saves)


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
        usage["RECHARGE"] = usage["RECHARGE_ON_ROLL"] if limit["param"] else ""
        usage["RECHARGE_AFTER_REST"] = " (Recharges after a Short or Long Rest)"
        name = action["name"].text + usage.get(limit["type"].text, "")
        if (cost := action["legendary_action_cost"].count) > 1 and "(" not in name:
            name += f" (Costs {cost} Actions)"
        if action["action_type"]:
            block.add_feature(SECTIONS.get(action["action_type"].text, "Actions"), name, action["desc"].text)
