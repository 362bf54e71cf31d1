"""A character from D&D Beyond's character service. The file holds choices; every total is worked out here."""

from django.utils.translation import gettext as _

from campaigns.importers.block import ABILITIES, Block
from campaigns.importers.characters import class_entry, describe_classes, proficiency_bonus, warn_of_state
from campaigns.importers.node import Node
from campaigns.importers.vocabulary import CONDITIONS_5E, DAMAGE_TYPES
from rules.sheet import modifier

SOURCE = "D&D Beyond"
SOURCES_2024 = {145, 148}  # The Player's Handbook and the free rules.
LIGHT, MEDIUM, HEAVY, SHIELD = 1, 2, 3, 4
AC_OVERRIDE, AC_MAGIC_BONUS, AC_MISC_BONUS, AC_BASE_OVERRIDE = 1, 2, 3, 4
EXHAUSTION = 4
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
        fort=hero.con_save(),
        init=hero.initiative(),
        feats=", ".join(feat["definition.name"].text for feat in record["feats"]),
    )
    describe_classes(block, classes)
    for name in hero.feature_names():
        block.add_feature("Features", name, "")
    add_defenses(block, hero)
    if hero.having("advantage", "death-saving-throws"):
        block.sheet["traits"] = ["death_save_advantage"]
    saves = record["deathSaves.failCount"].count + record["deathSaves.successCount"].count
    warn_of_state(
        block,
        death_saves=saves if record["removedHitPoints"].count >= maximum else 0,
        exhaustion=sum(entry["level"].count for entry in record["conditions"] if entry["id"].count == EXHAUSTION),
        conditions=sum(entry["id"].count != EXHAUSTION for entry in record["conditions"]),
        spent_hit_dice=sum(entry["hitDiceUsed"].count for entry in hero.classes),
    )
    return block


def add_defenses(block: Block, hero: "Character") -> None:
    for their_kind, kind in DEFENSES.items():
        names = []
        for grant in hero.modifiers:
            name = grant["subType"].text.replace("-", " ")
            # Immunities also name things that are neither damage nor a condition, such as magical sleep.
            relevant = kind != "immune" or name in DAMAGE_TYPES or name in CONDITIONS_5E
            if grant["type"].text != their_kind or not relevant:
                continue
            if grant["restriction"].text:
                message = _("The defence against %(name)s applies only at times (%(when)s), so it is left out.")
                block.warn(message % {"name": name[:60], "when": grant["restriction"].text[:100]})
            else:
                names.append(name)
        block.fill([(kind, "; ".join(dict.fromkeys(names)))])
    if hero.record["customDefenseAdjustments"]:
        block.warn(_("Defences that were added by hand in D&D Beyond are not read. Add them to the sheet."))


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

    def max_hp(self) -> int:
        maximum = self.record["overrideHitPoints"].count
        if not maximum:
            maximum = self.record["baseHitPoints"].count + modifier(self.scores["con"]) * self.level
            for grant in self.having("bonus", "hit-points-per-level"):
                owner = self.feature_levels.get(grant["componentId"].count) if grant["group"].text == "class" else None
                maximum += grant["value"].count * (owner[1]["level"].count if owner else self.level)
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
        extras = custom.get(AC_MAGIC_BONUS, 0) + custom.get(AC_MISC_BONUS, 0)
        return (custom.get(AC_BASE_OVERRIDE) or base) + shield + self.bonus("armor-class") + extras

    def con_save(self) -> int:
        subjects = ("constitution-saving-throws", "saving-throws")
        trained = proficiency_bonus(self.level) if self.having("proficiency", *subjects) else 0
        return modifier(self.scores["con"]) + trained + self.bonus(*subjects)

    def initiative(self) -> int:
        proficiency = proficiency_bonus(self.level)
        # A bonus with no figure of its own (Alert in 2024, Hare-Trigger) is the proficiency bonus.
        bonuses = sum(
            self.worth(grant) or proficiency * (not grant["statId"]) for grant in self.having("bonus", "initiative")
        )
        half = proficiency // 2 if self.having("half-proficiency", "initiative") else 0
        return modifier(self.scores["dex"]) + bonuses + half

    def feature_names(self) -> list[str]:
        """Names alone: the descriptions are text from paid books."""
        names = [trait["definition.name"].text for trait in self.record["race.racialTraits"]]
        for entry in self.classes:
            reached = (f for f in class_features(entry) if f["requiredLevel"].count <= entry["level"].count)
            names += [feature["name"].text for feature in reached]
        return list(dict.fromkeys(names))


def is_in_use(item: Node) -> bool:
    definition = item["definition"]
    at_hand = item["equipped"] or definition["canEquip"].value is False
    return bool(at_hand and not definition["isConsumable"] and (item["isAttuned"] or not definition["canAttune"]))


def class_features(entry: Node) -> list[Node]:
    taken = [feature["definition"] for feature in entry["classFeatures"]]
    return [*entry["definition.classFeatures"], *entry["subclassDefinition.classFeatures"], *taken]
