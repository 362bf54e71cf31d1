"""What a player's action does at once, what waits for the GM, and what is refused."""

import pytest

from rules.model import limits

SWORD = {"name": "Sword", "attack": 5, "parts": [{"amount": "1d8"}]}
BLAST = {"name": "Blast", "save": {"ability": "dex", "dc": 30}, "parts": [{"amount": 6}], "cost": {"counter": "Slot"}}
CURE = {"name": "Cure", "heal": "1d8"}
VENOM = {
    "name": "Venom",
    "save": {"ability": "con", "dc": 17},
    "then": {"name": "Burn", "parts": [{"amount": "1d6+9"}]},
}


@pytest.fixture
def party(party):
    counters = [{"name": "Slot", "maximum": 2}]
    party.table.do("edit_creature", target=party.tor, actions=[SWORD, BLAST, CURE], counters=counters)
    party.orc = party.table.add("Orc", kind="monster", max_hp=15)
    return party


def act(party, action, *targets, **fields):
    return party.as_tor("act", **{"source": party.tor, "action": action, "targets": targets} | fields)


def offers(party, target):
    return [offer.id for offer in party.snapshot.table.creatures[target].offers]


def accept(party, target):
    return party.table.send("accept_offer", target=target, offer=offers(party, target)[0])


def slots_used(party):
    return sum(party.snapshot.table.creatures[party.tor].counters_used.values())


def test_help_and_whatever_touches_only_ones_own_lands_at_once(party):
    party.table.do("damage", targets=[party.mira, party.ogre], amount=10)
    act(party, "Cure", party.mira, rolls=[4])
    act(party, {"name": "Bless", "effect": {"preset": "bless"}}, party.mira)
    act(party, "Sword", party.tor, rolls=[15, 3])
    assert (party.hp(party.mira), party.hp(party.tor), len(party.table.creature(party.mira)["effects"])) == (24, 37, 1)
    for action, target in (("Cure", party.ogre), ({"name": "Bane", "effect": {"preset": "bane"}}, party.mira)):
        act(party, action, target)
        assert len(offers(party, target)) == 1


def test_the_dice_show_at_once_and_the_outcome_on_acceptance(party):
    answer = act(party, "Sword", party.ogre, rolls=[12, 7]).json
    assert [event["kind"] for event in answer["events"]] == ["aimed", "rolled", "offered"]
    assert (answer["results"], answer["events"][0]["figures"]["total"], party.hp(party.ogre)) == ([], 17, 59)
    assert (accept(party, party.ogre).json["results"][0]["outcome"], party.hp(party.ogre)) == ("hit", 52)


def test_one_offer_for_all_is_settled_by_any_and_paid_for_then(party):
    act(party, "Blast", party.ogre, party.orc)
    assert (offers(party, party.ogre), slots_used(party)) == (offers(party, party.orc), 0)
    accept(party, party.orc)
    assert (party.hp(party.ogre), party.hp(party.orc), offers(party, party.ogre), slots_used(party)) == (53, 9, [], 1)


def test_one_that_can_no_longer_be_paid_for_stays_open(party):
    for _ in range(3):
        act(party, "Blast", party.ogre)
    assert [accept(party, party.ogre).status for _ in range(3)] == [200, 200, 409]
    assert (party.hp(party.ogre), len(offers(party, party.ogre))) == (47, 1)


@pytest.mark.parametrize("who", ["gm", "tor"])
def test_declining_or_withdrawing_on_one_target_ends_it_for_all(party, who):
    act(party, "Blast", party.ogre, party.orc)
    send, offer = party.table.send if who == "gm" else party.as_tor, offers(party, party.orc)[0]
    assert party.as_mira("decline_offer", target=party.orc, offer=offer).status == 403
    assert send("decline_offer", target=party.orc, offer=offer).status == 200
    assert (offers(party, party.ogre), party.hp(party.ogre), slots_used(party)) == ([], 59, 0)


def test_one_that_is_crowded_out_on_one_target_is_gone_from_all(party):
    act(party, "Blast", party.ogre, party.orc)
    for _ in range(limits.OFFERS_PER_SOURCE):
        act(party, "Sword", party.ogre)
    assert (len(offers(party, party.ogre)), offers(party, party.orc)) == (limits.OFFERS_PER_SOURCE, [])


