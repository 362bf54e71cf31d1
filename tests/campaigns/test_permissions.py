import pytest

from campaigns.play.playing import play
from campaigns.play.submissions import read_submission
from campaigns.problems import Problem
from campaigns.seats import links
from campaigns.seats.access import Visit
from tests.campaigns.tables import Party


def test_a_player_changes_their_own_character_and_no_other(party):
    assert party.as_mira("damage", targets=[party.mira], amount=1).status == 200
    for others in ([party.tor], [party.ogre], [party.mira, party.tor]):
        assert party.as_mira("damage", targets=others, amount=1).status == 403
    assert (party.hp(party.mira), party.hp(party.tor)) == (29, 40)


@pytest.mark.parametrize("field", ["targets", "by", "saved"])
def test_a_hidden_creature_is_refused_exactly_as_one_that_is_not_there(party, field):
    def naming(creature):
        fields = {"targets": [party.mira], "amount": 1, field: creature if field == "by" else [creature]}
        answer = party.as_mira("damage", **fields)
        return answer.status, answer.body

    assert naming(party.assassin) == naming("nobody")
    assert naming("nobody")[0] == 404


@pytest.mark.parametrize("change", [{"kind": "ally"}, {"hidden": True}, {"owner": None}, {"notes": ""}, {"alias": "A"}])
def test_a_player_edits_the_sheet_but_not_what_is_the_gms(party, change):
    assert party.as_mira("edit_creature", target=party.mira, con=14).status == 200
    assert party.as_mira("edit_creature", target=party.mira, **change).status == 403


def test_a_player_commands_their_companion_and_a_lent_character_with_its_own(party):
    wolf = party.table.add("Wolf", kind="ally", owner=party.tor, max_hp=11)
    assert party.as_tor("heal", targets=[wolf], amount=1).status == 200
    assert party.as_mira("heal", targets=[wolf], amount=1).status == 403
    party.table.do("edit_creature", target=party.tor, owner=party.mira)
    assert party.as_mira("heal", targets=[wolf, party.tor], amount=1).status == 200


def test_a_player_ends_only_their_own_turn_and_a_second_tap_is_stale(party):
    party.table.do("start_encounter", initiative={party.mira: 20, party.tor: 10})
    assert party.as_tor("next_turn").status == 403
    assert party.as_tor("next_turn", seen={"round": 1, "turn": party.tor}).status == 409
    seen = {"round": 1, "turn": party.mira}
    assert [party.as_mira("next_turn", seen=seen).status for _ in range(2)] == [200, 409]
    assert party.table.state()["encounter"]["turn"] == party.tor


def test_a_player_cannot_take_over_anothers_concentration(party):
    fields = {"targets": [party.mira], "name": "bless", "concentration": True}
    assert party.as_mira("add_effect", source=party.tor, **fields).status == 403
    assert party.as_mira("add_effect", source=party.mira, **fields).status == 200


def test_a_friend_accepts_healing_but_only_the_gm_accepts_damage(party):
    for kind, status in (("heal", 200), ("damage", 403)):
        party.as_mira("offer", source=party.mira, target=party.tor, kind=kind, amount=3)
        [offer] = party.table.creature(party.tor)["offers"]
        assert party.as_mira("accept_offer", target=party.tor, offer=offer["id"]).status == 403
        assert party.as_tor("accept_offer", target=party.tor, offer=offer["id"]).status == status


@pytest.mark.parametrize(
    "extra", [{"kind": "monster"}, {"hidden": True}, {"count": 2}, {"initiative": 20}, {"notes": "x"}]
)
def test_the_join_link_makes_one_plain_character(party, extra):
    token = party.table.tokens["join"]
    assert party.table.send("add_creature", token, name="Ana", max_hp=9).status == 200
    assert party.table.send("add_creature", token, name="Ana", max_hp=9, **extra).status == 403


@pytest.mark.parametrize("type", ["next_turn", "ready"])
def test_a_player_types_no_dice_for_the_saves_that_ending_a_turn_rolls(party, type):
    party.table.do("start_encounter", initiative={party.mira: 20, party.tor: 10})
    fields = {"target": party.mira} if type == "ready" else {}
    assert party.as_mira(type, rolls=[20], **fields).status == 403
    assert party.as_mira(type, **fields).status == 200


@pytest.mark.parametrize(
    ("hold", "follower", "status"), [("ready", "ogre", 200), ("ready", "assassin", 403), ("delay", "ogre", 403)]
)
def test_a_player_takes_a_readied_action_on_a_turn_that_they_can_see(local, hold, follower, status):
    party = Party(local.campaign("pf1"))
    party.table.do("start_encounter", initiative={party.mira: 20, getattr(party, follower): 15, party.tor: 10})
    party.as_mira(hold, target=party.mira)
    assert party.as_tor("act_now", target=party.mira).status == 403
    assert party.as_mira("act_now", target=party.mira).status == status


def test_a_link_that_is_replaced_while_its_command_waits_for_the_lock_changes_nothing(party):
    visit = Visit(party.snapshot, party.snapshot.links["gm"])
    links.replace_link(party.table.id, "gm")
    with pytest.raises(Problem, match="does not work any more"):
        play(visit, read_submission({"type": "damage", "targets": [party.mira], "amount": 1}))
    assert party.snapshot.table.creatures[party.mira].hp == 30
