"""A seat works only while its hero is a player character at the table, and nobody is left waiting in vain."""

import re
from urllib.parse import urlsplit

import pytest

from campaigns.live.rooms import Audience
from campaigns.models import Role, Seat
from campaigns.play.playing import play
from campaigns.play.submissions import read_submission
from campaigns.problems import Problem
from campaigns.seats import lifecycle, links
from campaigns.seats.access import Visit
from tests.campaigns.tables import Page, new_client
from tests.promises.visitors import ENDINGS

every_ending = pytest.mark.parametrize("ending", ENDINGS)


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


@pytest.fixture
def phone(party):
    return Page(party.table.links["join"])


def own_code(gm, hero):
    return re.search(r'value="(http[^"]+)"', gm.post("invite/own-code", {"character": hero}).text)[1]


@every_ending
def test_an_open_page_and_a_tap_on_its_way_end_with_the_seat(party, ending):
    visit = Visit(party.snapshot, party.snapshot.links[f"player-{party.mira}"])
    page = Audience(visit, "en", party.snapshot)
    ENDINGS[ending](party.table, party.mira)
    assert not page.admitted(party.snapshot)
    with pytest.raises(Problem) as refusal:
        play(visit, read_submission({"type": "undo"}))
    assert (refusal.value.status, refusal.value.code) == (401, "seat_ended")
    assert "no longer a player character" in refusal.value.message


@pytest.mark.parametrize("change", [{"absent": True}, {"hidden": True}, {"alias": "Stranger"}])
def test_a_hero_who_sits_out_hides_or_dies_keeps_the_seat(party, change):
    party.table.do("edit_creature", target=party.mira, **change)
    party.table.do("kill", target=party.mira)
    assert Page(party.miras["link"]).get().status_code == 200


@every_ending
def test_the_gm_can_free_an_ended_seat_so_that_it_does_not_come_back(party, gm, ending):
    ENDINGS[ending](party.table, party.mira)
    assert re.search(rf'seat-{party.mira}">((?!<li).)*Mira((?!<li).)*Free seat', gm.get("invite/seats").text, re.DOTALL)
    gm.post("invite/free", {"character": party.mira})
    party.table.do("undo")
    assert party.as_mira("undo").json["error"] == "unknown_token"


def test_a_phone_whose_seat_has_ended_is_offered_the_other_characters(party, phone):
    wren = party.table.add("Wren", max_hp=12)
    seat = phone.post("seats/take", {"character": wren})["HX-Redirect"]
    ENDINGS["made an ally"](party.table, wren)
    assert "Choose a character" in phone.client.get(seat).text
    assert "Wren" not in phone.get("seats").text
    assert phone.post("seats/take", {"character": wren}).status_code == 403


@every_ending
def test_a_request_for_a_seat_ends_with_its_hero(party, gm, phone, ending):
    phone.post("seats/take", {"character": party.mira})
    code = party.snapshot.waiting[0].code
    ENDINGS[ending](party.table, party.mira)
    assert code not in gm.get().text
    assert gm.post("invite/let-in", {"code": code}).status_code in (403, 404)
    assert phone.get("answered").status_code == 200
    assert "Not let in" in phone.get("waiting").text


def test_replacing_the_join_link_tells_a_waiting_phone_and_drops_its_request(party, gm, phone):
    phone.post("seats/take", {"character": party.mira})
    gm.post("invite/replace", {"slot": "join"})
    assert not party.snapshot.waiting
    assert phone.get("answered").status_code != 204
    assert "Ask your GM for the code to scan" in phone.get("waiting").text


def test_a_phone_that_was_let_in_gets_its_seat_though_the_join_link_is_replaced_before_it_looks(party, gm, phone):
    phone.post("seats/take", {"character": party.mira})
    gm.post("invite/let-in", {"code": party.snapshot.waiting[0].code})
    gm.post("invite/replace", {"slot": "join"})
    assert phone.get("waiting")["Location"] == urlsplit(party.miras["link"]).path


def test_an_archived_campaign_takes_no_requests_to_join(party, phone):
    phone.post("seats/take", {"character": party.mira})
    lifecycle.amend(party.table.id, archived=True)
    assert phone.post("seats/take", {"character": party.tor}).status_code == 403
    assert not party.snapshot.waiting
    assert "Mira" not in phone.get("seats").text
    assert phone.get("new-character").status_code == 302
    assert party.as_mira("damage", targets=[party.mira], amount=1).status == 200


def test_a_seat_is_free_until_its_own_code_is_used(party, gm, phone):
    wren = party.table.add("Wren", max_hp=12)
    link = own_code(gm, wren)
    new_client().get(urlsplit(link).path)  # A chat app's preview.
    assert phone.get("seats").text.count("Taken") == 2
    assert "free seat" in gm.get("invite/seats").text
    assert own_code(gm, wren) == link
    Page(link).get()
    assert phone.get("seats").text.count("Taken") == 3
    assert phone.post("seats/take", {"character": wren})["HX-Redirect"].endswith("waiting")


def test_a_seat_whose_code_was_only_shown_is_taken_with_one_tap(party, gm, phone):
    wren = party.table.add("Wren", max_hp=12)
    own_code(gm, wren)
    assert phone.post("seats/take", {"character": wren})["HX-Redirect"].endswith(f"player-{wren}/")
    assert party.snapshot.is_taken(wren)


def test_a_code_that_nobody_has_used_can_be_cancelled(party, gm):
    wren = party.table.add("Wren", max_hp=12)
    link = own_code(gm, wren)
    assert "Cancel code" in gm.get("invite/seats").text
    gm.post("invite/free", {"character": wren})
    assert new_client().get(urlsplit(link).path).status_code == 401


@pytest.mark.parametrize("loss", ["replaced", "deleted"])
@pytest.mark.parametrize("marked", [True, False])
def test_a_dead_overlay_stays_transparent_at_its_page_and_at_its_link(party, loss, marked):
    if not marked:
        Seat.objects.filter(campaign_id=party.table.id, role=Role.OVERLAY).update(token="made-by-the-first-release")
        lifecycle.amend(party.table.id, name="Ashes of Vell")
    link = f"/link/{party.snapshot.links['overlay'].token}"
    stream = Page(link)
    if loss == "replaced":
        links.replace_link(party.table.id, "overlay")
    else:
        lifecycle.delete(party.table.id)
    for answer in (stream.get(), (new_client() if marked else stream.client).get(link)):
        assert answer.status_code in (401, 404)
        assert '<body class="overlay"' in answer.text
