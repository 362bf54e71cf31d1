"""An actor of Foundry VTT's dnd5e system. An export holds the figures before its active effects."""

import re
from collections import ChainMap, defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.games.dnd5e.reading.characters import (
    SENSES,
    SKILLS,
    add_feature_names,
    describe_senses,
    give_trained_skills,
    give_weapons,
    proficiency_bonus,
    sneak_attack_dice,
    spend_hit_dice,
    with_bonus,
)
from campaigns.library.importers import foundry
from campaigns.library.importers.actions import Fields, flat_bonus, part
from campaigns.library.importers.block import ABILITIES, MAX_FIELD, Block
from campaigns.library.importers.characters import class_entry, describe_classes
from campaigns.library.importers.figures import FEET_IN_A_METRE, give_saves, give_speeds
from campaigns.library.importers.foundry import items, system
from campaigns.library.importers.node import Node
from campaigns.library.importers.words import dice_in
from rules.kernel.max_hp import fixed_value
from rules.model.sheet import modifier
from rules.model.terms import PHYSICAL

SOURCE = "Foundry VTT (dnd5e)"
MULTIPLY, DOWNGRADE, UPGRADE, OVERRIDE = 1, 3, 4, 5
NAMED_MODES = {"multiply": MULTIPLY, "downgrade": DOWNGRADE, "upgrade": UPGRADE, "override": OVERRIDE}
NEEDS_ATTUNEMENT = 1
DEFENSES = {"dr": "resist", "di": "immune", "dv": "vulnerable", "ci": "condition_immune"}
BYPASSES = {"sil": "silvered", "ada": "adamantine"}
DEX_CAPS = {"light": 99, "medium": 2, "heavy": 0, "natural": 99}
UNARMORED = {
    "mage": (13, ("dex",)),
    "draconic": (13, ("dex",)),
    "unarmoredMonk": (10, ("dex", "wis")),
    "unarmoredBarb": (10, ("dex", "con")),
    "unarmoredBard": (10, ("dex", "cha")),
}
TOUGH = 2
MADE_OF = {"mgc": "magic", "sil": "silver", "ada": "adamantine"}
ATTACKS = {
    "Extra Attack": 2,
    "Two Extra Attacks": 3,
    "Extra Attack (2)": 3,
    "Three Extra Attacks": 4,
    "Extra Attack (3)": 4,
}
WAYS = ("walk", "burrow", "climb", "fly", "swim")
SKILL_KEYS = {
    "perception": "prc",
    "performance": "prf",
    "intimidation": "itm",
    "sleight of hand": "slt",
}  # Or 3 letters.
FIRST_DICE = re.compile(r"(\d{1,3}d\d{1,3}|\d{1,3}(?=$| ?\+ ?@))(?:\[\w*\])?(.*)")
SECTIONS = {"action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions", "legendary": "Legendary Actions"}


def matches(record: Node) -> bool:
    shaped = "dnd5e" if "abilities" in system(record) else foundry.system_id(record)
    return foundry.is_actor(record) and (foundry.certain_system(record) or shaped) == "dnd5e"


def read(record: Node) -> Block:
    actor = Actor(record)
    block, data = actor.block, system(record)
    hp = data["attributes.hp"]
    hero = record["type"].text == "character"
    maximum = actor.max_hp()
    senses = data["attributes.senses.ranges"] or data["attributes.senses"]
    block.fill(actor.scores.items()).put(
        name=record["name"].text,
        kind="pc" if hero else "monster",
        size=foundry.size(record),
        type=data["details.type.value"].text or data["details.type"].text,
        alignment=data["details.alignment"].text,
        level=actor.level if hero else None,
        cr=None if hero else data["details.cr"].text,
        max_hp=maximum,
        current_hp=hp["value"].number,
        temp_hp=hp["temp"].count,
        hit_dice=None if hero else hp["formula"].text,
        ac=actor.armor_class(),
        init=actor.initiative(),
        conditions=", ".join(foundry.statuses(record)),
        exhaustion=data["attributes.exhaustion"].count,
        successes=data["attributes.death.success"].count,
        failures=data["attributes.death.failure"].count,
    )
    if hero:
        describe_classes(
            block, [class_entry(c["name"].text, hit_die(c), system(c)["levels"].count) for c in actor.classes]
        )
        add_feature_names(block, (item["name"].text for item in items(record, "feat")))
        spend_hit_dice(
            block, ((hit_die(c), (system(c)["hd.spent"] or system(c)["hitDiceUsed"]).count) for c in actor.classes)
        )
        block.sheet["hp_per_level"] = actor.gain_per_level() or None
    else:
        add_features(actor)
    attacks = max((ATTACKS.get(item["name"].text, 1) for item in items(record, "feat")), default=1)
    give_weapons(block, actor.weapons(), attacks, sneak_attack_dice(block.sheet.get("classes", ())))
    give_saves(block, {ability: actor.save(ability) for ability in ABILITIES})
    give_trained_skills(block, {name: actor.skill(name) for name in SKILLS}, actor.scores)
    give_speeds(block, actor.speeds())
    describe_senses(block, {sense: senses[sense].count for sense in SENSES}, actor.passive_perception())
    block.fill((field, actor.defenses(key)) for key, field in DEFENSES.items())
    if any(data["traits.dm.amount"]):
        block.warn(_("Foundry's damage modifications are not read. Add them to the sheet."))
    return block


