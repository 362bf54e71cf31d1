import pytest

from rules.games.dnd5e.difficulty import BUDGETS_2024, THRESHOLDS_2014
from rules.model.commands import AddCreature
from rules.model.ratings import Grade
from rules.model.sheet import Kind
from rules.queries.difficulty import difficulty, worth
from rules.registry import RULESETS


def foes(cr, count=1, **more):
    return AddCreature(name="Foe", kind=Kind.MONSTER, cr=cr, count=count, **more)


def test_2014_multiplies_a_bugbear_and_three_hobgoblins_into_a_hard_fight():
    rating = difficulty("5e2014", [3, 3, 3, 2], [foes("1"), foes("1/2", 3)]).rating
    assert list(rating.steps.values()) == [275, 550, 825, 1400]
    assert (rating.weighed, rating.grade) == (1000, Grade.HARD)


@pytest.mark.parametrize(
    ("heroes", "count", "multiplier"),
    [
        *[(4, 1, 1), (4, 2, 1.5), (4, 3, 2), (4, 6, 2), (4, 7, 2.5), (4, 10, 2.5), (4, 11, 3), (4, 14, 3), (4, 15, 4)],
        *[(2, 1, 1.5), (3, 1, 1), (5, 1, 1), (6, 1, 0.5), (1, 15, 5)],
    ],
)
def test_2014_multiplier_follows_both_sides_numbers(heroes, count, multiplier):
    assert difficulty("5e2014", [5] * heroes, [foes("1", count)]).rating.multiplier == multiplier


@pytest.mark.parametrize(
    ("xp", "grade"), [(200, Grade.LOW), (201, Grade.MODERATE), (400, Grade.HIGH), (401, Grade.BEYOND_HIGH)]
)
def test_2024_takes_the_smallest_budget_that_pays(xp, grade):
    assert difficulty("5e2024", [1] * 4, [foes(None, xp=xp)]).rating.grade is grade


def test_every_level_has_a_figure_and_each_grade_is_above_the_last():
    for table in (THRESHOLDS_2014, BUDGETS_2024):
        levels = list(zip(*table.values(), strict=True))
        assert len(levels) == 20
        assert all(list(row) == sorted(set(row)) for row in (*levels, *table.values()))


def test_pathfinder_awards():
    assert [RULESETS["pf1"].experience[cr] for cr in ("1/3", "1", "6", "13", "20", "25")] == [
        135,
        400,
        2400,
        25600,
        307200,
        1638400,
    ]


@pytest.mark.parametrize(("levels", "level"), [([4, 4, 5, 5, 5, 5], 6), ([4, 4, 5, 5], 5), ([5, 5, 5], 4), ([1], 0)])
def test_average_party_level_rounds_to_nearest_and_follows_the_partys_size(levels, level):
    assert difficulty("pf1", levels, [foes("1")]).rating.party_level == level


@pytest.mark.parametrize(("count", "steps"), [(1, 0), (2, 2), (3, 3), (4, 4), (6, 5), (8, 6), (12, 7), (16, 8)])
def test_pathfinder_numbers_raise_the_challenge_rating_as_the_table_says(count, steps):
    for cr in (3, 4):
        assert difficulty("pf1", [4] * 4, [foes(str(cr), count)]).rating.cr == str(cr + steps)


def test_pathfinder_grades_run_from_one_below_the_party_to_three_above():
    grades = [difficulty("pf1", [4] * 4, [foes(str(cr))]).rating.grade for cr in range(2, 9)]
    assert grades == ["trivial", "easy", "average", "challenging", "hard", "epic", "beyond_epic"]


@pytest.mark.parametrize("ruleset", ["pf1", "5e2014", "5e2024"])
def test_what_cannot_be_rated_is_counted_apart(ruleset):
    assert difficulty(ruleset, [200], [foes("1"), foes("odd", 2)]).unrated == 2
    assert difficulty(ruleset, [], [foes("1")]).rating is None
    assert difficulty(ruleset, [3], [foes(None)]).rating is None


def test_a_challenge_rating_may_be_typed_in_persian_digits():
    assert worth("5e2014", foes("۱/۴")) == 50
