"""The traits, regeneration and counters that a stat block's features amount to."""

import re
from typing import Any

from campaigns.library.importers import healing
from campaigns.library.importers.block import Block
from campaigns.library.importers.words import first_number, phrases
from rules.model import limits
from rules.model.sheet import Trait

TRAITS_5E = {
    "undead fortitude": Trait.UNDEAD_FORTITUDE,
    "relentless endurance": Trait.RELENTLESS_ENDURANCE,
    "evasion": Trait.EVASION,
    "war caster": Trait.CONCENTRATION_ADVANTAGE,
    "eldritch mind": Trait.CONCENTRATION_ADVANTAGE,
}
# Toughness is left out: the maximum in the file already counts it.
TRAITS_PF1 = {
    "diehard": Trait.DIEHARD,
    "ferocity": Trait.FEROCITY,
    "orc ferocity": Trait.ORC_FEROCITY,
    "evasion": Trait.EVASION,
    "improved evasion": Trait.IMPROVED_EVASION,
    "incorporeal": Trait.INCORPOREAL,
    "uncanny dodge": Trait.UNCANNY_DODGE,
    "improved uncanny dodge": Trait.UNCANNY_DODGE,
    "negative energy affinity": Trait.NEGATIVE_ENERGY_AFFINITY,
}
PF1_LISTS = ("defensive_abilities", "sq", "feats", "subtype", "special_attacks")
SUPERSCRIPT = re.compile(r" ?\[\w{1,4}\]$|(?<=[a-z]) ?[A-Z]{1,4}$")  # A bonus feat's B, or a book's initials.
RECHARGE = re.compile(r"recharge (\d)", re.I)
PER_DAY = re.compile(r"(\d{1,2}) ?/ ?day", re.I)
LEGENDARY_USES = re.compile(r"take (\d) legendary|legendary action uses: (\d)", re.I)
USUAL_LEGENDARY_ACTIONS = 3


def read(block: Block, game: str | None) -> dict[str, Any]:
    pathfinder = game == "pf1"
    names = [feature.name for feature in block.features] + phrases(block["feats"]) + phrases(block["traits"])
    if pathfinder:
        names += [name for field in PF1_LISTS for name in phrases(block[field].strip("()"))]
    known = TRAITS_PF1 if pathfinder else TRAITS_5E
    keys = (SUPERSCRIPT.sub("", name.partition("(")[0].strip()).lower() for name in names)
    sheet: dict[str, Any] = {"traits": [known[key].value for key in keys if key in known], "counters": counters(block)}
    healing.add_printed(block, sheet)
    if not pathfinder:
        healing.add_described(block, sheet)
    sheet["traits"] = list(dict.fromkeys(sheet["traits"] + block.sheet.get("traits", [])))
    return {name: value for name, value in sheet.items() if value}


def counters(block: Block) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
    legendary = [feature.text for feature in block.features if feature.section == "Legendary Actions"]
    if legendary:
        stated = LEGENDARY_USES.search(" ".join(legendary))
        uses = first_number(stated[1] or stated[2]) if stated else None
        found["Legendary Actions"] = {"maximum": uses or USUAL_LEGENDARY_ACTIONS, "refill": "turn"}
    for feature in block.features:
        name, _bracket, limit = feature.name.partition("(")
        name = name.strip()[: limits.NAME]
        if not name or not limit:
            continue
        if (recharge := RECHARGE.search(limit)) and 1 <= int(recharge[1]) <= 6:
            found[name] = {"maximum": 1, "refill": "recharge", "recharge": int(recharge[1])}
        elif (daily := PER_DAY.search(limit)) and int(daily[1]):
            found[name] = {"maximum": int(daily[1]), "refill": "long_rest"}
        elif "rest" in limit.lower():
            found[name] = {"maximum": 1, "refill": "short_rest" if "short" in limit.lower() else "long_rest"}
    return [{"name": name, **counter} for name, counter in found.items()][: limits.COUNTERS]
