"""Hero Lab Classic: a portfolio (`.por`, a ZIP) or an XML export. Every total is in the file."""

from collections.abc import Iterator
from itertools import islice
from typing import Any
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from campaigns.games.pathfinder.reading import attacks, bonuses, text, weapons
from campaigns.library.importers.block import SAVE_COLUMNS, Block, Found, field_for
from campaigns.library.importers.figures import give_skills
from campaigns.library.importers.files import Archive, parse_xml
from campaigns.library.importers.reading import Unreadable
from campaigns.library.importers.words import clean, first_number, plain_lines
from rules.model import limits

SOURCE = "Hero Lab"
LISTS = {
    "dr": "damagereduction/special",
    "immune": "immunities/special",
    "resist": "resistances/special",
    "defensive_abilities": "defensive/special",
    "hp_mods": "health/special",
    "senses": "senses/special",
    "aura": "auras/special",
    "special_attacks": "attack/special",
    "sq": "otherspecials/special",
    "feats": "feats/feat",
    "languages": "languages/language",
    "subtype": "subtypes/subtype",
    "spell_like_abilities": "spelllike/special",
    "spells_known": "spellsknown/spell",
    "spells_prepared": "spellsmemorized/spell",
}
FIGURES = {
    "level": ("classes", "level"),
    "class": ("classes", "summary"),
    "race": ("race", "name"),
    "size": ("size", "name"),
    "alignment": ("alignment", "name"),
    "type": ("types/type", "name"),
    "cr": ("challengerating", "text"),
    "xp": ("xpaward", "value"),
    "max_hp": ("health", "hitpoints"),
    "current_hp": ("health", "currenthp"),
    "nonlethal": ("health", "nonlethal"),
    "hit_dice": ("health", "hitdice"),
    "ac": ("armorclass", "ac"),
    "touch_ac": ("armorclass", "touch"),
    "flat_footed_ac": ("armorclass", "flatfooted"),
    "init": ("initiative", "total"),
    "speed": ("movement/speed", "text"),
    "base_attack": ("attack", "baseattack"),
    "cmb": ("maneuvers", "cmb"),
    "cmd": ("maneuvers", "cmd"),
}
ARMOR_BONUSES = {
    "fromarmor": "armor",
    "fromshield": "shield",
    "fromnatural": "natural armor",
    "fromdeflect": "deflection",
    "fromdodge": "dodge",
    "fromsize": "size",
}


def read_portfolio(archive: Archive) -> Found:
    index = parse_xml(archive.text("index.xml"))
    require_pathfinder(index)
    entries = (entry for entry in index.iter("statblock") if entry.get("format") == "xml")
    listed = dict.fromkeys(f"{entry.get('folder')}/{entry.get('filename')}" for entry in entries)
    members = [name for name in listed if name in archive.names]
    if not members:
        raise Unreadable("no_creatures", _("This portfolio holds no stat blocks. Save it again in a current Hero Lab."))
    blocks: list[Block] = []
    companions: set[str] = set()
    for name in members:
        # A companion is in its master's file, and may have a file of its own as well.
        found = list(characters(parse_xml(archive.text(name))))
        if found and found[0]["name"] not in companions:
            blocks += found
            companions = {block["name"] for block in found[1:]}
    return Found(SOURCE, blocks, len(blocks))


def read_export(document: Element) -> Found:
    require_pathfinder(document)
    blocks = list(characters(document))
    # Portfolios from before the ZIP format hold each hero as a stat block in text.
    for entry in () if blocks else document.iter("statblock"):
        blocks += text.read(plain_lines("".join(entry.itertext())))
    return Found(SOURCE, blocks, len(blocks))


def require_pathfinder(document: Element) -> None:
    """Hero Lab's other games are exported in the same layout."""
    game = document.find(".//game")
    named = (
        " ".join([*game.attrib.values(), game.text or ""]) if game is not None else document.findtext(".//programinfo")
    )
    if named and "pathfinder" not in named.lower():
        message = _("This Hero Lab file is for another game, such as d20 3.5. Only its Pathfinder 1e files are read.")
        raise Unreadable("other_game", message)


