"""5e's figures, against both rulebooks' tables. tests/cases/figures.toml has the first example of each rule."""

import pytest

from rules.kernel.resolver import resolve
from rules.model.refusals import Reason
from rules.registry import RULESETS
from tests.rules.table import FIFTH, Game

WATCHED = {
    "attacked near": ("attacked", "melee"),
    "attacked far": ("attacked", "ranged"),
    "check": ("athletics",),
    **{name: (name,) for name in ("ac", "dex", "attack", "str_save", "dex_save", "wis_save", "speed")},
    "init": ("initiative_bonus",),
}
EXPOSED = {"attacked near": "advantage", "attacked far": "advantage"}
FAILS = {"str_save": "fail", "dex_save": "fail"}
STILL = {"speed": -30}
HAMPERED = {"attack": "disadvantage"}
POOR_CHECKS = {"check": "disadvantage", "init": "disadvantage"}
POOR_SAVES = dict.fromkeys(("str_save", "dex_save", "wis_save"), "disadvantage")
CONDITIONS_2014 = {
    "blinded": EXPOSED | HAMPERED,
    "charmed": {},
    "deafened": {},
    "frightened": HAMPERED | POOR_CHECKS,
    "grappled": STILL,
    "incapacitated": {},
    "invisible": {"attacked near": "disadvantage", "attacked far": "disadvantage", "attack": "advantage"},
    "paralyzed": EXPOSED | FAILS | STILL,
    "petrified": EXPOSED | FAILS | STILL,
    "poisoned": HAMPERED | POOR_CHECKS,
    "prone": {"attacked near": "advantage", "attacked far": "disadvantage"} | HAMPERED,
    "restrained": EXPOSED | HAMPERED | STILL | {"dex_save": "disadvantage"},
    "stunned": EXPOSED | FAILS | STILL,
    "unconscious": {"attacked near": "advantage"} | HAMPERED | FAILS | STILL,  # From afar, lying prone cancels it.
}
SLOW = {"init": "disadvantage"}
CONDITIONS = {
    "5e2014": CONDITIONS_2014,
    "5e2024": CONDITIONS_2014
    | {name: CONDITIONS_2014[name] | SLOW for name in ("incapacitated", "paralyzed", "petrified", "unconscious")}
    | {"stunned": EXPOSED | FAILS | SLOW, "invisible": CONDITIONS_2014["invisible"] | {"init": "advantage"}},
}


@pytest.fixture(params=FIFTH)
def game(request):
    return Game(request.param)


def changes(game, who):
    """For each figure that is not as printed: how it is rolled, or else by how much it has moved."""
    found = {}
    for label, figure in WATCHED.items():
        resolved = resolve(RULESETS[game.table.ruleset], game[who], *figure)
        check = resolved.check(10)
        way = check.advantage != check.disadvantage and ("advantage" if check.advantage else "disadvantage")
        found[label] = "fail" if check.fails else way or resolved.total - resolved.printed
    return {label: change for label, change in found.items() if change}


def test_the_table_here_has_all_fifteen_conditions(game):
    assert {*CONDITIONS_2014, "exhaustion"} == set(RULESETS[game.table.ruleset].conditions)


@pytest.mark.parametrize("condition", CONDITIONS_2014)
def test_a_condition_changes_just_what_the_rulebook_says(game, condition):
    hero = game.add(dex=14, ac=15)
    game.cast(hero, condition)
    assert changes(game, hero) == CONDITIONS[game.table.ruleset][condition]


def test_the_petrified_resist_all_damage(game):
    hero = game.add()
    game.cast(hero, "petrified")
    assert game.hit(hero, 9, "force").hp == 16


@pytest.mark.parametrize(
    ("level", "moved", "maximum"),
    [
        (1, POOR_CHECKS, 20),
        (2, POOR_CHECKS | {"speed": -15}, 20),
        (3, POOR_CHECKS | {"speed": -15} | HAMPERED | POOR_SAVES, 20),
        (4, POOR_CHECKS | {"speed": -15} | HAMPERED | POOR_SAVES, 10),
        (5, POOR_CHECKS | STILL | HAMPERED | POOR_SAVES, 10),
    ],
)
def test_exhaustion_in_2014_adds_a_hardship_a_level(level, moved, maximum):
    game = Game("5e2014")
    hero = game.add()
    game.do("afflict", target=hero, exhaustion=level)
    assert (changes(game, hero), game.vitals(hero).max_hp) == (moved, maximum)


@pytest.mark.parametrize("level", range(1, 6))
def test_exhaustion_in_2024_takes_two_off_every_d20_and_five_feet_a_level(level):
    game = Game("5e2024")
    hero = game.add()
    game.cast(hero, "exhaustion", amount=level)
    tests = ("attack", "check", "init", "str_save", "dex_save", "wis_save")
    assert changes(game, hero) == dict.fromkeys(tests, -2 * level) | {"speed": -5 * level}


