import random

import pytest

from campaigns.state import snapshots
from campaigns.state.storage import transaction

pytestmark = pytest.mark.storage


def test_undo_adds_to_the_log_and_the_version_only_rises(party):
    hit = party.table.do("damage", targets=[party.mira], amount=7)["version"]
    assert party.table.do("undo")["version"] == hit + 1
    assert [entry.record.type for entry in party.snapshot.recent[:2]] == ["undo", "damage"]
    assert party.hp(party.mira) == 30


def test_redo_brings_back_the_same_dice_in_the_order_undone(party):
    totals = []
    for _ in range(3):
        party.table.do("damage", targets=[party.ogre], amount="1d12")
        totals.append(party.hp(party.ogre))
    for _ in range(3):
        party.table.do("undo")
    for total in totals:
        party.table.do("redo")
        assert party.hp(party.ogre) == total
    assert party.table.send("redo").json["error"] == "nothing_to_redo"


def test_a_removed_creature_comes_back_in_its_place_with_its_seat(party):
    before = party.table.state()["creatures"]
    party.table.do("remove_creature", target=party.mira)
    party.table.do("undo")
    assert party.table.state()["creatures"] == before
    assert party.as_mira("damage", targets=[party.mira], amount=1).status == 200


@pytest.mark.parametrize("move", ["undo", "redo"])
def test_nobody_moves_an_entry_that_they_had_not_seen(party, move):
    first = party.table.do("damage", targets=[party.mira], amount=1)["version"]
    party.table.do("damage", targets=[party.mira], amount=2)
    party.table.do("damage", targets=[party.mira], amount=4)
    party.table.do("undo")
    assert party.table.send(move, seen=first).json["error"] == "stale"
    assert party.hp(party.mira) == 27


def test_a_player_undoes_their_own_hit_past_other_peoples(party):
    party.as_mira("damage", targets=[party.mira], amount=7)
    for _ in range(45):
        party.table.do("damage", targets=[party.ogre], amount=1)
    assert party.as_mira("undo").status == 200
    assert (party.hp(party.mira), party.hp(party.ogre)) == (30, 14)


def test_a_player_cannot_undo_once_the_creature_has_been_touched_even_to_no_net_effect(party):
    party.as_mira("damage", targets=[party.mira], amount=7)
    party.table.do("damage", targets=[party.mira], amount=5)
    party.table.do("heal", targets=[party.mira], amount=5)
    assert party.as_mira("undo").status == 409


def test_a_player_cannot_undo_a_roll_or_anothers_command(party):
    party.as_mira("damage", targets=[party.mira], amount="1d6")
    assert (party.as_mira("undo").status, party.as_tor("undo").status) == (409, 409)


def test_a_repeated_key_gets_the_first_answer_even_after_an_undo(party):
    first = party.table.do("damage", targets=[party.mira], amount="2d6", key="tap")
    party.table.do("undo")
    assert party.table.do("damage", targets=[party.mira], amount="2d6", key="tap") == first
    assert party.hp(party.mira) == 30


def test_a_repeated_key_gets_the_first_answer_when_the_rules_would_now_refuse(party):
    first = party.table.do("remove_creature", target=party.ogre, key="tap")
    assert party.table.do("remove_creature", target=party.ogre, key="tap") == first


def test_a_key_is_for_one_command_and_belongs_to_one_caller(party):
    party.table.do("damage", targets=[party.mira], amount=1, key="tap")
    assert party.table.send("damage", targets=[party.mira], amount=2, key="tap").status == 422
    assert party.as_mira("damage", targets=[party.mira], amount=2, key="tap").status == 200
    assert party.hp(party.mira) == 27


def test_what_a_process_remembers_is_what_the_database_holds(party):
    table = party.table
    early = party.snapshot
    table.do("start_encounter", initiative={party.mira: 20, party.ogre: None})
    table.do("add_effect", targets=[party.ogre], name="frightened", duration={"rounds": 2})
    table.do("remove_creature", target=party.tor)
    table.do("damage", targets=[party.mira], amount="3d6")
    table.do("undo")
    table.do("next_turn")
    with transaction():
        assert snapshots.read(table.id, None) == snapshots.read(table.id, early) == party.snapshot


def test_it_still_is_after_any_run_of_undos_and_redos(party):
    mixed = random.Random(1).choices(["damage", "undo", "redo", "own undo"], k=60)
    for step in ["damage"] * 25 + ["undo"] * 25 + ["redo"] * 10 + mixed:
        if step == "damage":
            party.as_mira("damage", targets=[party.mira], amount=1)
            party.table.do("heal", targets=[party.tor], amount=1)
        else:
            party.as_mira("undo") if step == "own undo" else party.table.send(step)
        with transaction():
            assert snapshots.read(party.table.id, None) == party.snapshot
