from urllib.parse import urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import HOST_LIBRARY, Campaign
from campaigns.state import snapshots
from rules.registry import RULESETS
from tests.campaigns.tables import Page, new_client
from tests.servers import HOST_KEY


def post(client, address, **form):
    return client.post(f"/host/campaigns/{address}", form, headers={"HX-Request": "true"})


def test_the_hosts_link_signs_in_for_a_year_and_leaves_the_address_bar(local):
    client = new_client()
    answer = client.get(f"/host/{HOST_KEY}")
    assert answer["Location"] == "/host/"
    assert answer.cookies["bloodied_host"]["max-age"] == 365 * 24 * 60 * 60
    assert client.get("/")["Location"] == "/host/"


def test_a_wrong_key_opens_nothing(local):
    client = new_client()
    assert client.get("/host/not-the-key").status_code == 401
    assert client.get("/host/").status_code == 401


@pytest.mark.parametrize(("choices", "shared"), [(["shared"], True), (["shared", "own"], False)])
def test_a_new_campaign_opens_on_its_gms_page(host, choices, shared):
    answer = post(host, "new", name="Ashes", ruleset="pf1", library=choices)
    assert host.get(answer["HX-Redirect"]).status_code == 200
    assert (Campaign.objects.get().library == HOST_LIBRARY) is shared


def test_a_blank_name_is_refused_by_field(host):
    answer = post(host, "new", name="  ", ruleset="pf1")
    assert (answer.status_code, answer["Bloodied-Field"]) == (422, "name")
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_game_has_a_demo_in_the_middle_of_a_fight(host, ruleset):
    answer = post(host, "demo", ruleset=ruleset)
    assert host.get(answer["HX-Redirect"]).status_code == 200
    snapshot = snapshots.current(Campaign.objects.get().id)
    assert (snapshot.table.ruleset, snapshot.table.encounter.round) == (ruleset, 2)
    assert not any(entry.record.rolled for entry in snapshot.recent if entry.record.type != "answer")
    assert not any(creature.dead for creature in snapshot.table.creatures.values() if creature.in_party)


def test_a_deleted_campaign_comes_back_with_its_links(host, party):
    link = urlsplit(party.miras["link"]).path
    post(host, f"{party.table.id}/delete")
    assert new_client().get(link).status_code == 404
    assert b"Deleted campaigns: 1" in host.get("/host/").content
    post(host, f"{party.table.id}/bring-back")
    assert Page(link).get().status_code == 200


def test_archiving_closes_joining_and_keeps_seats(host, party):
    post(host, f"{party.table.id}/archive")
    assert not party.snapshot.joining_open
    assert Page(party.miras["link"]).get().status_code == 200
    post(host, f"{party.table.id}/bring-back")
    assert party.snapshot.joining_open


def test_an_exported_campaign_is_imported_as_a_new_one(host, party):
    file = SimpleUploadedFile("campaign.json", Page(party.table.links["gm"]).get("export").getvalue())
    answer = post(host, "import", file=file)
    assert answer.status_code == 200, answer.text
    copy = snapshots.current(Campaign.objects.exclude(id=party.table.id).get().id)
    assert (copy.table, copy.library) == (party.snapshot.table, HOST_LIBRARY)


@pytest.mark.parametrize("form", [{}, {"file": SimpleUploadedFile("notes.txt", b"Buy more dice")}])
def test_importing_anything_else_makes_nothing(host, form):
    assert post(host, "import", **form).status_code == 422
    assert not Campaign.objects.exists()


def test_the_campaign_played_last_comes_first(host, local):
    older = local.campaign(name="Ashes")
    local.campaign(name="Brine")
    older.add("Mira", max_hp=9)
    page = host.get("/host/").text
    assert page.index("Ashes") < page.index("Brine")
