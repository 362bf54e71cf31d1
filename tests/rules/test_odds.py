"""The computed odds against the real rules, played out many times with seeded dice."""

from math import sqrt

import pytest

from rules.engine import apply
from rules.model.commands import PassTime
from rules.model.dice import Dice
from tests.rules.table import Game, Luck

GAMES = 1500
SITUATIONS = {
    "a fresh fall": ("5e2014", {"hp": 0}, []),
    "two failures": ("5e2014", {"hp": 0}, [("correct", {"failures": 2, "successes": 1})]),
    "disadvantage": ("5e2014", {"hp": 0}, [("afflict", {"exhaustion": 3})]),
    "advantage, exhausted": ("5e2024", {"hp": 0, "traits": ["death_save_advantage"]}, [("afflict", {"exhaustion": 3})]),
    "on fire": ("5e2024", {"hp": 0}, [("add_effect", {"preset": "burning"})]),
    "far below 0": ("pf1", {"hp": -10, "con": 14}, []),
    "shaken": ("pf1", {"hp": -3}, [("add_effect", {"name": "shaken"}), ("afflict", {"con_damage": 2})]),
    "fast healing": ("pf1", {"hp": -9, "fast_healing": 1}, []),
}


def dies(table, hero, dice):
    while table.creatures[hero].status == "dying":
        table, _ = apply(table, PassTime(rounds=1), dice)
    return table.creatures[hero].dead


@pytest.mark.parametrize("situation", SITUATIONS)
def test_the_odds_agree_with_a_simulation(situation):
    ruleset, sheet, commands = SITUATIONS[situation]
    game = Game(ruleset)
    hero = game.add(**sheet)
    for type, fields in commands:
        game.do(type, **({"targets": [hero]} if type == "add_effect" else {"target": hero}), **fields)
    odds, dice = game.vitals(hero).death_odds, Dice(Luck(1))
    deaths = sum(dies(game.table, hero, dice) for _ in range(GAMES))
    assert deaths / GAMES == pytest.approx(odds, abs=3.5 * sqrt(odds * (1 - odds) / GAMES))


def test_a_fresh_5e_fall_is_exactly_0_404875():
    game = Game("5e2014")
    assert game.vitals(game.add(hp=0)).death_odds == pytest.approx(0.404875, abs=1e-12)
