from campaigns.audience.line_text import line_text
from campaigns.audience.tables import ViewBuilder
from campaigns.audience.viewer import Viewer
from campaigns.models import Role
from tests.campaigns.tables import Party


def tors_log(party):
    return " ".join(map(line_text, ViewBuilder(Viewer(Role.PLAYER, party.tor)).look(party.snapshot).log))


def test_a_player_knows_the_partys_figures_and_a_word_for_a_monster(party):
    party.table.do("damage", targets=[party.mira, party.ogre], amount=29)
    party.table.do("damage", targets=[party.ogre], amount=17)
    ogre = party.seen_by_tor(party.ogre)
    assert party.seen_by_tor(party.mira)["hp"] == 1
    assert ogre["health"] == "bloodied"
    assert not {"hp", "max_hp", "ac", "sheet", "prompts", "status"} & ogre.keys()
    assert "17" not in tors_log(party)


def test_a_hidden_creatures_turn_is_nobodys(party):
    party.table.do("start_encounter", initiative={party.assassin: 20, party.tor: 10})
    encounter = party.table.state(party.tors["token"])["encounter"]
    assert (encounter["turn"], encounter["order"]) == (None, [party.tor])
    events = party.as_tor("damage", targets=[party.tor], amount=3).body.decode()
    assert party.assassin not in events


def test_whoever_sits_out_a_surprise_round_is_not_told_that_they_are_next(local):
    party = Party(local.campaign("pf1"))
    initiative = {party.ogre: 20, party.assassin: 18, party.tor: 15, party.mira: 10}
    party.table.do("start_encounter", initiative=initiative, surprised=[party.tor])
    assert ViewBuilder(Viewer(Role.PLAYER, party.tor)).look(party.snapshot).encounter.up_next == party.mira


def test_revealing_a_creature_reveals_none_of_its_past(party):
    party.table.do("add_effect", targets=[party.assassin], name="haste", duration={"rounds": 1})
    party.table.do("remove_effect", target=party.assassin, name="haste")
    party.table.do("edit_creature", target=party.assassin, hidden=False)
    assert "Assassin" in tors_log(party)
    assert "haste" not in tors_log(party).lower()


def test_hiding_or_renaming_a_creature_covers_its_past(party):
    assert "Ogre" in tors_log(party)
    party.table.do("edit_creature", target=party.ogre, alias="Big shape")
    assert "Ogre" not in tors_log(party)
    party.table.do("edit_creature", target=party.ogre, hidden=True)
    assert "Big shape" not in tors_log(party)


def test_a_hidden_effect_shows_in_nothing_that_its_victim_sees(party):
    before = party.seen_by_tor(party.tor)
    defenses = [{"kind": "vulnerable", "to": "fire"}]
    curse = {"name": "curse", "conditions": ["poisoned"], "ac": -2, "defenses": defenses, "hidden": True}
    party.table.do("add_effect", targets=[party.tor], **curse)
    assert party.seen_by_tor(party.tor) == before
    assert party.as_tor("remove_effect", target=party.tor, name="curse").body == (
        party.as_tor("remove_effect", target=party.tor, name="nothing").body
    )


def test_the_odds_are_the_owners_unless_the_table_shares_them(party):
    party.table.do("damage", targets=[party.mira, party.tor], amount=40)
    assert party.seen_by_tor(party.tor)["death_odds"] > 0
    assert party.seen_by_tor(party.mira)["death_odds"] is None
    party.table.do("set_options", public_odds=True)
    assert party.seen_by_tor(party.mira)["death_odds"] > 0


def test_under_secret_death_saves_dying_stable_and_dead_look_alike(local):
    party = Party(local.campaign("5e2014", secret_death_saves=True))
    party.table.do("damage", targets=[party.mira], amount=30)
    down = party.seen_by_tor(party.mira), tors_log(party)
    assert down[0]["health"] == "down"
    for outcome, status in (("pass", "stable"), ("fail", "dead")):
        for _ in range(3):
            party.table.do("answer", target=party.mira, prompt="death_save", outcome=outcome)
        assert party.table.creature(party.mira)["status"] == status
        assert (party.seen_by_tor(party.mira), tors_log(party)) == down
        for _ in range(3):
            party.table.do("undo")


def test_the_long_fallen_are_left_off_pages_and_kept_in_the_api(party):
    rats = party.table.do("add_creature", name="Rat", kind="monster", max_hp=1, count=50)["created"]
    party.table.do("damage", targets=rats, amount=1)
    view = ViewBuilder(Viewer(Role.GM)).look(party.snapshot)
    assert (len(view.creatures), view.put_away, len(party.table.state()["creatures"])) == (24, 30, 54)


def test_hidden_corpses_push_no_others_off_a_players_page(party):
    party.table.do("kill", target=party.ogre)
    party.table.do("add_creature", name="Rat", kind="monster", max_hp=1, hp=0, count=50, hidden=True)
    assert party.ogre in ViewBuilder(Viewer(Role.PLAYER, party.tor)).look(party.snapshot).creatures


def test_a_hidden_sleep_leaves_its_victim_looking_awake(party):
    before = party.seen_by_tor(party.mira)
    party.table.do("add_effect", targets=[party.mira], name="sleep", conditions=["unconscious"], hidden=True)
    assert party.seen_by_tor(party.mira) == before


def test_an_offer_does_not_name_the_hidden_creature_whose_turn_would_end_it(party):
    party.table.do("start_encounter", initiative={party.assassin: 20, party.tor: 10})
    duration = {"until": "end_of_turn", "of": party.assassin}
    party.table.do("offer", source=party.mira, target=party.tor, kind="temp_hp", amount=3, duration=duration)
    [offer] = party.seen_by_tor(party.tor)["offers"]
    assert party.assassin not in str(offer)


def test_a_blast_shows_its_dice_whether_or_not_it_catches_a_hidden_creature(party):
    def heard(*targets):
        party.table.do("damage", targets=targets, amount="2d6", rolls=[3, 4])
        events = ViewBuilder(Viewer(Role.SCREEN)).look(party.snapshot).log[0].events
        party.table.do("undo")
        return events

    assert heard(party.tor, party.assassin) == heard(party.tor)
    assert heard(party.tor)[0].rolls
    assert not any(event.rolls for event in heard(party.ogre))
