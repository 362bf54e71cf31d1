"""What is foretold of passing time, and told of it afterwards."""

import pytest

from campaigns.wording.accounts import account_text, certain_death_text
from rules.model.commands import PassTime
from rules.queries.accounts import accounts
from rules.queries.forecast import who_may_die, who_must_die
from tests.rules.table import RULESETS, Game


def told(game, command, **fields):
    before = game.table
    events = game.do(command, **fields)
    return {key: account_text(account) for key, account in accounts(before, game.table, events).items()}


def foretold(game, **span):
    dooms = who_must_die(game.table, PassTime(**span))
    return [certain_death_text(game[key].name, doom) for key, doom in dooms.items()]


def test_wounds_that_healed_again_are_told_as_both_and_the_idle_not_at_all():
    game = Game("pf1")
    hero, _idle = game.add(hp=-4, level=4), game.add()
    game.do("answer", target=hero, prompt="stabilize", outcome="pass")
    assert told(game, "rest", kind="night", rolls=[1, 1, 20, 20]) == {
        hero: "Wakes after 3 hours. Loses 2 hit points. Begins to recover. Regains 4 hit points. Over: prone."
    }


def test_a_long_rest_takes_exhaustion_and_temporary_hit_points():
    game = Game("5e2024")
    hero = game.add(temp_hp=7, wear={"exhaustion": 2})
    assert told(game, "rest", kind="long") == {hero: "Temporary hit points: from 7 to 0. Exhaustion: from 2 to 1."}


def test_a_long_rest_renews_counters_and_traits_and_ends_a_form():
    game = Game("5e2014")
    hero = game.add(traits=["relentless_endurance"], counters=[{"name": "Ki", "refill": "short_rest"}])
    game.do("use_counter", target=hero, name="Ki")
    game.hit(hero, 20)
    game.do("heal", targets=[hero], amount=20)
    game.do("take_form", target=hero, name="Wolf", hp=20)
    assert told(game, "rest", kind="long")[hero].casefold() == "ready again: ki, relentless endurance. over: wolf."


def test_a_night_heals_con_damage_and_eases_exhaustion():
    game = Game("pf1")
    hero = game.add(wear={"con_damage": 1, "conditions": ["exhausted"]})
    assert told(game, "rest", kind="night", ease_fatigue=True) == {
        hero: "Con damage: from 1 to 0. Over: exhausted. Now: fatigued."
    }


def test_a_level_is_made_permanent():
    game = Game("pf1")
    hero = game.add(level=5)
    game.do("afflict", target=hero, negative_levels=1, save_dc=15)
    assert told(game, "pass_time", days=1, rolls=[1]) == {hero: "Permanent negative levels: from 0 to 1."}


def test_failed_death_saves_are_told():
    game = Game("5e2024")
    hero = game.hit(game.add(), 20).id
    assert told(game, "pass_time", rounds=1, rolls=[1]) == {hero: "Successes: 0 of 3. Failures: 2 of 3."}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_summoned_creature_that_dies_is_told_of(ruleset):
    game = Game(ruleset)
    wolf = game.cast(game.add(kind="monster", traits=["summoned"]), "burning", ongoing={"amount": 50}).id
    assert told(game, "pass_time", rounds=1)[wolf].startswith("Dies after 1 round.")


def test_the_end_of_bears_endurance_is_a_certain_death_with_its_cause_and_time():
    game = Game("pf1")
    mira, unlucky = game.add(name="Mira", level=5), game.add(hp=-1)
    game.cast(mira, preset="bear's endurance", caster_level=3)
    game.do("set_hp", target=mira, hp=-6)
    assert set(who_may_die(game.table, PassTime(hours=1))) == {mira, unlucky}
    assert foretold(game, minutes=2) == []
    assert foretold(game, hours=1) == ["Mira dies within 3 minutes. Cause: bear's endurance ends."]
    game.do("stabilize", target=mira)
    assert told(game, "pass_time", hours=1)[mira].startswith("Dies after 3 minutes. Cause: bear's endurance ends.")


def test_burning_is_certain_death_only_if_no_save_ends_it():
    game = Game("5e2024")
    game.cast(game.add(name="Tor"), "acid", ongoing={"amount": 40})
    game.cast(game.add(), "burning", ongoing={"amount": 5}, save={"ability": "dex", "dc": 15})
    assert foretold(game, hours=1) == ["Tor dies within 1 round. Cause: Ongoing damage."]
