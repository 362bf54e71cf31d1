"""A creature's special attacks and abilities: those that ride on a hit, and those that are actions of their own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaigns.library.importers.actions import AMOUNT, DICE, SPAN, Fields, amount, leave, part, span
from campaigns.library.importers.block import ABILITIES, Block
from campaigns.library.importers.words import phrases
from rules.model import limits
from rules.registry import RULESETS

RULES = RULESETS["pf1"]
ENERGY = rf"({'|'.join(RULES.damage_types)}|electric(?:al)?)(?: energy)?"
SCORE = rf"({'|'.join([*ABILITIES.values(), *ABILITIES])})\b"
SAVE_NAME = r"(Fort(?:itude)?|Ref(?:lex)?|Will)\b"
SAVE = re.compile(rf"DC (\d{{1,2}}) {SAVE_NAME}|{SAVE_NAME}(?: sav(?:e|ing throw))?,? \(?DC (\d{{1,2}})", re.I)
SAVES = {name[:3]: name for name in RULES.saves}
DC = re.compile(r"\bDC (\d{1,2})")
TYPED = re.compile(rf"(?<![\w+])({DICE}) (?:points of )?{ENERGY}\b(?! or )", re.I)
TO_SCORE = re.compile(rf"(?<![\w+])({AMOUNT}) (?:points? (?:of )?)?{SCORE}(?: (damage|drain))?", re.I)
ONLY_SCORES = re.compile(rf"(?:{AMOUNT} (?:points? (?:of )?)?{SCORE}(?: damage| drain)?(?:,? and |, )?)+", re.I)
CONDITION = "|".join(
    name for name, condition in RULES.conditions.items() if not condition.status and not condition.track
)
SUFFERS = re.compile(rf"(?:(?:be|become|fall) (?:knocked )?)?({CONDITION})(?: (?:with fear )?(?:for )?{SPAN})?", re.I)
OR = re.compile(r"(?: sav(?:e|ing throw))?\)? or (?:take )?", re.I)
HALF = re.compile(r"\bhal(?:f|ves?)\b", re.I)
EVERY = re.compile(rf"every ({AMOUNT}) rounds", re.I)
DAILY = re.compile(r"\b([1-9]\d?)/day")
TITLED = re.compile(r"((?:[A-Z][\w'-]{0,20} (?:(?:of|the) ){0,2}){1,4})\((?:Ex|Su|Sp)\):? ")
AFFLICTION = re.compile(r"\b(onset|frequency|effect|cure):? ([^;.]{1,200})", re.I)
TAGS = {"paralyzed": "paralysis", **dict.fromkeys(("shaken", "frightened", "panicked", "cowering"), "fear")}
# Universal monster rules print only their DC: the save, the condition and how long it lasts.
UNIVERSAL = {
    "distraction": ("fortitude", "nauseated", {"rounds": 1}),
    "paralysis": ("fortitude", "paralyzed", None),
    "stench": ("fortitude", "sickened", None),
    "frightful presence": ("will", "shaken", {"rounds": "5d6"}),
}
SQUEEZES = {"constrict": "none", "crush": "none", "trample": "half", "tail sweep": "half"}  # What a save leaves.
DRAGONS_BREATHE_EVERY = "1d4"


class Ability(NamedTuple):
    """`figures` is what its brackets hold among the special attacks, and `text` its own paragraph."""

    name: str
    figures: str = ""
    text: str = ""
    listed: str = ""

    @property
    def title(self) -> str:
        return (self.name[:1].upper() + self.name[1:])[: limits.NAME]

    @property
    def printed(self) -> str:
        return f"{self.listed or self.name}{': ' if self.text else '.'}{self.text}"[: limits.ACTION_TEXT]


def of(block: Block) -> dict[str, Ability]:
    found: dict[str, Ability] = {}
    for listed in phrases(f"{block['special_attacks']}, {block['aura']}")[: limits.ACTIONS]:
        name = re.split(r" ?[(+\d]", listed)[0].strip()
        found.setdefault(name.lower(), Ability(name, listed[len(name) :].strip(" ()"), listed=listed))
    column = TITLED.split(block["special_abilities"])
    described = [(each.name, each.text) for each in block.features if each.section == "Special Abilities"]
    for title, text in [*described, *zip(column[1::2], column[2::2], strict=True)][: limits.ACTIONS]:
        name = title.partition("(")[0].strip()
        found[name.lower()] = found.get(name.lower(), Ability(name))._replace(text=text.strip())
    found.pop("", None)
    return found


def energy(word: str) -> str:
    return "electricity" if word.lower().startswith("electric") else word.lower()


def save_in(text: str) -> tuple[Fields, int] | None:
    """With where its words end."""
    if not (found := SAVE.search(text)):
        return None
    return {"ability": SAVES[(found[2] or found[3])[:3].lower()], "dc": int(found[1] or found[4])}, found.end()


def _against_affliction(key: str, text: str) -> tuple[Fields, int] | None:
    """Some print only the DC of a poison or a disease, which is always Fortitude's."""
    found = re.search(r"\bsave DC (\d{1,2})", text, re.I) if key in ("poison", "disease") else None
    return ({"ability": "fortitude", "dc": int(found[1])}, found.end()) if found else None


def to_scores(text: str) -> Fields:
    """In "1d3 Con and 1d3 Dex drain" the last word is for both."""
    harm: Fields = {}
    kind = "damage"
    for written, score, stated in reversed(TO_SCORE.findall(text)):
        kind = stated.lower() or kind
        harm.setdefault(f"ability_{kind}", {})[score[:3].lower()] = amount(written)
    return harm


