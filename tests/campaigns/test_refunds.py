"""A refund undoes a hit, and a removed creature comes back, without undoing anything else."""

import random
import threading

import pytest

from campaigns.play import playing
from campaigns.state import snapshots, storage
from rules.queries.validation import creature_fault, table_fault
from rules.registry import RULESETS
from tests.campaigns.tables import Page
from tests.rules.chaos import random_fields, random_sheet
from tests.rules.invariants import check_table

TROLL = {"kind": "monster", "max_hp": 60, "regeneration": {"amount": 5, "stopped_by": ["fire"]}}


class Evening:
    def __init__(self, local, ruleset, **sheet):
        self.table = local.campaign(ruleset)
        self.do = self.table.do
        self.mira, self.tor = self.table.add("Mira", **{"max_hp": 20} | sheet), self.table.add("Tor", max_hp=30)

    @property
    def state(self):
        return snapshots.current(self.table.id).table

    @property
    def now(self):
        return self.state.creatures[self.mira]

    def hit(self, amount, **fields):
        return self.do("damage", targets=[self.mira], amount=amount, **fields)["version"]

    def cast(self, **fields):
        self.do("add_effect", **{"targets": [self.mira]} | fields)

    def touch(self):
        self.do("edit_creature", target=self.mira, notes="touched since")

    def refund(self, entry):
        self.do("refund", target=self.mira, entry=entry)
        check_table(self.state)


SCENES = {
    "a concentration save": ("5e2024", {}, lambda e: e.cast(preset="haste"), 5),
    "a spell on a friend": ("5e2024", {}, lambda e: e.cast(preset="bless", targets=[e.tor], source=e.mira), 20),
    "regeneration": ("5e2014", TROLL, lambda e: None, 9),
    "stable in 5e": ("5e2014", {"hp": 0}, lambda e: e.do("stabilize", target=e.mira), 3),
    "stable in Pathfinder": ("pf1", {"hp": -2}, lambda e: e.do("stabilize", target=e.mira), 3),
    "standing in 5e": ("5e2024", {}, lambda e: None, 25),
    "killed outright": ("5e2024", {"temp_hp": 4}, lambda e: None, 70),
    "a bear": ("5e2014", {}, lambda e: e.do("take_form", target=e.mira, name="bear", hp=34), 40),
    "a rage": ("pf1", {"level": 3}, lambda e: e.cast(preset="rage"), 28),
    "stoneskin": ("pf1", {}, lambda e: e.cast(preset="stoneskin", caster_level=1), 12),
    "relentless endurance": ("5e2024", {"traits": ["relentless_endurance"]}, lambda e: None, 22),
    "a death ward": ("5e2024", {}, lambda e: e.cast(preset="death ward"), 22),
}


@pytest.mark.parametrize("touched", [False, True])
@pytest.mark.parametrize("scene", SCENES)
def test_a_refund_leaves_the_table_as_if_the_hit_had_missed(local, scene, touched):
    ruleset, sheet, prepare, amount = SCENES[scene]
    evening = Evening(local, ruleset, **sheet)
    prepare(evening)
    before = evening.table.state()["creatures"]
    stored = evening.state.creatures
    hit = evening.hit(amount, damage_type="fire" if scene == "regeneration" else "slashing")
    if touched:
        evening.touch()
    evening.refund(hit)
    if touched:
        evening.do("edit_creature", target=evening.mira, notes="")
        assert evening.table.state()["creatures"] == before
        assert not evening.now.misses_regeneration
    else:
        assert evening.state.creatures == stored
    assert evening.table.send("refund", target=evening.mira, entry=hit).json["error"] == "refunded"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_old_scratch_raises_nobody(local, ruleset):
    evening = Evening(local, ruleset)
    scratch = evening.hit(2)
    evening.do("pass_time", days=2)
    evening.hit(28 if ruleset == "pf1" else 50)
    dead = evening.now
    assert "stays dead" in Page(evening.table.links["gm"]).get(f"log/{scratch}").text
    evening.refund(scratch)
    assert (dead.dead, evening.now) == (True, dead)


