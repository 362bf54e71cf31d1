import pytest

from rules.kernel.time_left import time_left
from rules.model.creature import without_secrets
from rules.registry import RULESETS as GAMES
from tests.rules.table import RULESETS, Game


@pytest.fixture(params=RULESETS)
def game(request):
    return Game(request.param)


def test_the_games_have_34_and_15_conditions():
    assert [len(GAMES[name].conditions) for name in RULESETS] == [34, 15, 15]


def test_a_condition_to_which_a_creature_is_immune_is_not_applied(game):
    ooze = game.add(defenses=[{"kind": "immune", "to": "blinded"}, {"kind": "immune", "to": "prone"}])
    assert game.cast(ooze, "Blinded").effects == ()
    assert game.cast(ooze, "flash", conditions=["blinded"], ac=-1).effects[0].conditions == ()
    game.hit(ooze, 21)
    assert "prone" not in game.vitals(ooze).conditions


def test_an_unknown_condition_and_a_muddled_duration_are_refused(game):
    hero = [game.add()]
    assert game.refused("add_effect", targets=hero, name="x", conditions=["dying"]) == "unknown_condition"
    assert game.refused("add_effect", targets=hero, name=" ") == "blank_name"
    assert game.refused("add_effect", targets=hero, name="x", concentration=True) == "needs_source"
    for duration in ({}, {"rounds": 1, "of": hero[0]}, {"rounds": 1, "until": "long_rest"}):
        assert game.refused("add_effect", targets=hero, name="x", duration=duration) == "bad_duration"


def test_replacing_an_effect_applies_only_the_net_change(game):
    hero = game.add(hp=10)
    game.cast(hero, "aid", max_hp=5)
    assert (game.cast(hero, "Aid", max_hp=8).hp, game.vitals(hero).max_hp) == (18, 28)


def test_time_left_counts_down_at_the_casters_place(game):
    first, caster = game.add(), game.add()
    game.fight(first, caster)
    game.next()
    effect = game.cast(first, "blinded", duration={"rounds": 2}).effects[0]
    left = []
    for _ in range(4):
        left.append(time_left(game.table, effect).rounds)
        game.next()
    assert (left, game.effects(first)) == ([2, 2, 1, 1], [])


def test_waiting_for_the_turn_of_someone_who_dies_ends_when_it_is_skipped(game):
    hero, ogre, friend = game.add(), game.add(), game.add()
    game.fight(hero, ogre, friend)
    game.cast(hero, "taunted", duration={"until": "end_of_turn", "of": ogre})
    game.do("kill", target=ogre)
    assert (game.next(), game.effects(hero)) == (friend, [])


def test_a_repeated_save_is_prompted_each_turn_until_it_passes(game):
    cleric, victim = game.add(), game.add()
    game.fight(cleric, victim)
    game.cast(victim, preset="hold person", amount=14, caster_level=9)
    game.next()
    assert [(prompt.kind, prompt.needs) for prompt in game.vitals(victim).prompts] == [("save", 14)]
    game.next(rolls=[13])
    game.next()
    assert "paralyzed" in game.vitals(victim).conditions
    game.do("answer", target=victim, prompt="save", rolls=[13], bonus=1)
    assert game.effects(victim) == []


def test_every_ready_made_effect_can_be_cast_and_removed(game):
    for preset in GAMES[game.table.ruleset].presets:
        caster, hero = game.add(level=5), game.add()
        game.cast(hero, preset=preset, source=caster)
        assert game.effects(hero) == [preset]
        game.do("remove_effect", target=hero, name=preset)
        assert (game.vitals(hero).max_hp, game[hero].temp, game[caster].concentration) == (20, (), None)


def test_fire_shield_halves_fire(game):
    hero = game.add()
    game.cast(hero, preset="fire shield (chill)")
    assert game.hit(hero, 11, "fire").hp == 15


def test_fields_that_are_given_override_a_preset():
    game = Game("pf1")
    hero = game.add(level=4)
    game.cast(hero, preset="false life", rolls=[6], duration={"rounds": 2})
    assert game[hero].temp_hp == 10
    game.do("pass_time", rounds=2)
    assert game[hero].temp_hp == 0


def test_heroism_renews_temporary_hit_points_each_turn():
    game = Game("5e2014")
    bard = game.add()
    game.fight(bard)
    game.cast(bard, preset="heroism", amount=4)
    game.next()
    game.hit(bard, 3)
    game.next()
    assert (game[bard].hp, game[bard].temp_hp) == (20, 4)


def test_all_that_a_hidden_effect_does_is_secret(game):
    hero = game.add()
    game.cast(
        hero, "curse", hidden=True, conditions=["deafened"], max_hp=-2, ongoing={"amount": 1}, duration={"rounds": 1}
    )
    assert all(event.secret for event in game.events)
    assert (game.vitals(hero).conditions, game.vitals(hero).public_conditions) == (("deafened",), ())
    assert without_secrets(game[hero]).effects == ()
    game.do("pass_time", rounds=1)
    assert {event.kind for event in game.events if not event.secret} == {"time_passed"}


def test_a_visible_effect_neither_replaces_nor_betrays_a_hidden_one_of_its_name(game):
    hero = game.add()
    game.cast(hero, "curse", hidden=True)
    game.cast(hero, "curse")
    game.do("remove_effect", target=hero, name="curse", hidden=False)
    assert game.refused("remove_effect", target=hero, name="curse", hidden=False) == "no_such_effect"
    assert [effect.hidden for effect in game[hero].effects] == [True]


def test_revealing_an_effect_tells_the_table(game):
    hero = game.add()
    game.cast(hero, "curse", hidden=True)
    (event,) = game.do("edit_effect", target=hero, name="curse", hidden=False)
    assert (event.kind, event.secret) == ("effect_added", False)


def test_the_defences_of_all_effects_share_one_limit(game):
    hero, many = game.add(), [{"kind": "resist", "to": "fire"}] * 50
    game.cast(hero, "ward", defenses=many)
    game.cast(hero, "ward", defenses=many)
    assert game.refused("add_effect", targets=[hero], name="another", defenses=many) == "too_many"
