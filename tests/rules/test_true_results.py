"""What is chosen is what happens, and what the odds and the log say is so."""

import random

import pytest

from campaigns.wording.events import headline
from rules.queries.doom import Doom
from rules.time import clock
from tests.rules.table import FIFTH, RULESETS, Game

TROLL = {"kind": "monster", "max_hp": 60, "regeneration": {"amount": 5, "stopped_by": ["fire"]}}


def test_the_end_of_bears_endurance_is_a_certain_death_with_a_time():
    game = Game("pf1")
    mira = game.add(level=5, con=12)
    game.cast(mira, preset="bear's endurance")
    game.hit(mira, 31)
    assert (game[mira].hp, game.vitals(mira).doom) == (-1, None)
    game.hit(mira, 5)
    assert (game.vitals(mira).doom, game.vitals(mira).death_odds) == (Doom("bear's endurance", 300), 1)
    game.do("stabilize", target=mira)
    game.do("pass_time", minutes=5)
    assert game[mira].death.at == 300


ONGOING = [
    {"bleed": 2, "duration": {"rounds": 1}},
    {"ongoing": {"amount": "1d4", "damage_type": "fire"}, "duration": {"rounds": 2}},
    {"bleed": 1, "save": {"ability": "con", "dc": 8}},
    {"bleed": 1, "duration": {"until": "end_of_turn"}},
    {"bleed": 3, "duration": {"until": "start_of_turn"}},
]


@pytest.mark.parametrize("effect", ONGOING)
@pytest.mark.parametrize(("ruleset", "hp"), [("pf1", -4), ("5e2024", 0)])
def test_the_odds_are_what_play_gives_however_long_ongoing_damage_lasts(ruleset, hp, effect):
    game = Game(ruleset)
    ogre, mira = game.add("Ogre"), game.add(hp=hp)
    game.fight(ogre, mira)
    game.cast(mira, "wound", **effect)
    start, odds, deaths, tries = game.table, game.vitals(mira).death_odds, 0, 250
    game.luck = random.Random(1)
    for _ in range(tries):
        game.table = start
        while game[mira].status == "dying":
            game.next()
        deaths += game[mira].dead
    assert 0 < odds < 1
    assert deaths / tries == pytest.approx(odds, abs=0.08)


def test_one_more_round_of_bleeding_costs_one_failure():
    game = Game("5e2014")
    mira = game.add(hp=0)
    game.cast(mira, "wound", bleed=1, duration={"rounds": 1})
    bleeding = game.vitals(mira).death_odds
    game.do("remove_effect", target=mira, name="wound")
    game.do("correct", target=mira, failures=1)
    assert bleeding == pytest.approx(game.vitals(mira).death_odds)


@pytest.mark.parametrize(("ruleset", "after_the_missed_turn"), [("5e2014", False), ("pf1", True)])
def test_regeneration_is_shown_as_off_for_as_long_as_it_is(ruleset, after_the_missed_turn):
    game = Game(ruleset)
    mira, troll = game.add(), game.add("Troll", **TROLL)
    game.fight(mira, troll)
    assert game.hit(troll, 20, "fire").misses_regeneration
    game.next()
    assert (game[troll].hp, game[troll].misses_regeneration) == (40, after_the_missed_turn)
    game.next(2)
    assert (game[troll].hp, game[troll].misses_regeneration) == (45, False)


def test_a_troll_at_0_counts_no_death_saves():
    game = Game("5e2014")
    mira, troll = game.add(hp=0), game.add("Troll", **TROLL, traits=["regenerates_at_zero"], hp=0)
    assert (game.vitals(mira).death_saves, game.vitals(troll).death_saves) == (True, False)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("troll_first", [False, True])
def test_giving_the_turn_back_starts_no_turn_twice(ruleset, troll_first):
    game = Game(ruleset)
    mira, troll, outside = game.add(), game.add("Troll", **TROLL, hp=10), game.add("Troll", **TROLL, hp=10)
    game.fight(*([troll, mira] if troll_first else [mira, troll]))
    game.next(troll_first)
    game.cast(mira, "dodging", duration={"until": "end_of_turn"})
    game.next()
    played_on = game.table
    game.do("set_turn", target=mira)
    assert game.table.encounter.round == 1
    assert game.next() == troll
    assert (game.table.creatures, game.table.clock) == (played_on.creatures, played_on.clock)
    game.next(2)
    assert (game[troll].hp, game[outside].hp) == tuple(played_on.creatures[c].hp + 5 for c in (troll, outside))
    assert game.effects(mira) == []


def test_until_the_targets_next_turn_is_each_targets_own():
    game = Game("5e2024")
    mira, tor, ogre = game.add(), game.add("Tor"), game.add("Ogre")
    game.fight(ogre, mira, tor)
    game.do("add_effect", targets=[mira, tor], name="blinded", duration={"until": "start_of_turn"})
    game.next()
    assert (game.effects(mira), game.effects(tor)) == ([], ["blinded"])


