"""One small file of each format, about creatures made up for these tests."""

import io
import json
import zipfile

from campaigns.library.importers import read

BOG_WARDEN = """Bog Warden
Large undead, neutral evil
Armor Class 15 (natural armor)
Hit Points 85 (10d10 + 30)
Speed 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 16 (+3) 7 (−2) 10 (+0) 12 (+1)
Saving Throws Con +6
Damage Vulnerabilities radiant
Damage Resistances cold; bludgeoning, piercing, and
slashing from nonmagical attacks that aren't silvered
Damage Immunities poison
Condition Immunities poisoned
Challenge 5 (1,800 XP)
Regeneration. The warden regains 7 hit points at the start of its turn. If the warden takes
fire or acid damage, this trait doesn't function next turn.
The warden dies only if it starts its turn with 0 hit points.
Undead Fortitude. It is hard to put down.
Legendary Resistance (2/Day). It shrugs off a failed save.
Actions
Peat Breath (Recharge 5–6). Each creature in the cone takes 14 (4d6) poison damage.
Legendary Actions
The warden can take 2 legendary actions.
Lurch. The warden moves.
"""

LAMP_IMP = """Lamp Imp
Tiny Fiend (Devil), Lawful Evil
AC 13 Initiative +5 (15)
HP 21 (6d4 + 6)
Speed 20 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 6 −2 −2 Dex 17 +3 +3 Con 13 +1 +3
Int 11 +0 +0 Wis 12 +1 +1 Cha 14 +2 +2
Immunities Fire, Poison; Poisoned
CR 1 (XP 200; PB +2)
Actions
Wick. Melee Attack Roll: +5. Hit: 6 (1d6 + 3) Fire damage.
"""

FEN_STALKER = """Fen Stalker CR 6
XP 2,400
CE Large monstrous humanoid (aquatic)
Init +2; Senses scent; Perception +8
DEFENSE
AC 19, touch 11, ﬂat-footed 17 (+2 Dex, +8 natural, –1 size)
hp 68 (8d10+24); regeneration 3 (acid or fire)
Fort +7, Ref +8, Will +6
Defensive Abilities ferocity, evasion; DR 10/cold iron or
good; Immune paralysis, poison; Resist cold 10, acid 5; SR 17
Weaknesses light sensitivity, vulnerable to sonic
OFFENSE
Melee 2 claws +11 (1d6+4)
TACTICS
Base Statistics Without its draught, the stalker has
hp 52; Con 12.
STATISTICS
Str 19, Dex 14, Con 16, Int 7, Wis 11, Cha 8
"""

ASH_ZOMBIE = """```statblock
name: Ash Zombie
ac: 8
hp: 22
stats: [13, 6, 16, 3, 6, 5]
saves:
  - constitution: 5
damage_immunities: poison
traits:
  - name: Undead Fortitude
    desc: "It is hard to put down."
```"""

TABLE = "Name,HP,AC,CR\nŻmij,45,15,2\nMarsh Rat,3,11,1/8\n"

COMBAT_MANAGER = """<?xml version="1.0" encoding="utf-8"?>
<ArrayOfMonster><Monster><Name>Tomb Clerk</Name><CR>1/2</CR><Type>undead</Type>
<AC>14, touch 12, flat-footed 12</AC><HP>13</HP><HD>(3 HD; 2d8+1d6+1)</HD><HP_Mods>fast healing 2</HP_Mods>
<DR>5/-</DR><Immune>undead traits</Immune><Fort>1</Fort>
<AbilitiyScores>Str 10, Dex 14, Con -, Int 9, Wis 10, Cha 13</AbilitiyScores></Monster></ArrayOfMonster>"""

HERO_LAB = """<document><public><program><programinfo>Pathfinder</programinfo></program>
<character role="pc" name="Oda "><classes level="3" summary="ranger 3"/>
<health hitdice="3d10+6" hitpoints="28" currenthp="-2" nonlethal="4"/><armorclass ac="17" touch="13" flatfooted="14"/>
<attributes><attribute name="Constitution"><attrvalue text="12/14" modified="14"/></attribute></attributes>
<saves><save abbr="Fort" save="+5"/></saves><feats><feat name="Diehard"/></feats>
<resistances><special shortname="fire 5"/></resistances><weaknesses><special shortname="Haunted"/></weaknesses>
<minions><character role="npc" name="Burr"><health hitdice="2d8+4" hitpoints="13" currenthp="13"/>
<armorclass ac="14"/></character></minions></character></public></document>"""

