"""An actor of Foundry VTT's dnd5e system. An export holds the figures before its active effects."""

from collections import defaultdict

from django.utils.translation import gettext as _

from campaigns.importers import foundry
from campaigns.importers.block import ABILITIES, Block
from campaigns.importers.characters import class_entry, describe_classes, proficiency_bonus, warn_of_state
from campaigns.importers.foundry import items, system
from campaigns.importers.node import Node
from campaigns.importers.vocabulary import PHYSICAL
from rules.sheet import modifier

SOURCE = "Foundry VTT (dnd5e)"
MULTIPLY, DOWNGRADE, UPGRADE, OVERRIDE = 1, 3, 4, 5
NAMED_MODES = {"multiply": MULTIPLY, "downgrade": DOWNGRADE, "upgrade": UPGRADE, "override": OVERRIDE}
NEEDS_ATTUNEMENT = 1
DEFENSES = {"dr": "resist", "di": "immune", "dv": "vulnerable", "ci": "condition_immune"}
BYPASSES = {"sil": "silvered", "ada": "adamantine"}
DEX_CAPS = {"light": 99, "medium": 2, "heavy": 0, "natural": 99}
UNARMORED = {
    "mage": (13, "dex"),
    "draconic": (13, "dex"),
    "unarmoredMonk": (10, "dex", "wis"),
    "unarmoredBarb": (10, "dex", "con"),
    "unarmoredBard": (10, "dex", "cha"),
}
SECTIONS = {"action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions", "legendary": "Legendary Actions"}


def matches(record: Node) -> bool:
    return foundry.is_actor(record) and foundry.system_id(record) == "dnd5e"


def read(record: Node) -> Block:
    actor = Actor(record)
    block, data = actor.block, system(record)
    hp = data["attributes.hp"]
    hero = record["type"].text == "character"
    maximum = actor.max_hp()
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
        fort=actor.con_save(),
        init=actor.initiative(),
        speed=", ".join(f"{way} {far.count} ft." for way, far in data["attributes.movement"].pairs() if far.count),
    )
    if hero:
        describe_classes(
            block, [class_entry(c["name"].text, hit_die(c), system(c)["levels"].count) for c in actor.classes]
        )
    block.fill((field, actor.defenses(key)) for key, field in DEFENSES.items())
    if any(data["traits.dm.amount"]):
        block.warn(_("Foundry's damage modifications are not read. Add them to the sheet."))
    add_features(block, record, hero)
    death = data["attributes.death"]
    warn_of_state(
        block,
        death_saves=0 if hp["value"].count else death["success"].count + death["failure"].count,
        conditions=sum(bool(effect["statuses"]) and not effect["disabled"] for effect in record["effects"]),
        exhaustion=data["attributes.exhaustion"].count,
        spent_hit_dice=sum(system(c)["hitDiceUsed"].count + system(c)["hd.spent"].count for c in actor.classes),
    )
    return block


def add_features(block: Block, record: Node, hero: bool) -> None:
    resources = system(record)["resources"]
    if uses := resources["legact.max"].count:
        block.add_feature("Legendary Actions", "", f"Legendary Action Uses: {uses}.")
    for item in items(record, "feat") if hero else items(record, "feat", "weapon"):
        name, data = item["name"].text, system(item)
        if hero:
            block.add_feature("Features", name, "")
            continue
        activation = next(iter(data["activities"]), data)["activation.type"].text
        recharge = data["recharge.value"].count or sum(
            rule["formula"].count for rule in data["uses.recovery"] if rule["period"].text == "recharge"
        )
        if recharge and "(" not in name:
            name += f" (Recharge {recharge}-6)"
        if name.lower() == "legendary resistance" and resources["legres.max"].count:
            name += f" ({resources['legres.max'].count}/Day)"
        block.add_feature(SECTIONS.get(activation, "Traits"), name, foundry.description(item))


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
        self.names[path] = self.data[path].number_or(10)
        score = self.changed(path, self.names[path])
        if score <= 0:
            self.block.warn(_("The file has no %(ability)s score, so 10 is used.") % {"ability": ability.title()})
            score = 10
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
        average = die // 2 + 1
        choices = [taken[str(level)] for level in range(1, levels + 1)]
        if not all(choices):
            self.block.warn(_("Some levels have no hit points in the file, so the average is used. Check the maximum."))
        return [die if choice.text == "max" else choice.number_or(average) for choice in choices]

    def armor_class(self) -> int:
        stored = self.data["attributes.ac"]
        if "calc" not in stored and stored["value"].number is not None:
            return stored["value"].count
        chosen = {part: stored[part] for part in ("calc", "formula")}
        for part in chosen:
            chosen[part] = next((c["value"] for c in self.changes.get(f"attributes.ac.{part}", ())), chosen[part])
        calculation = chosen["calc"].text
        if calculation == "flat":
            return stored["flat"].number_or(10)
        base, shield = self.worn_armor()
        if calculation == "natural":
            base = stored["flat"].number_or(base)
        elif calculation in UNARMORED:
            start, *abilities = UNARMORED[calculation]
            base = int(str(start)) + sum(modifier(self.scores[str(ability)]) for ability in abilities)
        elif calculation == "custom":
            base = foundry.evaluate(chosen["formula"], self.names, self.block) or base
        return self.changed("attributes.ac.value", base + shield + self.changed("attributes.ac.bonus", 0))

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

    def con_save(self) -> int:
        trained = self.proficiency if self.figure("abilities.con.proficient") else 0
        bonuses = self.figure("abilities.con.bonuses.save") + self.figure("bonuses.abilities.save")
        return modifier(self.scores["con"]) + trained + bonuses

    def initiative(self) -> int:
        alert = (self.proficiency if self.block.game == "5e2024" else 5) * bool(
            self.record["flags.dnd5e.initiativeAlert"]
        )
        return modifier(self.scores["dex"]) + self.figure("attributes.init.bonus") + alert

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
