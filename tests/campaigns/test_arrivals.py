import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from campaigns.models import Applicant, LogEntry
from campaigns.seats import applicants
from campaigns.views import arrivals
from tests.campaigns.tables import Page, new_client

NEWCOMER = {"type": "add_creature", "name": "Wren", "max_hp": 12}


@pytest.fixture
def gm(party):
    return Page(party.table.links["gm"])


@pytest.fixture
def phone(party):
    return Page(party.table.links["join"])


def poll(phone):
    return phone.get("answered")


def code_on(response):
    return re.search(r'class="code figure">(\w+)<', response.text)[1]


def test_the_join_page_lists_only_visible_player_characters_by_their_public_names(party, phone):
    party.table.add("Spy", max_hp=9, hidden=True)
    party.table.add("Retired", max_hp=9)
    party.table.do("edit_creature", target=party.table.state()["creatures"][-1]["id"], archived=True)
    party.table.add("Prince Aldous", max_hp=9, alias="Al")
    assert re.findall("<bdi>(.*?)</bdi>", phone.get("seats").text) == ["Goblin ambush", "Mira", "Tor", "Al"]


def test_a_second_scan_goes_straight_back_unless_the_character_is_dead(party, phone):
    wren = party.table.add("Wren", max_hp=12)
    seat = phone.post("seats/take", {"character": wren})["HX-Redirect"]
    assert phone.get("seats")["Location"] == seat
    assert "Your seat" in phone.get("seats", again="").text
    party.table.do("kill", target=wren)
    assert "Make a new character" in phone.get("seats").text


@pytest.mark.parametrize(("creature", "status"), [("ogre", 403), ("assassin", 404)])
@pytest.mark.parametrize("joining", ["true", "false"])
def test_a_monster_cannot_be_taken_or_asked_for(party, gm, phone, creature, status, joining):
    gm.post("invite/joining", {"open": joining})
    assert phone.post("seats/take", {"character": getattr(party, creature)}).status_code == status
    assert not party.snapshot.waiting


def test_a_taken_seat_opens_only_to_the_phone_that_the_gm_lets_in(party, gm, phone):
    other = Page(party.table.links["join"])
    phone.post("seats/take", {"character": party.mira})
    assert poll(phone).status_code == 204
    gm.post("invite/let-in", {"code": code_on(phone.get("waiting"))})
    assert "Not let in" in other.get("waiting").text
    assert poll(phone).status_code == 200
    assert phone.get("waiting")["Location"] == urlsplit(party.miras["link"]).path


def test_a_free_seat_is_asked_for_while_joining_is_closed(party, gm, phone):
    wren = party.table.add("Wren", max_hp=12)
    gm.post("invite/joining", {"open": "false"})
    assert phone.post("seats/take", {"character": wren})["HX-Redirect"].endswith("waiting")
    assert f"player-{wren}" not in party.snapshot.links
    assert phone.post("seats/new", NEWCOMER).status_code == 403


def test_a_phone_that_is_turned_away_is_told(party, gm, phone):
    phone.post("seats/take", {"character": party.mira})
    gm.post("invite/turn-away", {"code": party.snapshot.waiting[0].code})
    assert poll(phone).status_code == 200
    assert "Not let in" in phone.get("waiting").text


def test_another_campaigns_gm_cannot_answer_an_applicant(local, party, phone):
    phone.post("seats/take", {"character": party.mira})
    stranger = Page(local.campaign().links["gm"])
    assert stranger.post("invite/let-in", {"code": party.snapshot.waiting[0].code}).status_code == 404
    assert poll(phone).status_code == 204


def test_a_retried_new_character_is_made_once_and_its_key_soon_opens_nothing(party, phone, monkeypatch):
    key = {"Bloodied-Key": "page-1"}
    first, second = (phone.post("seats/new", NEWCOMER, **key) for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert LogEntry.objects.filter(key="page-1").count() == 1
    monkeypatch.setattr(arrivals, "RETRY_WINDOW", timedelta(0))
    assert phone.post("seats/new", NEWCOMER, **key).status_code == 409


def test_a_tv_keeps_its_code_until_it_runs_out(gm):
    tv = new_client()
    code = code_on(tv.get("/"))
    assert code_on(tv.get("/")) == code
    Applicant.objects.update(expires_at=timezone.now())
    assert gm.post("invite/pair", {"code": code}).status_code == 404
    assert tv.get("/paired").status_code == 200
    assert code_on(tv.get("/")) != code


def test_the_bare_address_offers_the_way_back_while_the_seat_exists(party, gm):
    mira = Page(party.miras["link"])
    page = mira.client.get("/").text
    assert f'href="{mira.base}"' in page
    assert "Goblin ambush" not in page
    gm.post("invite/free", {"character": party.mira})
    assert code_on(mira.client.get("/"))


def test_a_code_is_taken_as_people_type_it(gm):
    Applicant.objects.create(code="A3K79", expires_at=timezone.now() + applicants.LIFETIME)
    assert gm.post("invite/pair", {"code": " a۳k-٧۹"}).status_code < 300


def test_codes_are_drawn_only_for_this_machines_own_addresses(gm, monkeypatch):
    monkeypatch.setattr("campaigns.hosting.addresses.other_urls", lambda: ["http://wired.test:8000"])
    assert 'value="http://wired.test:8000/link/' in gm.get("invite?address=http://wired.test:8000").text
    assert "elsewhere.test" not in gm.get("invite?address=http://elsewhere.test").text


def test_a_seats_own_code_works_while_joining_is_closed(party, gm):
    wren = party.table.add("Wren", max_hp=12)
    gm.post("invite/joining", {"open": "false"})
    link = re.search(r'value="(http[^"]+)"', gm.post("invite/own-code", {"character": wren}).text)[1]
    assert Page(link).base.endswith(f"/player-{wren}/")