def add_features(actor: "Actor") -> None:
    block, resources = actor.block, actor.data["resources"]
    if uses := resources["legact.max"].count:
        block.add_feature("Legendary Actions", "", f"Legendary Action Uses: {uses}.")
    for item in items(actor.record, "feat", "weapon"):
        name, data = item["name"].text, system(item)
        activation = next(iter(data["activities"]), data)["activation.type"].text
        recharge = data["recharge.value"].count or sum(
            rule["formula"].count for rule in data["uses.recovery"] if rule["period"].text == "recharge"
        )
        if recharge and "(" not in name:
            name += f" (Recharge {recharge}-6)"
        if name.lower() == "legendary resistance" and resources["legres.max"].count:
            name += f" ({resources['legres.max'].count}/Day)"
        elif "(" not in name and (daily := uses_a_day(data)):
            name += f" ({daily}/Day)"
        text = foundry.description(item)
        # Foundry fills the dice in only as it shows the text.
        if not dice_in(text[:MAX_FIELD]) and (damage := actor.damage(item)):
            text += f" Damage: {damage}."
        block.add_feature(SECTIONS.get(activation, "Traits"), name, text)


def uses_a_day(data: Node) -> int:
    periods = {data["uses.per"].text, *(rule["period"].text for rule in data["uses.recovery"])}
    return data["uses.max"].count if periods & {"day", "lr"} and data["uses.max"].text.isdecimal() else 0


def damage_formulas(data: Node) -> Iterator[tuple[str, str]]:
    """Formulas with their types: pairs up to version 3, and from version 4 a weapon's base and an activity's parts."""
    for pair in data["damage.parts"]:
        if len(written := [each.text for each in pair]) > 1:
            yield written[0], written[1]
    activity = next(iter(data["activities"]), Node())
    for each, ability in [(data["damage.base"], "+@mod"), *((each, "") for each in activity["damage.parts"])]:
        if each["custom.enabled"]:
            yield each["custom.formula"].text, each["types"].joined(" or ")
        elif each["denomination"].count:
            dice = f"{each['number'].number_or(1)}d{each['denomination'].count}"
            yield dice + ability + (each["bonus"].text and f"+{each['bonus'].text}"), each["types"].joined(" or ")


def is_ranged(item: Node) -> bool:
    data = system(item)
    return (data["type.value"].text or data["weaponType"].text).endswith("R") or data["actionType"].text == "rwak"


def has_property(item: Node, key: str) -> bool:
    """Old files have a switch for each, and new ones a list."""
    properties = system(item)["properties"]
    return bool(properties[key]) or key in (name.text for name in properties)


def mode(change: Node) -> int:
    return NAMED_MODES.get(change["type"].text, change["mode"].count)


def hit_die(entry: Node) -> int:
    return (system(entry)["hd.denomination"] or system(entry)["hitDice"]).number_or(8)


def in_use(item: Node) -> bool:
    data = system(item)
    unattuned = data["attunement"].value == NEEDS_ATTUNEMENT or (
        data["attunement"].text == "required" and not data["attuned"]
    )
    return data["equipped"].value is not False and not unattuned


