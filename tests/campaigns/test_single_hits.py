"""One attack of a routine is refunded, moved and counted by itself, and an overruled one as it now stands."""

import csv
import random

import pytest

from campaigns.audience.viewer import Viewer
from campaigns.history.recap import recap
from campaigns.models import Role
from campaigns.state import snapshots
from rules.registry import RULESETS
from tests.campaigns.tables import Page
from tests.campaigns.test_refunds import SCENES, Evening
from tests.rules.invariants import check_table
from tests.rules.random_actions import random_actions


class Mauling(Evening):
    """Mira has 20 hit points, and each of the beast's attacks hits."""

    def maul(self, *attacks, target=None, kind="monster"):
        attacks = [{"parts": [{"amount": each}]} if isinstance(each, int) else each for each in attacks]
        actions = [{"name": f"Claw {place}", "attack": 5} | each for place, each in enumerate(attacks)]
        actions += [{"name": "Full attack", "sequence": [action["name"] for action in actions]}]
        self.beast = self.table.add("Beast", kind=kind, max_hp=90, actions=actions)
        return self.again(target)

    def again(self, target=None):
        self.target = target or self.mira
        self.played = self.do("act", source=self.beast, action="Full attack", targets=[self.target], outcome="hit")
        self.entry, self.lines = self.played["version"], [result["line"] for result in self.played["results"]]

    def give_back(self, place=None):
        line = "" if place is None else self.lines[place]
        answer = self.table.send("refund", target=self.target, entry=self.entry, line=line)
        check_table(self.state)
        return answer.json.get("error") or self.now.hp

    def overrule(self, place, outcome):
        self.do("overrule", target=self.target, entry=self.entry, line=self.lines[place], outcome=outcome)

    def recap(self, fight):
        heroes = recap(snapshots.current(self.table.id), Viewer(Role.GM), fight).heroes
        return {hero.name: hero for hero in heroes}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_attacks_are_refunded_one_after_the_other_and_each_only_once(local, ruleset):
    evening = Mauling(local, ruleset)
    evening.maul(3, 5, 7)
    assert [evening.give_back(place) for place in (1, 1, 0, None, 2)] == [10, "refunded", 13, 20, "refunded"]
    assert (
        evening.table.send("overrule", target=evening.mira, entry=evening.entry, line="x", outcome="miss").status == 409
    )


@pytest.mark.parametrize(("last", "hp"), [(30, 0), (15, 5)])
def test_what_a_later_hit_overflowed_by_is_still_owed(local, last, hp):
    evening = Mauling(local, "5e2024")
    evening.maul(8, last)
    assert (evening.give_back(0), evening.give_back(1)) == (hp, 20)


def test_a_later_hit_takes_the_temporary_hit_points_that_the_refunded_one_had_taken(local):
    evening = Mauling(local, "5e2024", temp_hp=6)
    evening.maul(6, 4)
    assert (evening.give_back(0), evening.now.temp_hp) == (20, 2)


def test_the_dead_stay_dead_while_the_other_hits_are_enough(local):
    evening = Mauling(local, "pf1")
    evening.maul(2, 40)
    evening.give_back(0)
    assert evening.now.dead
    assert (evening.give_back(1), evening.now.dead) == (20, False)


def test_what_came_with_the_hit_goes_back_with_it_and_nothing_else(local):
    evening = Mauling(local, "pf1", level=4)
    poison = {"name": "Poison", "save": {"ability": "con", "dc": 14}, "parts": [{"amount": 3}]}
    bite = {"parts": [{"amount": 2}], "ability_damage": {"con": 2}, "effect": {"name": "shaken"}, "then": poison}
    evening.maul({"ability_damage": {"str": 3}, "effect": {"name": "prone"}}, bite, {"negative_levels": 1})
    assert (evening.now.hp, len(evening.now.prompts)) == (9, 1)
    assert evening.give_back(1) == 15
    now = evening.now
    assert ([e.name for e in now.effects], now.con_damage, now.str_damage, now.prompts) == (["prone"], 0, 3, ())
    assert (evening.give_back(0), evening.now.str_damage, evening.now.effects) == (15, 0, ())
    assert (evening.give_back(3), evening.now.negative_levels) == (20, 0)


def test_each_hit_takes_its_own_concentration_save_with_it(local):
    evening = Mauling(local, "5e2024", max_hp=90)
    evening.cast(preset="haste")
    evening.maul(4, 30)
    evening.give_back(1)
    assert [prompt.dc for prompt in evening.now.prompts] == [10]


@pytest.mark.parametrize("scene", SCENES)
def test_an_attack_is_refunded_as_wholly_as_any_hit(local, scene):
    ruleset, sheet, prepare, amount = SCENES[scene]
    evening = Mauling(local, ruleset, **sheet)
    prepare(evening)
    before = evening.table.creature(evening.mira)
    evening.maul({"parts": [{"amount": amount, "damage_type": "fire" if "regen" in scene else "slashing"}]})
    evening.give_back(0)
    assert evening.table.creature(evening.mira) == before


