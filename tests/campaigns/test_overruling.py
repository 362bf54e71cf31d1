"""Changing one line of an action: the rest keeps its dice, and it is still one Undo."""

import random

import pytest

from rules.registry import RULESETS
from tests.promises.watching import load_dice
from tests.rules.random_actions import random_action

CLAW = {"name": "Claw", "attack": 5, "parts": [{"amount": "1d8+2", "damage_type": "slashing"}]}
ROUTINE = {"name": "Multiattack", "sequence": ["Claw"] * 3}
BLAST = {"name": "Blast", "save": {"ability": "dex", "dc": 15, "success": "half"}, "parts": [{"amount": "2d6+10"}]}


@pytest.fixture
def bear(party):
    return party.table.add("Bear", kind="monster", max_hp=50, actions=[CLAW, ROUTINE, BLAST])


def overrule(table, played, place, outcome, **fields):
    result = played["results"][place]
    return table.do(
        "overrule", target=result["target"], entry=played["version"], line=result["line"], outcome=outcome, **fields
    )


def outcomes(played):
    return [result["outcome"] for result in played["results"]]


def test_the_other_lines_keep_their_dice_and_a_line_gets_its_own_back(party, bear):
    played = party.table.do("act", source=bear, action="Multiattack", targets=[party.tor], rolls=[15, 1, 15, 3, 15, 8])
    assert party.hp(party.tor) == 40 - 3 - 5 - 10
    assert outcomes(overrule(party.table, played, 1, "miss")) == ["hit", "miss", "hit"]
    assert party.hp(party.tor) == 27
    overrule(party.table, played, 2, "hit", halved=True)
    assert party.hp(party.tor) == 32
    overrule(party.table, played, 1, "critical", rolls=[4])
    assert party.hp(party.tor) == 40 - 3 - (3 + 4 + 2) - 5


def test_an_action_and_its_overrulings_are_one_undo(party, bear):
    party.table.do("damage", targets=[party.tor], amount=1)
    played = party.table.do("act", source=bear, action="Multiattack", targets=[party.tor], rolls=[15, 1, 15, 3, 15, 8])
    overrule(party.table, played, 0, "miss")
    overrule(party.table, played, 1, "miss")
    party.table.do("undo")
    assert party.hp(party.tor) == 39


def test_one_who_did_not_fall_after_all_keeps_its_spell_and_takes_the_attacks_that_were_left(party, bear):
    party.table.do("set_hp", target=party.mira, hp=9)
    party.table.do("add_effect", targets=[party.tor], name="ward", source=party.mira, concentration=True)
    played = party.table.do("act", source=bear, action="Multiattack", targets=[party.mira], rolls=[15, 8])
    assert (outcomes(played), party.table.creature(party.tor)["effects"]) == (["hit"], [])
    assert outcomes(overrule(party.table, played, 0, "miss", rolls=[2, 3])) == ["miss"] * 3
    mira = party.table.creature(party.mira)
    assert (mira["hp"], mira["conditions"], mira["concentrating"]) == (9, [], "ward")
    assert [effect["name"] for effect in party.table.creature(party.tor)["effects"]] == ["ward"]


def test_a_shield_that_is_put_on_meanwhile_stays_and_a_second_hit_stands_in_the_way(party, bear):
    played = party.table.do("act", source=bear, action="Claw", targets=[party.tor], rolls=[6, 8])
    party.table.do("add_effect", targets=[party.tor], name="shield", ac=5)
    overrule(party.table, played, 0, "miss")
    assert (party.hp(party.tor), party.table.creature(party.tor)["ac"]["melee"]) == (40, 15)
    party.table.do("damage", targets=[party.tor], amount=1)
    line = played["results"][0]["line"]
    answer = party.table.send("overrule", target=party.tor, entry=played["version"], line=line, outcome="hit")
    assert (answer.status, answer.json["error"], party.hp(party.tor)) == (409, "changed_since", 39)


def test_each_save_of_a_blast_can_be_changed_whoever_has_answered(party, bear):
    targets = [party.ogre, party.mira, party.tor]
    played = party.table.do("act", source=bear, action="Blast", targets=targets, rolls=[5, 5, 2])
    answered = party.table.do("answer", target=party.mira, prompt="save", rolls=[3])
    assert [party.hp(who) for who in targets] == [39, 10, 40]
    overrule(party.table, played, 0, "passed")
    overrule(party.table, answered, 0, "passed")
    overrule(party.table, played, 2, "failed")
    assert [party.hp(who) for who in targets] == [49, 20, 20]
    assert party.table.creature(party.tor)["prompts"] == []


def test_a_spell_that_is_saved_against_after_all_is_no_longer_concentrated_on(party):
    hold = {"name": "Hold", "save": {"ability": "wis", "dc": 15}, "effect": {"preset": "hold person"}}
    played = party.table.do("act", source=party.mira, action=hold, targets=[party.ogre], rolls=[2])
    assert party.table.creature(party.mira)["concentrating"] == "hold person"
    overrule(party.table, played, 0, "passed")
    assert (party.table.creature(party.mira)["concentrating"], party.table.creature(party.ogre)["effects"]) == (
        None,
        [],
    )


def test_a_players_accepted_attack_can_be_changed_and_is_paid_for_once(party):
    smite = CLAW | {"cost": {"counter": "Smite"}}
    party.table.do("edit_creature", target=party.mira, actions=[smite], counters=[{"name": "Smite", "maximum": 2}])
    party.as_mira("act", source=party.mira, action="Claw", targets=[party.ogre], rolls=[4, 6])
    [offer] = party.table.creature(party.ogre)["offers"]
    played = party.table.do("accept_offer", target=party.ogre, offer=offer["id"])
    assert outcomes(played) == ["miss"]
    overrule(party.table, played, 0, "hit")
    ogre = party.table.creature(party.ogre)
    assert (ogre["hp"], ogre["offers"], party.table.creature(party.mira)["counters"][0]["left"]) == (51, [], 1)


def test_an_outcome_must_fit_its_line(party, bear):
    played = party.table.do("act", source=bear, action="Claw", targets=[party.tor])
    sent = {"target": party.tor, "entry": played["version"], "line": played["results"][0]["line"], "outcome": "hit"}
    for change, error in (({"outcome": "passed"}, "wrong_outcome"), ({"line": "x.1"}, "no_such_line")):
        assert party.table.send("overrule", **sent | change).json["error"] == error


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_any_line_overruled_to_what_it_was_changes_nothing(local, ruleset, monkeypatch):
    def position():
        return [creature | {"prompts": len(creature["prompts"])} for creature in table.state()["creatures"]]

    rng, table, changed = random.Random(3), local.campaign(ruleset), 0
    load_dice(monkeypatch, lambda: rng)
    source, *targets = (table.add(name, kind="npc", max_hp=500, level=50) for name in "abc")
    for _ in range(40):
        action = random_action(rng, RULESETS[ruleset])
        played = table.do("act", source=source, action=action, targets=targets)
        before = position()
        for place, outcome in list(enumerate(outcomes(played)))[:1]:
            if outcome != "rolled":
                overrule(table, played, place, outcome)
                assert position() == before, action
                changed += 1
    assert changed > 10


def test_a_target_that_has_left_takes_its_own_attacks_with_it(party, bear):
    targets = [party.ogre, party.ogre, party.tor]
    played = party.table.do("act", source=bear, action="Multiattack", targets=targets, rolls=[15, 1, 15, 3, 2])
    party.table.do("remove_creature", target=party.ogre)
    assert outcomes(overrule(party.table, played, 2, "hit", rolls=[8])) == ["hit"]
    assert party.hp(party.tor) == 30
