import pytest

from rules.model import limits
from rules.model.commands import PassTime
from rules.queries.forecast import who_may_die
from tests.rules.table import RULESETS, Game


@pytest.fixture(params=RULESETS)
def game(request):
    return Game(request.param)


def test_a_three_round_burn_burns_three_times(game):
    hero = game.cast(game.add(), "burning", ongoing={"amount": 2}, duration={"rounds": 3}).id
    game.do("pass_time", days=1)
    assert game[hero].hp == 14


def test_a_year_for_fifty_creatures_makes_few_events(game):
    for troll in game.add_all(count=50, max_hp=60, hp=1, fast_healing=2):
        game.cast(troll, "blinded", duration={"days": 100})
    game.do("pass_time", days=365)
    assert len(game.events) == 1 + 50 * 2
    assert {(event.figures["amount"], event.figures["times"]) for event in game.told("healed")} == {(59, 30)}


def test_time_that_is_too_eventful_is_refused(game, monkeypatch):
    monkeypatch.setattr(limits, "EVENTFUL_ROUNDS", 100)
    game.cast(game.add(regeneration={"amount": 5}, max_hp=500), "acid", ongoing={"amount": "1d8"})
    game.do("pass_time", rounds=100)
    assert game.refused("pass_time", rounds=101) == "too_eventful"


def test_no_time_and_too_much_time_are_refused(game):
    assert game.refused("pass_time") == game.refused("pass_time", days=limits.DAYS, hours=1) == "bad_time"


def test_nothing_happens_to_the_archived(game):
    hero = game.hit(game.add(), 21).id
    game.do("edit_creature", target=hero, archived=True)
    before = game[hero]
    game.do("pass_time", days=1)
    assert game[hero] is before


def test_who_may_die_depends_on_how_long():
    game = Game("pf1")
    dying, abandoned, tended, burning = game.add(hp=-1), game.add(hp=-7), game.add(hp=-7), game.add()
    game.do("answer", target=abandoned, prompt="stabilize", outcome="pass")
    game.do("stabilize", target=tended)
    game.cast(burning, preset="burning", save={"ability": "reflex", "dc": 15})
    game.cast(tended, "held", save={"ability": "will", "dc": 15})
    assert who_may_die(game.table, PassTime(rounds=1)) == ()
    assert set(who_may_die(game.table, PassTime(hours=2))) == {dying, burning}
    assert set(who_may_die(game.table, PassTime(days=9))) == {dying, burning, abandoned}


def test_time_that_takes_too_many_dice_is_refused(game, monkeypatch):
    monkeypatch.setattr(limits, "DICE_PER_COMMAND", 100)
    game.cast(game.add(max_hp=1000), "swarm", ongoing={"amount": "50d2"})
    game.do("pass_time", rounds=2)
    assert game.refused("pass_time", rounds=3) == "too_eventful"


def test_a_month_of_rest_for_an_army_is_refused():
    game = Game("pf1")
    for _ in range(9):
        game.add_all(kind="npc", count=200)
    assert game.refused("rest", kind="night", days=30) == "too_eventful"
