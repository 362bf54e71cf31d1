import pytest

from rules.registry import RULESETS
from tests.rules.table import Game


@pytest.fixture
def game():
    return Game("pf1")


def test_orc_ferocity_lasts_to_the_end_of_the_next_turn_once_between_rests(game):
    ogre, orc = game.add(), game.add(traits=["orc_ferocity"])
    game.fight(ogre, orc)
    game.hit(orc, 22)
    game.next()
    assert game[orc].status == "disabled"
    game.next()
    assert game[orc].status == "dying"
    game.do("heal", targets=[orc], amount=5)
    assert game.hit(orc, 5).status == "dying"


def test_orc_ferocity_that_begins_as_its_turn_starts_lasts_through_the_next(game):
    orc = game.cast(game.add(hp=1, traits=["orc_ferocity"]), "acid", ongoing={"amount": 3}).id
    game.fight(orc)
    game.do("remove_effect", target=orc, name="acid")
    game.next()
    assert game[orc].status == "disabled"
    game.next()
    assert game[orc].status == "dying"


def test_orc_ferocity_ends_with_the_fight(game):
    ogre, orc = game.add(), game.add(traits=["orc_ferocity"])
    game.fight(ogre, orc)
    game.hit(orc, 22)
    game.do("end_encounter")
    assert (game[orc].status, [prompt.kind for prompt in game[orc].prompts]) == ("dying", ["stabilize"])


def test_a_second_hit_ends_orc_ferocity(game):
    orc = game.hit(game.add(traits=["orc_ferocity"]), 22).id
    assert game.hit(orc, 1).status == "dying"


def test_first_aid_stops_ferocitys_loss_and_new_damage_restarts_it(game):
    orc = game.hit(game.add(traits=["ferocity"]), 22).id
    game.do("first_aid", target=orc, total=15)
    game.do("strenuous_action", target=orc)
    game.do("pass_time", rounds=3)
    assert game[orc].hp == -2
    game.hit(orc, 1)
    game.do("pass_time", rounds=3)
    assert game[orc].hp == -6


def test_only_damage_that_costs_hit_points_restarts_dying(game):
    hero = game.add(hp=-3, temp_hp=4)
    game.do("stabilize", target=hero)
    assert game.hit(hero, 4).status == "stable"
    assert (game.hit(hero, 1).status, game[hero].tended) == ("dying", False)


def test_the_bleed_spell_deals_1_to_the_dying(game):
    hero = game.add(hp=-3)
    game.do("destabilize", target=hero)
    assert game[hero].hp == -4


def test_ongoing_damage_that_is_resisted_whole_leaves_the_check(game):
    hero = game.add(hp=-3, defenses=[{"kind": "resist", "to": "fire", "amount": 10}])
    assert len(game.cast(hero, preset="burning").prompts) == 1
    assert (game.cast(hero, preset="bleeding").prompts, game.vitals(hero).death_odds) == ((), 1)


@pytest.mark.parametrize(
    ("hit", "lost"),
    [
        ({"damage_type": "slashing"}, 0),
        ({"damage_type": "slashing", "enhancement": 1}, 5),
        ({"damage_type": "slashing", "tags": ["ghost touch"]}, 10),
        ({"damage_type": "fire"}, 5),
        ({"damage_type": "force"}, 10),
        ({}, 10),
    ],
)
def test_what_reaches_the_incorporeal(game, hit, lost):
    assert game.hit(game.add(traits=["incorporeal"]), 10, **hit).hp == 20 - lost


def test_damage_reduction_comes_once_a_hit_and_hardness_after_it(game):
    golem = game.add(defenses=[{"kind": "dr", "amount": 5}, {"kind": "hardness", "amount": 2}])
    parts = [{"amount": 3, "damage_type": kind} for kind in ("slashing", "piercing", "fire")]
    game.do("damage", targets=[golem], parts=parts)
    assert game[golem].hp == 18
    assert game.hit(golem, 8, "slashing", ignore=["dr"]).hp == 12


