"""Pathfinder's figures, against the rulebook's tables. tests/cases/figures.toml has the first example of each rule."""

import pytest

from rules.kernel.resolver import resolve
from rules.model.modifiers import ABILITIES
from rules.model.refusals import Reason
from rules.registry import RULESETS
from tests.rules.table import Game

RULES = RULESETS["pf1"]
# A fighter in a breastplate, with the Dodge feat: AC 19, touch 13, flat-footed 16.
FIGHTER = {
    "max_hp": 50,
    "level": 5,
    "str": 16,
    "dex": 14,
    "con": 14,
    "wis": 12,
    "ac": 19,
    "initiative_bonus": 6,
    "con_save": 6,
    "dex_save": 3,
    "wis_save": 2,
    "skills": {"Climb": 7, "Perception": 5},
    "included": [{"to": "ac", "by": 6, "type": "armor"}, {"to": "ac", "by": 1, "type": "dodge"}],
}
WATCHED = {
    "melee ac": ("ac", "melee"),
    "ranged ac": ("ac", "ranged"),
    "melee attack": ("attack", "melee"),
    "ranged attack": ("attack", "ranged"),
    "fort": ("con_save",),
    "ref": ("dex_save",),
    "will": ("wis_save",),
    "init": ("initiative_bonus",),
    **{name: (name,) for name in ("str", "dex", "damage", "speed", "climb", "stealth", "perception")},
}


@pytest.fixture
def game():
    return Game("pf1")


def total(game, who, name, *tags):
    return resolve(RULES, game[who], name, *tags).total


def watched(game, who):
    return {label: total(game, who, *figure) for label, figure in WATCHED.items()}


def changes(game, who, before):
    return {label: now - before[label] for label, now in watched(game, who).items() if now != before[label]}


def ac(by):
    return {"melee ac": by, "ranged ac": by}


def attacks(by):
    return {"melee attack": by, "ranged attack": by}


