"""The traits, regeneration, counters and actions that a stat block's features amount to."""

import re
from typing import Any

from campaigns.library.importers import healing
from campaigns.library.importers.actions import playable
from campaigns.library.importers.block import Block
from campaigns.library.importers.dialect import Dialect
from campaigns.library.importers.words import phrases
from rules.model import limits

SUPERSCRIPT = re.compile(r" ?\[\w{1,4}\]$|(?<=[a-z]) ?[A-Z]{1,4}$")  # A bonus feat's B, or a book's initials.
RECHARGE = re.compile(r"recharge (\d)", re.I)
PER_DAY = re.compile(r"(\d{1,2}) ?/ ?day", re.I)


def read(block: Block, dialect: Dialect, scores: dict[str, Any]) -> dict[str, Any]:
    listed = (name for field in dialect.trait_lists for name in phrases(block[field].strip("()")))
    names, known = [*(feature.name for feature in block.features), *listed], dialect.traits
    keys = (SUPERSCRIPT.sub("", name.partition("(")[0].strip()).lower() for name in names)
    sheet: dict[str, Any] = {"traits": [known[key].value for key in keys if key in known], "counters": counters(block)}
    healing.add_printed(block, sheet)
    dialect.add_described(block, sheet)
    actions = dialect.actions(block, scores | sheet)
    sheet["counters"] = list({counter["name"]: counter for counter in sheet["counters"]}.values())[: limits.COUNTERS]
    sheet["actions"] = playable(actions, sheet["counters"])
    sheet["traits"] = list(dict.fromkeys(sheet["traits"] + block.sheet.get("traits", [])))
    return {name: value for name, value in sheet.items() if value}


def counters(block: Block) -> list[dict[str, Any]]:
    found: dict[str, dict[str, Any]] = {}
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
    return [{"name": name, **counter} for name, counter in found.items()]
