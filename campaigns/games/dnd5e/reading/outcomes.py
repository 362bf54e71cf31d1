"""What a hit or a failed save does, as 5e words it. Reading stops at the first words that are not understood."""

import re
from dataclasses import dataclass, field

from campaigns.games.dnd5e.reading.vocabulary import CONDITIONS
from campaigns.library.importers.actions import AMOUNT, DICE, SPAN, Fields, part, span
from rules.model.actions import SOURCE
from rules.registry import RULESETS

TYPE = "|".join(RULESETS["5e2014"].damage_types)
DAMAGE = re.compile(
    rf"(?:\d{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|\(?(?P<bare>{AMOUNT})\)?) ?(?:points of |(?:non)?magical )?"
    rf"(?:(?P<type>{TYPE})(?P<others>(?:,? (?:or )?(?:{TYPE})(?=,| or | damage))*)(?: damage)?|damage"
    r"|(?<=\))(?= plus |[.,]|$))",
    re.I,
)
PLUS = re.compile(r",? (?:plus|and|\+) (?:an (?:extra|additional) )?", re.I)
INSTEAD = re.compile(r"(?:,? |,? \(|-+)or |, (?=\d)", re.I)
WHEN = re.compile(
    r",? \(?((?:if|when|while|against|vs\.?|with|in (?!addition)|at range|on a critical)\b(?:(?!,? (?:plus"
    r"|or) \d)[^,.;)]){0,200})\)?",
    re.I,
)
LATER = re.compile(
    r",? (?:at the (?:start|end|beginning)|for (?:each|every)|per|each|every|the (?:first|next))\b", re.I
)
TWO_HANDS = re.compile(r"two hand|both hands|two-hand", re.I)
LONGEST_TOGGLE = 80

CONDITION = "|".join(name for name in CONDITIONS if name != "exhaustion")
SUBJECT = r"(?:(?:the|an?|each|that) (?:target|creature)|it|they)"
JOINT = re.compile(rf"[, ]*(?:and |then )?(?:{SUBJECT} )?(?:also )?", re.I)
TAKES = re.compile(r"(?:(?:tak(?:es?|ing)|suffers?) )?(?:an (?:extra|additional) |another )?", re.I)
BECOMES = re.compile(
    r"(?:(?:be(?:comes?|coming|ing)?|is|are|fall(?:s|ing)?|ha(?:s|ve)|gains?) )?(?:also |magically )?(?:knocked |the )?"
    rf"(?P<names>(?:{CONDITION})(?:(?:,? and |, )(?:knocked )?(?:{CONDITION}))*)(?: conditions?)?"
    r"(?P<remark>(?: by (?:the )?[\w-]{1,20})?(?: \([^()]{1,80}\))?)"
    rf"(?: for (?:up to )?{SPAN}| until the (?P<edge>start|end|beginning) of (?P<whose>its|their"
    r"|the [\w' -]{1,40}?'s?) next turn)?",
    re.I,
)
MOVED = re.compile(r"(?:be |is |are )?(?:pushed|pulled|thrown|flung|knocked back)\b[^,.]{0,80}?(?=,| and |\.|$)", re.I)
ON_FAILURE = re.compile(r" on a fail(?:ure|ed sav(?:e|ing throw)|ed one)", re.I)
PROVISO = re.compile(
    r" (?:if|unless|when|while|only)\b(?! it is an? \w+ or smaller| it is \w+ or smaller| the [\w ]{1,30} "
    r"(?:isn't|doesn't|is not|has no))",
    re.I,
)


@dataclass
class Outcome:
    parts: list[Fields] = field(default_factory=list)
    toggles: list[Fields] = field(default_factory=list)
    effects: list[Fields] = field(default_factory=list)
    end: int = 0  # How far the text was read.
    whole: bool = True  # Whether all of that will be played.

    def __bool__(self) -> bool:
        return bool(self.parts or self.effects)


def outcome_in(text: str, start: int = 0) -> Outcome:
    """Such as "7 (2d6) fire damage and is knocked prone"."""
    outcome = Outcome(end=start)
    while joint := JOINT.match(text, outcome.end):
        takes = TAKES.match(text, joint.end())
        if not outcome.parts and takes and _add_damage(outcome, text, takes.end()):
            pass
        elif (becomes := BECOMES.match(text, joint.end())) and _is_certain(becomes):
            _add_conditions(outcome, becomes)
        elif moved := MOVED.match(text, joint.end()):
            outcome.end, outcome.whole = moved.end(), False
        else:
            break
        if failure := ON_FAILURE.match(text, outcome.end):
            outcome.end = failure.end()
            break
    return outcome