def test_an_overruled_hit_is_refunded_as_it_now_stands(local):
    evening = Mauling(local, "pf1")
    evening.maul(3, 5)
    evening.overrule(0, "critical")
    evening.overrule(1, "miss")
    assert (evening.now.hp, evening.give_back(1), evening.give_back(0)) == (14, "no_such_line", 20)


def test_the_working_previews_refunds_and_moves_one_attack(local):
    evening = Mauling(local, "pf1")
    evening.do("edit_creature", target=evening.tor, defenses=[{"kind": "dr", "amount": 5, "unless": "silver"}])
    blade = {"parts": [{"amount": 6, "damage_type": "slashing"}, {"amount": 1, "damage_type": "fire"}]}
    evening.maul(3, blade | {"tags": ["silver"]})
    gm, address = Page(evening.table.links["gm"]), f"log/{evening.entry}"
    page = gm.get(address).text
    for told in ("Refund all", "go from 10 to 20", "Claw 1: a hit on Mira, for 7.", "go from 10 to 17"):
        assert told in page
    assert page.count("Move the hit") == 2
    form = {"target": evening.mira, "line": evening.lines[1], "move_to": evening.tor}
    assert gm.post(f"{address}/refund", form).status_code == 204
    assert (evening.now.hp, evening.state.creatures[evening.tor].hp) == (17, 23)
    page = gm.get(address).text
    assert (page.count("Given back"), page.count("Move the hit")) == (1, 1)


@pytest.mark.parametrize("when", ["in the fight", "after it"])
def test_recap_and_spreadsheet_count_an_action_once_as_it_stands(local, when):
    evening = Mauling(local, "5e2024")
    evening.do("start_encounter", initiative={evening.tor: 20, evening.mira: 10})
    fight = evening.state.encounter.id
    evening.maul(2, 4, 8, kind="npc")
    if when == "after it":
        evening.do("end_encounter")
        evening.recap(fight)
    evening.overrule(2, "miss")
    evening.overrule(1, "miss")
    evening.overrule(1, "hit")
    evening.give_back(0)
    mira = evening.recap(fight)["Mira"]
    assert (mira.taken, mira.lowest.hp) == (4, 16)
    rows = csv.DictReader(Page(evening.table.links["gm"]).get("log.csv").text.splitlines())
    assert sum(int(row["Damage"] or 0) for row in rows) == 4


def test_a_foe_whose_death_was_overruled_earns_nothing(local):
    evening = Mauling(local, "5e2024")
    rat = evening.table.add("Rat", kind="monster", max_hp=5, cr="1")
    evening.do("start_encounter", initiative={evening.mira: 20, rat: 10})
    fight = evening.state.encounter.id
    evening.maul(9, target=rat, kind="ally")
    evening.do("end_encounter")
    assert recap(snapshots.current(evening.table.id), Viewer(Role.GM), fight).experience.earned == 200
    evening.overrule(0, "miss")
    assert recap(snapshots.current(evening.table.id), Viewer(Role.GM), fight).experience.earned == 0


def test_damage_is_its_sources_whoever_has_the_turn_and_a_traps_is_nobodys(local):
    evening = Mauling(local, "pf1")
    do, lich = evening.do, evening.table.add("Lich", kind="monster", max_hp=90, creature_type="undead")
    do("set_counter", target=lich, name="Legendary Resistance")
    do("start_encounter", initiative={evening.tor: 20, evening.mira: 10, lich: 5})
    fire = {"name": "Fire", "save": {"ability": "dex", "dc": 30}, "parts": [{"amount": 11}]}
    do("act", source=evening.mira, action=fire, targets=[lich], rolls=[2])
    do("answer", target=lich, prompt="legendary_resistance", outcome="fail")
    do("act", action={"name": "Holy font", "heal": 7, "energy": "positive"}, targets=[lich])
    pit = do("act", action={"name": "Pit", "parts": [{"amount": 5}]}, targets=[evening.mira])["version"]
    Page(evening.table.links["gm"]).post(f"log/{pit}/refund", {"target": evening.mira, "move_to": lich})
    assert evening.state.creatures[lich].hp == 90 - 11 - 7 - 5
    heroes = evening.recap(evening.state.encounter.id)
    assert (heroes["Mira"].dealt, heroes["Tor"].dealt) == (11, 0)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_routine_can_be_refunded_in_any_order(local, ruleset):
    rng, evening = random.Random(ruleset), Mauling(local, ruleset, level=5)
    gm = Page(evening.table.links["gm"])
    for _ in range(8):
        hero = evening.table.add("Hero", max_hp=25, level=5, temp_hp=rng.choice([0, 5]))
        beast = evening.table.add("Beast", kind="monster", max_hp=9, **random_actions(rng, RULESETS[ruleset]))
        played = evening.table.send("act", source=beast, action="Multiattack", targets=[hero], roll_all=True)
        lines = [result["line"] for result in played.json.get("results", ())]
        for line in [*rng.sample(lines, len(lines)), ""] if lines else ():
            assert gm.get(f"log/{played.json['version']}").status_code == 200
            assert evening.table.send("refund", target=hero, entry=played.json["version"], line=line).status < 500
            check_table(evening.state)
        assert evening.state.creatures[hero].hp >= 25 or not lines
