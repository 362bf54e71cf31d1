"""The Melee and Ranged lines as attacks and full attacks."""

import re
from collections.abc import Iterable, Iterator
from math import floor
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaigns.games.pathfinder.reading import abilities, weapons
from campaigns.games.pathfinder.reading.abilities import DC, ENERGY, ONLY_SCORES
from campaigns.library.importers.actions import (
    AMOUNT,
    DICE,
    NUMBERS,
    Fields,
    amount,
    flat_bonus,
    free_name,
    leave,
    part,
    singular,
)
from campaigns.library.importers.block import BLANK, Block
from campaigns.library.importers.words import first_number, phrases
from rules.model import limits
from rules.model.sheet import modifier
from rules.model.terms import ALIGNMENTS, PHYSICAL, term

FULL_ATTACK = "Full attack"
BRACKETS = r"\((?P<damage>(?:[^()]|\([^()]{0,100}\)){0,300})\)"
BONUSES = r"(?P<bonuses>[+-] ?\d{1,2}(?: ?/ ?[+-]? ?\d{1,2}){0,11})"
ATTACK = re.compile(
    rf"(?P<name>(?:[^()]|\((?!\d)[^()]{{1,40}}\)){{1,120}}?)(?: ?{BONUSES}(?P<mode>(?: (?:melee|ranged|touch|attack))*)"
    rf"(?: ?{BRACKETS}|(?=,| or |$))| ?\((?P<automatic>\d[^()]{{0,300}})\))",
    re.I,
)
JOINT = re.compile(r"(?P<comma>[,;]?) ?(?:(?P<or>or(?!c\b|b\b))|and\b)? ?", re.I)
COUNT = re.compile(r"(?:up to )?(\d{1,2}|two|three|four|five|six|eight) ", re.I)
THREAT = re.compile(r"(?:[/,;] ?[×x]?| )(1\d) ?- ?20(?!\d)|/20\b")
MULTIPLIER = re.compile(r"(?:[/,]? ?(?<![a-z])[×x] ?|/)([2-6])(?![\dd]|\w)")
PIECES = re.compile(r",? ?(?<![a-z])plus |,? and |[,;] | \+ (?=\d+d\d+ [a-z])|\+(?=\d+d\d+ [a-z])")
PIECE = re.compile(rf"({AMOUNT})(?: points? of)?(?: {ENERGY})?(?: (nonlethal))?(?: damage)?(?: or {ENERGY})?", re.I)
AGAINST = re.compile(rf"({DICE})(?: {ENERGY})?(?: damage)? ((?:vs\.?|against|to|on|if) .{{1,70}})", re.I)
BLEED = re.compile(rf"({AMOUNT}) bleed(?: damage)?|bleed ({AMOUNT})", re.I)
ENHANCEMENT = re.compile(r"\+([1-9])\b")
MADE_OF = {
    "cold iron": "cold iron", "silver": "silver", "mithral": "silver", "adamantine": "adamantine",
    "ghost touch": "ghost touch", "holy": "good", "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic",
}  # fmt: skip
QUALITY = re.compile(rf"\b({'|'.join(MADE_OF)})(?:ed)?\b")
OPPOSED = {"good": "evil", "evil": "good", "lawful": "chaotic", "chaotic": "lawful"}
ALIGNED_DAMAGE = "2d6"
BURNS_FOR = "1d4"
STRENGTH_SHARES = (1, 1.5, 0.5, 2, 0)


class Printed(NamedTuple):
    """One attack of a routine. Without bonuses it needs no roll, as a swarm's does."""

    name: str
    bonuses: tuple[int, ...]
    damage: str
    ranged: bool = False
    touch: bool = False
    copies: int = 1
    types: tuple[str, ...] = ()  # Where the source says.


def bonuses_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[+-]?\d{1,3}", text.replace(" ", ""))))