@pytest.mark.parametrize("end", ["kill", "remove_creature"])
def test_nothing_lands_once_its_source_is_gone(party, end):
    act(party, "Blast", party.ogre, party.orc)
    offer = offers(party, party.orc)[0]
    party.table.do(end, target=party.tor)
    assert party.table.send("accept_offer", target=party.orc, offer=offer).status in (404, 409)
    assert party.hp(party.ogre) == 59


def test_a_target_that_has_left_is_passed_over(party):
    act(party, "Blast", party.ogre, party.orc)
    party.table.do("remove_creature", target=party.orc)
    assert (accept(party, party.ogre).status, party.hp(party.ogre)) == (200, 53)


def test_no_player_accepts_an_action(party):
    act(party, "Blast", party.mira, party.tor)
    for send, target in ((party.as_mira, party.mira), (party.as_tor, party.tor)):
        assert send("accept_offer", target=target, offer=offers(party, target)[0]).status == 403


def test_a_trusted_player_lands_it_and_still_throws_no_foes_die(party):
    party.table.do("set_options", trust_players=True)
    answer = act(party, "Blast", party.ogre, rolls=[999]).json
    assert (answer["results"], party.hp(party.ogre)) == (
        [{"target": party.ogre, "outcome": "failed", "line": None}],
        53,
    )
    tested = next(event for event in answer["events"] if event["kind"] == "tested")
    assert not tested.get("rolls")
    assert tested["figures"].keys() == {"action", "against", "outcome", "test"}


def test_what_a_player_may_not_ask_for(party):
    hidden = {"name": "Hex", "effect": {"name": "hex", "hidden": True}}
    timed = {"name": "Hex", "effect": {"name": "hex", "duration": {"until": "end_of_turn", "of": party.assassin}}}
    forbidden = [{"source": party.mira}, {"source": party.ogre}, {"source": None}, {"group": [party.mira]}]
    forbidden += [{"calls": [call]} for call in ({"die": 1}, {"outcome": "failed"}, {"outcome": "hit"})]
    for fields in (*forbidden, {"roll_all": True}):
        assert act(party, "Blast", party.ogre, **fields).status == 403, fields
    assert act(party, hidden, party.ogre).status == 403
    assert act(party, timed, party.ogre).status == 404
    assert act(party, "Blast", party.assassin).body == act(party, "Blast", "nobody").body
    assert offers(party, party.ogre) == []


def test_typed_dice_stop_at_the_players_own_save(party):
    party.table.do("act", source=party.ogre, action=VENOM, targets=[party.tor])
    answer = party.as_tor("answer", target=party.tor, prompt="save", rolls=[2, 999])
    assert (answer.status, answer.json["results"][0]["outcome"]) == (200, "failed")


@pytest.mark.parametrize("shown", [False, True])
def test_the_dc_and_the_name_are_told_only_when_the_gm_says(party, shown):
    party.table.do("set_options", show_dcs=shown)
    party.table.do("act", source=party.ogre, action=VENOM, targets=[party.tor], shown=shown)
    [prompt] = party.seen_by_tor(party.tor)["prompts"]
    assert (prompt["dc"], prompt["needs"], prompt.get("action")) == ((17, 17, "Venom") if shown else (None,) * 3)
    figures = party.as_tor("answer", target=party.tor, prompt="save", rolls=[18]).json["events"][0]["figures"]
    assert (figures["total"], figures.get("dc"), figures.get("action")) == (
        18,
        *((17, "Venom") if shown else (None,) * 2),
    )


def test_the_blow_that_fells_a_hero_is_told_and_nothing_after_it(party):
    party.table.do("set_options", secret_death_saves=True)
    party.table.do("set_options", trust_players=True)
    maul = SWORD | {"parts": [{"amount": 31}], "then": VENOM}
    felling, later = (act(party, maul, party.mira, outcome="hit").json for _ in range(2))
    assert ([result["outcome"] for result in felling["results"]], later["results"]) == (["hit"], [])