def characters(document: Element) -> Iterator[Block]:
    for master in document.iterfind("public/character"):
        hero = master.get("role", "pc") == "pc"
        yield character(master, "pc" if hero else "npc")
        for minion in master.iterfind("minions//character"):
            yield character(minion, "ally" if hero else "monster")


def character(record: Element, kind: str) -> Block:
    block = Block("pf1").put(name=record.get("name"), kind=kind)
    block.fill((name, attribute(record, *place)) for name, place in FIGURES.items())
    for name, path in LISTS.items():
        block.fill([(name, ", ".join(e.get("shortname") or e.get("name", "") for e in record.iterfind(path)))])
    block.put(weaknesses=", ".join(entry.get("name", "") for entry in record.iterfind("weaknesses/special")))
    for score in record.iterfind("attributes/attribute"):
        missing = attribute(score, "attrvalue", "text").strip() in ("-", "\u2014")
        block.fill([(field_for(score.get("name", "")), "-" if missing else attribute(score, "attrvalue", "modified"))])
    block.fill((field_for(save.get("abbr", "")), save.get("save")) for save in record.iterfind("saves/save"))
    for name in ("melee", "ranged"):
        listed = (
            f"{w.get('name')} {w.get('attack')} ({w.get('damage')}/{w.get('crit')})"
            for w in record.iterfind(f"{name}/weapon")
        )
        block.fill([(name, " or ".join(listed))])
    block.put(gear=", ".join(item.get("name", "") for item in record.iterfind("magicitems/item")))
    give_skills(
        block,
        {s.get("name", ""): first_number(s.get("value", "")) for s in record.iterfind("skills/skill") if is_notable(s)},
    )
    block.sheet |= {
        "speed": first_number(attribute(record, "movement/speed", "value")),
        "included": included(record, block),
    }
    block.actions = attacks.Attacker(block).actions([printed] for printed in carried(record))
    if first_number(block["level"]) == 0:
        del block.fields["level"]
    return block


def carried(record: Element) -> Iterator[attacks.Printed]:
    """A natural attack's bonus says how many there are, as in "+7 x2"."""
    for reach in ("melee", "ranged"):
        for weapon in islice(record.iterfind(f"{reach}/weapon"), limits.ACTIONS):
            thrown = weapon.find("rangedattack") if reach == "ranged" else None
            written = clean((weapon if thrown is None else thrown).get("attack", "")[:100])
            rolls, _times, copies = written.replace("×", "x").partition("x")
            name = clean(weapon.get("name", "")[:100])
            if name and (each := attacks.bonuses_in(rolls)):
                damage = clean(f"{weapon.get('damage', '')}/{weapon.get('crit', '')}"[:300])
                types = tuple(weapons.types(weapon.get("typetext", "")))
                count = min(first_number(copies) or 1, limits.STEPS)
                yield attacks.Printed(name, each, damage, reach == "ranged", "touch" in written, count, types)


def is_notable(skill: Element) -> bool:
    """The rest are their ability's modifier, or cannot be used untrained."""
    return skill.get("usable") != "no" and skill.get("value") != skill.get("attrbonus")


def included(record: Element, block: Block) -> list[dict[str, Any]]:
    found = [("ac", attribute(record, "armorclass", name), kind) for name, kind in ARMOR_BONUSES.items()]
    for save in record.iterfind("saves/save"):
        if figure := SAVE_COLUMNS.get(save.get("abbr", "").lower()):
            found.append((figure, save.get("fromresist", ""), "resistance"))
    # The scores say whether an item that is listed is also worn.
    raised = {
        field_for(score.get("name", ""))
        for score in record.iterfind("attributes/attribute")
        if attribute(score, "attrvalue", "base") != attribute(score, "attrvalue", "modified")
    }
    return [
        *(bonuses.bonus(to, by, kind) for to, written, kind in found if (by := first_number(written))),
        *(bonus for bonus in bonuses.from_gear(block["gear"]) if bonus["to"] in raised),
    ]


def attribute(record: Element, path: str, name: str) -> str:
    element = record.find(path)
    return "" if element is None else element.get(name, "")