def routines_in(line: str, ranged: bool) -> tuple[list[list[Printed]], str]:
    """Those that "or" divides, and the end of the line if that was not understood."""
    routines: list[list[Printed]] = []
    start = 0
    while (joint := JOINT.match(line, start)) and (found := ATTACK.match(line, joint.end() if start else 0)):
        if joint["or"] or not routines:
            routines.append([])
        name, bonuses = found["name"].strip(" ,*"), found["bonuses"] or ""
        if unnamed := re.fullmatch(rf"{BONUSES} (touch)", name):
            bonuses, name = unnamed.groups()
        count = COUNT.match(name)
        times = int(NUMBERS.get(count[1].lower()) or count[1]) if count else 1
        name = name[count.end() :] if count else name
        mode = f"{name} {found['mode'] or ''}".lower()
        printed = Printed(
            singular(name) if times > 1 else name,
            bonuses_in(bonuses),
            found["damage"] or found["automatic"] or "",
            ranged or "ranged" in mode,
            bool(re.search(r"(?<!ghost )\btouch", mode)),
            times,
        )
        routines[-1].append(printed)
        start = found.end()
    rest = line[start:].strip(" ,;.*")
    return routines, "" if rest == "or" else rest


def _never_wounds(dice: str) -> bool:
    """A cat's 1d3-4 is always the least that a hit can do: 1 nonlethal."""
    found = re.fullmatch(r"(\d+)d(\d+)-(\d+)", str(amount(dice)))
    return found is not None and int(found[1]) * int(found[2]) < int(found[3])