def dex(by):
    return {"dex": by} | ac(by // 2) | dict.fromkeys(("ref", "init", "stealth"), by // 2)


def strength(by):
    return {"str": by, "climb": by // 2}


def every_roll(by):
    return attacks(by) | dict.fromkeys(("fort", "ref", "will", "init", "climb", "stealth", "perception"), by)


NO_DEX = -3  # Its Dex bonus and its dodge bonus.
HELPLESS = {"melee ac": NO_DEX - 5 - 4, "ranged ac": NO_DEX - 5, "ref": -2 - 5, "speed": -30}
CONDITIONS = {
    **{name: {} for name in ("bleed", "broken", "confused", "dazed", "incorporeal", "nauseated", "staggered")},
    "blinded": ac(NO_DEX - 2) | {"climb": -4, "stealth": -4},
    "cowering": ac(NO_DEX - 2),
    "dazzled": attacks(-1) | {"perception": -1},
    "deafened": {"init": -4},
    "energy drained": every_roll(-1),
    "entangled": dex(-4) | attacks(-2) | {"speed": -15},
    "exhausted": dex(-6) | strength(-6) | {"speed": -15},
    "fascinated": {"perception": -4},
    "fatigued": dex(-2) | strength(-2),
    "flat-footed": ac(NO_DEX),
    "grappled": dex(-4) | attacks(-2) | {"speed": -30},
    "invisible": attacks(2),
    "pinned": ac(NO_DEX - 4) | {"speed": -30},
    "prone": {"melee ac": -4, "ranged ac": 4, "melee attack": -4},
    "sickened": every_roll(-2) | {"damage": -2},
    "stunned": ac(NO_DEX - 2),
    **{name: every_roll(-2) for name in ("shaken", "frightened", "panicked")},
    **dict.fromkeys(("helpless", "paralyzed", "petrified", "unconscious"), HELPLESS),
}


def test_the_table_here_has_all_thirty_four_conditions():
    assert {*CONDITIONS, "dead", "disabled", "dying", "stable"} == set(RULES.conditions)
    assert len(RULES.conditions) == 34


@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_condition_moves_just_what_the_rulebook_says(game, condition):
    fighter = game.add(**FIGHTER)
    before = watched(game, fighter)
    game.cast(fighter, condition)
    assert changes(game, fighter, before) == CONDITIONS[condition]


@pytest.mark.parametrize(("damage", "moved"), [(50, {"speed": -15}), (51, HELPLESS)])
def test_the_disabled_move_at_half_speed_and_the_dying_are_helpless(game, damage, moved):
    fighter = game.add(**FIGHTER)
    before = watched(game, fighter)
    game.hit(fighter, damage)
    assert changes(game, fighter, before) == moved


@pytest.mark.parametrize(
    ("milder", "worse"), [("fatigued", "exhausted"), ("grappled", "pinned"), ("shaken", "panicked")]
)
def test_a_worse_condition_stands_in_for_the_milder(game, milder, worse):
    fighter = game.add(**FIGHTER)
    before = watched(game, fighter)
    game.cast(fighter, milder)
    game.cast(fighter, worse)
    assert changes(game, fighter, before) == CONDITIONS[worse]


def test_two_conditions_that_take_the_dex_bonus_take_it_once(game):
    fighter = game.add(**FIGHTER)
    game.cast(fighter, "stunned")
    game.cast(fighter, "blinded")
    assert total(game, fighter, "ac") == 19 + NO_DEX - 2 - 2


# Stacking


@pytest.mark.parametrize("type", [None, "untyped", *RULES.bonus_types])
def test_only_dodge_circumstance_racial_and_untyped_bonuses_add(game, type):
    hero = game.add()
    for name, by in (("lesser", 1), ("greater", 2)):
        game.cast(hero, name, modifiers=[{"to": "ac", "by": by, "type": type}])
    assert total(game, hero, "ac") == (13 if type in (None, "untyped", "dodge", "circumstance", "racial") else 12)


def test_a_bonus_and_a_penalty_of_one_type_both_count(game):
    hero = game.add()
    game.cast(hero, "mood", modifiers=[{"to": "attack", "by": by, "type": "morale"} for by in (3, 1, -1, -2)])
    lines = resolve(RULES, game[hero], "attack").lines
    assert [line.modifier.by for line in lines if line.counts] == [3, -2]
    assert total(game, hero, "attack") == 1


def test_a_bonus_against_fear_competes_only_on_a_save_against_fear(game):
    hero = game.add()
    game.cast(hero, preset="heroism")
    game.cast(hero, "remove fear", modifiers=[{"to": "saves", "by": 4, "type": "Morale", "only": "Fear"}])
    assert (game.vitals(hero).figures["wis_save"], total(game, hero, "wis_save", "fear")) == (2, 4)


def test_a_cloak_in_the_printed_saves_meets_a_spell_of_its_type(game):
    hero = game.add(wis_save=5, included=[{"to": "saves", "by": 2, "type": "resistance"}])
    game.cast(hero, "resistance", modifiers=[{"to": "saves", "by": 1, "type": "resistance"}])
    assert total(game, hero, "wis_save") == 5
    game.cast(hero, "holy aura", modifiers=[{"to": "wis_save", "by": 4, "type": "resistance"}])
    assert total(game, hero, "wis_save") == 7


@pytest.mark.parametrize("type", ["armor", "shield", "natural armor", "natural enhancement", "deflection", "size"])
def test_a_touch_ignores_armour_shields_and_hide(game, type):
    hero = game.add()
    game.cast(hero, "ward", modifiers=[{"to": "ac", "by": 2, "type": type}])
    assert total(game, hero, "touch_ac") == (12 if type in ("deflection", "size") else 10)


def test_a_rage_moves_four_figures_and_every_armour_class(game):
    fighter = game.add(**FIGHTER)
    game.cast(fighter, preset="rage")
    expected = {"str": 20, "con": 18, "con_save": 8, "wis_save": 4, "touch_ac": 11, "flat_footed_ac": 14}
    assert game.vitals(fighter).figures.items() >= expected.items()
    assert (game.vitals(fighter).ac.melee, game[fighter].hp) == (17, 60)


def test_speed_is_halved_after_the_sums(game):
    hero = game.add()
    game.cast(hero, "entangled")
    game.cast(hero, "longstrider", modifiers=[{"to": "speed", "by": 10, "type": "enhancement"}])
    assert total(game, hero, "speed") == 20


# Losing Dex


def test_the_flat_footed_keep_a_dex_penalty_and_gain_no_bonus(game):
    ogre = game.add(dex=8, ac=17)
    game.cast(ogre, "flat-footed")
    assert total(game, ogre, "ac") == 17
    game.cast(ogre, "cat's grace", modifiers=[{"to": "dex", "by": 4, "type": "enhancement"}])
    assert total(game, ogre, "ac") == 18  # The penalty is gone, and the new +1 is lost.


def test_a_dex_penalty_hurts_the_flat_footed_only_below_ten(game):
    fighter = game.add(**FIGHTER)
    game.cast(fighter, "fatigued")
    assert total(game, fighter, "flat_footed_ac") == 16
    game.cast(fighter, "exhausted")
    assert total(game, fighter, "flat_footed_ac") == 15


def test_the_shown_touch_and_flat_footed_ac_come_before_prone(game):
    fighter = game.add(**FIGHTER)
    game.cast(fighter, "prone")
    assert game.vitals(fighter).figures.items() >= {"touch_ac": 13, "flat_footed_ac": 16}.items()


# Scores, damage and drain


@pytest.mark.parametrize("score", [14, 15])
@pytest.mark.parametrize(("points", "cost"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_damage_costs_one_for_every_two_points_whether_the_score_is_odd_or_even(game, score, points, cost):
    hero = game.add(wis=score, wis_save=6)
    game.do("afflict", target=hero, wis_damage=points)
    assert [total(game, hero, name) for name in ("wis", "wis_save", "perception")] == [score, 6 - cost, 2 - cost]


@pytest.mark.parametrize(("score", "will"), [(14, 5), (15, 6)])
def test_a_point_of_drain_matters_to_an_even_score(game, score, will):
    hero = game.add(wis=score, wis_save=6)
    game.do("afflict", target=hero, wis_drain=1)
    assert (total(game, hero, "wis"), total(game, hero, "wis_save")) == (score - 1, will)


@pytest.mark.parametrize("harm", [{"damage": 10}, {"drain": 10}, {"damage": 6, "drain": 4}])
@pytest.mark.parametrize("ability", ABILITIES)
def test_a_score_that_runs_out_knocks_out_and_con_kills(game, ability, harm):
    hero = game.add()
    game.do("afflict", target=hero, **{f"{ability}_{kind}": points for kind, points in harm.items()})
    assert (game.vitals(hero).conscious, game[hero].dead) == (False, ability == "con")


@pytest.mark.parametrize("ability", ["str", "dex", "int", "wis", "cha"])
def test_a_penalty_never_knocks_out(game, ability):
    hero = game.add()
    game.do("afflict", target=hero, **{f"{ability}_damage": 9})
    game.cast(hero, "curse", modifiers=[{"to": ability, "by": -12}])
    assert game.vitals(hero).conscious


def test_a_bonus_holds_off_collapse_until_it_ends(game):
    hero = game.add()
    game.cast(hero, "bull's strength", modifiers=[{"to": "str", "by": 4, "type": "enhancement"}])
    game.do("afflict", target=hero, str_damage=12)
    assert game.vitals(hero).conscious
    game.do("remove_effect", target=hero, name="bull's strength")
    assert not game.vitals(hero).conscious


@pytest.mark.parametrize(("rest", "left"), [("night", 4), ("day", 3)])
def test_rest_mends_every_score_at_once(game, rest, left):
    hero = game.add()
    game.do("afflict", target=hero, **{f"{ability}_damage": 5 for ability in ABILITIES})
    game.do("rest", kind=rest)
    assert {game.vitals(hero).totals[f"{ability}_damage"] for ability in ABILITIES} == {left}


@pytest.mark.parametrize(("type", "open_to"), [("undead", {"int", "wis", "cha"}), ("construct", set())])
def test_the_unliving_are_never_drained_and_take_damage_only_to_a_mind(game, type, open_to):
    it = game.add(kind="monster", creature_type=type)
    for ability in ABILITIES:
        assert game.refused("afflict", target=it, **{f"{ability}_drain": 1}) is Reason.IMMUNE
        if ability in open_to:
            game.do("afflict", target=it, **{f"{ability}_damage": 2})
            assert total(game, it, f"{ability}_check") == -1
        else:
            assert game.refused("afflict", target=it, **{f"{ability}_damage": 2}) is Reason.IMMUNE


# Rolls


def test_checks_count_on_the_dying_check_and_saves_do_not(game):
    hero = game.add(con=14)
    game.cast(hero, "luck", modifiers=[{"to": "checks", "by": 1}, {"to": "saves", "by": 5}])
    game.cast(hero, preset="heroism")  # Skills only.
    game.hit(hero, 23)
    assert [roll.modifier for roll in game.vitals(hero).prompts] == [2 + 1 - 3]


def test_conditions_count_on_rolled_initiative(game):
    hero = game.add(initiative_bonus=6)
    game.cast(hero, "deafened")
    game.cast(hero, "shaken")
    game.do("start_encounter", initiative={hero: None}, rolls=[10])
    assert game.table.encounter.initiative(hero) == 10 + 6 - 4 - 2


def test_shield_other_leaves_its_bearer_the_smaller_half(game):
    ward = game.add(defenses=[{"kind": "resist", "to": "fire", "amount": 5}])
    cleric = game.add("Oren", defenses=[{"kind": "immune", "to": "fire"}])
    game.cast(ward, "shield other", source=cleric, shares="half")
    game.hit(ward, 14, "fire")
    assert (game[ward].hp, game[cleric].hp) == (16, 15)