def _harm_at(text: str) -> Fields:
    """What the text begins with."""
    if scores := ONLY_SCORES.match(text):
        return to_scores(scores[0])
    if typed := TYPED.match(text):
        return (
            {}
            if re.match(r"(?: damage)? (?:per|each|every)", text[typed.end() :])
            else {"parts": [part(typed[1], energy(typed[2]))]}
        )
    if suffers := SUFFERS.match(text):
        return _condition(suffers[1].lower(), span(suffers[2], suffers[3]) if suffers[2] else None)
    return {}


def _condition(name: str, duration: Fields | None) -> Fields:
    effect = {"name": name} | ({"duration": duration} if duration else {})
    return {"effect": effect, "tags": [TAGS[name]] if name in TAGS else []}


def saved_against(ability: Ability) -> Fields | None:
    """The save that it calls for, with what failing does where that is plain. Its whole text is left to the GM."""
    action: Fields = {"name": ability.title}
    key, dc = ability.name.lower(), DC.search(ability.figures)
    stated = save_in(ability.text) or _against_affliction(key, ability.text)
    if key in UNIVERSAL and dc and not stated:
        save, condition, duration = UNIVERSAL[key]
        lasts = re.search(SPAN, ability.figures)
        action |= {"save": {"ability": save, "dc": int(dc[1])}}
        action |= _condition(condition, span(lasts[1], lasts[2]) if lasts else duration)
        if (
            re.search("[a-z]{4}", re.sub(SPAN, "", ability.figures))
            or key == "frightful presence"
            or not (lasts or duration)
        ):
            leave(action, ability.printed)
        return action
    if not stated:
        listed = save_in(ability.figures)
        return listed and action | {"save": listed[0], "left_to_you": ability.printed}
    action["save"], end = stated
    course = {label.lower(): words for label, words in reversed(AFFLICTION.findall(ability.text, end))}
    damage = TYPED.findall(ability.text)
    if "frequency" in course and "effect" in course:  # A poison without an onset does its harm at once.
        action |= _harm_at(course["effect"]) if course.get("onset", "immediate").startswith("immediate") else {}
        action["tags"] = [
            kind for kind in ("poison", "disease", "curse") if kind in f"{key} {ability.text[:end].lower()}"
        ][:1]
    elif len(damage) == 1 and HALF.search(ability.text[max(0, end - 30) : end + 40]):
        action["parts"] = [part(damage[0][0], energy(damage[0][1]))]
        action["save"]["success"] = "half"
    elif joint := OR.match(ability.text, end):
        action |= _harm_at(ability.text[joint.end() :])
    leave(action, ability.printed)
    return action


def actions(block: Block, abilities: dict[str, Ability], counters: list[Fields]) -> Iterator[Fields]:
    """It adds the counters that they cost."""
    for key, ability in abilities.items():
        action = _from_figures(key, ability) or saved_against(ability)
        if action is None:
            if ability.listed and (DC.search(ability.figures) or re.search(DICE, ability.figures)):
                yield {
                    "name": ability.title,
                    "left_to_you": ability.printed,
                }
            continue
        action["name"] = name = ability.title
        every, daily = EVERY.search(f"{ability.figures} {ability.text[:200]}"), DAILY.search(ability.figures)
        is_dragons = key == "breath weapon" and "dragon" in block["type"].lower() and not ability.text
        if daily:
            counters.append({"name": name, "maximum": int(daily[1]), "refill": "long_rest"})
        elif every or (is_dragons and not re.search("usable|every|once", ability.figures)):
            counters.append(
                {"name": name, "maximum": 1, "cooldown": str(amount(every[1])) if every else DRAGONS_BREATHE_EVERY}
            )
        if re.search(r"\b(?:cone|line|burst|radius)\b", f"{ability.figures} {ability.text}"):
            action["tags"] = [*action.get("tags", ()), "area"]
        yield action | {"cost": {"counter": name}}


def _from_figures(key: str, ability: Ability) -> Fields | None:
    """The universal rules that deal damage. Their brackets may leave out that the save is Reflex, for half."""
    figures = ability.figures
    dice, dc, typed = re.findall(DICE, EVERY.sub("", figures)), DC.findall(figures), TYPED.search(figures)
    if not dice or len(dc) > 1:
        return None
    stated = save_in(figures)
    save = (stated[0] if stated else {"ability": "reflex", "dc": int(dc[0])}) | {"success": "half"} if dc else None
    action: Fields
    if key.startswith("channel") and save and (kind := re.search("positive|negative", key)):
        action = {"heal": amount(dice[0]), "energy": kind[0], "save": save | {"ability": "will"}}
    elif (
        "breath" in key
        and save
        and typed
        and (save["ability"] == "reflex" or HALF.search(figures))
        and "negates" not in figures
    ):
        action = {"parts": [part(typed[1], energy(typed[2]))], "save": save}
    elif key in SQUEEZES and (save or key == "constrict"):
        own = energy(typed[2]) if typed and typed[1] == dice[0] else "bludgeoning"
        more = TYPED.findall(figures.partition(" plus ")[2])
        action = {"parts": [part(dice[0], own), *(part(each, energy(kind)) for each, kind in more)]}
        action["save"] = save | {"success": SQUEEZES[key]} if save and key != "constrict" else None
    else:
        return None
    if ability.text or len(dice) > 1 or key == "crush" or re.search(r"\b(?:plus|and|or|see)\b", figures):
        leave(action, ability.printed)
    return action
