"""What every game's reading of actions shares. An action is plain values here, in the shape of the rules' `Action`."""

import re
from collections.abc import Container, Iterable
from typing import Any

import msgspec

from rules.model import limits
from rules.model.action_checks import check_action
from rules.model.actions import Action
from rules.model.refusals import Refusal
from rules.model.terms import term

Fields = dict[str, Any]

DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?(?!\d)){0,3}"
AMOUNT = rf"(?:{DICE}|\d{{1,4}})"
SPAN = rf"({AMOUNT}|one|an?) (round|minute|hour|day)s?\b"
NUMBERS = {
    **dict(
        zip(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), range(1, 11), strict=True)
    ),
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
    "thrice": 3,
}
IRREGULAR = {"hooves": "hoof", "knives": "knife", "staves": "staff", "teeth": "tooth", "feet": "foot"}
ES_PLURAL = re.compile(r"(?:ch|sh|ss)es$")


def amount(written: str) -> int | str:
    plain = written.replace(" ", "").lower()
    return int(plain) if plain.isdecimal() else NUMBERS.get(plain, plain)


def part(written: str, damage_type: str | None) -> Fields:
    return {"amount": amount(written)} | ({"damage_type": damage_type} if damage_type else {})


def span(number: str, unit: str) -> Fields:
    return {f"{unit.lower()}s": amount(number)}


def flat_bonus(damage: int | str) -> int:
    """The 3 of "2d6+3"."""
    found = re.search(r"[+-]\d+$", str(damage))
    return int(found[0]) if found else 0


def singular(name: str) -> str:
    start, space, last = name.rpartition(" ")
    if last.lower() in IRREGULAR:
        return start + space + IRREGULAR[last.lower()]
    return name[:-2] if ES_PLURAL.search(name) else name if name.endswith(("ss", "us")) else name.removesuffix("s")


def free_name(name: str, taken: Container[str], *remarks: object) -> str:
    """The name, or else with the first remark that tells it from those taken, which are in the rules' spelling."""
    numbers = range(2, limits.ACTIONS + 2)
    names = (f"{name[: limits.NAME - 30].strip()} ({str(remark)[:25]})" for remark in (*remarks, *numbers) if remark)
    name = name[: limits.NAME].strip()
    return name if term(name) not in taken else next((each for each in names if term(each) not in taken), name)


def leave(action: Fields, *texts: str) -> None:
    """Mark what the GM has to play."""
    if left := " ".join(filter(None, (action.get("left_to_you"), *texts))):
        action["left_to_you"] = left[: limits.ACTION_TEXT]


def playable(actions: Iterable[Fields], counters: Iterable[Fields]) -> list[Fields]:
    """Those that the rules would take, without their empty fields. The rest are still in the stat block."""
    held = {counter["name"] for counter in counters}
    kept: dict[str, Fields] = {}
    for action in map(_without_blanks, actions):
        if "cost" in action and action["cost"]["counter"] not in held:
            del action["cost"]
        if len(kept) < limits.ACTIONS and _is_valid(action):
            kept.setdefault(term(action["name"]), action)
    steps = {name for name, action in kept.items() if "sequence" not in action}
    return [action for action in kept.values() if steps.issuperset(map(term, action.get("sequence", ())))]


def _without_blanks(action: Fields) -> Fields:
    riders = [_without_blanks(rider) for rider in action.get("then") or ()]
    fields = action | {"then": riders[0] if len(riders) == 1 else riders}
    return {name: value for name, value in fields.items() if value or (value is not False and value == 0)}


def _is_valid(fields: Fields) -> bool:
    try:
        check_action(msgspec.convert(fields, Action))
    except (msgspec.ValidationError, Refusal):
        return False
    return True
