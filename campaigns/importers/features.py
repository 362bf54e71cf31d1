"""The traits, regeneration and counters that a stat block's features amount to."""

import re
from typing import Any

from campaigns.importers.block import Block
from campaigns.importers.defenses import damage_types, not_applied
from campaigns.importers.words import first_number, fold, phrases
from rules import limits
from rules.sheet import Trait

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
REGENERATION = re.compile(r"regeneration:? (\d{1,4})(?: ?\(([^()]{0,200})\)| ?/ ?([a-z ]{1,60}))?", re.I)
FAST_HEALING = re.compile(r"fast healing:? (\d{1,4})(?: ?\(([^()]{0,200})\))?", re.I)
REGAINS = re.compile(r"regains (\d{1,4})(?: \([^()]{1,20}\))? (?:hit points?|hp)", re.I)
STOPPED = re.compile(r"\btakes ([^.]{1,120}?),? (?:this trait|it|its regeneration) (?:doesn|does not)", re.I)
AT_ZERO = re.compile(r"(?:dies|destroyed) only if it starts its turn with 0", re.I)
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
    # A bonus feat's superscript B is pasted as a plain letter.
    keys = (name.partition("(")[0].strip().removesuffix("B").lower() for name in names)
    sheet: dict[str, Any] = {"traits": [known[key].value for key in keys if key in known], "counters": counters(block)}
    add_printed_healing(block, sheet)
    if not pathfinder:
        add_described_healing(block, sheet)
    sheet["traits"] = list(dict.fromkeys(sheet["traits"] + block.sheet.get("traits", [])))
    return {name: value for name, value in sheet.items() if value}


def add_printed_healing(block: Block, sheet: dict[str, Any]) -> None:
    """Pathfinder prints both beside the hit points."""
    text = "; ".join(block[field] for field in ("hp", "hp_mods", "defensive_abilities", "sq"))
    text += f"; regeneration {block['regeneration']}; fast healing {block['fast_healing']}"
    if (found := REGENERATION.search(text)) and int(found[1]):
        means = re.sub(r" (weapons?|spells?|effects?|damage)\b", "", (found[2] or found[3] or "").lower())
        stoppers = [
            part.strip().removeprefix("and ")[: limits.NAME]
            for part in re.split(r"[,;]|\bor\b", means)
            if part.strip(" -")
        ]
        sheet["regeneration"] = {"amount": int(found[1]), "stopped_by": list(dict.fromkeys(stoppers))[:20]}
    if found := FAST_HEALING.search(text):
        sheet["fast_healing"] = int(found[1])
        if found[2]:
            not_applied(block, found[2])


def add_described_healing(block: Block, sheet: dict[str, Any]) -> None:
    """5e describes regeneration in a trait's sentences."""
    for feature in block.features:
        name = fold(feature.name)
        if name.startswith("regenera") and (regains := REGAINS.search(feature.text)) and int(regains[1]):
            stopped = STOPPED.search(feature.text)
            stoppers = damage_types(stopped[1]) + ["holy water"] * ("holy water" in stopped[1]) if stopped else []
            sheet["regeneration"] = {"amount": int(regains[1]), "stopped_by": stoppers}
            if AT_ZERO.search(feature.text):
                sheet["traits"].append(Trait.REGENERATES_AT_ZERO.value)
        elif name.startswith("regenera") or name.partition(" (")[0] == "relentless":
            not_applied(block, feature.name)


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
