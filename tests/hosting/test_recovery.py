"""Getting back in, and getting back what was deleted, from the command line."""

import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from campaigns.hosting import database, limits
from campaigns.hosting.environment import HostingError
from campaigns.seats import lifecycle
from tests.hosting.helpers import printed


@pytest.mark.storage
def test_a_gm_who_lost_every_link_gets_them_back_even_on_an_ascii_console(new_server):
    server = new_server(BLOODIED_URL="", PYTHONIOENCODING="ascii").start()
    table = server.campaign(name="Wyprawa po żmija")
    listing = printed(server.run("links"))
    assert "Wyprawa po ?mija" in listing
    assert dict(re.findall(r"^  (\w+) +(\S+)$", listing, re.MULTILINE)) == table.links
    assert re.search(r"Host: (\S+)", listing)[1] in server.log


def test_an_export_too_large_to_upload_comes_in_from_the_command_line(new_server, tmp_path):
    server = new_server().start()
    table = server.campaign(name="Ten years")
    table.add("Mira", max_hp=10)
    file = tmp_path / "large.bloodied.json"
    exported = server.api(f"/campaigns/{table.id}/export", table.tokens["gm"]).body
    file.write_bytes(exported.ljust(limits.UPLOADS["import"] + 1))
    assert printed(server.run("import", file)).strip() == "Ten years is now on the host's page."
    assert printed(server.run("links")).count("Ten years") == 2
    file.write_bytes(exported[:-9])
    assert "not whole" in server.run("import", file).stderr
    assert "cannot read" in server.run("import", tmp_path / "missing").stderr


@pytest.fixture
def undelete(db, monkeypatch):
    monkeypatch.setattr(database, "require_present", lambda: None)
    return lambda *id: call_command("undelete", *id, stdout=StringIO())


def test_a_deleted_campaign_comes_back_with_its_links(undelete, client):
    snapshot = lifecycle.create_campaign(lifecycle.NewCampaign(name="Ambush", ruleset="pf1"))
    gm = {"Authorization": f"Bearer {snapshot.links['gm'].token}"}
    lifecycle.amend(snapshot.id, deleted_at=timezone.now())
    assert client.get(f"/api/campaigns/{snapshot.id}", headers=gm).status_code == 404
    assert re.fullmatch(rf"{snapshot.id} +deleted \S+ +Ambush", undelete())
    assert undelete(snapshot.id) == "Ambush is back."
    assert client.get(f"/api/campaigns/{snapshot.id}", headers=gm).status_code == 200
    assert undelete() == "No campaign has been deleted."


def test_an_unknown_id_says_where_to_look(undelete):
    with pytest.raises(HostingError, match="`bloodied undelete` lists them"):
        undelete("nothing")