PSRD = {
    "name": "Ash Hound",
    "type": "creature",
    "creature_type": "Outsider",
    "cr": "3",
    "fortitude": "+6",
    "ac": "16, touch 11, flat-footed 15",
    "hp": "30 (4d10+8); regeneration 2 (cold)",
    "constitution": "15",
    "dr": "5/magic and silver",
}

FIVE_BITS = {
    "index": "dune-ox",
    "name": "Dune Ox",
    "url": "/api/monsters/dune-ox",
    "type": "beast",
    "constitution": 14,
    "armor_class": [{"value": 12}, {"value": 15}],
    "hit_points": 30,
    "hit_dice": "4d10",
    "challenge_rating": 0.5,
    "proficiencies": [{"value": 4, "proficiency": {"name": "Saving Throw: CON"}}],
    "damage_resistances": ["fire", "damage from spells"],
    "actions": [{"name": "Stampede", "desc": "It runs.", "usage": {"type": "recharge on roll", "min_value": 6}}],
}

OPEN5E_1 = {
    "slug": "salt-wisp",
    "name": "Salt Wisp",
    "hit_points": 9,
    "armor_class": 13,
    "strength": 1,
    "constitution": 10,
    "challenge_rating": "1/4",
    "constitution_save": 2,
    "hit_dice": "2d8",
    "damage_immunities": "poison; bludgeoning, piercing, and slashing from nonmagical attacks",
}

OPEN5E_2 = {
    "name": "Reed Cat",
    "hit_points": 11,
    "armor_class": 12,
    "hit_dice": None,
    "challenge_rating_decimal": "0.125",
    "ability_scores": {"constitution": 13},
    "document": {"gamesystem": {"key": "5e-2024"}},
    "resistances_and_immunities": {"damage_resistances": [{"key": "cold", "name": "Cold"}]},
    "actions": [{"name": "Claw", "desc": "Hit: 3 (1d4 + 1) slashing damage.", "action_type": "ACTION"}],
}


def grant(kind, subject, value=None, component=0, **more):
    return {"type": kind, "subType": subject, "value": value, "componentId": component, **more}


def gear(number, equipped=True, **definition):
    return {"equipped": equipped, "definition": {"id": number, **definition}}


DND_BEYOND = {
    "name": "Tamsin ",
    "baseHitPoints": 30,
    "removedHitPoints": 9,
    "temporaryHitPoints": 3,
    "stats": [{"id": number, "value": value} for number, value in enumerate((10, 16, 13, 10, 10, 14), 1)],
    "classes": [
        {"level": 2, "definition": {"name": "Sorcerer", "hitDice": 6, "classFeatures": [{"id": 7}]}},
        {"level": 3, "isStartingClass": True, "definition": {"name": "Fighter", "hitDice": 10}},
    ],
    "inventory": [gear(1, armorTypeId=2, armorClass=14), gear(2, armorTypeId=4, armorClass=2), gear(3, False), gear(4)],
    "modifiers": {
        "race": [
            grant("bonus", "constitution-score", 1),
            grant("resistance", "fire"),
            grant("immunity", "magical-sleep"),
        ],
        "class": [grant("bonus", "hit-points-per-level", 1, 7), grant("proficiency", "constitution-saving-throws")],
        "feat": [grant("bonus", "hit-points-per-level", 2)],
        "item": [grant("resistance", "poison", None, 3), grant("bonus", "armor-class", 1, 4, requiresAttunement=True)],
    },
}


def effect(key, value, mode=2, **more):
    return {"name": key, "transfer": True, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}], **more}


FOUNDRY_5E = {
    "name": "Wren",
    "type": "character",
    "effects": [effect("attributes.hp.bonuses.level", "2")],
    "system": {
        "abilities": {"con": {"value": 12}, "dex": {"value": 18}},
        "attributes": {"hp": {"value": 20, "max": None, "temp": None}, "ac": {"calc": "default", "flat": 30}},
        "traits": {"dr": {"value": ["cold", "slashing"], "bypasses": ["mgc", "ada"]}},
    },
    "items": [
        {
            "name": "Bard",
            "type": "class",
            "system": {
                "levels": 3,
                "hd": {"denomination": "d8"},
                "source": {"rules": "2024"},
                "advancement": [{"type": "HitPoints", "value": {"1": "max", "2": "avg", "3": 2}}],
            },
        },
        {"type": "equipment", "system": {"equipped": True, "type": {"value": "medium"}, "armor": {"value": 13}}},
        {"type": "equipment", "system": {"equipped": True}, "effects": [effect("abilities.con.value", "19", 4)]},
        {"type": "equipment", "system": {"equipped": False}, "effects": [effect("attributes.ac.bonus", "5")]},
    ],
}

