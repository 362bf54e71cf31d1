"""A campaign file keeps actions in play, and nothing in a spoiled one breaks a page or a command."""

import json
import os
import random
from copy import deepcopy

import pytest

from tests.campaigns.tables import Page, Party
from tests.campaigns.test_archive import exported, imported, places, send
from tests.servers import Table

TRIES = 25 * int(os.environ.get("BLOODIED_TEST_GAMES", "1"))
ODD = [-1, 0, 3, 10**12, "", "x", "a.1", "1d0", "\0", None, True, [], ["x y"], {}]
VENOM = {"name": "Venom", "save": {"ability": "con", "dc": 14}, "parts": [{"amount": 2}], "effect": {"name": "prone"}}
BITE = {"name": "Bite", "attack": 5, "parts": [{"amount": "1d4", "damage_type": "fire"}], "then": VENOM}


def in_mid_action(local, ruleset):
    """With a routine that is overruled and partly refunded, saves that wait, and an offer."""
    party = Party(local.campaign(ruleset))
    do = party.table.do
    do("edit_creature", target=party.ogre, actions=[BITE, {"name": "Maul", "sequence": ["Bite"] * 3}])
    do("start_encounter", initiative={party.ogre: 20, party.mira: 10})
    played = do("act", source=party.ogre, action="Maul", targets=[party.mira], rolls=[15, 2] * 3)
    party.hit = {"target": party.mira, "entry": played["version"]}
    party.lines = [result["line"] for result in played["results"] if result["outcome"] == "hit"]
    do("overrule", line=party.lines[0], outcome="miss", **party.hit)
    do("refund", line=party.lines[1], **party.hit)
    party.as_tor("act", source=party.tor, action=BITE, targets=[party.ogre, party.mira], rolls=[15, 2] * 2)
    party.offer = party.snapshot.table.creatures[party.ogre].offers[0].id
    return party


def test_the_copy_remembers_what_was_overruled_and_refunded(local):
    party = in_mid_action(local, "pf1")
    copy = imported(local, exported(party.table))
    answers = [copy.send("refund", line=line, **party.hit).json.get("error") for line in party.lines]
    assert answers == ["no_such_line", "refunded", None]
    assert copy.do("accept_offer", target=party.ogre, offer=party.offer)["results"][0]["outcome"] == "hit"


@pytest.mark.parametrize("figures", [{"action": 3}, {"outcome": "x"}, {"ac": None}])
def test_an_attack_that_the_rules_could_not_have_told_is_refused(local, figures):
    file = json.loads(exported(in_mid_action(local, "pf1").table))
    attack = next(e for row in file["log"] for e in row["record"]["events"] if e["kind"] == "attacked")
    attack["figures"] = {name: each for name, each in (attack["figures"] | figures).items() if each is not None}
    assert "record.events" in send(local, file).json["message"]


def test_saves_that_passing_time_rolled_come_back(local):
    table = in_mid_action(local, "pf1").table
    hero = table.add("Kyra", max_hp=30)
    table.do("end_encounter")
    for _ in range(3):
        table.do("act", action=VENOM, targets=[hero])
    table.do("pass_time", hours=1, rolls=[2, 2, 2])
    assert exported(imported(local, exported(table))) == exported(table)


def spoil_an_action(file, chance):
    """Drop or replace one value of an action, of what waits on one, or of the log's account of one."""
    file = deepcopy(file)
    if chance.random() < 0.4:
        file["log"] = []
    parts = [row["record"][key] for row in file["log"][-4:] for key in ("events", "command")]
    parts = parts or [node[key] for node, key in places(file) if key in ("actions", "threat", "proposal")]
    node, key = chance.choice(list(places(parts))[1:])
    if chance.random() < 0.25:
        del node[key]
    else:
        node[key] = chance.choice(ODD)
    return file


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_whatever_is_imported_can_be_read_refunded_and_played(local, ruleset):
    party, chance, statuses = in_mid_action(local, ruleset), random.Random(ruleset), set()
    file, fight = json.loads(exported(party.table)), party.snapshot.table.encounter.id
    for _ in range(TRIES):
        answer = send(local, spoil_an_action(file, chance))
        statuses.add(answer.status)
        if answer.status == 201:
            copy = Table(local, **answer.json)
            for page in (Page(copy.links["gm"]), Page(copy.join(party.mira)["link"])):
                for address in ("", "log", f"log/{party.hit['entry']}", f"recap/{fight}"):
                    assert page.get(address).status_code in (200, 404), address
            for type, fields in [
                ("overrule", {"line": party.lines[2], "outcome": "miss", **party.hit}),
                ("refund", party.hit),
                ("accept_offer", {"target": party.ogre, "offer": party.offer}),
                ("act", {"source": party.ogre, "action": "Maul", "targets": [party.tor]}),
            ]:
                assert copy.send(type, **fields).status < 500
            assert [copy.send(type).status for type in ("next_turn", "end_encounter")] == [200, 200]
    assert statuses == {201, 422}
