"""Experience, recaps and the spreadsheet count what really happened, once."""

import csv
import json
import re

import pytest

from campaigns.audience.viewer import Viewer
from campaigns.history import browsing, experience, search
from campaigns.history.experience import earnings
from campaigns.history.recap import recap
from campaigns.models import Campaign, Role
from campaigns.state import snapshots
from tests.campaigns.tables import Page
from tests.releases.record import HERE
from tests.servers import HOST_KEY, accepted

GM = Viewer(Role.GM)


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


def bandit(party, **more):
    return party.table.add("Bandit", kind="monster", max_hp=9, xp=100, **more)


def start(party, *fighters, **more):
    party.table.do("start_encounter", initiative=dict.fromkeys(fighters, 10), **more)
    return party.snapshot.table.encounter.id


def hit(party, target, amount, **more):
    return party.table.do("damage", targets=[target], amount=amount, **more)["version"]


def win(party, foe, *heroes):
    fight = start(party, *heroes, foe)
    hit(party, foe, 9)
    party.table.do("end_encounter")
    return fight


def refund(gm, version, target, **more):
    assert gm.post(f"log/{version}/refund", {"target": target, **more}).status_code == 204


def totals(party):
    return [total.total for total in earnings(party.snapshot).totals]


def charts(party, fight):
    return [[moment.hp for moment in hero.moments] for hero in recap(party.snapshot, GM, fight).heroes]


def test_removing_the_last_fights_corpse_does_not_pay_for_it_again(party):
    corpse = bandit(party)
    win(party, corpse, party.mira, party.tor)
    fight = start(party, party.mira, party.tor, party.ogre)
    party.table.do("remove_creature", target=corpse)
    party.table.do("end_encounter")
    assert (totals(party), recap(party.snapshot, GM, fight).defeated) == ([50, 50], 0)


@pytest.mark.storage
def test_a_foe_who_falls_twice_is_paid_for_by_the_first_fall_that_stands(party, gm):
    foe = bandit(party)
    start(party, party.mira, foe)
    blow = hit(party, foe, 9)
    party.table.do("end_encounter")
    refund(gm, blow, foe)
    assert totals(party) == [0, 0]
    win(party, foe, party.tor)
    party.table.do("set_hp", target=foe, hp=9)
    third = win(party, foe, party.mira)
    assert (totals(party), recap(party.snapshot, GM, third).experience) == ([0, 100], None)


def test_a_later_fight_pays_once_an_earlier_fall_is_refunded(party, gm):
    foe = bandit(party)
    start(party, party.mira, foe)
    blow = hit(party, foe, 9)
    party.table.do("end_encounter")
    party.table.do("set_hp", target=foe, hp=9)
    win(party, foe, party.tor)
    assert totals(party) == [100, 0]
    refund(gm, blow, foe)
    assert totals(party) == [0, 100]
    party.table.do("undo")
    assert totals(party) == [100, 0]


def test_a_hero_who_sits_out_takes_no_share(party):
    foe = bandit(party)
    fight = start(party, party.mira, foe)
    party.table.do("temp_hp", targets=[party.tor], amount=3)
    hit(party, foe, 9)
    party.table.do("end_encounter")
    assert (totals(party), charts(party, fight)) == ([100, 0], [[30]])


def test_nor_one_who_withdraws_before_it_begins_but_one_who_flees_does(party):
    foe = bandit(party)
    start(party, party.mira, party.tor, foe, gather=True)
    party.table.do("leave_encounter", targets=[party.tor])
    party.table.do("begin_encounter")
    hit(party, foe, 9)
    party.table.do("end_encounter")
    assert totals(party) == [100, 0]
    foe = bandit(party)
    start(party, party.mira, party.tor, foe)
    party.table.do("leave_encounter", targets=[party.tor])
    hit(party, foe, 9)
    party.table.do("end_encounter")
    assert totals(party) == [150, 50]


def test_the_dead_in_the_order_neither_pay_nor_share(party):
    corpse = bandit(party, wear={"dead": True})
    party.table.do("kill", target=party.tor)
    win(party, bandit(party), party.mira, party.tor, corpse)
    assert totals(party) == [100, 0]


@pytest.mark.storage
def test_awards_and_starting_totals_follow_undo(party, gm):
    both = [party.mira, party.tor]
    gm.do("award_experience", targets=both, amount=900, starting="true")
    gm.do("award_experience", targets=both, amount=40, name="Saved the miller")
    assert totals(party) == [940, 940]
    gm.do("award_experience", targets=party.tor, amount=300, starting="true")
    assert totals(party) == [940, 340]
    assert re.search("300 to start with, 40 since.*Saved the miller", gm.get("experience").text, re.DOTALL)
    for move, expected in (("undo", [940, 940]), ("undo", [900, 900]), ("redo", [940, 940])):
        party.table.do(move)
        assert totals(party) == expected


def test_the_pages_of_rows_add_up_to_the_total(party, gm, monkeypatch):
    monkeypatch.setattr(experience, "PAGE", 2)
    for amount in (1, 2, 3):
        win(party, bandit(party), party.mira)
        party.table.do("award_experience", targets=[party.mira], amount=amount)
    address, rows = "experience", []
    while address:
        page = gm.client.get(gm.base + address).text
        rows += map(int, re.findall(r"(\d+) XP each", page))
        address = "".join(re.findall(r'hx-get="(experience\?before=\d+)"', page))
    assert (rows, totals(party)) == ([3, 100, 2, 100, 1, 100], [306, 0])