FOUNDRY_PF1 = {
    "name": "Iven",
    "type": "character",
    "system": {
        "abilities": {"con": {"value": 12}, "dex": {"value": 16}},
        "attributes": {"hpAbility": "con", "hp": {"offset": -5}},
        "traits": {
            "dr": {"value": [{"amount": 5, "types": ["magic", "coldIron"], "operator": False}]},
            "eres": {"value": [{"amount": 10, "types": ["electric", ""]}], "custom": "fire 5"},
        },
    },
    "items": [
        {"name": "Fighter", "type": "class", "system": {"level": 4, "hd": 10, "hp": 28, "fc": {"hp": {"value": 4}}}},
        {"type": "feat", "system": {"changes": [{"target": "mhp", "formula": "max(3, @attributes.hd.total)"}]}},
        {"type": "buff", "system": {"active": True, "changes": [{"target": "con", "formula": "4", "type": "enh"}]}},
        {"type": "equipment", "system": {"changes": [{"target": "con", "formula": "2", "type": "enh"}]}},
        {"type": "buff", "system": {"active": False, "changes": [{"target": "mhp", "formula": "50"}]}},
        {"type": "equipment", "system": {"subType": "armor", "armor": {"value": 6, "enh": 1, "dex": 2}}},
    ],
}

GRUB = {
    "Name": "Grub",
    "HP": {"Value": 9, "Notes": "(1d1+0)"},
    "AC": {"Value": 11},
    "Challenge": "1/4 (50 PX)",
    "Abilities": {"Dex": 14, "Con": 12},
    "InitiativeModifier": 1,
    "DamageImmunities": ["Veneno"],
    "DamageResistances": ["bludgeoning", "piercing", "and slashing from nonmagical weapons"],
}
PIA = {"Name": "Pia", "Player": "player", "HP": {"Value": 20}, "AC": {"Value": 15}, "Challenge": "3"}
BACKUP = {
    "ImprovedInitiative.Creatures": '["a"]',
    "ImprovedInitiative.Creatures.a": json.dumps(GRUB),
    "ImprovedInitiative.AutoSavedEncounters.default": json.dumps({"Combatants": [{"StatBlock": GRUB}]}),
    "PersistentCharacters.b": {"Name": "Pia", "CurrentHP": 12, "StatBlock": PIA},
    "SavedEncounters.c": {
        "Name": "Cellar",
        "Combatants": [{"StatBlock": GRUB}, {"StatBlock": GRUB}, {"StatBlock": PIA, "CurrentHP": 1}],
    },
}

DOCUMENTS = [PSRD, FIVE_BITS, OPEN5E_1, OPEN5E_2, DND_BEYOND, FOUNDRY_5E, FOUNDRY_PF1, GRUB, BACKUP]
TEXTS = [BOG_WARDEN, LAMP_IMP, FEN_STALKER, ASH_ZOMBIE, TABLE, COMBAT_MANAGER, HERO_LAB]


def archive(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in members.items():
            zipped.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def portfolio(game="pathfinder", hero=HERO_LAB):
    entry = '<statblock format="xml" folder="statblocks_xml" filename="1.xml"/>'
    index = f'<document><game folder="{game}"/><characters>{entry}{entry}</characters></document>'
    return archive({"index.xml": index, "statblocks_xml/1.xml": hero})


def as_bytes(sample):
    return sample if isinstance(sample, bytes) else (sample if isinstance(sample, str) else json.dumps(sample)).encode()


def reading(sample, ruleset=None):
    return read(as_bytes(sample), "", ruleset)


def one(sample, ruleset=None):
    (creature,) = reading(sample, ruleset).creatures
    return creature


def figures(creature, names):
    return [creature.body.get(name) for name in names.split()]


def defenses(creature):
    return [" ".join(map(str, defense.values())) for defense in creature.body["defenses"]]