def _is_certain(found: re.Match[str]) -> bool:
    """Not with a proviso, nor with a save in brackets."""
    after = found["remark"] + found.string[found.end() : found.end() + 12]
    return not PROVISO.match(found.string, found.end()) and not re.search(r"\(DC \d+ \w", after)


def _add_conditions(outcome: Outcome, found: re.Match[str]) -> None:
    names = re.findall(CONDITION, found["names"].lower())
    duration = span(found[3], found[4]) if found[3] else None
    if found["edge"]:
        own = found["whose"].lower() in ("its", "their", "the target's", "the creature's")
        edge = "end" if found["edge"].lower() == "end" else "start"
        duration = {"until": f"{edge}_of_turn"} | ({} if own else {"of": SOURCE})
    if "prone" in names and len(names) > 1:  # It lasts until the creature gets up.
        names.remove("prone")
        outcome.effects.append({"name": "prone"})
    effect: Fields = {"name": names[0]} | ({"conditions": names} if len(names) > 1 else {})
    outcome.effects.append(effect | ({"duration": duration} if duration else {}))
    outcome.end, outcome.whole = found.end(), outcome.whole and "(" not in found["remark"]


def _add_damage(outcome: Outcome, text: str, start: int) -> bool:
    """A list such as "7 slashing, or 8 slashing if used with two hands, plus 3 fire"."""
    first = _damage_at(text, start)
    if not first:
        return False
    outcome.parts, outcome.end = [_part(first)], first.end()
    if choices := re.findall(TYPE, (first["others"] or "").lower()):
        _toggle_types(outcome, choices)
    if when := WHEN.match(text, outcome.end):
        if not INSTEAD.match(text, when.end()):
            outcome.whole = False
            return True
        outcome.end = when.end()
    outcome.whole = outcome.whole and bool(first["type"])
    while _add_more(outcome, text) or _add_alternative(outcome, text):
        pass
    return True


def _damage_at(text: str, start: int) -> re.Match[str] | None:
    found = DAMAGE.match(text, start)
    return found if found and not LATER.match(text, found.end()) else None


def _part(found: re.Match[str]) -> Fields:
    return part(found["dice"] or found["bare"], found["type"] and found["type"].lower())


def _toggle_types(outcome: Outcome, choices: list[str]) -> None:
    *others, last = outcome.parts
    for name in choices:
        outcome.toggles.append({"name": name, "parts": [*others, last | {"damage_type": name}], "instead": True})


def _add_more(outcome: Outcome, text: str) -> bool:
    plus = PLUS.match(text, outcome.end)
    found = plus and _damage_at(text, plus.end())
    if not found:
        return False
    if when := WHEN.match(text, found.end()):
        outcome.toggles.append(toggle(when[1], [_part(found)]))
        outcome.end = when.end()
        return True
    outcome.parts.append(_part(found))
    for alternative in outcome.toggles:
        if alternative.get("instead"):
            alternative["parts"].append(_part(found))
    _toggle_types(outcome, re.findall(TYPE, (found["others"] or "").lower()))
    outcome.end, outcome.whole = found.end(), outcome.whole and bool(found["type"])
    return True


def _add_alternative(outcome: Outcome, text: str) -> bool:
    joint, parts, end = INSTEAD.match(text, outcome.end), [], 0
    while found := joint and _damage_at(text, joint.end()):
        parts.append(_part(found))
        joint, end = PLUS.match(text, found.end()), found.end()
    when = WHEN.match(text, end) if parts else None
    if not when:
        return False
    if len(parts) == 1:  # It stands for the one part of its type.
        kinds = [each.get("damage_type") for each in outcome.parts]
        if (kind := parts[0].get("damage_type")) in kinds:
            place = kinds.index(kind)
            parts = [*outcome.parts[:place], *parts, *outcome.parts[place + 1 :]]
    outcome.toggles.append(toggle(when[1], parts) | {"instead": True})
    outcome.end = when.end()
    return True


def toggle(when: str, parts: list[Fields]) -> Fields:
    name = "two-handed" if TWO_HANDS.search(when) else when.strip()
    return {"name": name if len(name) <= LONGEST_TOGGLE else f"{name[: LONGEST_TOGGLE - 1]}…", "parts": parts}
