"""A character from D&D Beyond's character service. The file holds choices; every total is worked out here."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.games.dnd5e.reading import vocabulary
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
from campaigns.library.importers.actions import Fields, part
from campaigns.library.importers.block import ABILITIES, Block
from campaigns.library.importers.characters import class_entry, describe_classes
from campaigns.library.importers.figures import give_saves, give_speeds
from campaigns.library.importers.node import Node
from campaigns.library.importers.vocabulary import DAMAGE_TYPES
from campaigns.library.importers.words import visible
from rules.model.sheet import modifier
from rules.model.terms import PHYSICAL

SOURCE = "D&D Beyond"
SOURCES_2024 = {145, 148}  # The Player's Handbook and the free rules.
LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4
AC_OVERRIDE, AC_MAGIC_BONUS, AC_MISC_BONUS, AC_BASE_OVERRIDE = 1, 2, 3, 4
DUAL_WIELDED = 18
WALKING = 1
RANGED_WEAPON = 2
IN_TWO_HANDS = {"1d6": "1d8", "1d8": "1d10"}
WEAPON_CATEGORIES = {1: "simple-weapons", 2: "martial-weapons"}
CONDITIONS = dict(enumerate(sorted(vocabulary.CONDITIONS), 1))
OF_A_CONDITION = 1  # The other defences that a player adds by hand are against damage.
NUMBERED_TYPES = (*PHYSICAL, "lightning", "thunder", "poison", "cold", "radiant", "fire", "necrotic", "acid", "psychic")
NONMAGICAL = f"{', '.join(PHYSICAL)} from nonmagical attacks"
ADDED_BY_HAND = {
    **{
        first + n: (kind, name)
        for first, kind in ((1, "resist"), (17, "immune"), (33, "vulnerable"))
        for n, name in enumerate(NUMBERED_TYPES)
    },
    13: ("resist", NONMAGICAL),
    29: ("immune", NONMAGICAL),
    47: ("resist", "force"),
    48: ("immune", "force"),
    49: ("vulnerable", "force"),
}
USUAL_MAXIMUM_SCORE = 20
DEFENSES = {"resistance": "resist", "immunity": "immune", "vulnerability": "vulnerable"}


def matches(record: Node) -> bool:
    return "baseHitPoints" in record and "classes" in record


def read(record: Node) -> Block:
    hero = Character(record)
    sources = {source["sourceId"].count for entry in hero.classes for source in entry["definition.sources"]}
    block = Block("5e2024" if sources & SOURCES_2024 else "5e2014" if sources else "5e")
    classes = [
        class_entry(entry["definition.name"].text, entry["definition.hitDice"].count, entry["level"].count)
        for entry in hero.classes
    ]
    maximum = hero.max_hp()
    block.fill(hero.scores.items()).put(
        name=record["name"].text,
        kind="pc",
        race=record["race.fullName"].text,
        level=hero.level,
        max_hp=maximum,
        current_hp=max(0, maximum - record["removedHitPoints"].count),
        temp_hp=record["temporaryHitPoints"].count,
        ac=hero.armor_class(),
        init=hero.initiative(),
        feats=", ".join(feat["definition.name"].text for feat in record["feats"]),
    )
    describe_classes(block, classes)
    give_saves(block, {short: hero.save(short) for short in ABILITIES})
    give_trained_skills(block, {name: hero.skill(name) for name in SKILLS}, hero.scores)
    give_speeds(block, hero.speeds())
    describe_senses(block, {sense: hero.range_of(sense) for sense in SENSES}, hero.passive_perception())
    add_feature_names(block, hero.feature_names())
    extra_attacks = max((grant["value"].count for grant in hero.having("set", "extra-attacks")), default=0)
    give_weapons(block, hero.weapons(), 1 + extra_attacks, sneak_attack_dice(classes))
    add_defenses(block, hero)
    add_carried_over(block, hero)
    if hero.having("advantage", "death-saving-throws"):
        block.sheet["traits"] = ["death_save_advantage"]
    block.sheet["hp_per_level"] = sum(gain for gain, levels in hero.gains_per_level() if levels == hero.level) or None
    return block


def add_carried_over(block: Block, hero: "Character") -> None:
    saves = hero.record["deathSaves"]
    marked = [
        f"{CONDITIONS.get(entry['id'].count, '')} {entry['level'].count or ''}" for entry in hero.record["conditions"]
    ]
    block.put(
        conditions=", ".join(marked + ["stable"] * bool(saves["isStabilized"])),
        successes=saves["successCount"].count,
        failures=saves["failCount"].count,
    )
    spend_hit_dice(block, ((entry["definition.hitDice"].count, entry["hitDiceUsed"].count) for entry in hero.classes))


def add_defenses(block: Block, hero: "Character") -> None:
    by_hand = list(map(added_by_hand, hero.record["customDefenseAdjustments"]))
    if None in by_hand:
        block.warn(_("A defence that was added by hand in D&D Beyond was not understood. Add it to the sheet."))
    for their_kind, kind in DEFENSES.items():
        names = [name for its_kind, name in filter(None, by_hand) if its_kind == kind]
        for grant in hero.modifiers:
            name = grant["subType"].text.replace("-", " ")
            # Immunities also name things that are neither damage nor a condition, such as magical sleep.
            relevant = kind != "immune" or name in DAMAGE_TYPES or name in vocabulary.CONDITIONS
            if grant["type"].text != their_kind or not relevant:
                continue
            if grant["restriction"].text:
                message = _("The defence against %(name)s applies only at times (%(when)s), so it is left out.")
                block.warn(message % {"name": name[:60], "when": grant["restriction"].text[:100]})
            else:
                names.append(name)
        block.fill([(kind, "; ".join(dict.fromkeys(names)))])


def added_by_hand(entry: Node) -> tuple[str, str] | None:
    number = entry["adjustmentId"].count
    if entry["type"].count != OF_A_CONDITION:
        return ADDED_BY_HAND.get(number)
    return ("immune", CONDITIONS[number]) if number in CONDITIONS else None


class Character:
    def __init__(self, record: Node) -> None:
        self.record = record
        self.classes = sorted(record["classes"], key=lambda entry: not entry["isStartingClass"])
        self.level = sum(entry["level"].count for entry in self.classes)
        self.worn = [item for item in record["inventory"] if item["equipped"]]
        self.feature_levels = {
            feature["id"].count: (feature["requiredLevel"].count, entry)
            for entry in self.classes
            for feature in class_features(entry)
        }
        self.modifiers = self.active_modifiers()
        self.scores = {short: self.score(number, name) for number, (short, name) in enumerate(ABILITIES.items(), 1)}

    def active_modifiers(self) -> list[Node]:
        """The file also lists what is granted by gear in the pack, undrunk potions and levels not yet reached."""
        in_use = {item["definition.id"].count: item for item in self.record["inventory"] if is_in_use(item)}
        active = []
        for group, grants in self.record["modifiers"].pairs():
            for grant in grants:
                component = grant["componentId"].count
                item = in_use.get(component)
                if group == "item" and (item is None or (grant["requiresAttunement"] and not item["isAttuned"])):
                    continue
                if group == "class" and component in self.feature_levels:
                    required, entry = self.feature_levels[component]
                    multiclassed = grant["availableToMulticlass"].value is False and entry is not self.classes[0]
                    if required > entry["level"].count or (multiclassed and grant["type"].text == "proficiency"):
                        continue
                active.append(Node({**grant.value, "group": group} if isinstance(grant.value, dict) else None))
        return active

    def having(self, kind: str, *subjects: str) -> list[Node]:
        return [grant for grant in self.modifiers if grant["type"].text == kind and grant["subType"].text in subjects]

    def ability_modifier(self, number: int) -> int:
        return modifier(list(self.scores.values())[number - 1]) if 1 <= number <= len(self.scores) else 0

    def worth(self, grant: Node) -> int:
        return (grant["value"].count or grant["fixedValue"].count) + self.ability_modifier(grant["statId"].count)

    def bonus(self, *subjects: str) -> int:
        return sum(self.worth(grant) for grant in self.having("bonus", *subjects))

    def score(self, number: int, name: str) -> int:
        def stat(table: str) -> int:
            return sum(entry["value"].count for entry in self.record[table] if entry["id"].count == number)

        if override := stat("overrideStats"):
            return override
        increases = self.having("bonus", f"{name}-score")
        raised = self.having("bonus", "ability-score-maximum")
        ceiling = USUAL_MAXIMUM_SCORE + sum(g["value"].count for g in raised if g["statId"].count in (0, number))
        # Class features such as Primal Champion carry their own, higher, maximum.
        beyond = sum(grant["value"].count for grant in increases if grant["value"].count >= 4)
        base = stat("stats") or 10
        total = min(base + sum(grant["value"].count for grant in increases), max(base, ceiling + beyond))
        return max([total + stat("bonusStats"), *(g["value"].count for g in self.having("set", f"{name}-score"))])

    def gains_per_level(self) -> Iterator[tuple[int, int]]:
        """Hit points, and the levels that give them: a class feature counts only its own class's."""
        for grant in self.having("bonus", "hit-points-per-level"):
            owner = self.feature_levels.get(grant["componentId"].count) if grant["group"].text == "class" else None
            yield grant["value"].count, owner[1]["level"].count if owner else self.level

    def max_hp(self) -> int:
        maximum = self.record["overrideHitPoints"].count
        if not maximum:
            maximum = self.record["baseHitPoints"].count + modifier(self.scores["con"]) * self.level
            maximum += sum(gain * levels for gain, levels in self.gains_per_level())
            # On an item this is healing, as a potion gives.
            maximum += sum(g["value"].count for g in self.having("bonus", "hit-points") if g["group"].text == "feat")
        return maximum + self.record["bonusHitPoints"].count

    def armor_class(self) -> int:
        custom = {entry["typeId"].count: entry["value"].count for entry in self.record["characterValues"]}
        if custom.get(AC_OVERRIDE):
            return custom[AC_OVERRIDE]
        dex = modifier(self.scores["dex"])
        medium_cap = max([2, *(grant["value"].count for grant in self.having("set", "ac-max-dex-armored-modifier"))])
        dex_in = {LIGHT: dex, MEDIUM: min(dex, medium_cap), HEAVY: 0}
        pieces = [(item["definition.armorTypeId"].count, item["definition.armorClass"].count) for item in self.worn]
        suits = [value + dex_in[kind] for kind, value in pieces if kind in dex_in]
        shield = max((value for kind, value in pieces if kind == SHIELD), default=0)
        if suits:
            base = max(suits) + self.bonus("armored-armor-class")
        else:
            caps = [grant["value"].count for grant in self.having("set", "ac-max-dex-modifier")]
            caps += [0 for _grant in self.having("ignore", "unarmored-dex-ac-bonus")]
            wisdom = 5  # A monk's Unarmored Defense does not work with a shield.
            natural = [
                g for g in self.having("set", "unarmored-armor-class") if not shield or g["statId"].count != wisdom
            ]
            base = 10 + min([dex, *caps]) + max([0, *map(self.worth, natural)]) + self.bonus("unarmored-armor-class")
            base = max([base, *(grant["value"].count for grant in self.having("set", "minimum-base-armor"))])
        extras = self.dual_wielding() + custom.get(AC_MAGIC_BONUS, 0) + custom.get(AC_MISC_BONUS, 0)
        return (custom.get(AC_BASE_OVERRIDE) or base) + shield + self.bonus("armor-class") + extras

    def dual_wielding(self) -> int:
        in_hand = {item["id"].text for item in self.worn}
        marks = (entry for entry in self.record["characterValues"] if entry["typeId"].count == DUAL_WIELDED)
        wielding = any(entry["value"] and entry["valueId"].text in in_hand for entry in marks)
        return self.bonus("dual-wield-armor-class") if wielding else 0

    def save(self, ability: str) -> int:
        subjects = (f"{ABILITIES[ability]}-saving-throws", "saving-throws")
        trained = proficiency_bonus(self.level) if self.having("proficiency", *subjects) else 0
        return modifier(self.scores[ability]) + trained + self.bonus(*subjects)

    def skill(self, name: str) -> int:
        subjects = (name.replace(" ", "-"), "ability-checks", f"{ABILITIES[SKILLS[name]]}-ability-checks")
        proficiency = proficiency_bonus(self.level)
        ranks = {
            "expertise": 2 * proficiency,
            "proficiency": proficiency,
            "half-proficiency-round-up": -(-proficiency // 2),
            "half-proficiency": proficiency // 2,
        }
        trained = next((bonus for rank, bonus in ranks.items() if self.having(rank, *subjects)), 0)
        return modifier(self.scores[SKILLS[name]]) + trained + self.bonus(*subjects)

    def passive_perception(self) -> int:
        return 10 + self.skill("perception") + self.bonus("passive-perception")

    def speeds(self) -> dict[str, int]:
        speeds = {way: feet.count for way, feet in self.record["race.weightSpeeds.normal"].pairs()}
        armored = any(item["definition.armorTypeId"].count for item in self.worn)
        innate = [grant["value"].count for grant in self.having("set", "innate-speed-walking", "speed-walking")]
        if walk := max([speeds.get("walk", 0), *innate]):
            walk += self.bonus("speed", "speed-walking") + (0 if armored else self.bonus("unarmored-movement"))
        typed = (
            entry["distance"].count for entry in self.record["customSpeeds"] if entry["movementId"].count == WALKING
        )
        return {way: feet for way, feet in (speeds | {"walk": next(typed, 0) or walk}).items() if feet}

    def range_of(self, sense: str) -> int:
        return max((grant["value"].count for grant in self.having("set-base", sense)), default=0)

    def initiative(self) -> int:
        proficiency = proficiency_bonus(self.level)
        # A bonus with no figure of its own (Alert in 2024, Hare-Trigger) is the proficiency bonus.
        bonuses = sum(
            self.worth(grant) or proficiency * (not grant["statId"]) for grant in self.having("bonus", "initiative")
        )
        half = proficiency // 2 if self.having("half-proficiency", "initiative") else 0
        return modifier(self.scores["dex"]) + bonuses + half

    def weapons(self) -> Iterator[Fields]:
        """Those in hand first."""
        for item in sorted(self.record["inventory"], key=lambda item: not item["equipped"]):
            weapon = item["definition"]
            dice = weapon["damage.diceString"].text or weapon["fixedDamage"].text
            if weapon["filterType"].text == "Weapon" and dice:
                works = item["isAttuned"] or not weapon["canAttune"]
                yield self.attack_with(weapon, dice, list(weapon["grantedModifiers"]) if works else [])

    def attack_with(self, weapon: Node, dice: str, powers: list[Node]) -> Fields:
        properties = {each["name"].text for each in weapon["properties"]}
        reach = "ranged" if weapon["attackType"].count == RANGED_WEAPON else "melee"
        monk = weapon["isMonkWeapon"] and any(entry["definition.name"].text == "Monk" for entry in self.classes)
        usual = "dex" if reach == "ranged" else "str"
        ability = max(("str", "dex"), key=self.scores.__getitem__) if "Finesse" in properties or monk else usual
        kinds = (
            WEAPON_CATEGORIES.get(weapon["categoryId"].count, ""),
            "-".join(re.findall(r"\w+", weapon["type"].text.lower())),
        )
        magic = sum(each["value"].count for each in powers if each["subType"].text == "magic")
        bonus = modifier(self.scores[ability]) + magic
        trained = proficiency_bonus(self.level) if self.having("proficiency", *kinds) else 0
        kind = weapon["damageType"].text.lower()
        attack: Fields = {
            "name": weapon["name"].text,
            "attack": bonus + trained + self.bonus("weapon-attacks", f"{reach}-weapon-attacks", f"{reach}-attacks"),
            "range": reach,
            "ability": None if ability == usual else ability,
            "parts": [part(str(with_bonus(dice, bonus)), kind)],
            "tags": ["magic"] if weapon["magic"] else [],
            "toggles": [],
            "subtle": reach == "ranged" or "Finesse" in properties,
        }
        for power in powers:
            if power["type"].text == "damage" and power["dice.diceString"].text:
                extra = part(
                    power["dice.diceString"].text,
                    power["subType"].text if power["subType"].text in DAMAGE_TYPES else kind,
                )
                if when := visible(power["restriction"].text[:80]):
                    attack["toggles"].append({"name": when, "parts": [extra]})
                else:
                    attack["parts"].append(extra)
        if "Versatile" in properties and (versatile := IN_TWO_HANDS.get(dice)):
            parts = [part(str(with_bonus(versatile, bonus)), kind), *attack["parts"][1:]]
            attack["toggles"].append({"name": "two-handed", "parts": parts, "instead": True})
        dueling = sum(map(self.worth, self.having("damage", "one-handed-melee-attacks")))
        if dueling and reach == "melee" and "Two-Handed" not in properties:
            attack["toggles"].append({"name": "Dueling", "parts": [part(str(dueling), kind)]})
        return attack

    def feature_names(self) -> list[str]:
        names = [trait["definition.name"].text for trait in self.record["race.racialTraits"]]
        for entry in self.classes:
            reached = (f for f in class_features(entry) if f["requiredLevel"].count <= entry["level"].count)
            names += [feature["name"].text for feature in reached]
        return names


def is_in_use(item: Node) -> bool:
    definition = item["definition"]
    at_hand = item["equipped"] or definition["canEquip"].value is False
    return bool(at_hand and not definition["isConsumable"] and (item["isAttuned"] or not definition["canAttune"]))


def class_features(entry: Node) -> list[Node]:
    taken = [feature["definition"] for feature in entry["classFeatures"]]
    return [*entry["definition.classFeatures"], *entry["subclassDefinition.classFeatures"], *taken]
