"""A damaged database is found, is named with the way back, and never displaces a good backup."""

import os
import shutil
import sqlite3
from pathlib import Path

import pytest
from django.db import OperationalError, connection

from campaigns.hosting import integrity, writers
from campaigns.hosting.environment import HostingError
from campaigns.state import storage
from campaigns.upkeep import backups, copying, restoring
from campaigns.upkeep.backups import Damaged, Reason
from tests.hosting.helpers import database_of, one_sentence, printed, serve_again, sql, sqlite_only
from tests.servers import HOST_KEY, wait_for

pytestmark = sqlite_only

PAGE = 4096
YESTERDAYS = "2000-01-01-000000.000_daily.sqlite3"


def zero(path, offset, length):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(bytes(length))


def zero_a_page_of_the_log(path):
    zero(path, path.read_bytes().rindex(b'{"type":"damage"') // PAGE * PAGE, PAGE)


def garble_a_value(path):
    """Every page still fits its neighbours, so SQLite's own check passes."""
    zero(path, path.read_bytes().index(b'{"type":"damage"') + 3, 5)
    assert sql(path, "PRAGMA integrity_check") == [("ok",)]


def files_in(folder):
    return sorted(path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")


@pytest.mark.parametrize(
    "spoil",
    [
        zero_a_page_of_the_log,
        garble_a_value,
        lambda path: os.truncate(path, path.stat().st_size // 2),
        lambda path: os.truncate(path, 0),
    ],
)
@pytest.mark.parametrize("reason", [Reason.DAILY, Reason.UPGRADE, Reason.MANUAL])
def test_damage_is_not_backed_up_and_the_newest_sound_backup_is_named(database, monkeypatch, spoil, reason):
    good = backups.make(reason)
    spoil(database)
    copied_damage = Path(shutil.copy(database, backups.folder() / f"2999-01-01-000000.000_{reason}.sqlite3"))
    monkeypatch.setitem(backups.KEEP, reason, 1)
    with pytest.raises(Damaged, match=f"bloodied restore {good.name}"):
        backups.make(reason)
    assert backups.existing() == [good, copied_damage]
    with pytest.raises(HostingError, match="is damaged"):
        restoring.restore(copied_damage)


def test_the_console_the_hosts_page_and_the_backup_command_name_damage_and_the_way_back_works(new_server):
    server = new_server().start()
    table = server.campaign()
    mira = table.add("Mira", max_hp=99)
    table.do("damage", targets=[mira], amount=60)
    server.stop()
    [(root,)] = sql(database_of(server), "SELECT rootpage FROM sqlite_master WHERE name = 'campaigns_logentry'")
    shutil.rmtree(server.data / "backups", ignore_errors=True)
    (server.data / "backups").mkdir()
    shutil.copy(database_of(server), server.data / "backups" / YESTERDAYS)
    zero(database_of(server), (root - 1) * PAGE, PAGE)  # The whole log is out of reach.

    server.start()
    way_back = f"bloodied restore {YESTERDAYS}"
    assert way_back in server.request("/host/", headers={"Cookie": f"bloodied_host={HOST_KEY}"}).body.decode()
    wait_for(lambda: way_back in server.log, "the console's warning")
    assert way_back in one_sentence(server.run("backup"))
    refused = server.api(f"/campaigns/{table.id}/export", table.tokens["gm"])
    assert (refused.status, "damaged" in refused.json["message"]) == (503, True)
    server.stop()
    assert files_in(server.data / "backups") == [YESTERDAYS]

    database_of(server).write_bytes(b"")
    assert way_back in one_sentence(serve_again(server))
    assert "work again" in printed(server.run("restore", YESTERDAYS))
    server.start()
    assert table.creature(mira)["hp"] == 39


def test_a_missing_database_is_a_new_install_only_where_there_are_no_backups(database):
    good = backups.make(Reason.DAILY)
    database.unlink()
    with pytest.raises(HostingError, match=good.name):
        backups.require_not_lost()
    good.unlink()
    backups.require_not_lost()


def test_a_backup_made_by_a_clock_that_is_behind_is_not_pruned_at_once(database, monkeypatch):
    monkeypatch.setitem(backups.KEEP, Reason.DAILY, 1)
    backups.make(Reason.DAILY).rename(backups.folder() / "2999-01-01-000000.000_daily.sqlite3")
    assert [backups.make(Reason.DAILY)] == backups.existing()


@pytest.mark.parametrize("target", ["elsewhere.sqlite3", "data/backups/x_daily.sqlite3", "data/bloodied.sqlite3"])
def test_what_a_killed_copy_left_is_cleared_up(database, tmp_path, target):
    backups.folder().mkdir()
    before = files_in(tmp_path)
    killed = copying.whole(tmp_path / target)
    Path(f"{killed.__enter__()}-journal").touch()
    assert files_in(tmp_path) != before
    copying.clear_up()
    assert files_in(tmp_path) == before


def test_an_interrupted_restore_leaves_the_database_as_it_was(database, monkeypatch):
    backup, before = backups.make(Reason.MANUAL), database.read_bytes()

    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(copying, "copy_database", interrupt)
    with pytest.raises(KeyboardInterrupt):
        restoring.restore(backup)
    assert database.read_bytes() == before
    assert [name for name in files_in(database.parent) if not name.endswith(".sqlite3")] == []


def test_a_backup_goes_to_and_comes_from_a_windows_share(database, tmp_path, monkeypatch):
    # There, a path's URI names the server, which SQLite refuses.
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://nas{path.as_posix()}")
    copy = backups.make(Reason.MANUAL, tmp_path / "100% #1.sqlite3")
    assert sql(copy, "PRAGMA journal_mode") == [("delete",)]  # A log would need shared memory.
    restoring.restore(copy)
    assert integrity.fault(database) is None


def test_a_backup_is_of_one_moment_and_keeps_no_writer_waiting(database, monkeypatch):
    sql(database, "PRAGMA journal_mode=WAL")
    monkeypatch.setattr(copying, "PAGES_AT_ONCE", 10)
    count, hits = "SELECT count(*) FROM campaigns_secret", []
    before = sql(database, count)

    def hit(_file):
        assert len(hits) < 1000, "each hit restarts the copy"
        with integrity.opened(database, timeout=0) as table:
            hits.append(table.execute("INSERT INTO campaigns_secret VALUES (?, '')", [len(hits)]).rowcount)

    monkeypatch.setattr(os, "fsync", hit)
    assert sql(backups.make(Reason.MANUAL), count) == before
    assert len(hits) > 3


def test_every_connection_asks_macos_to_empty_the_drives_cache(db, database):
    with integrity.opened(database) as own, connection.cursor() as djangos:
        assert [each.execute("PRAGMA fullfsync").fetchone() for each in (own, djangos)] == [(1,), (1,)]


def test_writers_in_two_processes_take_turns(db, settings, monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE", 0)
    with storage.one_writer():
        pass
    with integrity.opened(settings.DATA_DIR / writers.LOCK_FILE, timeout=0) as other_process:
        with storage.one_writer():
            with storage.transaction():
                pass
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other_process.execute("BEGIN IMMEDIATE")
        other_process.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"), storage.one_writer():
            pass
