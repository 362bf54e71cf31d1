"""The words that games have in common, by the keys that the rules use. `terms` looks them up."""

from django.utils.translation import pgettext_lazy

from campaigns.wording.words import Labels

SHARED = Labels(
    conditions={
        "blinded": pgettext_lazy("condition", "blinded"),
        "deafened": pgettext_lazy("condition", "deafened"),
        "frightened": pgettext_lazy("condition", "frightened"),
        "grappled": pgettext_lazy("condition", "grappled"),
        "invisible": pgettext_lazy("condition", "invisible"),
        "paralyzed": pgettext_lazy("condition", "paralyzed"),
        "petrified": pgettext_lazy("condition", "petrified"),
        "prone": pgettext_lazy("condition", "prone"),
        "stunned": pgettext_lazy("condition", "stunned"),
        "unconscious": pgettext_lazy("condition", "unconscious"),
    },
    damage_types={
        "bludgeoning": pgettext_lazy("damage type", "bludgeoning"),
        "piercing": pgettext_lazy("damage type", "piercing"),
        "slashing": pgettext_lazy("damage type", "slashing"),
        "acid": pgettext_lazy("damage type", "acid"),
        "cold": pgettext_lazy("damage type", "cold"),
        "fire": pgettext_lazy("damage type", "fire"),
        "force": pgettext_lazy("damage type", "force"),
        "all": pgettext_lazy("damage type", "all damage"),
    },
    tags={
        "magic": pgettext_lazy("quality of a weapon", "magic"),
        "silver": pgettext_lazy("quality of a weapon", "silver"),
        "adamantine": pgettext_lazy("quality of a weapon", "adamantine"),
    },
    traits={
        "evasion": pgettext_lazy("trait", "Evasion"),
        "death_ward": pgettext_lazy("trait", "Death ward"),
        "summoned": pgettext_lazy("trait", "Summoned"),
        "best_healing": pgettext_lazy("trait", "Gets the most from healing"),
        "no_healing": pgettext_lazy("trait", "Cannot be healed"),
    },
    effects={
        "aid": pgettext_lazy("effect", "aid"),
        "bear's endurance": pgettext_lazy("effect", "bear's endurance"),
        "burning": pgettext_lazy("effect", "burning"),
        "death ward": pgettext_lazy("effect", "death ward"),
        "false life": pgettext_lazy("effect", "false life"),
        "fire shield (chill)": pgettext_lazy("effect", "fire shield (chill)"),
        "fire shield (warm)": pgettext_lazy("effect", "fire shield (warm)"),
        "heroism": pgettext_lazy("effect", "heroism"),
        "hold person": pgettext_lazy("effect", "hold person"),
        "rage": pgettext_lazy("effect", "rage"),
        "stoneskin": pgettext_lazy("effect", "stoneskin"),
    },
    spells={
        "raise_dead": pgettext_lazy("spell", "raise dead"),
        "resurrection": pgettext_lazy("spell", "resurrection"),
        "true_resurrection": pgettext_lazy("spell", "true resurrection"),
    },
    classes={
        "barbarian": pgettext_lazy("class", "Barbarian"),
        "bard": pgettext_lazy("class", "Bard"),
        "cleric": pgettext_lazy("class", "Cleric"),
        "druid": pgettext_lazy("class", "Druid"),
        "fighter": pgettext_lazy("class", "Fighter"),
        "monk": pgettext_lazy("class", "Monk"),
        "paladin": pgettext_lazy("class", "Paladin"),
        "ranger": pgettext_lazy("class", "Ranger"),
        "rogue": pgettext_lazy("class", "Rogue"),
        "sorcerer": pgettext_lazy("class", "Sorcerer"),
        "wizard": pgettext_lazy("class", "Wizard"),
    },
    abilities={
        "str": pgettext_lazy("saving throw", "Strength"),
        "dex": pgettext_lazy("saving throw", "Dexterity"),
        "con": pgettext_lazy("saving throw", "Constitution"),
        "int": pgettext_lazy("saving throw", "Intelligence"),
        "wis": pgettext_lazy("saving throw", "Wisdom"),
        "cha": pgettext_lazy("saving throw", "Charisma"),
    },
    options={
        "bloodied": pgettext_lazy("house rule", "Bloodied"),
        "secret_death_saves": pgettext_lazy("house rule", "Secret death saves"),
        "public_odds": pgettext_lazy("house rule", "Everyone sees the odds"),
    },
    skills={
        "acrobatics": pgettext_lazy("skill", "Acrobatics"),
        "perception": pgettext_lazy("skill", "Perception"),
        "sleight of hand": pgettext_lazy("skill", "Sleight of Hand"),
        "stealth": pgettext_lazy("skill", "Stealth"),
        "survival": pgettext_lazy("skill", "Survival"),
    },
)
STATUSES = {
    "up": pgettext_lazy("status", "up"),
    "disabled": pgettext_lazy("status", "disabled"),
    "dying": pgettext_lazy("status", "dying"),
    "stable": pgettext_lazy("status", "stable"),
    "dead": pgettext_lazy("status", "dead"),
}
HEALTH = {
    "healthy": pgettext_lazy("health", "healthy"),
    "wounded": pgettext_lazy("health", "wounded"),
    "bloodied": pgettext_lazy("health", "bloodied"),
    "down": pgettext_lazy("health", "down"),
    "dead": pgettext_lazy("health", "dead"),
}
KINDS = {
    "pc": pgettext_lazy("kind of creature", "Hero"),
    "ally": pgettext_lazy("kind of creature", "Companion"),
    "npc": pgettext_lazy("kind of creature", "NPC"),
    "monster": pgettext_lazy("kind of creature", "Monster"),
}
AMOUNT_FLAGS = {
    "critical": pgettext_lazy("word in the amount box", "critical"),
    "nonlethal": pgettext_lazy("word in the amount box", "nonlethal"),
    "knock_out": pgettext_lazy("word in the amount box", "knockout"),
    "weapon": pgettext_lazy("word in the amount box", "weapon"),
}
PROMPTS = {
    "death_save": pgettext_lazy("roll", "Death save"),
    "stabilize": pgettext_lazy("roll", "Check to stabilise"),
    "concentration": pgettext_lazy("roll", "Concentration save"),
    "save": pgettext_lazy("roll", "Saving throw"),
}
REFILLS = {
    "turn": pgettext_lazy("when a counter refills", "Each turn"),
    "recharge": pgettext_lazy("when a counter refills", "On a recharge roll"),
    "short_rest": pgettext_lazy("when a counter refills", "After any rest"),
    "long_rest": pgettext_lazy("when a counter refills", "After a long rest"),
    "never": pgettext_lazy("when a counter refills", "Never"),
}
EXTRAS = {
    "typed": pgettext_lazy("part of maximum hit points", "Typed maximum"),
    "form": pgettext_lazy("part of maximum hit points", "Form"),
    "con": pgettext_lazy("part of maximum hit points", "Changed Constitution"),
    "per_level": pgettext_lazy("part of maximum hit points", "Extra for each level"),
    "bonus": pgettext_lazy("part of maximum hit points", "Extra hit points"),
    "effect": pgettext_lazy("part of maximum hit points", "Effect"),
}
LEVEL_HOWS = {
    "top": pgettext_lazy("hit points of a level", "top face"),
    "rolled": pgettext_lazy("hit points of a level", "rolled"),
    "fixed": pgettext_lazy("hit points of a level", "fixed"),
}
BLOODIED = {
    "third": pgettext_lazy("bloodied", "Below a third"),
    "quarter": pgettext_lazy("bloodied", "Below a quarter"),
    "half": pgettext_lazy("bloodied", "Half or less"),
}
SWITCH = {"on": pgettext_lazy("a switch", "on"), "off": pgettext_lazy("a switch", "off")}
SHEET_FIELDS = {
    "name": pgettext_lazy("part of a sheet", "name"),
    "kind": pgettext_lazy("part of a sheet", "kind"),
    "alias": pgettext_lazy("part of a sheet", "alias"),
    "notes": pgettext_lazy("part of a sheet", "notes"),
    "owner": pgettext_lazy("part of a sheet", "who plays it"),
    "absent": pgettext_lazy("part of a sheet", "sitting out"),
    "archived": pgettext_lazy("part of a sheet", "archived"),
    "group": pgettext_lazy("part of a sheet", "group"),
    "classes": pgettext_lazy("part of a sheet", "classes"),
    "max_hp": pgettext_lazy("part of a sheet", "maximum hit points"),
    "level": pgettext_lazy("part of a sheet", "level"),
    "hp_per_level": pgettext_lazy("part of a sheet", "extra hit points a level"),
    "hp_bonus": pgettext_lazy("part of a sheet", "extra hit points"),
    "con": pgettext_lazy("part of a sheet", "Constitution"),
    "dex": pgettext_lazy("part of a sheet", "Dexterity"),
    "cha": pgettext_lazy("part of a sheet", "Charisma"),
    "ac": pgettext_lazy("part of a sheet", "AC"),
    "touch_ac": pgettext_lazy("part of a sheet", "touch AC"),
    "flat_footed_ac": pgettext_lazy("part of a sheet", "flat-footed AC"),
    "cr": pgettext_lazy("part of a sheet", "challenge rating"),
    "xp": pgettext_lazy("part of a sheet", "XP"),
    "hp_dice": pgettext_lazy("part of a sheet", "hit point dice"),
    "stat_block": pgettext_lazy("part of a sheet", "stat block"),
    "origin": pgettext_lazy("part of a sheet", "source"),
    "con_save": pgettext_lazy("part of a sheet", "Con or Fortitude save"),
    "initiative_bonus": pgettext_lazy("part of a sheet", "initiative bonus"),
    "creature_type": pgettext_lazy("part of a sheet", "creature type"),
    "defenses": pgettext_lazy("part of a sheet", "defences"),
    "traits": pgettext_lazy("part of a sheet", "traits"),
    "fast_healing": pgettext_lazy("part of a sheet", "fast healing"),
    "regeneration": pgettext_lazy("part of a sheet", "regeneration"),
    "counters": pgettext_lazy("part of a sheet", "counters"),
    "str": pgettext_lazy("part of a sheet", "Strength"),
    "int": pgettext_lazy("part of a sheet", "Intelligence"),
    "wis": pgettext_lazy("part of a sheet", "Wisdom"),
    "str_save": pgettext_lazy("part of a sheet", "Strength save"),
    "dex_save": pgettext_lazy("part of a sheet", "Dex or Reflex save"),
    "int_save": pgettext_lazy("part of a sheet", "Intelligence save"),
    "wis_save": pgettext_lazy("part of a sheet", "Wis or Will save"),
    "cha_save": pgettext_lazy("part of a sheet", "Charisma save"),
    "speed": pgettext_lazy("part of a sheet", "speed"),
    "skills": pgettext_lazy("part of a sheet", "skills"),
    "included": pgettext_lazy("part of a sheet", "included bonuses"),
}
