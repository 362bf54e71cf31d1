"""The form that every reader gives: a stat block's labelled fields, still in the source's words."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.library.importers.words import WHOLE, clean, first_number, fold, visible
from rules.model.modifiers import SAVES

MAX_FIELD = 3_000
MAX_WARNINGS = 20
BLANK = {"", "-", "--", "n/a", "none"}
PLAIN_FIGURE = re.compile(rf"[+-]? ?(?:{WHOLE})(?:[.,]0+)?(?![.,]?\d|-|e[+\d]|d\d| ?\+ ?[a-z])", re.I)
ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
SAVE_COLUMNS = {"fort": "con_save", "ref": "dex_save", "will": "wis_save"} | {save: save for save in SAVES}

# Each field, with the other labels that tools and GMs give it.
LABELS = {
    "name": "creature, creature name, monster, monster name, character, character name, npc, nazwa, imię, postać, نام",
    "hp": "hit points, hitpoints, hit point, hps, health, average hp, avg hp, pw, punkty wytrzymałości, جان",
    "max_hp": "hp max, maximum hp, max hit points, maximum hit points, hit point maximum, hit points max, total hp",
    "current_hp": "hp current, current hit points, cur hp, curr hp",
    "temp_hp": "temporary hp, temporary hit points, temp hit points, thp",
    "hit_dice": "hd, hp dice, hp formula, hit points roll",
    "ac": "armor class, armour class, kp, klasa pancerza, زره",
    "touch_ac": "ac touch, touch",
    "flat_footed_ac": "ac flat-footed, flat-footed, ff ac, ff",
    "cr": "challenge, challenge rating, sw",
    "xp": "experience, experience points",
    "level": "lvl, poziom, سطح",
    "init": "initiative, initiative bonus, initiative modifier, init bonus, init mod, inicjatywa",
    "type": "creature type, typ",
    "subtype": "creature subtype, subtype1, subtype2, subtype3, subtype4, subtype5, subtype6",
    "count": "quantity, qty",
    "kind": "role, side",
    "class": "classes, class1, klasa",
    "player": "player name, gracz",
    "abilities": "ability scores, abilitiy scores",
    "saves": "saving throws, sav. throws",
    "fort": "fortitude",
    **{f"{short}_save": f"{name} save" for short, name in ABILITIES.items()},
    "ref": "reflex",
    "dr": "damage reduction",
    "immune": "immunities, immunity, damage immunities, damage immunity",
    "resist": "resistances, resistance, damage resistances, damage resistance",
    "vulnerable": "vulnerabilities, vulnerability, damage vulnerabilities, damage vulnerability",
    "condition_immune": "condition immunities, condition immunity",
    "weaknesses": "weakness",
    "sr": "spell resistance",
    "base_attack": "base atk, bab",
    "sq": "special qualities",
    "gear": "combat gear",
    "notes": "note, notatki",
    "speed": "spd",
    "proficiency_bonus": "pb",
    "conditions": "current conditions, status effects",
    "exhaustion": "exhaustion level",
    "nonlethal": "nonlethal damage",
    "successes": "death save successes",
    "failures": "death save failures",
    "con_damage": "constitution damage",
    "negative_levels": "",
    **ABILITIES,
    **dict.fromkeys(("size", "alignment", "race", "ac_mods", "hp_mods", "will", "senses", "aura"), ""),
    **dict.fromkeys(("skills", "languages", "feats", "melee", "ranged", "space", "reach", "cmb", "cmd"), ""),
    **dict.fromkeys(("defensive_abilities", "special_attacks", "spell_like_abilities", "special_abilities"), ""),
    **dict.fromkeys(("spells_known", "spells_prepared", "regeneration", "fast_healing", "hardness"), ""),
    **dict.fromkeys(
        ("other_gear", "source", "traits", "actions", "bonus_actions", "reactions", "legendary_actions"), ""
    ),
}


def squeeze(label: str) -> str:
    return re.sub(r"[\W_]", "", fold(label))


FIELDS = {squeeze(label): name for name, labels in LABELS.items() for label in (name, *labels.split(",")) if label}


def field_for(label: str) -> str | None:
    """The field that a column or label names, whatever its case, spacing or remark in brackets."""
    return FIELDS.get(squeeze(label[:60])) or FIELDS.get(squeeze(label[:60].partition("(")[0]))


# Alone on a line, any other label is a heading or the top of a column.
HAVE_VALUES = {
    *("hp", "ac", "cr", "xp", "init", "speed", "saves", "skills", "senses", "languages", "proficiency_bonus"),
    *("immune", "resist", "vulnerable", "condition_immune", "dr", "sr", "weaknesses", "fort", "ref", "will"),
}


def with_values(lines: list[str]) -> list[str]:
    """Some web pages paste a label and its value as two lines."""
    joined: list[str] = []
    bare = False
    for line in lines:
        ends_a_sentence = line.islower() and line.endswith(".")  # “It regains 1 / hit point.”
        label = len(line) < 25 and "(" not in line and not ends_a_sentence and field_for(line) in HAVE_VALUES
        if bare and not label:
            joined[-1] += f" {line}"
        else:
            joined.append(line)
        bare = label
    return joined


class Feature(NamedTuple):
    """A trait or action, under its heading."""

    section: str
    name: str
    text: str


@dataclass(slots=True)
class Block:
    game: str | None = None
    """A ruleset, or a family of them, where the source says."""
    fields: dict[str, str] = field(default_factory=dict)
    features: list[Feature] = field(default_factory=list)
    sheet: dict[str, Any] = field(default_factory=dict)
    """Sheet fields that the reader worked out itself. They win over what the labelled fields say."""
    actions: list[dict[str, Any]] = field(default_factory=list)
    """Those that the reader worked out itself, from a source that has figures in place of text."""
    hit_dice_spent: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    encounter: str | None = None
    display: list[str] | None = None
    """The lines to show, where the source has a layout of its own."""

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def put(self, **fields: str | int | None) -> "Block":
        return self.fill(fields.items())

    def fill(self, fields: Iterable[tuple[str | None, str | int | None]]) -> "Block":
        """Set the fields that are still empty."""
        for name, value in fields:
            if name and value not in (None, "", "NULL") and name not in self.fields:
                text = (visible if name == "name" else clean)(str(value)[:MAX_FIELD])
                if text:
                    self.fields[name] = text
        return self

    def add_feature(self, section: str, name: str, text: str) -> None:
        if name or text:
            self.features.append(Feature(section, clean(name[:200]).rstrip("."), clean(text[:MAX_FIELD])))

    def figure(self, name: str) -> int | None:
        if self[name].lower() in BLANK:
            return None
        number = first_number(self[name])
        if number is None:
            self.not_understood(name, self[name])
        elif not PLAIN_FIGURE.match(self[name]):
            message = _("The value “%(value)s” for %(field)s is read as %(number)d.")
            self.warn(message % {"value": self[name][:60], "field": name.replace("_", " "), "number": number})
        return number

    def not_understood(self, name: str, value: object) -> None:
        message = _("The value “%(value)s” for %(field)s was not understood and is left out.")
        self.warn(message % {"value": str(value)[:60], "field": name.replace("_", " ")})

    def not_applied(self, phrase: str) -> None:
        message = _("The rules do not apply “%(phrase)s”. It stays in the stat block for you to apply.")
        self.warn(message % {"phrase": phrase[:120]})

    def warn(self, message: str) -> None:
        message = visible(message)  # It may quote the file.
        if len(self.warnings) < MAX_WARNINGS and message not in self.warnings:
            self.warnings.append(message)


class Found(NamedTuple):
    """What one reader found in a file."""

    source: str
    blocks: Iterable[Block]
    total: int
    notes: tuple[str, ...] = ()