def test_one_who_bled_to_death_of_the_hit_lives(local):
    evening = Evening(local, "5e2024")
    hit = evening.hit(20)
    for _ in range(2):
        evening.do("answer", target=evening.mira, prompt="death_save", rolls=[1])
    assert "Hit points go from 0 to 20." in Page(evening.table.links["gm"]).get(f"log/{hit}").text
    evening.refund(hit)
    assert (evening.now.hp, evening.now.status, evening.now.effects) == (20, "up", ())


def test_what_has_healed_since_is_not_given_twice(local):
    evening = Evening(local, "5e2024")
    first = evening.hit(8)
    evening.do("heal", targets=[evening.mira], amount=5)
    evening.hit(10)
    evening.refund(first)
    assert evening.now.hp == 10


def test_a_later_flame_still_stops_regeneration(local):
    evening = Evening(local, "5e2014", **TROLL)
    first, _second = (evening.hit(9, damage_type="fire") for _ in range(2))
    evening.refund(first)
    assert (evening.now.hp, evening.now.misses_regeneration) == (51, True)


def test_a_turns_bleeding_is_refunded_without_the_rest_of_the_turn(local):
    evening = Evening(local, "pf1", fast_healing=2, hp=10)
    evening.cast(name="bleed", amount=5)
    turn = evening.do("start_encounter", initiative={evening.mira: 10})["version"]
    evening.refund(turn)
    assert evening.now.hp == 12


@pytest.mark.parametrize("entry", [0, 10**30, 1])
def test_an_entry_with_no_hit_is_refused(local, entry):
    evening = Evening(local, "pf1")
    assert evening.table.send("refund", target=evening.mira, entry=entry).status in (404, 409)


def test_a_removed_monster_comes_back_to_its_place_and_its_spell(local):
    evening = Evening(local, "5e2024", kind="monster")
    evening.do("start_encounter", initiative={evening.tor: 15, evening.mira: 10})
    evening.cast(preset="bane", targets=[evening.tor], source=evening.mira)
    before = evening.state
    removal = evening.do("remove_creature", target=evening.mira)["version"]
    evening.do("damage", targets=[evening.tor], amount=3)
    assert "Bring back" in Page(evening.table.links["gm"]).get(f"log/{removal}").text
    evening.do("bring_back", target=evening.mira, entry=removal)
    assert (evening.now, evening.state.encounter) == (before.creatures[evening.mira], before.encounter)
    tor = evening.table.creature(evening.tor)
    assert (tor["hp"], [effect["name"] for effect in tor["effects"]]) == (27, ["bane"])
    assert evening.table.send("bring_back", target=evening.mira, entry=removal).json["error"] == "not_removed"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_refund_or_return_in_a_random_game_leaves_a_sound_table(local, ruleset):
    rng, table = random.Random(ruleset), local.campaign(ruleset)
    types = [*["damage"] * 4, *["add_effect", "next_turn"] * 2, "heal", "temp_hp", "start_encounter", "end_encounter"]
    past, taken_back = [], 0
    for step in range(250):
        state = snapshots.current(table.id).table
        check_table(state)
        assert not any([table_fault(state), *(creature_fault(state, c) for c in state.creatures.values())])
        if len(state.creatures) < 3 or step % 25 == 0:
            table.do("add_creature", **random_sheet(rng, RULESETS[ruleset]))
        elif past and step % 3 == 0:
            type, target, entry = past.pop(rng.randrange(len(past)))
            taken_back += table.send(type, target=target, entry=entry).status == 200
        else:
            type = rng.choice([*types, "remove_creature", "take_form", "pass_time"])
            played = table.send(
                type, **random_fields(rng, state, type), rolls=[rng.randint(1, 4) for _ in range(40)]
            ).json
            remedies = {"damaged": "refund", "removed": "bring_back"}
            events = [event for event in played.get("events", ()) if event["kind"] in remedies]
            past += [(remedies[event["kind"]], event["creature"], played["version"]) for event in events]
    assert taken_back > 20


def test_the_rules_run_while_other_tables_can_write(party, monkeypatch):
    apply, free = playing.apply, []

    def try_the_lock():
        with storage.one_writer():
            free.append(True)

    def slow_rules(*arguments):
        other_table = threading.Thread(target=try_the_lock)
        other_table.start()
        other_table.join()
        return apply(*arguments)

    monkeypatch.setattr(playing, "apply", slow_rules)
    party.table.do("pass_time", days=1)
    assert free == [True]
