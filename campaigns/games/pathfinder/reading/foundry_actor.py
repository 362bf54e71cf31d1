"""An actor of Foundry VTT's pf1 system. Only the oldest exports hold totals; the rest are worked out here."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from campaigns.games.pathfinder.reading.bonuses import bonus
from campaigns.games.pathfinder.reading.foundry_words import BONUS_TYPES, SKILLS, TARGETS
from campaigns.games.pathfinder.reading.vocabulary import CREATURE_TYPES
from campaigns.library.importers import foundry
from campaigns.library.importers.block import ABILITIES, Block
from campaigns.library.importers.characters import class_entry, describe_classes
from campaigns.library.importers.figures import give_skills, give_speeds
from campaigns.library.importers.foundry import items, system
from campaigns.library.importers.node import Node
from rules.kernel.max_hp import fixed_value
from rules.model.sheet import modifier
from rules.registry import RULESETS

SOURCE = "Foundry VTT (pf1)"
OWN_ATTRIBUTES = ("naturalAC", "hpAbility", "savingThrows", "cmd", "bab")
SIZE_AC = {"fine": 8, "dim": 4, "tiny": 2, "sm": 1, "lg": -1, "huge": -2, "grg": -4, "col": -8}
SIZE_STEPS = {"fine": 4, "dim": 3, "tiny": 2, "sm": 1, "lg": -1, "huge": -2, "grg": -3, "col": -4}
FOR_EACH_SIZE = {"stealth": 4, "fly": 2}
STACKING = {"", "untyped", "untypedPerm", "dodge", "racial", "penalty", "circumstance"}
HP_PER_NEGATIVE_LEVEL = 5
CLASS_SKILL_BONUS = 3
RULES = RULESETS["pf1"]
OUR_WORDS = {"electric": "electricity", "coldIron": "cold iron", "alchemicalSilver": "silver", "paralyze": "paralysis"}


def matches(record: Node) -> bool:
    if not foundry.is_actor(record):
        return False
    shaped = any(key in system(record)["attributes"] for key in OWN_ATTRIBUTES) or any(
        "classType" in system(item) for item in record["items"]
    )
    return (foundry.certain_system(record) or ("pf1" if shaped else foundry.system_id(record))) == "pf1"


def read(record: Node) -> Block:
    actor = Actor(record)
    block, data = actor.block, system(record)
    hp, traits = data["attributes.hp"], data["traits"]
    hero = record["type"].text == "character"
    maximum = actor.max_hp()
    marked = [name.removeprefix("pf1_") for name, on in data["attributes.conditions"].pairs() if on]
    race = next(iter(items(record, "race")), Node())
    block.fill((ability, score or "-") for ability, score in actor.scores.items())
    block.fill(zip(("ac", "touch_ac", "flat_footed_ac"), actor.armor_classes(), strict=True)).put(
        name=record["name"].text,
        kind="pc" if hero else "monster",
        size=foundry.size(record),
        type=creature_type(record, system(race)),
        subtype=", ".join(entry.joined() for entry in system(race)["subTypes"] or system(race)["creatureSubtypes"]),
        level=actor.hit_dice or None,
        cr=None if hero else data["details.cr.base"].text or data["details.cr"].text,
        max_hp=maximum,
        current_hp=maximum + hp["offset"].count if "offset" in hp else actor.before_losses(hp["value"]),
        nonlethal=hp["nonlethal"].count,
        negative_levels=actor.negative_levels,
        conditions=", ".join(marked + foundry.statuses(record)),
        temp_hp=hp["temp"].count,
        fort=actor.save("fort", "con"),
        init=actor.initiative(),
        ref=actor.save("ref", "dex"),
        will=actor.save("will", "wis"),
        senses=traits["senses"].text,
        dr=reductions(traits["dr"], "{amount}/{types}"),
        resist=reductions(traits["eres"], "{types} {amount}"),
        immune=", ".join(OUR_WORDS.get(name, name) for key in ("di", "ci") for name in names_in(traits[key])),
        vulnerable=", ".join(OUR_WORDS.get(name, name) for name in names_in(traits["dv"])),
        regeneration=traits["regen"].text,
        fast_healing=traits["fastHealing"].text,
        hardness=traits["hardness"].count or None,
        feats=", ".join(item["name"].text for item in items(record, "feat")),
        melee=" or ".join(
            system(item)["attackNotes"].joined() or item["name"].text for item in items(record, "attack")
        ),
    )
    block.fill(
        (f"{name}_damage", data[f"abilities.{name}.damage"].count) for name, score in actor.scores.items() if score
    )
    give_skills(block, dict(actor.skills()))
    give_speeds(block, actor.speeds())
    block.sheet["included"] = list(actor.included())
    classes = [
        class_entry(entry["name"].text, system(entry)["hd"].number_or(8), levels(entry)) for entry in actor.classes
    ]
    if hero:
        describe_classes(block, classes)
    elif classes:
        dice: dict[int, int] = defaultdict(int)
        for entry in classes:
            dice[entry["hit_die"]] += entry["levels"]
        bonus = actor.hp_modifier() * actor.hit_dice
        block.put(hit_dice="+".join(f"{count}d{die}" for die, count in dice.items()) + (f"{bonus:+d}" if bonus else ""))
    return block


def creature_type(record: Node, race: Node) -> str:
    """A monster without a race has its type only as the name of its racial Hit Dice."""
    racial = [entry["name"].text for entry in items(record, "class") if kind_of(entry) == "racial"]
    stated = race["creatureType"].text or race["creatureTypes"].joined() or system(record)["details.type"].text
    named = re.match(rf"(?:{CREATURE_TYPES})\b", racial[0], re.I) if len(racial) == 1 else None
    return stated or (named[0] if named else "")


def levels(entry: Node) -> int:
    return system(entry)["level"].number_or(system(entry)["levels"].number_or(1))


def names_in(trait: Node) -> list[str]:
    return [entry.text for entry in trait] if trait.is_list else foundry.listed(trait)


def reductions(trait: Node, pattern: str) -> str:
    """Free text in old files. New ones list an amount with two types, joined by "or" when `operator` is set."""
    parts = [trait.text, trait["custom"].joined()]
    for entry in trait["value"]:
        types = [OUR_WORDS.get(kind.text, kind.text) for kind in entry["types"] if kind.text]
        word = " and " if entry["operator"].value in (False, "false") else " or "
        parts.append(pattern.format(amount=entry["amount"].count, types=word.join(types) or "-"))
    return "; ".join(filter(None, parts))


def in_use(item: Node) -> bool:
    data = system(item)
    if item["type"].text == "buff":
        return bool(data["active"])
    return data["equipped"].value is not False and not data["disabled"] and item["type"].text != "consumable"


class Actor:
    def __init__(self, record: Node) -> None:
        self.record, self.data, self.block = record, system(record), Block("pf1")
        self.classes = [entry for entry in items(record, "class") if levels(entry) > 0 and kind_of(entry) != "mythic"]
        self.hit_dice = sum(map(levels, self.classes))
        self.names = {"attributes.hd.total": self.hit_dice}
        for entry in self.classes:
            self.names[f"classes.{system(entry)['tag'].text or entry['name'].text.lower()}.level"] = levels(entry)
        self.changes: dict[str, list[tuple[Node, Node]]] = defaultdict(list)
        for item in filter(in_use, record["items"]):
            for change in system(item)["changes"]:
                if change.is_list:
                    change = Node(
                        dict(
                            zip(("formula", "target", "subTarget", "modifier"), (c.value for c in change), strict=False)
                        )
                    )
                self.changes[change["subTarget"].text or change["target"].text].append((change, item))
        self.scores = {ability: self.score(ability) for ability in ABILITIES}
        self.con_damage = self.data["abilities.con.damage"].count if self.scores["con"] else 0
        self.negative_levels = self.data["attributes.energyDrain"].count

    def amount(self, change: Node, item: Node) -> int | None:
        self.names["item.level"] = system(item)["level"].count
        return foundry.evaluate(change["formula"], self.names, self.block)

    def bonus(self, *targets: str, start: int = 0) -> int:
        """Of bonuses of one type only the best counts, but for the types that stack."""
        best: dict[str, int] = defaultdict(int)
        for change, item in (pair for target in targets for pair in self.changes.get(target, ())):
            amount = self.amount(change, item)
            kind = change["type"].text or change["modifier"].text
            if amount is None:
                continue
            if change["operator"].text in ("set", "="):
                start = amount
            elif kind in STACKING or amount < 0:
                best[""] += amount
            else:
                best[kind] = max(best[kind], amount)
        return start + sum(best.values())

    def score(self, ability: str) -> int:
        """0 stands for no score, as undead have no Constitution."""
        stored = self.data[f"abilities.{ability}"]
        base = stored["value"].count if "value" in stored else 10
        score = stored["total"].count or (base and self.bonus(ability, start=base) - stored["drain"].count)
        self.names |= {f"abilities.{ability}.total": score, f"abilities.{ability}.mod": modifier(score or 10)}
        return score

    def modifier_of(self, choice: Node, key: str, default: str) -> int:
        return self.names.get(f"abilities.{choice[key].text if key in choice else default}.mod", 0)

    def hp_modifier(self) -> int:
        return self.modifier_of(self.data["attributes"], "hpAbility", "con")

    def before_losses(self, stored: Node) -> int | None:
        """A stored total lacks what Con damage and negative levels took, and the rules here will take that again."""
        lost = HP_PER_NEGATIVE_LEVEL * self.negative_levels + self.con_damage // 2 * self.hit_dice
        return None if stored.number is None else stored.count + lost

    def max_hp(self) -> int:
        hp = self.data["attributes.hp"]
        if hp["max"].count > 0:
            return self.before_losses(hp["max"]) or 1
        self.block.warn(
            _("Maximum hit points are an estimate: Foundry does not export them. Compare them with the sheet there.")
        )
        rolled = sum(self.rolled(entry) + system(entry)["fc.hp.value"].count for entry in items(self.record, "class"))
        return max(1, hp["base"].count + rolled + self.hp_modifier() * self.hit_dice + self.bonus("mhp"))

    def rolled(self, entry: Node) -> int:
        """A world with automatic hit points leaves a class's own figure empty, or as it was at first level."""
        typed, die, count = system(entry)["hp"].count, system(entry)["hd"].count, levels(entry)
        plausible = typed >= count and (typed != die or count < 3)
        if plausible or count < 1 or not die or self.data["attributes.hp.base"].count:
            return typed
        if kind_of(entry) == "mythic":
            return die * count
        if self.record["type"].text != "character":
            return (die + 1) * count // 2
        return fixed_value(die) * count + (die - fixed_value(die) if entry.value is self.classes[0].value else 0)

    def armor(self) -> list[tuple[str, Node]]:
        """The suits and shields that it wears."""
        worn = map(system, filter(in_use, items(self.record, "equipment")))
        kinds = ((data["subType"].text or data["equipmentType"].text or "armor", data) for data in worn)
        return [(kind, data) for kind, data in kinds if kind in ("armor", "shield")]

    def worn_armor(self) -> dict[str, int]:
        worn = {"armor": 0, "shield": 0}
        for kind, data in self.armor():
            value = data["armor.value"].count // (2 if data["broken"] else 1) + data["armor.enh"].count
            worn[kind] = max(worn[kind], value)
        return worn

    def included(self) -> Iterator[dict[str, Any]]:
        worn = self.worn_armor()
        covers = {
            "armor": worn["armor"] + self.bonus("aac"),
            "shield": worn["shield"] + self.bonus("sac"),
            "natural armor": self.data["attributes.naturalAC"].count + self.bonus("nac"),
        }
        yield from (bonus("ac", by, kind) for kind, by in covers.items() if by)
        for target, figure in TARGETS.items():
            for change, item in self.changes.get(target, ()):
                kind = change["type"].text or change["modifier"].text
                kind = BONUS_TYPES.get(kind, kind)
                adds = change["operator"].text not in ("set", "=")
                if adds and kind in RULES.bonus_types and kind != "racial" and (by := self.amount(change, item)):
                    yield bonus(figure, by, kind)

    def skills(self) -> Iterator[tuple[str, int]]:
        """Those that are more, or less, than their ability's modifier."""
        penalty = sum(max(0, abs(data["armor.acp"].count) - bool(data["masterwork"])) for _kind, data in self.armor())
        size = SIZE_STEPS.get(self.data["traits.size"].text, 0)
        for key, name in SKILLS.items():
            stored, ability = self.data["skills"][key], RULES.skills[name.partition(" (")[0]]
            natural, ranks = self.modifier_of(stored, "ability", ability), stored["rank"].count
            trained = stored["cs"] or any(system(item)["classSkills"][key] for item in self.record["items"])
            total = natural + ranks + CLASS_SKILL_BONUS * bool(ranks and trained)
            total += self.bonus(f"skill.{key}", "skills", f"{ability}Skills") + size * FOR_EACH_SIZE.get(name, 0)
            total -= penalty if ability in ("str", "dex") else 0
            if total != self.names[f"abilities.{ability}.mod"]:
                yield name, total

    def speeds(self) -> dict[str, int]:
        speeds = {
            way: far["total"].count
            or (far["base"].count and self.bonus(f"{way}Speed", "allSpeeds", start=far["base"].count))
            for way, far in self.data["attributes.speed"].pairs()
        }
        return {"walk" if way == "land" else way: feet for way, feet in speeds.items() if feet}

    def armor_classes(self) -> tuple[int, ...]:
        """Normal, touch and flat-footed."""
        stored = [self.data[f"attributes.ac.{kind}.total"].count for kind in ("normal", "touch", "flatFooted")]
        if all(stored):
            return tuple(stored)
        dex = self.modifier_of(self.data["attributes.ac.normal"], "ability", "dex")
        worn = self.worn_armor()
        dex = min([dex, *(data["armor.dex"].number_or(dex) for _kind, data in self.armor())])
        cover = (
            sum(worn.values())
            + self.data["attributes.naturalAC"].count
            + self.bonus("aac")
            + self.bonus("sac")
            + self.bonus("nac")
        )
        touch = 10 + SIZE_AC.get(self.data["traits.size"].text, 0) + dex + self.bonus("ac")
        dodges = (c for c, _item in self.changes.get("ac", ()) if "dodge" in (c["type"].text, c["modifier"].text))
        return touch + cover, touch, touch + cover - max(0, dex) - sum(change["formula"].count for change in dodges)

    def save(self, name: str, ability: str) -> int:
        save = self.data[f"attributes.savingThrows.{name}"]
        if "total" in save:
            return save["total"].count
        base = save["base"].count
        for entry in self.classes:
            level, good = levels(entry), system(entry)[f"savingThrows.{name}.value"].text == "high"
            if kind_of(entry) == "prestige":
                base += (level + 1) // (2 if good else 3)
            else:
                base += 2 + level // 2 if good else level // 3
        return base + self.modifier_of(save, "ability", ability) + self.bonus(name, "allSavingThrows")

    def initiative(self) -> int:
        stored = self.data["attributes.init"]
        if "total" in stored:
            return stored["total"].count
        return self.modifier_of(stored, "ability", "dex") + stored["value"].count + self.bonus("init")


def kind_of(entry: Node) -> str:
    return system(entry)["subType"].text or system(entry)["classType"].text
