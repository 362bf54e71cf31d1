"""The rules page's worked examples. The real rules play them, so they cannot drift from what the table does."""

import random
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _

from campaigns.wording import events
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


class _Hero:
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

    def play(self, type: str, *rolls: int, **fields: Any) -> "_Hero":
        untold = (EventKind.EDITED,) if type == "edit_creature" else UNTOLD
        told = [event for event in self.quietly(type, *rolls, **fields) if event.kind not in untold]
        hero = self.table.creatures[self.id]
        text = " ".join(events.sentences(told, {hero.id: hero.name}))
        if hero.temp_hp:
            text += " " + _("Temporary hit points left: %(amount)s.") % {"amount": hero.temp_hp}
        self.lines.append((text, hero.hp, vitals(self.table, hero).max_hp))
        return self


def _fifth_edition(game: RulesetName) -> Iterator[Example]:
    wizard = _Hero(game, classes=[{"name": "wizard", "hit_die": 6}], con=12)
    yield Example(
        _("The maximum"),
        _("A first-level wizard with Con +1 has 6 + 1 = 7 hit points, gains three levels, and then raises Con to +2."),
        wizard.play("level_up").play("level_up").play("level_up").play("edit_creature", con=14).lines,
    )
    yield Example(
        _("Temporary hit points"),
        _("At 22 of 30, Mira gains 10 temporary hit points and is hit twice."),
        _Hero(game, max_hp=30, hp=22, temp_hp=10).play("damage", amount=5).play("damage", amount=10).lines,
    )
    yield Example(
        _("Healing"),
        _("At 14 of 20, Mira receives 8 points of healing. Two are wasted."),
        _Hero(game, max_hp=20, hp=14).play("heal", amount=8).lines,
    )
    yield Example(
        _("Instant death"),
        _("At 6 of 12, Mira is hit for 18. The 12 left over equal the maximum."),
        _Hero(game, max_hp=12, hp=6).play("damage", amount=18).lines,
    )
    dying = _Hero(game, max_hp=20, hp=0)
    for roll in (12, 1, 20):
        dying.play("answer", roll, prompt="death_save")
    yield Example(_("Death saves"), _("At 0 hit points, Mira rolls a 12, a 1 and a 20."), dying.lines)
    resting = _Hero(game, classes=[{"name": "wizard", "hit_die": 6, "levels": 7}], con=12, hp=17)
    for roll in (5, 3, 5):
        resting.play("spend_hit_die", roll)
    yield Example(
        _("Hit Dice"),
        _("A wizard of level 7 with Con +1 is at 17 of 37. After a short rest the dice show 5, 3 and 5."),
        resting.play("rest", kind="long").lines,
    )


def _pathfinder(game: RulesetName) -> Iterator[Example]:
    yield Example(
        _("Death"),
        _("With Constitution 13, Mira dies at −13. At 5 hit points come hits for 15 and for 3."),
        _Hero(game, max_hp=30, hp=5, con=13).play("damage", amount=15).play("damage", amount=3).lines,
    )
    dying = _Hero(game, max_hp=30, hp=-10, con=14)
    yield Example(
        _("While dying"),
        _("At −10 with Con +2, the check is at −8. Mira rolls a 15, and then a natural 20."),
        dying.play("answer", 15, prompt="stabilize").play("answer", 20, prompt="stabilize").lines,
    )
    abandoned = _Hero(game, max_hp=30, hp=-3, con=12, level=4)
    abandoned.quietly("answer", 20, prompt="stabilize")
    yield Example(
        _("Stable and abandoned"),
        _("Mira lies alone at −3 with Con +1. The hourly checks show a 6 and a 17."),
        abandoned.play("pass_time", 6, hours=1).play("pass_time", 17, hours=1).lines,
    )
    abandoned.lines = []
    yield Example(
        _("Disabled and abandoned"),
        _("Awake at −4 and alone, Mira (level 4) sleeps three nights. The first two checks show a 5 and a 16."),
        abandoned.play("rest", 5, kind="night").play("rest", 16, kind="night").play("rest", kind="night").lines,
    )
    yield Example(
        _("Diehard"),
        _("With Diehard and Constitution 13, Mira fights on at −11."),
        _Hero(game, max_hp=30, hp=-11, con=13, traits=["diehard"])
        .play("strenuous_action")
        .play("strenuous_action")
        .lines,
    )
    yield Example(
        _("Strenuous action"),
        _("At exactly 0, Mira is disabled, and attacks anyway."),
        _Hero(game, max_hp=30, hp=0).play("strenuous_action").lines,
    )
    yield Example(
        _("Help"),
        _("Mira is dying at −5. Two cures bring 3 and 4 hit points."),
        _Hero(game, max_hp=30, hp=-5).play("heal", amount=3).play("heal", amount=4).lines,
    )
    resting = _Hero(game, max_hp=60, hp=10, level=6).play("rest", kind="night").play("rest", kind="day")
    resting.quietly("tend", total=15)
    yield Example(
        _("Natural healing"),
        _("At level 6, Mira sleeps a night, spends a day in bed, and then sleeps a night under long-term care."),
        resting.play("rest", kind="night").lines,
    )


GAMES = {"pf1": _pathfinder, "5e2014": _fifth_edition, "5e2024": _fifth_edition}


def examples(game: RulesetName) -> list[Example]:
    return list(GAMES[game](game))
