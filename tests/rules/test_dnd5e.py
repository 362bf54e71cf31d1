import pytest

from rules.queries.revivals import revival_windows
from tests.rules.table import FIFTH, Game


@pytest.fixture(params=FIFTH)
def game(request):
    return Game(request.param)


def test_advantage_and_disadvantage_cancel(game):
    hero = game.add(hp=0, traits=["death_save_advantage"])
    game.do("answer", target=hero, prompt="death_save", rolls=[3, 15])
    game.do("answer", target=hero, prompt="death_save", rolls=[3, 15], disadvantage=True)
    assert (game[hero].successes, game[hero].failures) == (1, 1)


def test_an_effect_that_raises_the_maximum_wakes_but_an_edit_does_not(game):
    hero = game.add(hp=0)
    game.do("edit_creature", target=hero, max_hp=25)
    assert game[hero].status == "dying"
    assert (game.cast(hero, preset="aid").hp, game[hero].status) == (5, "up")


def test_heavy_armor_master_comes_once_a_hit_before_resistance(game):
    hero = game.add(defenses=[{"kind": "dr", "amount": 3, "unless": "magic"}, {"kind": "resist", "to": "slashing"}])
    assert game.hit(hero, 11, "slashing").hp == 16
    assert game.hit(hero, 11, "slashing", enhancement=1).hp == 11


def test_the_petrified_resist_every_type(game):
    statue = game.cast(game.add(), "petrified").id
    assert game.hit(statue, 9, "psychic").hp == 16


def test_evasion_fails_while_incapacitated_in_2024_alone(game):
    rogue = game.cast(game.add(traits=["evasion"]), "stunned").id
    assert game.hit(rogue, 10, "fire", dodgeable=True).hp == {"5e2014": 15, "5e2024": 10}[game.table.ruleset]


def test_concentrating_on_something_else_ends_the_first_spell_everywhere(game):
    cleric, friend = game.add(), game.add()
    game.do("add_effect", targets=[cleric, friend], name="bless", source=cleric, concentration=True)
    game.cast(cleric, "fly", source=cleric, concentration=True)
    assert (game.effects(cleric), game.effects(friend)) == (["fly"], [])


def test_concentration_ends_with_its_last_effect_or_on_being_stunned(game):
    cleric, friend = game.add(), game.add()
    game.cast(friend, "bless", source=cleric, concentration=True)
    game.do("remove_creature", target=friend)
    assert game[cleric].concentration is None
    game.cast(cleric, "fly", source=cleric, concentration=True)
    assert game.cast(cleric, "stunned").concentration is None


def test_each_hit_opens_its_own_concentration_save(game):
    wizard = game.add(max_hp=60, con=14)
    game.cast(wizard, "fly", source=wizard, concentration=True)
    game.hit(wizard, 4)
    game.hit(wizard, 25)
    assert [(prompt.dc, prompt.needs) for prompt in game.vitals(wizard).prompts] == [(10, 8), (12, 10)]


def test_falling_to_ongoing_damage_brings_no_save_until_the_next_turn(game):
    hero = game.add(hp=2)
    game.fight(hero)
    game.cast(hero, "burning", ongoing={"amount": 2})
    game.next()
    assert game[hero].prompts == ()
    game.next()
    assert (game[hero].failures, len(game[hero].prompts)) == (1, 1)


def test_no_damage_kills_a_troll(game):
    troll = game.add(
        kind="monster", traits=["regenerates_at_zero"], regeneration={"amount": 10, "stopped_by": ["fire"]}
    )
    game.hit(troll, 500)
    assert (game.hit(troll, 500).status, game.vitals(troll).death_odds) == ("dying", 0)
    assert game.vitals(game.hit(troll, 1, "fire").id).death_odds == 1


def test_chill_touch_blocks_healing(game):
    hero = game.cast(game.add(hp=5), preset="chill touch").id
    game.do("heal", targets=[hero], amount=5)
    assert game[hero].hp == 5


def test_a_long_rest_returns_the_largest_hit_dice_first():
    game = Game("5e2014")
    hero = game.add(classes=[{"hit_die": 6, "levels": 3}, {"hit_die": 10, "levels": 1}])
    game.do("correct", target=hero, hit_dice={"d6": 0, "d10": 0})
    game.do("rest", kind="long")
    assert game.vitals(hero).hit_dice == {"d10": 1, "d6": 1}


