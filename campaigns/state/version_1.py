"""Converts what release 1.0.0 stored to version 2, for the database's migration and for files as they come in.

It works on plain JSON and imports no struct, so that it stays right when they change: a later change of shape gets a
conversion of its own, which runs after this one. What is in no shape that it knows is left for the reader to refuse.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, Literal

import msgspec
from msgspec import Raw

Json = Any
# Gives the fields of a sheet that a stat block's text holds, from the text and the ruleset.
FiguresIn = Callable[[str, str], dict[str, Any]]

_FIFTH = frozenset({"successes", "failures", "wakes_at", "exhaustion", "hit_dice_spent", "short_rested", "form"})
_PATHFINDER = frozenset({
    "nonlethal", "nonlethal_since", "stable_since", "tended", "tended_since", "recovering", "care_until", "treated_at",
    "wounded_at", "ebbing", "last_stand", "con_damage", "con_drain", "negative_levels", "permanent_levels",
    "level_save_dc", "level_save_at", "levels_lift_at",
})  # fmt: skip
OTHER_GAMES_FIELDS = {"pf1": _FIFTH, "5e2014": _PATHFINDER, "5e2024": _PATHFINDER}

# Only these are filled in. A sheet that lacks an older field, such as `dex`, may have been given its default by hand.
NEW_ON_THE_SHEET = (
    *("str", "int", "wis", "str_save", "dex_save", "int_save", "wis_save", "cha_save"),
    *("speed", "skills", "included", "actions"),
)
# A repeated save's `bonus` was the whole bonus for these. For Constitution it was beyond the sheet's already.
UNPRINTED_SAVES = {"str": "str", "dex": "dex", "int": "int", "wis": "wis", "cha": "cha", "reflex": "dex", "will": "wis"}
# A logged command leaves out its defaults, and these were false.
NOW_TRUE = {"add_effect": ("escalate",), "rest": ("stand_up", "ease_fatigue"), "revive": ("with_cost",)}
LARGEST_BONUS = 200
MOST_COUNTERS = 30
STAT_BLOCKS_REMEMBERED = 256
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


class Conversion:
    """Of one campaign's things, or of library entries of one ruleset. A campaign's creatures go before its log."""

    def __init__(self, ruleset: str, figures_in: FiguresIn) -> None:
        self._dropped = OTHER_GAMES_FIELDS.get(ruleset, frozenset())
        self._figures_in = lru_cache(STAT_BLOCKS_REMEMBERED)(lambda text: figures_in(text, ruleset))
        self._printed_saves: dict[str, dict[str, int]] = {}

    def sheet(self, sheet: Json) -> Json:
        """Or the body of an `add_creature`. Its new fields come from its stat block."""
        match sheet:
            case {"stat_block": str(text)} if text and self._dropped:
                figures = self._figures_in(text)
                found = {name: figures[name] for name in NEW_ON_THE_SHEET if name in figures and name not in sheet}
                if "actions" in found:
                    found |= _with_costs(sheet.get("counters", []), figures)
                return sheet | msgspec.to_builtins(found)
        return sheet

    def sheets(self, sheets: Json) -> Json:
        return _each(self.sheet, sheets)

    def plans(self, plans: Json) -> Json:
        """A file's prepared encounters."""
        return _each(lambda plan: _within(plan, creatures=self.sheets), plans)

    def table(self, table: Json) -> Json:
        return _within(table, creatures=self._creatures)

    def creature(self, key: str, fields: Json) -> Json:
        """A whole one, or those of its fields that a command changed."""
        if not isinstance(fields, dict):
            return fields
        fields = _within({name: item for name, item in fields.items() if name not in self._dropped}, sheet=self.sheet)
        # Each creature goes by the first sheet that is seen. Undo needs an effect to be the same in every entry.
        if key not in self._printed_saves:
            self._printed_saves[key] = _printed_saves(fields.get("sheet"))
        return _within(fields, effects=partial(_each, partial(_effect, printed_saves=self._printed_saves[key])))

    def change(self, change: Json) -> Json:
        return _within(change, before=self._creatures, after=self._creatures)

    def _creatures(self, by_id: Json) -> Json:
        """The table, which a change lists among them, has no field that this touches."""
        return {key: self.creature(key, item) for key, item in by_id.items()} if isinstance(by_id, dict) else by_id

    def row(self, text: bytes) -> bytes:
        """An entry of a file's log."""
        return _in_text(text, record=record, change=partial(as_text, self.change))