def active_changes(record: Node) -> dict[str, list[Node]]:
    """By the path that they change. Old actors hold copies of their items' effects; new ones leave them on the item."""
    by_id = {item["_id"].text: item for item in record["items"] if item["_id"]}
    effects, copied = [], set()
    for effect in record["effects"]:
        origin = effect["origin"].text.rpartition("Item.")[2].partition(".")[0]
        copied.add((origin, effect["name"].text or effect["label"].text))
        if origin not in by_id or in_use(by_id[origin]):
            effects.append(effect)
    for item in record["items"] if "system" in record else ():
        for effect in item["effects"]:
            identity = (item["_id"].text, effect["name"].text or effect["label"].text)
            if effect["transfer"] and in_use(item) and identity not in copied:
                effects.append(effect)
    changes = defaultdict(list)
    for effect in effects:
        for change in () if effect["disabled"] else effect["changes"] or effect["system.changes"]:
            changes[change["key"].text.partition(".")[2]].append(change)
    return changes


class Actor:
    def __init__(self, record: Node) -> None:
        self.record, self.data = record, system(record)
        first = self.data["details.originalClass"].text
        self.classes = sorted(items(record, "class"), key=lambda entry: entry["_id"].text != first)
        rules = {source["source.rules"].text for source in (self.data, *map(system, self.classes))}
        self.block = Block("5e2024" if "2024" in rules else "5e2014")
        self.changes = active_changes(record)
        self.level = sum(system(entry)["levels"].count for entry in self.classes)
        self.proficiency = proficiency_bonus(self.level or self.data["details.cr"].count)
        self.names = {"details.level": self.level, "prof": self.proficiency, "attributes.prof": self.proficiency}
        for entry in self.classes:
            identifier = system(entry)["identifier"].text or entry["name"].text.lower()
            self.names[f"classes.{identifier}.levels"] = system(entry)["levels"].count
        self.scores = {ability: self.score(ability) for ability in ABILITIES}

    def score(self, ability: str) -> int:
        path = f"abilities.{ability}.value"
        score = self.data[path].number_or(10)
        if score <= 0:
            self.block.warn(_("The file has no %(ability)s score, so 10 is used.") % {"ability": ability.title()})
            score = 10
        self.names[path] = score
        score = max(1, self.changed(path, score))
        self.names |= {path: score, f"abilities.{ability}.mod": modifier(score)}
        return score

    def changed(self, path: str, value: int) -> int:
        for change in sorted(self.changes.get(path, ()), key=mode):
            amount = foundry.evaluate(change["value"], self.names, self.block)
            if amount is not None:
                results = {MULTIPLY: value * amount, DOWNGRADE: min(value, amount), UPGRADE: max(value, amount)}
                value = (results | {OVERRIDE: amount}).get(mode(change), value + amount)
                value = max(-(10**9), min(value, 10**9))
        return value

    def figure(self, path: str) -> int:
        return self.changed(path, foundry.evaluate(self.data[path], self.names, self.block) or 0)

    def max_hp(self) -> int:
        maximum = self.data["attributes.hp.max"].number
        if maximum is None:
            con = modifier(self.scores["con"])
            maximum = sum(max(1, roll + con) for entry in self.classes for roll in self.rolls(entry))
            maximum += self.figure("attributes.hp.bonuses.level") * self.level
            maximum += self.figure("attributes.hp.bonuses.overall")
        return self.changed("attributes.hp.max", maximum) + self.figure("attributes.hp.tempmax")

    def rolls(self, entry: Node) -> list[int]:
        die, levels = hit_die(entry), min(system(entry)["levels"].count, 100)
        taken = next(
            (step["value"] for step in system(entry)["advancement"] if step["type"].text == "HitPoints"), Node()
        )
        average = fixed_value(die)
        choices = [taken[str(level)] for level in range(1, levels + 1)]
        if not all(choices):
            self.block.warn(_("Some levels have no hit points in the file, so the average is used. Check the maximum."))
        return [die if choice.text == "max" else choice.number_or(average) for choice in choices]

    def gain_per_level(self) -> int:
        """Old files give Tough as a sum on the maximum, which the next level would miss."""
        tough = any(item["name"].text == "Tough" for item in items(self.record, "feat"))
        return self.figure("attributes.hp.bonuses.level") or TOUGH * tough

    def armor_class(self) -> int:
        stored = self.data["attributes.ac"]
        if "calc" not in stored and (typed := (stored["override"] or stored["value"]).number) is not None:
            return typed
        calculation, formula = (
            next((change["value"] for change in self.changes.get(f"attributes.ac.{key}", ())), stored[key])
            for key in ("calc", "formula")
        )
        if calculation.text == "flat":
            return stored["flat"].number_or(10)
        worn, shield = self.worn_armor()
        armored = self.names["attributes.ac.armor"] != 10
        # Up to version 5 one calculation is chosen. From version 6 the best of those that apply counts.
        offered = [*stored["calcs"], *(change["value"] for change in self.changes.get("attributes.ac.calcs", ()))]
        names = [name.text for name in offered if name.text in ("armored", "natural") or not armored]
        names = [name for name in names if not (shield and name == "unarmoredMonk")]
        bases = [self.base_armor(name, worn) for name in (*names, calculation.text) if name and name != "custom"]
        formulas = [formula] * (calculation.text == "custom") + [
            entry["formula"]
            for entry in stored["formulas"]
            if entry["armored"].value in (None, armored) and entry["shielded"].value in (None, bool(shield))
        ]
        bases += [foundry.evaluate(each, self.names, self.block) or worn for each in formulas]
        base = max(bases, default=worn)
        return self.changed("attributes.ac.value", base + shield + self.changed("attributes.ac.bonus", 0))

    def base_armor(self, calculation: str, worn: int) -> int:
        if calculation == "natural":
            return self.data["attributes.ac.flat"].number_or(worn)
        if calculation not in UNARMORED:
            return worn
        start, abilities = UNARMORED[calculation]
        return start + sum(modifier(self.scores[ability]) for ability in abilities)

    def worn_armor(self) -> tuple[int, int]:
        """Armour with Dexterity, and the shield. Trinkets can carry an armour value too, which counts for nothing."""
        armor, dex, shield = 10, modifier(self.scores["dex"]), 0
        for item in items(self.record, "equipment"):
            data = system(item)
            kind = data["type.value"].text or data["armor.type"].text
            value = data["armor.value"].count + (data["armor.magicalBonus"].count if in_use(item) else 0)
            if data["equipped"] and kind == "shield":
                shield = max(shield, value)
            elif data["equipped"] and kind in DEX_CAPS and value:
                armor = value
                dex = 0 if kind == "heavy" else min(dex, data["armor.dex"].number_or(DEX_CAPS[kind]))
        self.names |= {"attributes.ac.armor": armor, "attributes.ac.dex": dex, "attributes.ac.base": armor + dex}
        return armor + dex, shield

    def save(self, ability: str) -> int:
        own = f"abilities.{ability}"
        trained = self.proficiency if self.figure(f"{own}.proficient") else 0
        bonuses = (f"{own}.bonuses.save", f"{own}.save.roll.bonus", "bonuses.abilities.save")
        return modifier(self.scores[ability]) + trained + sum(map(self.figure, bonuses))

    def skill(self, name: str) -> int:
        own, ability = f"skills.{SKILL_KEYS.get(name, name[:3])}", SKILLS[name]
        half = self.data[f"{own}.value"].text == "0.5" or self.has_flag("jackOfAllTrades")
        trained = self.proficiency * self.figure(f"{own}.value") or self.proficiency // 2 * half
        bonuses = (
            *(f"{own}.bonuses.check", f"{own}.roll.bonus", f"abilities.{ability}.bonuses.check"),
            *("bonuses.abilities.check", "bonuses.abilities.skill"),
        )
        return modifier(self.scores[ability]) + trained + sum(map(self.figure, bonuses))

    def has_flag(self, name: str) -> bool:
        return bool(self.record["flags.dnd5e"][name]) or f"dnd5e.{name}" in self.changes

    def passive_perception(self) -> int:
        return 10 + self.skill("perception") + self.figure("skills.prc.bonuses.passive")

    def speeds(self) -> dict[str, int]:
        """A speed that the actor leaves empty is its species' own."""
        path = "attributes.movement.speeds" if self.data["attributes.movement.speeds"] else "attributes.movement"
        species = system(next(iter(items(self.record, "race")), Node()))[path.removeprefix("attributes.")]
        scale = FEET_IN_A_METRE if self.data["attributes.movement.units"].text == "m" else 1
        stored = {way: self.data[path][way].number_or(species[way].count) for way in WAYS}
        self.names |= {f"{path}.{way}": far for way, far in stored.items()}
        speeds = {way: round(self.changed(f"{path}.{way}", far) * scale) for way, far in stored.items()}
        return {way: feet for way, feet in speeds.items() if feet}

    def initiative(self) -> int:
        bonus = self.figure("attributes.init.bonus") + self.figure("attributes.init.roll.bonus")
        if self.has_flag("initiativeAlert"):
            bonus += self.proficiency if self.block.game == "5e2024" else 5
        return modifier(self.scores["dex"]) + bonus

    def ability_for(self, item: Node) -> str:
        data = system(item)
        usual = (
            "dex"
            if is_ranged(item) or (has_property(item, "fin") and self.scores["dex"] > self.scores["str"])
            else "str"
        )
        return data["ability"].text or next(iter(data["activities"]), Node())["attack.ability"].text or usual

    def damage_parts(self, item: Node) -> list[Fields]:
        names = ChainMap({"mod": modifier(self.scores.get(self.ability_for(item), 10))}, self.names)
        parts = []
        for formula, kind in damage_formulas(system(item)):
            if dice := FIRST_DICE.match(formula):
                bonus = foundry.evaluate(Node(f"0{dice[2]}"), names, self.block) or 0
                parts.append({"amount": with_bonus(dice[1], bonus), "damage_type": kind})
        return parts

    def damage(self, item: Node) -> str:
        """In a stat block's words, such as "2d6+3 slashing plus 1d6 fire"."""
        return " plus ".join(f"{each['amount']} {each['damage_type']}".strip() for each in self.damage_parts(item))

    def is_trained_in(self, item: Node) -> bool:
        """Newer files leave it empty on the weapon, for the actor's own list to decide."""
        data = system(item)
        if data["proficient"].value is not None:
            return bool(data["proficient"])
        kinds = {data["type.baseItem"].text, data["type.value"].text[:3]}
        return (
            not self.classes or "nat" in kinds or not kinds.isdisjoint(foundry.listed(self.data["traits.weaponProf"]))
        )

    def weapons(self) -> Iterator[Fields]:
        """Those in hand first."""
        for item in sorted(items(self.record, "weapon"), key=lambda item: not in_use(item)):
            data = system(item)
            activity = next((each for each in data["activities"] if each["type"].text == "attack"), Node())
            if activity or data["actionType"].text in ("mwak", "rwak"):
                yield self.attack_with(item, activity["attack"])

    def attack_with(self, item: Node, roll: Node) -> Fields:
        data, ranged, ability = system(item), is_ranged(item), self.ability_for(item)
        magic = data["magicalBonus"].count
        own = (
            foundry.evaluate(roll["bonus"] or data["attackBonus"] or data["attack.bonus"], self.names, self.block) or 0
        )
        bonus = modifier(self.scores.get(ability, 10)) + self.proficiency * self.is_trained_in(item) + magic
        bonus += self.figure(f"bonuses.{'rwak' if ranged else 'mwak'}.attack")
        parts = [
            part(str(each["amount"]), each["damage_type"].partition(" or ")[0]) for each in self.damage_parts(item)
        ]
        if parts and magic:
            dice = FIRST_DICE.match(str(parts[0]["amount"]))
            parts[0]["amount"] = with_bonus(dice[1], flat_bonus(dice[2]) + magic) if dice else parts[0]["amount"]
        return {
            "name": item["name"].text,
            "attack": own + (0 if roll["flat"] else bonus),
            "range": "ranged" if ranged else "melee",
            "ability": ability if ability in self.scores and ability != ("dex" if ranged else "str") else None,
            "parts": parts,
            "tags": [tag for key, tag in MADE_OF.items() if has_property(item, key) or (magic and key == "mgc")],
            "toggles": [],
            "subtle": ranged or has_property(item, "fin"),
        }

    def defenses(self, key: str) -> str:
        """In a stat block's words."""
        trait = self.data[f"traits.{key}"]
        names = foundry.listed(trait) + [change["value"].text for change in self.changes.get(f"traits.{key}.value", ())]
        bypasses = [entry.text for entry in trait["bypasses"]]
        limit = " from nonmagical attacks" if "mgc" in bypasses else " from attacks"
        if metals := [BYPASSES[bypass] for bypass in bypasses if bypass in BYPASSES]:
            limit += f" that aren't {' or '.join(metals)}"
        limited = [name for name in PHYSICAL if name in names and bypasses]
        parts = [name for name in dict.fromkeys(names) if name not in limited and name != "physical"]
        if limited:
            parts.append(", ".join(limited) + limit)
        if "physical" in names:
            parts.append(", ".join(PHYSICAL) + " from nonmagical attacks")
        return "; ".join(parts)