def test_undead_use_charisma_and_ignore_what_needs_a_body(game):
    ghoul = game.add(creature_type="Undead (ghoul)", cha=14, con=0, classes=[{"hit_die": 8, "levels": 2}])
    assert game.hit(ghoul, 5, nonlethal=True).nonlethal == 0
    assert game.cast(ghoul, "wound", bleed=2).effects == ()
    assert game.cast(ghoul, preset="bear's endurance").hp == 17
    assert game.refused("afflict", target=ghoul, negative_levels=1) == "immune"
    game.hit(ghoul, 5)
    game.do("rest", kind="day")
    assert game[ghoul].hp == 12


@pytest.mark.parametrize(
    ("channel", "hit_points"),
    [
        ({"energy": "positive"}, [16, 7, 10]),
        ({"energy": "negative"}, [4, 16, 10]),
        ({"energy": "positive", "only": "heal"}, [16, 10, 10]),
    ],
)
def test_energy_heals_one_side_and_harms_the_other(game, channel, hit_points):
    targets = [game.add(hp=10, creature_type=kind) for kind in ("humanoid", "undead", "construct")]
    game.do("energy", targets=targets, amount=6, saved=[targets[1]], **channel)
    assert [game[who].hp for who in targets] == hit_points


def test_after_a_day_each_negative_level_goes_or_stays_for_good(game):
    hero = game.add(max_hp=40, level=5, con_save=4)
    game.do("afflict", target=hero, negative_levels=2, save_dc=14)
    game.do("pass_time", hours=24, rolls=[12, 10])
    assert (game[hero].negative_levels, game[hero].permanent_levels, game[hero].hp) == (1, 1, 35)
    assert game.refused("negative_level_save", target=hero, dc=14) == "no_negative_levels"


def test_rest_mends_con_damage_and_returns_its_hit_points(game):
    hero = game.add(max_hp=40, level=4, con=14)
    game.do("afflict", target=hero, con_damage=2)
    game.do("rest", kind="night")
    assert (game[hero].con_damage, game[hero].hp) == (1, 40)


def test_con_damage_equal_to_the_score_kills_and_blocks_revival(game):
    hero = game.add(max_hp=40, con=12)
    game.do("afflict", target=hero, con_damage=12)
    assert (game[hero].death.cause, game[hero].hp) == ("con_damage", -12)
    assert game.refused("revive", target=hero, spell="raise_dead") == "would_die_again"


def test_deadly_wounds_are_treated_once_a_day(game):
    hero = game.add(hp=1, level=3)
    game.do("treat_wounds", target=hero, total=24, wisdom=2)
    assert (game[hero].hp, game.refused("treat_wounds", target=hero, total=30)) == (4, "treated_today")
    game.do("pass_time", days=1)
    game.do("treat_wounds", target=hero, total=25, wisdom=2)
    assert game[hero].hp == 9


def test_breath_of_life_fails_unless_it_lifts_above_minus_con(game):
    hero = game.hit(game.add(con=12), 55).id
    assert game.refused("revive", target=hero, spell="breath_of_life", amount=23) == "would_die_again"


def test_a_rest_restarts_the_count_of_time_in_bed(game):
    hero = game.add(hp=-9, level=2)
    game.do("stabilize", target=hero)
    game.do("pass_time", hours=7, rolls=[20])
    game.do("rest", kind="night")
    game.do("pass_time", hours=7)
    assert game[hero].hp == -7
    game.do("pass_time", hours=1)
    assert game[hero].hp == -5


def test_a_regenerating_creature_piles_up_nonlethal_damage(game):
    troll = game.hit(game.add(regeneration={"amount": 5}), 50, nonlethal=True)
    assert (troll.hp, troll.nonlethal) == (20, 50)


@pytest.mark.parametrize(
    ("conditions", "melee", "ranged"),
    [
        (["entangled"], 13, 13),
        (["fatigued", "exhausted"], 12, 12),
        (["grappled", "pinned"], 8, 8),
        (["stunned", "prone"], 6, 14),
        (["paralyzed", "prone"], 3, 7),
    ],
)
def test_armour_class_under_conditions(game, conditions, melee, ranged):
    ac = game.vitals(game.cast(game.add(dex=16, ac=15), "spell", conditions=conditions).id).ac
    assert (ac.melee, ac.ranged) == (melee, ranged)


