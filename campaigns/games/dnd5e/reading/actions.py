"""A 5e stat block's features as actions, under their printed names."""

import re
from collections.abc import Iterator

from campaigns.games.dnd5e.reading import legendary, rolls, routines
from campaigns.games.dnd5e.reading.outcomes import outcome_in, toggle
from campaigns.library.importers.actions import Fields, flat_bonus, free_name, singular
from campaigns.library.importers.block import Block, Feature
from rules.model import limits
from rules.model.sheet import modifier
from rules.model.terms import term

TIMINGS = {
    "Actions": "action",
    "Bonus Actions": "bonus",
    "Reactions": "reaction",
    "Legendary Actions": "legendary",
    "Mythic Actions": "legendary",
    "Lair Actions": "reaction",
    "Traits": "reaction",  # Those that call for a save go off by themselves, as a stench or a death burst does.
}
USAGE = re.compile(r" ?\((?=[^()]{0,60}(?:recharge|/ ?day|costs? \d|\d actions|rest\b))[^()]*\)", re.I)
COSTS = re.compile(r"\((?:costs? )?([1-9]) actions?\)", re.I)
OPTION = re.compile(r"(?<=[.:]) (?:[-•] |\d[.:] )?((?:[A-Z][a-z]{2,20} ){1,2}[A-Z][a-z]{2,20})[.:] (?=[A-Z])")
AREA = re.compile(r"\b(?:each|all|any) (?:[\w-]+ ){0,2}(?:creature|target|enem|humanoid)", re.I)
MAGICAL = re.compile(r"(?:weapon )?attacks are magical", re.I)
MADE_OF = {"silver": "silver", "adamantine": "adamantine", "+": "magic"}
EXTRA_DAMAGE = re.compile(r"\b(?:takes|deals?) an (?:extra|additional) ", re.I)
WITH_ATTACK = re.compile(r"with (?:an?|its) ([\w ]{1,30}?)(?: attack| on the same)", re.I)


def read(block: Block, sheet: Fields) -> list[Fields]:
    """What a reader worked out itself stands in for the feature of that name, if its text gave no attack."""
    given = {term(action["name"]): action for action in block.actions}
    found: dict[str, tuple[Fields, str]] = {}
    for feature, cost in _with_costs(block.features[: 3 * limits.ACTIONS]):
        timing = TIMINGS[feature.section]
        name = USAGE.sub("", feature.name).strip() or feature.name
        is_routine = name.startswith("Multiattack")  # Any save in it depends on several hits.
        action: Fields = {"name": name, "left_to_you": feature.text} if is_routine else rolls.read(name, feature.text)
        worked_out = given.pop(term(name), {})
        if worked_out and "attack" not in action:  # Any save in its text is for after a hit.
            action = worked_out | {"left_to_you": feature.text}
        if feature.section != "Traits" or "save" in action or "attack" in action:
            action |= {"name": free_name(name, found, timing), "cost": cost, "timing": timing != "action" and timing}
            if "save" in action and AREA.search(feature.text):
                action["tags"] = ["area"]
            found[term(action["name"])] = action, feature.text
    found |= {name: (action, "") for name, action in given.items() if name not in found}
    read_so = [(way, text) for action, text in found.values() for way in _at_each_range(action, block, sheet)]
    rolled = [_priced(action) for action, _text in read_so if action.keys() & {"attack", "save"}]
    actions = []
    for action, text in read_so:
        names_others = not action.keys() & {"attack", "save", "heal"}
        bare = {name: action.get(name) for name in ("name", "timing", "cost")}
        others = [each for each in rolled if each["name"] != action["name"]]
        actions += (names_others and list(routines.sequences(bare, text, others))) or [action]
    return actions


def _priced(action: Fields) -> Fields:
    return {name: value for name, value in action.items() if name != "cost" or value}


