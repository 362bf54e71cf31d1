"""A table to play at: commands go in as JSON would, and creatures are known by name."""

import random

import msgspec
import pytest

from rules.engine import apply
from rules.model.commands import Command
from rules.model.dice import Dice
from rules.model.options import Options
from rules.model.refusals import Refusal
from rules.model.table import Table
from rules.queries.vitals import vitals

RULESETS = ("pf1", "5e2014", "5e2024")
FIFTH = ("5e2014", "5e2024")


class Luck:
    """Dice and ids from separate streams, so that making an id never changes a roll."""

    def __init__(self, seed=0):
        self.randint = random.Random(seed).randint
        self.choice = random.Random(seed).choice


class Game:
    def __init__(self, ruleset, seed=0, **options):
        self.table = Table(ruleset, Options(**options))
        self.luck = Luck(seed)
        self.events = ()

    def do(self, type, rolls=(), **fields):
        command = msgspec.convert({"type": type, **fields}, Command)
        self.table, self.events = apply(self.table, command, Dice(self.luck, rolls))
        return self.events

    def refused(self, type, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(type, **fields)
        return caught.value.reason

    def add_all(self, name="Mira", **sheet):
        if not {"classes", "hp_dice"} & sheet.keys():
            sheet.setdefault("max_hp", 20)
        return [event.creature for event in self.do("add_creature", name=name, **sheet) if event.kind == "added"]

    def add(self, name="Mira", **sheet):
        return self.add_all(name, **sheet)[0]

    def hit(self, target, amount, damage_type=None, **fields):
        self.do("damage", targets=[target], amount=amount, damage_type=damage_type, **fields)
        return self[target]

    def cast(self, target, name="", **fields):
        self.do("add_effect", targets=[target], name=name, **fields)
        return self[target]

    def fight(self, *order, **fields):
        self.do("start_encounter", initiative={who: 20 - 5 * place for place, who in enumerate(order)}, **fields)

    def next(self, times=1, **fields):
        for _ in range(times):
            self.do("next_turn", **fields)
        return self.table.encounter and self.table.encounter.turn

    def __getitem__(self, creature_id):
        return self.table.creatures[creature_id]

    def vitals(self, creature_id):
        return vitals(self.table, self[creature_id])

    def effects(self, creature_id):
        return [effect.name for effect in self[creature_id].effects]

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    @property
    def names(self):
        return {creature.id: creature.name for creature in self.table.creatures.values()}
