import pytest

from rules.model.order import who_is_next
from tests.rules.table import RULESETS, Game

GOBLINS = {"name": "Goblin", "kind": "monster", "max_hp": 7, "count": 3}


@pytest.fixture(params=RULESETS)
def game(request):
    return Game(request.param)


def three(game):
    return game.add("A"), game.add("B"), game.add("C")


def test_a_prepared_encounter_gathers_initiative_and_then_rolls_the_rest(game):
    hero = game.add(dex=14)
    game.do("start_encounter", name="Ambush", initiative={hero: None}, creatures=[GOBLINS], gather=True, groups=True)
    assert (game.table.encounter.round, game.table.encounter.turn) == (0, None)
    assert game.refused("next_turn") == "gathering"
    game.do("set_initiative", target=hero, rolls=[10])
    game.do("begin_encounter", rolls=[15])
    fight = game.table.encounter
    assert [fight.initiative(who) for who in fight.order] == [15, 15, 15, 12]
    assert fight.acting == fight.order[:3]


def test_one_turn_passes_a_group_and_each_member_has_its_own_turn_start(game):
    hero, goblins = game.add(), game.add_all(**GOBLINS)
    game.do("start_encounter", initiative={hero: 20} | dict.fromkeys(goblins, 10), groups=True)
    game.do("add_effect", targets=goblins[1:], name="burning", ongoing={"amount": 2})
    assert game.next() == goblins[0]
    assert [game[goblin].hp for goblin in goblins] == [7, 5, 5]
    assert who_is_next(game.table) == game.next() == hero


def test_without_groups_each_copy_has_its_own_turn_until_they_are_asked_for(game):
    hero, goblins = game.add(), game.add_all(**GOBLINS)
    game.do("start_encounter", initiative={hero: 20} | dict.fromkeys(goblins, 10))
    game.cast(goblins[2], "burning", ongoing={"amount": 2})
    assert game.next(2) == goblins[1]
    assert (game.next(groups=True), game[goblins[2]].hp) == (hero, 5)


def test_reinforcements_join_without_moving_the_turn(game):
    hero = game.add()
    game.fight(hero)
    game.do("reinforce", creatures=[GOBLINS | {"initiative": 25}])
    assert (game.table.encounter.order[-1], game.table.encounter.turn) == (hero, hero)


def test_reordering_fits_between_ties_again_and_again(game):
    a, b, c = three(game)
    game.do("start_encounter", initiative={a: 10, b: 10, c: 10})
    for _ in range(100):
        game.do("reorder", targets=[c], before=b)
        game.do("reorder", targets=[b], before=c)
    game.do("reorder", targets=[a])
    assert (game.table.encounter.order, game.table.encounter.turn) == ((b, c, a), a)


def test_two_taps_on_next_turn_advance_once(game):
    a, b, c = three(game)
    game.fight(a, b, c)
    assert game.next(seen={"round": 1, "turn": a}) == b
    assert game.refused("next_turn", seen={"round": 1, "turn": a}) == "stale"


def test_two_taps_on_a_roll_make_one(game):
    hero = game.hit(game.add(), 21)
    answer = {"target": hero.id, "prompt": hero.prompts[0].kind, "seen": hero.prompts[0].id}
    game.do("answer", **answer, outcome="fail")
    assert game.refused("answer", **answer) == "stale"


def test_leaving_passes_the_turn_and_the_last_to_leave_ends_the_fight(game):
    a, b, c = three(game)
    game.fight(a, b, c)
    game.do("edit_creature", target=a, absent=True)
    assert game.table.encounter.turn == b
    game.do("leave_encounter", targets=[b, c])
    assert game.table.encounter is None


def test_ending_a_fight_can_clear_its_monsters(game):
    hero, bystander = game.add(), game.add(kind="monster")
    game.do("start_encounter", initiative={hero: 10}, creatures=[GOBLINS])
    game.do("end_encounter", clear=True)
    assert list(game.table.creatures) == [hero, bystander]


def test_a_reminder_comes_each_round_and_loses_ties(game):
    a, b, c = three(game)
    game.fight(a, b, c, reminders=[{"name": "Lair", "count": 15}])
    due = []
    for _ in range(5):
        game.next()
        due.append(game.table.encounter.due)
    assert due == [(), ("Lair",), (), (), ("Lair",)]


def test_those_outside_a_fight_take_their_turn_at_the_top_of_the_round(game):
    fighter, outsider = game.add(), game.add()
    game.cast(outsider, "burning", ongoing={"amount": 2})
    game.fight(fighter)
    game.next(3)
    assert game[outsider].hp == 14


