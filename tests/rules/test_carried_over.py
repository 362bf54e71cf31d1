import pytest

from rules.model.refusals import Reason
from rules.registry import RULESETS
from tests.rules.invariants import check_table
from tests.rules.table import Game


def newcomer(ruleset, hp, **wear):
    game = Game(ruleset)
    game.do("add_creature", name="Mira", max_hp=30, classes=[{"hit_die": 8, "levels": 3}], hp=hp, wear=wear)
    check_table(game.table)
    [mira] = game.table.creatures.values()
    return mira


def test_a_dying_hero_brings_the_tally_conditions_and_no_more_spent_hit_dice_than_it_has():
    mira = newcomer("5e2024", 0, successes=1, failures=2, conditions=["poisoned"], hit_dice_spent={"d8": 9, "d6": 1})
    assert (mira.status, mira.successes, mira.failures, mira.hit_dice_spent) == ("dying", 1, 2, {"d8": 3})
    assert [effect.name for effect in mira.effects] == ["poisoned", "prone"]


@pytest.mark.parametrize(
    ("ruleset", "hp", "wear", "after"),
    [
        ("5e2014", 30, {"exhaustion": 4}, (15, "up")),
        ("5e2024", 0, {"stable": True, "failures": 1}, (0, "stable")),
        ("5e2024", 4, {"stable": True, "failures": 1}, (4, "up")),
        ("5e2024", 30, {"exhaustion": 6}, (0, "dead")),
        ("5e2024", 0, {"dead": True, "stable": True}, (0, "dead")),
        ("5e2014", 12, {"dead": True, "conditions": ["poisoned"]}, (0, "dead")),
        ("pf1", -2, {"dead": True}, (-10, "dead")),
        ("pf1", 25, {"negative_levels": 1, "con_damage": 2}, (17, "up")),
        ("pf1", -2, {"stable": True}, (-2, "stable")),
    ],
)
def test_wear_has_its_usual_consequences(ruleset, hp, wear, after):
    mira = newcomer(ruleset, hp, **wear)
    assert (mira.hp, mira.status, RULESETS[ruleset].tally(mira).failures) == (*after, 0)


def test_wear_of_the_other_game_is_refused():
    assert Game("pf1").refused("add_creature", name="Mira", max_hp=9, wear={"exhaustion": 1}) is Reason.NOT_IN_THIS_GAME