def record(text: bytes) -> bytes:
    """A log entry's."""
    return _in_text(text, command=partial(as_text, _command, order="sorted"))


def as_text(convert: Callable[[Json], Json], text: bytes, order: Literal["sorted"] | None = None) -> bytes:
    """One of these conversions, from JSON text to JSON text."""
    with suppress(*UNREADABLE):
        return msgspec.json.encode(convert(msgspec.json.decode(text)), order=order)
    return text


def _command(command: Json) -> Json:
    match command:
        case {"type": str(kind)} if flags := NOW_TRUE.get(kind):
            spelt_out = dict.fromkeys(flags, False) | command
            return {name: value for name, value in spelt_out.items() if not (name in flags and value is True)}
    return command


def _effect(effect: Json, printed_saves: dict[str, int]) -> Json:
    """Its numbers become untyped modifiers, which all add up as they did."""
    if not isinstance(effect, dict):
        return effect
    numbers = {to: effect[to] for to in ("con", "ac", "saves") if type(effect.get(to)) is int}
    new = {name: value for name, value in effect.items() if name not in numbers}
    if modifiers := [{"to": to, "by": _bonus(by)} for to, by in numbers.items() if by]:
        new["modifiers"] = modifiers
    if effect.get("preset") == "warding bond":
        new["shares"] = "same"
    match effect.get("save"):
        case {"ability": str(ability), "bonus": int(whole)} if whole and ability in printed_saves:
            new["save"] = {**effect["save"], "bonus": _bonus(whole - printed_saves[ability])}
    return new


def _with_costs(counters: Json, figures: dict[str, Any]) -> dict[str, Any]:
    """A sheet keeps its own counters, and gains those that its new actions spend."""
    if not isinstance(counters, list):
        return {}
    held = [str(counter.get("name")).casefold() for counter in counters if isinstance(counter, dict)]
    spent = {action["cost"]["counter"] for action in figures["actions"] if "cost" in action}
    new = [
        each for each in figures.get("counters", ()) if each["name"] in spent and each["name"].casefold() not in held
    ]
    return {"counters": counters + new[: max(0, MOST_COUNTERS - len(counters))]} if new else {}


def _printed_saves(sheet: Json) -> dict[str, int]:
    figures = {name: item for name, item in sheet.items() if type(item) is int} if isinstance(sheet, dict) else {}
    return {
        name: figures.get(f"{score}_save", (figures.get(score, 10) - 10) // 2)
        for name, score in UNPRINTED_SAVES.items()
    }


def _bonus(number: int) -> int:
    return max(-LARGEST_BONUS, min(number, LARGEST_BONUS))


def _each(convert: Callable[[Json], Json], items: Json) -> Json:
    return list(map(convert, items)) if isinstance(items, list) else items


def _within(value: Json, **conversions: Callable[[Json], Json]) -> Json:
    """An object with those of its members converted that it has."""
    if not isinstance(value, dict):
        return value
    return value | {name: convert(value[name]) for name, convert in conversions.items() if name in value}


def _in_text(text: bytes, **conversions: Callable[[bytes], bytes]) -> bytes:
    """The same for JSON text, whose other members keep their bytes."""
    members = _members(text)
    converted = {name: Raw(convert(bytes(members[name]))) for name, convert in conversions.items() if name in members}
    return msgspec.json.encode(members | converted) if converted else text


def _members(text: bytes) -> dict[str, Raw]:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(text, type=dict[str, Raw])
    return {}