@pytest.mark.parametrize(("fields", "hp"), [({}, -4), ({"amount": 3}, -6)])
def test_the_bleed_condition_bleeds(fields, hp):
    game = Game("pf1")
    mira = game.add(hp=-2)
    assert game.cast(mira, "bleed", **fields).prompts == ()
    game.do("pass_time", rounds=1)
    assert (game[mira].hp, game[mira].status) == (hp, "dying")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_revived_stop_bleeding(ruleset):
    game = Game(ruleset)
    mira = game.add(level=5)
    game.cast(mira, "wound", bleed=2)
    game.do("kill", target=mira)
    game.do("revive", target=mira, spell="true_resurrection")
    assert game.effects(mira) == []


@pytest.mark.parametrize(
    ("ruleset", "name", "total"), [("5e2024", "exhaustion", "exhaustion"), ("pf1", "energy drained", "negative_levels")]
)
def test_a_counted_condition_adds_to_its_total_for_as_long_as_it_lasts(ruleset, name, total):
    game = Game(ruleset)
    mira = game.add(level=9, max_hp=50)
    assert (getattr(game.cast(mira, name), total), game.effects(mira)) == (1, [])
    assert getattr(game.cast(mira, name, amount=2, duration={"rounds": 2}), total) == 3
    game.do("pass_time", rounds=2)
    assert getattr(game[mira], total) == 1
    immune = game.add(defenses=[{"kind": "immune", "to": name}])
    assert getattr(game.cast(immune, name), total) == 0


@pytest.mark.parametrize("ruleset", FIFTH)
def test_a_helpful_spell_with_no_source_is_its_targets_own(ruleset):
    game = Game(ruleset)
    mira, ogre = game.add(), game.add("Ogre")
    assert game.cast(mira, preset="haste").concentration.name == "haste"
    assert (game.cast(ogre, preset="hold person").concentration, game.effects(ogre)) == (None, ["hold person"])
    assert game.refused("add_effect", targets=[mira, ogre], preset="bless", concentration=True) == "needs_source"


def test_monsters_added_one_by_one_never_share_a_name():
    game = Game("pf1")
    for name in ("Bandit", "Bandit", "Bandit 2", "Bandit 7"):
        game.add(name, kind="monster")
    lurker = game.add("Bandit", kind="monster", hidden=True)
    game.add("Bandit", kind="monster")
    game.do("set_hidden", targets=[lurker], hidden=False)
    assert list(game.names.values()) == [f"Bandit{n}" for n in ("", " 2", " 3", " 7", " 9", " 8")]


def test_an_alias_goes_on_a_whole_group():
    game = Game("pf1")
    ghouls = game.add_all("Ghoul", kind="monster", count=3)
    game.do("set_hidden", targets=ghouls[:1])
    game.do("edit_creature", target=ghouls[1], alias="Figure", whole_group=True)
    assert [game[ghoul].alias for ghoul in ghouls] == ["Figure 3", "Figure 1", "Figure 2"]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_offer_lapses_with_its_point(ruleset):
    game = Game(ruleset)
    mira, tor = game.add(), game.add("Tor")
    game.hit(mira, 22)
    for kind in ("heal", "first_aid", "stabilize"):
        game.do("offer", source=tor, target=mira, kind=kind, amount=5, total=15)
    game.do("heal", targets=[mira], amount=9)
    assert [offer.terms.kind for offer in game[mira].offers] == ["heal"]
    assert "Tor's offer to Mira lapses." in headline(game.events, game.names)
    awake = game.table
    for type, fields in (("kill", {"target": mira}), ("pass_time", {"hours": 1})):
        game.table = awake
        game.do(type, **fields)
        assert game[mira].offers == ()


def test_the_log_says_what_changed():
    game = Game("pf1")
    mira = game.add(ac=15)
    game.do("edit_creature", target=mira, ac=16, dex=10, traits=["diehard"], absent=True)
    assert headline(game.events, game.names) == (
        "Mira's sheet: sitting out is now on. Mira's sheet: AC goes from 15 to 16. Mira's sheet changes: traits."
    )
    game.do("set_options", massive_damage=True, bloodied="half", public_odds=False)
    assert headline(game.events, game.names) == "House rule “Bloodied”: Half or less. House rule “Massive damage”: on."


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("bleed", [3, "1d4"])
def test_a_steady_day_costs_a_few_rounds(ruleset, bleed, monkeypatch):
    game, turns = Game(ruleset), []
    start_turn = clock.start_turn
    monkeypatch.setattr(clock, "start_turn", lambda who: turns.append(start_turn(who)))
    trolls = game.add_all("Troll", **TROLL, count=5)
    game.do("add_effect", targets=trolls, name="wound", ongoing={"amount": bleed})
    game.cast(trolls[0], "wound", ongoing={"amount": bleed}, duration={"hours": 5})
    game.do("pass_time", days=1)
    assert game[trolls[0]].hp == 60
    assert all(56 <= game[troll].hp < 60 for troll in trolls[1:])
    assert (game.table.clock, len(turns) < 150) == (86_400, True)


def test_a_slow_loss_is_no_steady_state():
    game = Game("5e2014")
    troll = game.add("Troll", **TROLL | {"max_hp": 300})
    game.cast(troll, "wound", ongoing={"amount": 6})
    game.do("pass_time", days=1)
    assert game[troll].death.at == 295 * 6