def test_hit_dice_are_offered_after_a_short_rest_and_refused_in_a_fight(game):
    hero = game.add(classes=[{"hit_die": 8, "levels": 2}], hp=1)
    game.do("rest", kind="short")
    assert game[hero].short_rested
    game.fight(hero)
    assert (game[hero].short_rested, game.refused("spend_hit_die", target=hero)) == (False, "in_encounter")


def test_a_2014_form_has_its_own_hit_points_and_the_excess_carries_over():
    game = Game("5e2014")
    druid = game.add(hp=15)
    game.do("take_form", target=druid, name="Wolf", hp=11, ac=13)
    game.hit(druid, 4)
    game.do("heal", targets=[druid], amount=9)
    assert (game[druid].hp, game.vitals(druid).max_hp, game.vitals(druid).ac.melee) == (11, 11, 13)
    assert (game.hit(druid, 14).hp, game[druid].form) == (12, None)


def test_a_2024_form_grants_temporary_hit_points_and_ends_on_falling():
    game = Game("5e2024")
    druid = game.add(hp=15)
    game.do("take_form", target=druid, name="Wolf", hp=4, con=18)
    game.cast(druid, "moonbeam", source=druid, concentration=True)
    assert (game.hit(druid, 6).hp, game.vitals(druid).prompts[0].modifier) == (13, 4)
    assert game.hit(druid, 13).form is None


def test_first_aid_wakes_someone_knocked_out_in_2024():
    game = Game("5e2024")
    guard = game.hit(game.add(kind="monster"), 30, knock_out=True).id
    game.do("first_aid", target=guard, total=10)
    assert (game.vitals(guard).conscious, game.effects(guard)) == (True, ["prone"])


def test_revival_removes_a_level_of_exhaustion_and_shows_its_window(game):
    hero = game.add()
    game.do("afflict", target=hero, exhaustion=6)
    game.do("pass_time", minutes=2)
    assert [window.spell for window in revival_windows(game.table, game[hero]) if not window.open] == ["revivify"]
    game.do("revive", target=hero, spell="raise_dead")
    assert (game[hero].hp, game[hero].exhaustion) == (1, 5)


def test_revival_is_refused_while_the_maximum_is_zero(game):
    hero = game.cast(game.add(), "drain", max_hp=-20).id
    assert game.refused("revive", target=hero, spell="revivify") == "would_die_again"


def test_pathfinders_commands_are_not_in_this_game(game):
    assert game.refused("tend", targets=[game.add()]) == "not_in_this_game"


@pytest.mark.parametrize("way", ["natural 20", "aid", "revival", "correction"])
def test_any_way_up_from_zero_ends_a_knock_out(way):
    game = Game("5e2024")
    hero = game.hit(game.add(), 20, knock_out=True).id
    game.hit(hero, 50 if way == "revival" else 1)
    command, fields = {
        "natural 20": ("answer", {"target": hero, "prompt": "death_save", "rolls": [20]}),
        "aid": ("add_effect", {"targets": [hero], "name": "aid", "max_hp": 5}),
        "revival": ("revive", {"target": hero, "spell": "revivify"}),
        "correction": ("set_hp", {"target": hero, "hp": 3}),
    }[way]
    game.do(command, **fields)
    assert game.vitals(hero).conscious


@pytest.mark.parametrize("step", [1, -1])
def test_a_ward_holds_against_the_blast_that_fells_its_caster(step):
    game = Game("5e2014")
    caster, ward = game.add(max_hp=10), game.add()
    game.cast(ward, "protection", source=caster, concentration=True, defenses=[{"kind": "resist", "to": "fire"}])
    game.do("damage", targets=[caster, ward][::step], amount=12, damage_type="fire")
    assert (game[ward].hp, game.effects(ward)) == (14, [])


@pytest.mark.parametrize(("ruleset", "left"), [("5e2014", 5), ("5e2024", 0)])
def test_temporary_hit_points_keep_their_own_duration_through_a_long_rest_in_2014(ruleset, left):
    game = Game(ruleset)
    timed, plain = game.add(), game.add(temp_hp=5)
    game.do("temp_hp", targets=[timed], amount=5, duration={"hours": 24})
    game.do("rest", kind="long")
    assert (game[timed].temp_hp, game[plain].temp_hp) == (left, 0)