def test_fallen_monsters_turns_are_played_and_passed_but_a_trolls_is_not():
    game = Game("pf1")
    hero, orc = game.add(), game.add(kind="monster", hp=-1)
    troll = game.add(kind="monster", hp=-9, regeneration={"amount": 5})
    game.fight(hero, orc, troll)
    assert (game.next(skip_fallen=True, rolls=[2]), game[orc].hp) == (troll, -2)


def test_skipping_the_fallen_stops_when_nobody_else_is_left():
    game = Game("5e2014")
    goblin = game.add(kind="monster")
    game.fight(goblin)
    game.hit(goblin, 20, knock_out=True)
    assert game.next(skip_fallen=True) == goblin


def test_pathfinder_is_flat_footed_until_the_first_turn_except_with_uncanny_dodge():
    game = Game("pf1")
    quick, slow, wary = game.add(), game.add(dex=14, ac=12), game.add(traits=["uncanny_dodge"])
    game.fight(quick, slow, wary)
    assert [game.vitals(who).conditions for who in (quick, slow, wary)] == [(), ("flat-footed",), ()]
    assert game.vitals(slow).ac.melee == 10
    game.next()
    assert game.vitals(slow).ac.melee == 12


def test_only_the_aware_act_in_pathfinders_surprise_round():
    game = Game("pf1")
    a, b, c = three(game)
    game.fight(a, b, c, surprised=[a, c])
    assert game.table.encounter.turn == b
    assert [game.next(), game.next(), game.next()] == [a, b, c]


def test_surprise_lasts_through_the_first_turn_in_2014():
    game = Game("5e2014")
    a, b, c = three(game)
    game.fight(a, b, c, surprised=[a])
    assert (game.table.encounter.turn, game[a].surprised) == (a, True)
    game.next()
    assert not game[a].surprised


def test_surprise_is_disadvantage_on_initiative_in_2024():
    game = Game("5e2024")
    hero = game.add()
    game.do("start_encounter", initiative={hero: None}, surprised=[hero], rolls=[18, 4])
    assert (game.table.encounter.initiative(hero), game[hero].surprised) == (4, False)


def test_a_delayed_turn_takes_a_new_place_and_does_not_start_twice():
    game = Game("pf1")
    a, b, c = three(game)
    game.cast(a, "burning", ongoing={"amount": 2})
    game.fight(a, b, c)
    game.do("delay", target=a)
    game.do("act_now", target=a)
    assert (game.table.encounter.order, game.table.encounter.turn, game[a].hp) == ((b, a, c), a, 18)
    assert game.next() == c


def test_an_unused_delay_is_lost():
    game = Game("pf1")
    a, b, c = three(game)
    game.fight(a, b, c)
    game.do("delay", target=a)
    assert game.next(2) == a
    assert game.refused("act_now", target=a) == "not_holding"


def test_a_readied_action_moves_its_taker_ahead_of_the_trigger_in_pathfinder_alone(game):
    a, b, c = three(game)
    game.fight(a, b, c)
    assert game.refused("ready", target=b) == "not_its_turn"
    game.do("ready", target=a)
    game.next()
    game.do("act_now", target=a)
    order = (b, a, c) if game.table.ruleset == "pf1" else (a, b, c)
    assert (game.table.encounter.order, game.table.encounter.turn) == (order, c)


def test_a_secret_death_keeps_its_turn_until_it_is_revealed(game):
    game.do("set_options", secret_death_saves=True)
    a, b, c = three(game)
    game.fight(a, b, c)
    game.hit(b, 21)
    conditions = game.vitals(b).conditions
    game.do("kill", target=b)
    assert (game[b].concealed, game.vitals(b).conditions, game.next()) == (True, conditions, b)
    game.do("reveal_death_saves", target=b)
    assert game.next(3) == c


def test_waking_or_the_end_of_the_fight_ends_the_secret(game):
    game.do("set_options", secret_death_saves=True)
    a, b, c = three(game)
    game.fight(a, b, c)
    game.do("damage", targets=[b, c], amount=21)
    game.do("heal", targets=[b], amount=5)
    assert (game[b].concealed, game[c].concealed) == (False, True)
    game.do("end_encounter")
    assert not game[c].concealed


def test_every_way_into_dying_is_kept_secret():
    game = Game("5e2014", secret_death_saves=True)
    knocked_out, corrected = game.add(), game.add()
    assert not game.hit(knocked_out, 20, knock_out=True).concealed
    assert game.hit(knocked_out, 1).concealed
    game.do("correct", target=corrected, hp=0)
    assert game[corrected].concealed


def test_a_readied_action_is_lost_on_falling():
    game = Game("5e2014")
    hero, ogre = game.add(), game.add()
    game.fight(hero, ogre)
    game.do("ready", target=hero)
    game.hit(hero, 20)
    assert game.table.encounter.holds == {}