def test_deadly_wounds_must_be_treated_within_a_day(game):
    hero = game.hit(game.add(level=3), 15).id
    game.do("pass_time", hours=25)
    assert game.refused("treat_wounds", target=hero, total=20) == "wounds_too_old"
    game.hit(hero, 1)
    game.do("treat_wounds", target=hero, total=20)
    assert game[hero].hp == 7


def test_a_rage_leaves_fatigue_for_twice_its_rounds(game):
    hero, ogre = game.add(level=3), game.add()
    game.fight(hero, ogre)
    game.cast(hero, preset="rage")
    game.next(5)
    game.do("remove_effect", target=hero, name="rage")
    game.do("end_encounter")
    game.do("pass_time", rounds=5)
    assert game.effects(hero) == ["fatigued"]
    game.do("pass_time", rounds=2)
    assert game.effects(hero) == []


@pytest.mark.parametrize(("level", "seconds"), [(1, [48]), (16, [408]), (17, [])])
def test_a_forgotten_rage_tires_as_a_days_rounds_do_and_a_tireless_one_not_at_all(game, level, seconds):
    hero = game.add(classes=[{"name": "Barbarian", "hit_die": 12, "levels": level}])
    game.cast(hero, preset="rage")
    game.do("pass_time", days=1)
    game.do("remove_effect", target=hero, name="rage")
    assert [event.number("seconds") for event in game.told("effect_added")] == seconds


@pytest.mark.parametrize(
    ("first", "second", "effects"),
    [
        ("shaken", "shaken", ["shaken", "frightened"]),
        ("shaken", "frightened", ["shaken", "panicked"]),
        ("frightened", "shaken", ["frightened", "panicked"]),
        ("panicked", "shaken", ["panicked", "shaken"]),
        ("fatigued", "fatigued", ["fatigued", "exhausted"]),
        ("fatigued", "shaken", ["fatigued", "shaken"]),
    ],
)
def test_fear_and_fatigue_escalate_while_the_second_cause_lasts(game, first, second, effects):
    hero = game.cast(game.add(), first).id
    game.cast(hero, second, escalate=True, duration={"rounds": 1})
    assert game.effects(hero) == effects
    game.do("pass_time", rounds=1)
    assert game.effects(hero) == [first]


def test_hidden_fear_does_not_show_through_escalation(game):
    hero = game.cast(game.add(), "shaken", hidden=True).id
    game.cast(hero, "shaken", escalate=True)
    assert game.effects(hero) == ["shaken", "shaken"]


@pytest.mark.parametrize(
    ("condition", "rest", "left"),
    [("fatigued", "night", []), ("exhausted", "night", ["fatigued"]), ("exhausted", "day", [])],
)
def test_rest_eases_fatigue(game, condition, rest, left):
    hero = game.cast(game.add(), condition).id
    game.do("rest", kind=rest, ease_fatigue=False)
    assert game.effects(hero) == [condition]
    game.do("rest", kind=rest)
    assert game.effects(hero) == left