def test_a_hit_that_is_moved_after_the_fight_reaches_its_recap(party, gm):
    fight = start(party, party.mira, party.tor, party.ogre)
    wrong = hit(party, party.mira, 25)
    hit(party, party.mira, 2)
    party.table.do("end_encounter")
    assert recap(party.snapshot, GM, fight).closest_call.name == "Mira"
    later = start(party, party.mira, party.tor, party.ogre)
    refund(gm, wrong, party.mira, move_to=party.tor)
    story = recap(party.snapshot, GM, fight)
    assert ([hero.taken for hero in story.heroes], story.closest_call.name) == ([2, 25], "Tor")
    assert charts(party, fight) == [[30, 28], [40, 15]]
    assert [hero.taken for hero in recap(party.snapshot, GM, later).heroes] == [0, 0]
    refund(gm, party.snapshot.version, party.tor)
    assert charts(party, fight) == [[30, 28], [40]]


def test_a_killing_blow_that_is_moved_after_the_fight_moves_the_experience(party, gm):
    wrong, right = bandit(party), party.table.add("Captain", kind="monster", max_hp=9, xp=450)
    start(party, party.mira, wrong, right)
    blow = hit(party, wrong, 9)
    party.table.do("end_encounter")
    assert totals(party) == [100, 0]
    refund(gm, blow, wrong, move_to=right)
    assert totals(party) == [450, 0]


@pytest.mark.parametrize("ruleset", ["pf1", "5e2024"])
def test_a_refunded_hit_is_no_close_call_and_leaves_the_chart(local, ruleset):
    table = local.campaign(ruleset)
    mira = table.add("Mira", max_hp=30)
    table.do("start_encounter", initiative={mira: 3})
    wrong = table.do("damage", targets=[mira], amount=31)["version"]
    table.do("next_turn")
    table.do("temp_hp", targets=[mira], amount=1)
    refund(Page(table.links["gm"]), wrong, mira)
    snapshot = snapshots.current(table.id)
    story = recap(snapshot, GM, snapshot.table.encounter.id)
    assert story.closest_call is None
    assert {(moment.hp, moment.health) for moment in story.heroes[0].moments} == {(30, "healthy")}


def test_refunding_a_scratch_does_not_undo_a_death_on_the_chart(party, gm):
    fight = start(party, party.mira, party.tor)
    scratch = hit(party, party.mira, 1)
    party.table.do("kill", target=party.mira)
    party.table.do("end_encounter")
    party.table.do("set_hp", target=party.mira, hp=5)
    refund(gm, scratch, party.mira)
    assert recap(party.snapshot, GM, fight).heroes[0].died


def test_the_spreadsheet_leaves_out_refunded_hits(party, gm):
    def damage():
        rows = csv.DictReader(gm.get("log.csv").content.decode("utf-8-sig").splitlines())
        return [(int(row["Damage"]), row["Refunded"]) for row in rows if row["Damage"]]

    version = party.table.do("damage", targets=[party.mira, party.tor], amount=7)["version"]
    refund(gm, version, party.mira)
    assert damage() == [(7, "Mira")]
    party.table.do("undo")
    assert damage() == [(14, "")]


def test_a_request_with_an_older_snapshot_changes_no_total(party):
    foe = bandit(party)
    fight = start(party, party.mira, foe)
    older = party.snapshot
    hit(party, foe, 9)
    party.table.do("end_encounter")
    assert totals(party) == [100, 0]
    assert not recap(older, GM, fight).over
    assert totals(party) == [100, 0]


@pytest.mark.parametrize("ruleset", ["pf1", "5e2014", "5e2024"])
def test_the_first_releases_logs_are_tallied_as_their_recaps_say(local, ruleset):
    file = (HERE / "1.0.0" / f"{ruleset}.bloodied.json").read_bytes()
    snapshot = snapshots.current(accepted(local.api("/campaigns/import", HOST_KEY, file))["id"])
    fought = {row["fight"] for row in json.loads(file)["log"]} - {""}
    assert {fight.id for fight in browsing.fights(snapshot)} == fought
    assert all(recap(snapshot, GM, fight).heroes for fight in fought)
    found = earnings(snapshot)
    for row in found.page.rows:
        assert row.each == getattr(recap(snapshot, GM, row.fight).experience, "each", 0)
    Campaign.objects.update(tallied=0)
    assert earnings(snapshot) == found


@pytest.mark.storage
def test_a_search_across_chapters_misses_nothing(party, monkeypatch):
    monkeypatch.setattr(search, "CHAPTER", 4)
    monkeypatch.setattr(browsing, "PAGE", 2)
    wanted = [2]
    for gap in (0, 9, 0, 3, 1, 4):
        for _ in range(gap):
            party.table.do("heal", targets=[party.mira], amount=1)
        wanted.append(hit(party, party.tor, 1))
        found, before = [], party.snapshot.version + 1
        while before:
            page = browsing.page(party.snapshot, GM, browsing.Search(name="TOR", before=before))
            found, before = found + [line.version for line in page.lines], page.before
        assert found == wanted[::-1]


def test_a_foe_who_is_brought_back_and_refunded_was_not_defeated(party, gm):
    foe = bandit(party)
    start(party, party.mira, foe)
    blow = hit(party, foe, 9)
    cleared = party.table.do("end_encounter", clear=True)["version"]
    party.table.do("bring_back", entry=cleared, target=foe)
    assert totals(party) == [100, 0]
    refund(gm, blow, foe)
    assert totals(party) == [0, 0]


def test_an_encounter_is_played_once_it_is_started_or_brought_in(party):
    start(party, party.mira, plan="ambush")
    party.table.do("reinforce", initiative={party.ogre: 3}, plan="guards")
    assert browsing.plans_played(party.snapshot) == {"ambush", "guards"}
    party.table.do("end_encounter")
    assert browsing.plans_played(party.snapshot) == {"ambush", "guards"}