class Attacker:
    """What a creature brings to each of its attacks. `abilities` loses those that its attacks play."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self._all = abilities.of(block)
        self.abilities = dict(self._all)
        self._str, self._dex = (first_number(block[name]) for name in ("str", "dex"))
        self._subtypes = phrases(block["subtype"].lower().strip("()"))

    def actions(self, routines: Iterable[list[Printed]]) -> list[Fields]:
        """The full attacks first."""
        attacks: dict[str, Fields] = {}
        known: dict[Printed, str] = {}
        full: dict[str, Fields] = {}
        for routine in routines:
            steps: list[str] = []
            for printed in routine:
                key = printed if len(printed.bonuses) > 1 else printed._replace(copies=1)
                if key not in known or (known[key] in steps and len(printed.bonuses) > 1):
                    remarks = ("ranged" * printed.ranged, *(f"{bonus:+d}" for bonus in printed.bonuses[:1]))
                    known[key] = free_name(printed.name[:1].upper() + printed.name[1:], attacks, *remarks)
                    attacks[term(known[key])] = {"name": known[key]} | self._attack(printed)
                steps += [known[key]] * (printed.copies * len(printed.bonuses) or 1)
            if len(steps) > 1 and all(steps != each["sequence"] for each in full.values()):
                name = free_name(FULL_ATTACK, full, weapons.known_as(steps[0]) or steps[0].lower(), "ranged")
                full[term(name)] = {"name": name, "sequence": steps}
        return [*full.values(), *attacks.values()]

    def _attack(self, printed: Printed) -> Fields:
        name = printed.name.lower()
        weapon = weapons.known_as(name)
        threat, multiplier = THREAT.search(printed.damage), MULTIPLIER.search(printed.damage)
        enhancement = ENHANCEMENT.search(name)
        attack: Fields = {"parts": [], "toggles": [], "then": [], "tags": []}
        attack["enhancement"] = int(enhancement[1]) if enhancement else None
        first, *rest = PIECES.split(MULTIPLIER.sub("", THREAT.sub("", printed.damage)).strip(" /"))[: limits.PARTS]
        touch = printed.touch or ("incorporeal" in self._subtypes and weapon in weapons.NATURAL_TYPES)
        if damage := PIECE.fullmatch(first):
            types = [abilities.energy(damage[2])] if damage[2] else self._types(printed, weapon, attack)
            attack["parts"].append(part(damage[1], types[0] if types else None))
            attack["nonlethal"] = bool(damage[3])
            if damage[4]:
                other = abilities.energy(damage[4])
                attack["toggles"].append({"name": other, "parts": [part(damage[1], other)], "instead": True})
            if _never_wounds(damage[1]):
                attack["parts"][0]["amount"], attack["nonlethal"] = 1, True
            if types and types[0] in PHYSICAL:
                attack["tags"] = [*types[1:], *self._tags(name, weapon)]
        for piece in filter(None, rest if damage else (first, *rest)):
            self._add(attack, piece.strip())
        if printed.bonuses:
            each_time = [bonus for bonus in printed.bonuses for _copy in range(printed.copies)]
            attack |= {
                "attack": printed.bonuses[0],
                "iteratives": each_time[1:] if len(printed.bonuses) > 1 else None,
                "range": "ranged" if printed.ranged else None,
                "touch": touch,
                "threat": int(threat[1]) if threat and threat[1] else None,
                "multiplier": int(multiplier[1]) if multiplier and multiplier[1] != "2" else None,
                "ability": "dex" if not printed.ranged and self._is_nimble(name, weapon, touch) else None,
                "strength": self._strength(printed, attack, touch),
            }
            self._add_toggles(attack, name)
        return attack

    def _types(self, printed: Printed, weapon: str | None, attack: Fields) -> list[str]:
        """An attack of its own may be described. Any other must still meet damage reduction, so the GM is told."""
        if printed.types:
            return list(printed.types)
        own = self._all.get(printed.name.lower()) or self._all.get(f"{printed.name.lower()}s")
        stated = re.findall(rf"\b{ENERGY}(?= damage| (?:and|or) \w+ damage)", own.text, re.I) if own else []
        if physical := [kind for kind in dict.fromkeys(map(abilities.energy, stated)) if kind in PHYSICAL]:
            return physical
        if weapon and not (printed.touch and weapon in weapons.NATURAL_TYPES and stated):
            return weapons.TYPES[weapon]
        leave(attack, own.printed if own else "")
        if len(set(stated)) == 1:
            return [abilities.energy(stated[0])]
        if printed.touch:
            leave(attack, _("Its damage has no printed type, so no defence is applied."))
            return []
        leave(attack, _("Its damage has no printed type, so it is taken as bludgeoning."))
        return ["bludgeoning"]

    def _tags(self, name: str, weapon: str | None) -> list[str]:
        """A creature's alignment subtypes count for all its weapons, and its own DR/magic for its natural ones."""
        tags = [MADE_OF[word] for word in QUALITY.findall(name)]
        tags += [word for word in ALIGNMENTS if word in self._subtypes]
        if weapon is None or weapon in weapons.NATURAL_TYPES:
            tags += re.findall("magic|epic", self.block["dr"].lower())
            tags += ["magic"] if "epic" in tags else []
        if weapon in ("unarmed strike", "flurry of blow") and (ki := re.search(r"ki pool \([^()]*", self.block["sq"])):
            tags += re.findall("magic|cold iron|silver|lawful|adamantine", ki[0])
        return list(dict.fromkeys(tags))

    def _is_nimble(self, name: str, weapon: str | None, touch: bool) -> bool:
        if self._str is None:
            return bool(self.block["str"])
        light = touch or weapon in weapons.NATURAL_TYPES or weapons.FINESSE.search(name)
        return bool(light) and "weapon finesse" in self.block["feats"].lower() and (self._dex or 0) > self._str

    def _strength(self, printed: Printed, attack: Fields, touch: bool) -> float | None:
        """The share of its Str modifier that the printed damage holds, where that is not the usual one."""
        usual = 0 if printed.ranged or touch else 1
        if not attack["parts"] or "bow" in printed.name.lower() or (strong := modifier(self._str or 10)) < 1:
            return None
        bonus = flat_bonus(attack["parts"][0]["amount"]) - (attack["enhancement"] or 0)
        share = next((share for share in (usual, *STRENGTH_SHARES) if floor(share * strong) == bonus), usual)
        return None if share == usual else share

    def _add(self, attack: Fields, piece: str) -> None:
        """One of what follows "plus"."""
        typed, bleed = PIECE.fullmatch(piece), BLEED.fullmatch(piece)
        if typed and typed[2] and not typed[4]:
            attack["parts"].append(part(typed[1], abilities.energy(typed[2])))
        elif against := AGAINST.fullmatch(piece):
            extra = part(against[1], against[2] and abilities.energy(against[2]))
            attack["toggles"].append({"name": against[3], "parts": [extra]})
        elif bleed:
            attack["effect"] = {"name": "bleed", "amount": amount(bleed[1] or bleed[2])}
        elif ONLY_SCORES.fullmatch(piece):
            self._add_to_score(attack, piece)
        elif piece.lower() == "nonlethal":
            attack["nonlethal"] = True
        elif (ability := self._all.get(piece.lower())) is None:
            leave(attack, f"plus {piece}.")
        else:
            self.abilities.pop(piece.lower(), None)
            self._add_ability(attack, ability)

    def _add_to_score(self, attack: Fields, piece: str) -> None:
        """An ability such as "Constitution Drain" may allow a save."""
        harm = abilities.to_scores(piece)
        kind, scores = next(iter(harm.items()))
        for key, ability in self._all.items():
            if key[:3] in scores and key.endswith(kind.removeprefix("ability_")) and DC.search(ability.printed):
                self.abilities.pop(key, None)
                saved = abilities.save_in(ability.printed)
                attack["then"] += [{"name": ability.name.capitalize(), "save": saved[0]} | harm] if saved else []
                leave(attack, "" if saved else f"plus {piece}.", ability.printed)
                return
        for name, amounts in harm.items():
            attack[name] = attack.get(name, {}) | amounts

    def _add_ability(self, attack: Fields, ability: abilities.Ability) -> None:
        key, dc = ability.name.lower(), DC.search(ability.figures)
        figure = re.match(rf"({AMOUNT})( levels?| fire)?(?=,|;|$)", ability.figures)
        if key == "energy drain" and figure and figure[1].isdecimal():
            attack |= {"negative_levels": int(figure[1]), "level_save_dc": dc and int(dc[1])}
        elif key == "bleed" and figure:
            attack["effect"] = {"name": "bleed", "amount": amount(figure[1])}
        elif key == "burn" and figure and dc:
            fire = part(figure[1], "fire")
            burning = {"name": "burning", "ongoing": fire, "duration": {"rounds": BURNS_FOR}}
            attack["parts"].append(fire)
            attack["then"].append({"name": "Burn", "save": {"ability": "reflex", "dc": int(dc[1])}, "effect": burning})
        elif rider := abilities.saved_against(ability):
            leave(attack, rider.pop("left_to_you", ""))
            attack["then"].append(rider)
            return
        else:
            leave(attack, f"plus {ability.printed}")
            return
        leave(attack, ability.printed if ability.text else "")

    def _add_toggles(self, attack: Fields, name: str) -> None:
        if not attack["parts"]:
            return
        kind = attack["parts"][0].get("damage_type")
        for word in QUALITY.findall(name):
            if MADE_OF[word] in OPPOSED and not attack["toggles"]:
                attack["toggles"].append(
                    {"name": f"against {OPPOSED[MADE_OF[word]]}", "parts": [part(ALIGNED_DAMAGE, kind)]}
                )
        for key, instead in (("sneak attack", False), ("powerful charge", True)):
            figures = self._all[key].figures if key in self._all else ""
            dice = re.search(DICE, figures)
            if dice and (not instead or singular(figures.partition(",")[0]) in name):
                parts = [part(dice[0], kind), *(attack["parts"][1:] if instead else ())]
                attack["toggles"].append({"name": key, "parts": parts, "instead": instead})
                self.abilities.pop(key, None)

    def follow_ups(self) -> Iterator[Fields]:
        """A rake is attacks of its own, and a rend is damage that needs no roll."""
        for key in ("rake", "rend"):
            figures = self.abilities[key].figures if key in self.abilities else ""
            if not (found := re.fullmatch(rf"([^,;]{{1,60}})[,;] ({DICE}.*)", figures)):
                continue
            routines, rest = routines_in(f"{found[1]} ({found[2]})", ranged=False)
            if routines and not rest:
                printed = routines[0][0]
                action = {"name": key.title()} | self._attack(printed._replace(copies=1))
                leave(action, self.abilities.pop(key).printed)
                yield action


def read(block: Block, sheet: Fields) -> list[Fields]:
    attacker = Attacker(block)
    routines: list[list[Printed]] = []
    unread = []
    for line in () if block.actions else ("melee", "ranged"):
        if block[line].lower() not in BLANK:
            found, rest = routines_in(block[line], line == "ranged")
            routines += found
            unread += [{"name": line.title(), "left_to_you": rest}] if rest else []
    attacks = attacker.actions(routines)
    follow_ups = list(attacker.follow_ups())
    return [
        *block.actions,
        *attacks,
        *unread,
        *follow_ups,
        *abilities.actions(block, attacker.abilities, sheet["counters"]),
    ]