@pytest.mark.parametrize(("rest", "a_day"), [("night", 4), ("day", 8)])
def test_long_term_care_covers_every_day_of_a_repeated_rest(game, rest, a_day):
    patient, other = game.add_all(count=2, max_hp=99, hp=1, level=2)
    game.do("tend", targets=[patient], total=15)
    game.do("rest", kind=rest, days=7)
    assert (game[patient].hp, game[other].hp) == (1 + 7 * a_day, 1 + 7 * a_day // 2)
    assert game[patient].care_until is None


def test_a_refund_gives_back_what_stoneskin_stopped(game):
    hero = game.cast(game.add(), preset="stoneskin", caster_level=3).id
    game.do("damage", targets=[hero], parts=[{"amount": 6, "damage_type": kind} for kind in ("slashing", "piercing")])
    assert [(e.figures["worn"], e.number("before") - e.number("amount")) for e in game.told("adjusted")] == [
        ("stoneskin", 6),
        ("stoneskin", 4),
    ]
    game.do("refund", target=hero, hp=2, stopped={"stoneskin": 10})
    assert (game[hero].hp, game[hero].effect("stoneskin").stops_up_to) == (20, 30)


def test_stoneskin_stops_ten_for_each_caster_level_and_ends(game):
    hero = game.cast(game.add(max_hp=50), preset="stoneskin", caster_level=2).id
    assert [game.hit(hero, amount, "slashing").hp for amount in (15, 6)] == [45, 45]
    assert game.hit(hero, 5, "slashing", tags=["adamantine"]).hp == 40
    assert (game.hit(hero, 9, "slashing").hp, game.effects(hero)) == (35, [])


@pytest.mark.parametrize(
    ("spell", "level", "after"),
    [
        ("raise_dead", 5, (5, 30, 2, 0)),
        ("raise_dead", 1, (1, 39, 0, 2)),
        ("resurrection", 5, (35, 35, 1, 0)),
        ("true_resurrection", 5, (40, 40, 0, 0)),
    ],
)
def test_revival_takes_its_permanent_cost(game, spell, level, after):
    hero = game.hit(game.add(max_hp=40, level=level), 60).id
    game.do("revive", target=hero, spell=spell, with_cost=True)
    game.do("pass_time", days=2)
    assert (game[hero].hp, game.vitals(hero).max_hp, game[hero].permanent_levels, game[hero].con_drain) == after


def test_breath_of_life_costs_a_level_for_a_day(game):
    hero = game.hit(game.add(max_hp=40, level=5), 50).id
    game.do("revive", target=hero, spell="breath_of_life", amount=20, with_cost=True)
    game.do("pass_time", hours=23)
    assert (game[hero].hp, game[hero].negative_levels) == (10, 1)
    game.do("pass_time", hours=1)
    assert (game[hero].negative_levels, game.vitals(hero).max_hp) == (0, 40)


def test_a_timed_prone_outlasts_a_fall(game):
    hero = game.cast(game.add(), "prone", duration={"rounds": 1}).id
    game.hit(hero, 21)
    game.do("pass_time", rounds=2, rolls=[20])
    game.do("heal", targets=[hero], amount=5)
    assert game.effects(hero) == ["prone"]


def test_a_correction_ends_neither_rage_nor_concentration(game):
    hero = game.cast(game.add(level=6), preset="rage").id
    game.cast(hero, "bless", source=hero, concentration=True)
    game.do("correct", target=hero, hp=-3)
    game.do("stabilize", target=hero)
    assert (game[hero].hp, game.effects(hero)) == (-3, ["rage", "bless"])
    game.do("kill", target=hero)
    assert game.effects(hero) == []


def test_a_level_adds_its_extras_to_a_typed_maximum(game):
    hero = game.add(max_hp=30, level=3, hp_per_level=1, traits=["toughness"])
    game.do("level_up", target=hero, hit_die=8)
    assert game.vitals(hero).max_hp == 37


def test_someone_left_alone_recovers_over_several_nights(game):
    hero = game.add(hp=-3, level=2)
    game.do("correct", target=hero, status="disabled")
    rule, check = RULESETS["pf1"].check_ahead(game[hero])
    assert (rule, check.needs) == ("daily_check", 13)
    game.do("rest", kind="night", days=4, rolls=[12, 14])
    assert (game[hero].hp, game[hero].status, game.table.clock) == (2, "up", 80 * 3600)
    assert RULESETS["pf1"].check_ahead(game[hero]) is None


def test_breath_of_life_must_lift_even_a_troll_above_minus_con(game):
    troll = game.add(con=12, regeneration={"amount": 5})
    game.do("kill", target=troll)
    assert game.refused("revive", target=troll, spell="breath_of_life", amount=0) == "would_die_again"
