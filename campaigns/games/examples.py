"""The rules page's worked examples. The real rules play them, so they cannot drift from what the table does."""

import random
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _

from campaigns.wording import events
from campaigns.wording.bundles import part_of
from rules.engine import apply
from rules.model.commands import COMMANDS
from rules.model.dice import Dice
from rules.model.events import Event, EventKind
from rules.model.table import Table
from rules.queries.vitals import vitals
from rules.registry import RulesetName

UNTOLD = (EventKind.BLOODIED, EventKind.FELL, EventKind.PROMPTED, EventKind.MAXIMUM_CHANGED, EventKind.TIME_PASSED)


class Example(NamedTuple):
    title: str
    setting: str
    lines: list[tuple[str, int, int]]  # What happens, and the hit points and maximum that it leaves.


class Hero:
    def __init__(self, ruleset: RulesetName, **sheet: Any) -> None:
        self.table = Table(ruleset)
        self.lines: list[tuple[str, int, int]] = []
        self.id = ""
        self._dice = random.Random(0)
        self.quietly("add_creature", name=_("Mira"), **sheet)
        [self.id] = self.table.creatures

    def quietly(self, type: str, *rolls: int, **fields: Any) -> tuple[Event, ...]:
        aim = {"target": self.id, "targets": [self.id]}
        fields |= {name: value for name, value in aim.items() if name in COMMANDS[type].__struct_fields__}
        self.table, happened = apply(self.table, msgspec.convert(fields, COMMANDS[type]), Dice(self._dice, rolls))
        return happened

    def play(self, type: str, *rolls: int, **fields: Any) -> "Hero":
        untold = (EventKind.EDITED,) if type == "edit_creature" else UNTOLD
        told = [event for event in self.quietly(type, *rolls, **fields) if event.kind not in untold]
        hero = self.table.creatures[self.id]
        text = " ".join(events.sentences(told, {hero.id: hero.name}))
        if hero.temp_hp:
            text += " " + _("Temporary hit points left: %(amount)s.") % {"amount": hero.temp_hp}
        self.lines.append((text, hero.hp, vitals(self.table, hero).max_hp))
        return self


def examples(game: RulesetName) -> list[Example]:
    return list(part_of(game, "examples").examples(game))
