import pytest

from tests.rules.table import RULESETS, Game


@pytest.fixture(params=RULESETS)
def game(request):
    return Game(request.param)


def refund_last_hit(game, **more):
    (hit,) = game.told("damaged")
    cost = {"hp": "lost", "temp_hp": "temp", "nonlethal": "nonlethal", "failures": "failures"}
    game.do("refund", target=hit.creature, **{field: hit.number(figure) for field, figure in cost.items()}, **more)


def test_a_refund_gives_back_what_a_killing_hit_cost(game):
    hero = game.add(hp=12, temp_hp=3)
    assert game.hit(hero, 90).dead
    refund_last_hit(game)
    assert (game[hero].hp, game[hero].temp_hp, game[hero].status) == (12, 3, "up")


def test_moving_a_hit_meets_the_new_targets_defences(game):
    wrong, right = game.add(), game.add(defenses=[{"kind": "immune", "to": "fire"}])
    game.hit(wrong, 8, "fire")
    refund_last_hit(game, move={"targets": [right], "parts": [{"amount": 8, "damage_type": "fire"}, {"amount": 1}]})
    assert (game[wrong].hp, game[right].hp) == (20, 19)


def test_a_refund_takes_back_the_failure_that_killed():
    game = Game("5e2014")
    hero = game.add(hp=0)
    game.do("correct", target=hero, successes=1, failures=2)
    assert game.hit(hero, 1).dead
    refund_last_hit(game)
    assert (game[hero].status, game[hero].successes, game[hero].failures) == ("dying", 1, 2)


def test_a_correction_sets_off_no_rules(game):
    hero = game.add()
    game.do("correct", target=hero, hp=-2 if game.table.ruleset == "pf1" else 0, status="stable", temp_hp=4)
    assert (game[hero].status, game[hero].temp_hp, game.effects(hero)) == ("stable", 4, [])
    assert [event.kind for event in game.events] == ["corrected"]


def test_a_status_that_does_not_fit_the_hit_points_is_refused(game):
    hero = game.add()
    assert game.refused("correct", target=hero, status="dying") == "status_mismatch"
    assert game.refused("set_hp", target=hero, hp=21) == "hp_out_of_range"


def test_the_turn_can_be_set_without_starting_it(game):
    a, b = game.add(), game.add()
    game.fight(a, b)
    game.cast(b, "burning", ongoing={"amount": 2})
    game.do("set_turn", target=b, round=3)
    assert (game.table.encounter.turn, game.table.clock, game[b].hp) == (b, 12, 20)


def test_a_duration_can_be_corrected(game):
    hero = game.add()
    game.cast(hero, "blinded", duration={"rounds": 1})
    game.do("edit_effect", target=hero, name="blinded", duration=None)
    game.do("pass_time", days=1)
    assert game.effects(hero) == ["blinded"]


def test_an_offer_is_rolled_when_made_and_applied_when_accepted(game):
    cleric, hero = game.add(), game.add(hp=5)
    game.do("offer", source=cleric, target=hero, kind="heal", amount="1d8+3", rolls=[4])
    (offer,) = game[hero].offers
    assert (offer.terms.amount, game[hero].hp) == (7, 5)
    game.do("accept_offer", target=hero, offer=offer.id)
    assert (game[hero].hp, game.told("healed")[0].by) == (12, cleric)
    assert game.refused("accept_offer", target=hero, offer=offer.id) == "no_such_offer"


def test_offered_damage_meets_defences_only_when_accepted(game):
    hero, ogre = game.add(), game.add(kind="monster", defenses=[{"kind": "immune", "to": "fire"}])
    game.do(
        "offer", source=hero, target=ogre, kind="damage", parts=[{"amount": 6, "damage_type": "fire"}, {"amount": 6}]
    )
    assert [event.kind for event in game.events] == ["offered"]
    game.do("accept_offer", target=ogre, offer=game[ogre].offers[0].id, halved=True)
    assert game[ogre].hp == 17


def test_an_offer_tells_nothing_of_its_target(game):
    game.do("set_options", secret_death_saves=True)
    hero, corpse = game.add(), game.add()
    game.hit(corpse, 21)
    game.do("kill", target=corpse)
    for _ in range(9):
        game.do("offer", source=hero, target=corpse, kind="first_aid", total=15)
    assert len(game[corpse].offers) == 5


def test_a_declined_offer_changes_nothing(game):
    hero, ogre = game.add(), game.add(kind="monster")
    before = game[ogre]
    game.do("offer", source=hero, target=ogre, kind="add_effect", name="blinded")
    game.do("decline_offer", target=ogre, offer=game[ogre].offers[0].id)
    assert game[ogre] == before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_friend_can_offer_to_stabilise_with_no_roll(ruleset):
    game = Game(ruleset)
    cleric, hero = game.add(), game.hit(game.add(), 21).id
    game.do("offer", source=cleric, target=hero, kind="stabilize")
    game.do("accept_offer", target=hero, offer=game[hero].offers[0].id)
    assert game[hero].status == "stable"
