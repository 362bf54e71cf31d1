"""What a command changed, kept so that undo can put back what stood before and never has to compute it."""

from typing import Any

import msgspec
from msgspec import Struct, structs

from rules.model.creature import Creature
from rules.model.table import Table
from rules.registry import creature_class

Fields = dict[str, Any]

# Stands for the clock, the encounter and the options, among creatures' ids.
TABLE = "table"
# A fight's order is long and seldom changes, so the encounter's own fields are kept one by one, as "encounter.turn".
IN_ENCOUNTER = "encounter."


class Change(Struct, frozen=True):
    """The fields that differ, by creature id. None means that the creature was not at the table."""

    before: dict[str, Fields | None]
    after: dict[str, Fields | None]


def without_creatures(table: Table) -> Table:
    return structs.replace(table, creatures={})


def touched(before: Table, after: Table) -> list[str]:
    """The ids of the creatures that differ, with TABLE if anything else does."""
    old, new = before.creatures, after.creatures
    keys = [key for key, creature in new.items() if (was := old.get(key)) is not creature and was != creature]
    keys += sorted(old.keys() - new.keys())
    return keys if without_creatures(before) == without_creatures(after) else [*keys, TABLE]


def between(before: Table, after: Table, keys: list[str]) -> Change:
    pairs = {key: (_part(before, key), _part(after, key)) for key in keys}
    return Change(
        before={key: _differing(old, new) for key, (old, new) in pairs.items()},
        after={key: _differing(new, old) for key, (old, new) in pairs.items()},
    )


def restore(table: Table, saved: dict[str, Fields | None]) -> Table:
    """Put one side of a Change back."""
    creatures = dict(table.creatures)
    for key, fields in saved.items():
        if fields is None:
            del creatures[key]
        elif key == TABLE:
            table = table_with(table, fields)
        else:
            creatures[key] = creature_with(table.ruleset, creatures.get(key), fields)
    return seated(table, creatures)


def seated(table: Table, creatures: dict[str, Creature]) -> Table:
    """The table with these creatures, in the order in which they were added."""
    return structs.replace(table, creatures=dict(sorted(creatures.items(), key=lambda item: item[1].added)))


def _part(table: Table, key: str) -> Struct | None:
    return without_creatures(table) if key == TABLE else table.creatures.get(key)


def _differing(value: Struct | None, other: Struct | None) -> Fields | None:
    if value is None:
        return None
    if other is None:
        return structs.asdict(value)
    fields = {name: item for name, item in structs.asdict(value).items() if item != getattr(other, name)}
    if isinstance(other, Table) and other.encounter and fields.get("encounter"):
        inner = _differing(fields.pop("encounter"), other.encounter) or {}
        fields |= {IN_ENCOUNTER + name: item for name, item in inner.items()}
    return fields


def creature_with(ruleset: str, creature: Creature | None, fields: Fields) -> Creature:
    return msgspec.convert(msgspec.to_builtins(creature or {}) | fields, creature_class(ruleset))


def table_with(table: Table, fields: Fields) -> Table:
    whole: Fields = msgspec.to_builtins(without_creatures(table))
    inner = {name.removeprefix(IN_ENCOUNTER): item for name, item in fields.items() if name.startswith(IN_ENCOUNTER)}
    whole |= {name: item for name, item in fields.items() if not name.startswith(IN_ENCOUNTER)}
    if inner:
        whole["encounter"] = msgspec.to_builtins(table.encounter or {}) | inner
    return msgspec.convert(whole, Table)
