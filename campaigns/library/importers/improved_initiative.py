"""Improved Initiative: a stat block, a character, a saved encounter, or a backup of them all."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.library.importers.block import ABILITIES, Block, Found
from campaigns.library.importers.dialect import dialects
from campaigns.library.importers.figures import give_skills
from campaigns.library.importers.files import parse_json
from campaigns.library.importers.node import Node
from campaigns.library.importers.prose import KIND
from campaigns.library.importers.words import signed, visible
from rules.model.sheet import modifier

SOURCE = "Improved Initiative"
KEY = re.compile(r"(?:ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters|SavedEncounters)\..")
SECTIONS = {
    "Traits": "Traits",
    "Actions": "Actions",
    "BonusActions": "Bonus Actions",
    "Reactions": "Reactions",
    "LegendaryActions": "Legendary Actions",
    "MythicActions": "Mythic Actions",
}
LISTS = {
    "speed": "Speed",
    "senses": "Senses",
    "languages": "Languages",
    "condition_immune": "ConditionImmunities",
}
DEFENSES = {"vulnerable": "DamageVulnerabilities", "resist": "DamageResistances", "immune": "DamageImmunities"}


def matches(record: Node) -> bool:
    return "StatBlock" in record or ("Name" in record and record["HP"].is_object)


def is_collection(document: Node) -> bool:
    return "Combatants" in document or any(
        KEY.match(key) or key.startswith("ImprovedInitiative.") for key, _v in document.pairs()
    )


def read_collection(document: Node) -> Found:
    entries = list(stored(document))
    return Found(SOURCE, (read(record, encounter) for record, encounter in entries), len(entries))


def stored(document: Node) -> Iterator[tuple[Node, str | None]]:
    """Older backups hold each value as JSON inside a string. The auto-saved encounter only repeats the rest."""
    values = [document] if "Combatants" in document else [value for key, value in document.pairs() if KEY.match(key)]
    names: dict[str, int] = {}
    for value in values:
        record = parse_json(value.text) if value.text.startswith("{") else value
        if "Combatants" in record or "Creatures" in record:
            name = visible(record["Name"].text[:200])[:60].strip() or _("Saved encounter")
            names[name] = names.get(name, 0) + 1
            title = name if names[name] == 1 else f"{name} {names[name]}"
            yield from ((combatant, title) for combatant in record["Combatants"] or record["Creatures"])
        elif matches(record) or not (record.is_list or record.text.startswith("[")):  # A list is only an index.
            yield record, None


def read(record: Node, encounter: str | None = None) -> Block:
    stats = record["StatBlock"] or record
    hero = stats["Player"].text.lower() == "player"
    dice = stats["HP.Notes"].text
    kind = None if hero else KIND.match(stats["Type"].text)
    block = Block(None, encounter=encounter).put(
        name=record["Alias"].text or stats["Name"].text or record["Name"].text,
        kind="pc" if hero else "monster",
        size=kind and kind[1],
        type=None if hero else kind[2] if kind else stats["Type"].text.partition(",")[0],
        subtype=kind and kind[3],
        race=stats["Type"].text if hero else None,
        alignment=kind and kind[4],
        max_hp=record["MaxHP"].text or stats["HP.Value"].text,
        current_hp=record["CurrentHP"].number,
        temp_hp=record["TemporaryHP"].number,
        hit_dice=None if re.search(r"\dd1\b", dice) else dice,
        ac=stats["AC.Value"].text,
        ac_mods=stats["AC.Notes"].text,
        init=modifier(stats["Abilities.Dex"].number_or(10)) + stats["InitiativeModifier"].count,
        saves=bonuses(stats["Saves"]),
        conditions="; ".join(tag["Text"].text or tag.text for tag in record["Tags"] if not tag["Hidden"]),
        source=stats["Source"].text,
    )
    block.fill([("level" if hero else "cr", stats["Challenge"].text)])
    block.fill((ability, stats["Abilities"][ability.title()].text) for ability in ABILITIES)
    block.fill((field, stats[key].joined()) for field, key in LISTS.items())
    block.fill((field, stats[key].joined("; ")) for field, key in DEFENSES.items())
    for key, section in SECTIONS.items():
        for feature in stats[key]:
            usage = feature["Usage"].text.strip("()")
            block.add_feature(section, feature["Name"].text + (usage and f" ({usage})"), feature["Content"].text)
    give_bonuses(block, stats)
    return block


def give_bonuses(block: Block, stats: Node) -> None:
    """The app names no game, and people run several in it. What they call the saves tells which."""
    give_skills(block, {entry["Name"].text: entry["Modifier"].number for entry in stats["Skills"]})
    saves = {entry["Name"].text[:3].lower(): entry["Modifier"].number for entry in stats["Saves"]}
    for rules in (dialect.rules for dialect in dialects() if dialect.title):
        if known := {figure: saves[name[:3]] for name, figure in rules.saves.items() if name[:3] in saves}:
            block.game = rules.family
            block.sheet |= known
            return


def bonuses(entries: Node) -> str:
    return ", ".join(f"{entry['Name'].text} {signed(entry['Modifier'].number)}" for entry in entries)
