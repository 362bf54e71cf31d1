"""What is erased, or was never wholly imported, leaves nothing in the database or on the disk."""

import gzip
import io
import json
import shutil
import signal
import subprocess
from itertools import pairwise
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import OperationalError
from django.utils import timezone

from campaigns.hosting import limits
from campaigns.library import entries
from campaigns.models import Campaign, LibraryEntry, LogEntry
from campaigns.seats import lifecycle
from campaigns.state import snapshots, space
from campaigns.transfer import archive, erasing
from tests.campaigns.tables import Page
from tests.campaigns.test_archive import exported
from tests.campaigns.test_host import post
from tests.hosting.helpers import database_of, printed, sql, sqlite_only
from tests.servers import HOST_KEY, Table, accepted, wait_for

SECRET = "The butler did it. "


def lengthened(file, entries):
    """An export that ends with a command and its undo, with those two repeated."""
    file = json.loads(file)
    *start, command, undo = file["log"]
    for version in range(command["version"], entries, 2):
        start.append(command | {"version": version})
        start.append(undo | {"version": version + 1, "record": undo["record"] | {"moves": version}})
    return json.dumps(file | {"log": start}).encode()


def long_export(server, entries):
    table = server.campaign(name="Short")
    table.do("edit_creature", target=table.add("Mira", max_hp=9), notes="x" * 2000)
    table.do("undo")
    return lengthened(exported(table), entries).replace(b"x" * len(SECRET), SECRET.encode()).replace(b"Short", b"Long")


def rows():
    return {model: model.objects.count() for model in apps.get_app_config("campaigns").get_models()}


def on_disk(server):
    return b"".join(
        path.read_bytes() for path in server.data.glob("bloodied.sqlite3*") if path.suffix != ".sqlite3-shm"
    )


@pytest.mark.storage
def test_only_a_deleted_campaign_is_erased_and_only_with_the_box_ticked(host, local):
    kept = local.campaign(name="Kept")
    kept.add("Tor", max_hp=9)
    entries.add(snapshots.current(kept.id), [("pf1", {"name": "Newt", "max_hp": 1})])
    before = rows()
    table = local.campaign(name="Ashes")
    table.join(table.add("Mira", max_hp=9))
    Page(table.links["gm"]).post("encounters/new", {"name": "Wolves"})
    entries.add(snapshots.current(table.id), [("pf1", {"name": "Orc", "max_hp": 1})])
    assert post(host, f"{table.id}/erase", sure="on").status_code == 404
    post(host, f"{table.id}/delete")
    assert f"{table.id}/erase" in host.get("/host/").text
    assert "its own library" in host.get(f"/host/campaigns/{table.id}/erase").text
    assert post(host, f"{table.id}/erase").status_code == 422
    assert "is erased" in post(host, f"{table.id}/erase", sure="on").text
    assert rows() == before
    assert post(host, f"{table.id}/bring-back").status_code == 404


def test_erasing_spares_the_hosts_library(local):
    snapshot = lifecycle.create_campaign(lifecycle.NewCampaign("Ashes", "pf1", library="shared"))
    entries.add(snapshot, [("pf1", {"name": "Newt", "max_hp": 1})])
    lifecycle.delete(snapshot.id)
    assert erasing.erase(snapshot.id)
    assert (Campaign.objects.count(), LibraryEntry.objects.count()) == (0, 1)


@pytest.mark.storage
def test_an_import_stopped_by_ctrl_c_leaves_nothing_and_is_never_offered(party, monkeypatch):
    file, before = exported(party.table), rows()

    def interrupt(campaign_id, *rest):
        assert not erasing.deleted().exists()
        assert not lifecycle.undelete(campaign_id)
        erasing.clear_up()  # Which must spare an import that is alive.
        assert Campaign.objects.filter(id=campaign_id).exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(archive, "_finish", interrupt)
    with pytest.raises(KeyboardInterrupt):
        archive.import_campaign(io.BytesIO(file))
    assert rows() == before


def test_other_tables_get_a_turn_after_every_few_rows_of_an_import_or_an_erasure(local, monkeypatch):
    file = long_export(local, 500)
    counts = [LogEntry.objects.count()]
    monkeypatch.setattr(space, "give_way", lambda: counts.append(LogEntry.objects.count()))
    campaign_id = archive.import_campaign(io.BytesIO(file)).id
    lifecycle.delete(campaign_id)
    erasing.erase(campaign_id)
    assert (max(counts), counts[-1]) == (counts[0] + 499, counts[0])
    assert max(abs(after - before) for before, after in pairwise(counts)) <= 200


@sqlite_only
def test_an_import_stops_short_of_filling_the_disk(local, monkeypatch):
    file, before = long_export(local, 300), rows()
    free = iter([space.RESERVE, space.RESERVE, space.RESERVE - 1])
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=next(free)))
    with pytest.raises(OperationalError, match="disk is full"):
        archive.import_campaign(io.BytesIO(file))
    assert rows() == before


@pytest.mark.storage
def test_an_import_that_the_first_release_left_unfinished_is_cleared_up_and_a_deleted_campaign_is_not(party, local):
    empty, played = local.campaign(), local.campaign()
    played.add("Mira", max_hp=9)
    Campaign.objects.update(deleted_at=timezone.now())
    Campaign.objects.filter(id=party.table.id).update(version=0)
    assert {campaign.id for campaign in erasing.deleted()} == {empty.id, played.id}
    erasing.clear_up()
    assert set(Campaign.objects.values_list("id", flat=True)) == {empty.id, played.id}


@sqlite_only
def test_erasing_and_a_killed_import_give_the_disk_back(new_server, tmp_path):
    server = new_server().start()
    file = long_export(server, 1500)
    too_large_to_send_plain = file.ljust(limits.UPLOADS["import"] + 1)
    table = Table(server, **accepted(server.api("/campaigns/import", HOST_KEY, too_large_to_send_plain)))
    assert len(on_disk(server)) > 4 * limits.MB
    backup = printed(server.run("backup")).split("/")[-1].strip()
    sql(database_of(server), f"UPDATE campaigns_campaign SET deleted_at = '2027-01-01' WHERE id = '{table.id}'")
    assert backup in printed(server.run("erase", table.id))
    assert len(on_disk(server)) < limits.MB
    assert SECRET.encode() not in on_disk(server)
    server.stop()

    (tmp_path / "long.gz").write_bytes(gzip.compress(file, 1))
    command = [*server.command, "import", tmp_path / "long.gz", "--data", server.data]
    with subprocess.Popen(command, env=server.environment) as importing:
        wait_for(lambda: database_of(server).stat().st_size > limits.MB, "the import to be under way")
        importing.kill()
    assert importing.returncode == -signal.SIGKILL
    server.start()
    wait_for(lambda: len(on_disk(server)) < limits.MB, "the disk to be given back")
    assert sql(database_of(server), "SELECT name FROM campaigns_campaign") == [("Short",)]