def test_one_disadvantage_cancels_any_number_of_advantages(game):
    hero = game.add()
    game.cast(hero, "invisible")
    game.cast(hero, "true strike", modifiers=[{"to": "attack", "roll": "advantage"}])
    game.cast(hero, "poisoned")
    assert "attack" not in changes(game, hero)


def test_dex_moves_saves_and_initiative_but_not_ac(game):
    hero = game.add(dex=14, ac=15)
    game.cast(hero, "grace", modifiers=[{"to": "dex", "by": 4}])
    assert changes(game, hero) == {"dex": 4, "dex_save": 2, "init": 2}


def test_the_paralysed_fail_a_repeated_dex_save_whatever_the_die(game):
    hero = game.add()
    game.cast(hero, "paralyzed")
    game.cast(hero, "web", save={"ability": "dex", "dc": 2, "when": "start_of_turn"})
    game.fight(hero)
    if game[hero].prompts:
        game.do("answer", target=hero, prompt="save", rolls=[20])
    assert "web" in game.effects(hero)


def test_5e_has_no_ability_damage(game):
    assert game.refused("afflict", target=game.add(), str_damage=2) is Reason.NOT_IN_THIS_GAME


@pytest.mark.parametrize(("preset", "rolls", "holds"), [("bless", [7, 3], True), ("bane", [12, 3], False)])
def test_bless_and_bane_put_their_die_on_a_concentration_save(game, preset, rolls, holds):
    wizard, priest = game.add(), game.add("Oren")
    game.cast(wizard, preset="haste")
    game.cast(wizard, preset=preset, source=priest)
    game.hit(wizard, 4)
    game.do("answer", target=wizard, prompt="concentration", rolls=rolls)
    assert ("haste" in game.effects(wizard)) is holds


def test_bless_counts_in_the_odds(game):
    hero = game.add(hp=0)
    game.cast(hero, preset="bless", source=game.add("Oren"))
    game.do("correct", target=hero, successes=2, failures=2)
    # The next save decides. With 1 to 4 on the d4, it fails on 8, 7, 6 or 5 faces of the d20.
    assert game.vitals(hero).death_odds == pytest.approx((8 + 7 + 6 + 5) / 80)


# Warding bond


@pytest.fixture
def bond(game):
    ward, cleric = game.add(max_hp=40, ac=15), game.add("Oren", defenses=[{"kind": "resist", "to": "fire"}])
    game.cast(ward, preset="warding bond", source=cleric)
    return ward, cleric


def test_a_warding_bond_halves_a_hit_and_its_caster_takes_as_much_with_no_defence(game, bond):
    ward, cleric = bond
    assert changes(game, ward) == {"ac": 1, "str_save": 1, "dex_save": 1, "wis_save": 1}
    game.hit(ward, 15, "fire")
    assert (game[ward].hp, game[cleric].hp) == (33, 13)


def test_a_warding_bond_ends_when_its_caster_drops(game, bond):
    ward, cleric = bond
    game.hit(cleric, 20)
    assert game.effects(ward) == []


def test_a_shared_hit_can_drop_the_caster(game, bond):
    ward, cleric = bond
    game.hit(ward, 40, "cold")
    assert (game[ward].hp, game[cleric].status, game.effects(ward)) == (20, "dying", [])


def test_two_who_are_bonded_both_ways_share_a_hit_once(game, bond):
    ward, cleric = bond
    game.cast(cleric, preset="warding bond", source=ward)
    game.hit(ward, 10, "cold")
    assert (game[ward].hp, game[cleric].hp) == (35, 15)


def test_the_casters_share_is_a_hit_for_concentration(game, bond):
    ward, cleric = bond
    game.cast(cleric, preset="shield of faith")
    game.hit(ward, 10, "cold")
    assert [prompt.kind for prompt in game[cleric].prompts] == ["concentration"]


# Durations


def test_dice_in_a_duration_are_rolled_for_each_target(game):
    heroes = [game.add(), game.add("Tor")]
    game.do("add_effect", targets=heroes, name="blinded", duration={"minutes": "1d4+1"}, rolls=[1, 3])
    for minutes, left in ((1, 2), (1, 1), (1, 1), (1, 0)):
        game.do("pass_time", minutes=minutes)
        assert sum(bool(game.effects(hero)) for hero in heroes) == left


@pytest.mark.parametrize(("rest", "left"), [("short", ["long_rest"]), ("long", [])])
def test_a_long_rest_also_ends_what_lasts_until_a_short_one(game, rest, left):
    hero, watchman = game.add(), game.add("Tor")
    for until in ("short_rest", "long_rest"):
        game.do("add_effect", targets=[hero, watchman], name=until, duration={"until": until})
    game.do("pass_time", days=1)
    game.do("rest", kind=rest, targets=[hero])
    assert (game.effects(hero), game.effects(watchman)) == (left, ["short_rest", "long_rest"])