def _with_costs(features: list[Feature]) -> Iterator[tuple[Feature, Fields | None]]:
    """Each of "the following breath weapons" is an action, and they share their uses."""
    shared: tuple[str, Fields | None] = ("", None)
    for section, name, text in features:
        if section not in TIMINGS or not name or name == legendary.NAME:
            continue
        text, cost = rolls.plain(text), _cost(section, name)
        lead, *options = OPTION.split(text)
        if len(options) > 2 and "DC" not in lead and "Attack" not in lead and "DC" in text:
            pairs = zip(options[::2], options[1::2], strict=True)
            yield from ((Feature(section, option, body), cost) for option, body in pairs)
        elif cost and "one of the following" in text and len(rolls.sentences(text)) == 1 and "breath" in text:
            shared = (text, cost)  # A paste gives each option as a feature of its own.
        else:
            is_option = not cost and name.split()[-1].lower() == "breath" and shared[0]
            yield Feature(section, name, text), shared[1] if is_option else cost


def _cost(section: str, name: str) -> Fields | None:
    if TIMINGS[section] == "legendary":
        return {"counter": legendary.NAME, "amount": int(found[1]) if (found := COSTS.search(name)) else 1}
    return {"counter": name.partition("(")[0].strip()[: limits.NAME]} if USAGE.search(name) else None


def _at_each_range(action: Fields, block: Block, sheet: Fields) -> Iterator[Fields]:
    """A weapon that can be thrown is two attacks, since prone and paralysed targets tell them apart."""
    if "attack" not in action:
        yield action
        return
    if "spell" not in action.get("tags", ()):
        _add_traits(action, block)
    if action["range"] != "melee or ranged":
        yield _with_ability(action, sheet)
        return
    toggles = action.get("toggles", [])
    afar = [each for each in toggles if each.get("instead") and re.search("range|thrown", each["name"])]
    toggles = [each for each in toggles if each not in afar]
    yield _with_ability(action | {"range": "melee", "toggles": toggles}, sheet)
    thrown = {
        "name": free_name(action["name"], [term(action["name"])], "ranged"),
        "range": "ranged",
        "parts": afar[0]["parts"] if afar else action.get("parts"),
        "toggles": [each for each in toggles if not re.search("two-handed|melee", each["name"])],
    }
    yield _with_ability(action | thrown, sheet)


def _with_ability(attack: Fields, sheet: Fields) -> Fields:
    """The bonus to its damage shows which ability it uses."""
    usual, other = ("str", "dex") if attack["range"] == "melee" else ("dex", "str")
    bonus = flat_bonus(attack["parts"][0]["amount"]) if attack.get("parts") else None
    unusual = modifier(sheet.get(other) or 10) == bonus != modifier(sheet.get(usual) or 10)
    return {"ability": other if unusual else None} | attack


def _add_traits(attack: Fields, block: Block) -> None:
    """Magic weapons, and extra damage such as Charge and Sneak Attack."""
    name = attack["name"].lower()
    tags = [*attack.get("tags", ()), *(tag for word, tag in MADE_OF.items() if word in name)]
    for section, trait, text in block.features[: 3 * limits.ACTIONS]:
        if section != "Traits":
            continue
        tags += ["magic"] if MAGICAL.search(text) else []
        extra, weapon = EXTRA_DAMAGE.search(text), WITH_ATTACK.search(text)
        fits = not weapon or "weapon" in weapon[1] or singular(weapon[1].lower()) in name
        fits = fits and not (attack["range"] == "ranged" and "melee" in text)
        if extra and fits and trait and attack.get("parts") and "included" not in text and re.search(r"\bhits\b", text):
            kind = attack["parts"][0].get("damage_type")
            if parts := [{"damage_type": kind} | each for each in outcome_in(text, extra.end()).parts]:
                attack.setdefault("toggles", []).append(toggle(trait.partition(" (")[0], parts))
    attack["tags"] = list(dict.fromkeys(tags))
