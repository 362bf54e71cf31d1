import re
import shutil
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from campaigns.hosting.environment import HostingError
from campaigns.upkeep import backups, restoring
from campaigns.upkeep.backups import Reason
from tests.hosting.helpers import database_of, one_sentence, printed, serve_again, sql, sqlite_only
from tests.servers import wait_for

pytestmark = sqlite_only

FROM_THE_FUTURE = "INSERT INTO django_migrations (app, name, applied) VALUES ('campaigns', '9999_future', '2999-01-01')"


@pytest.fixture
def played(new_server):
    """A running server where Mira has 23 of 30 hit points."""
    server = new_server().start()
    table = server.campaign()
    mira = table.add("Mira", max_hp=30)
    table.do("damage", targets=[mira], amount=7)
    return server, table, mira


@pytest.fixture
def data(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    sql(tmp_path / "bloodied.sqlite3", "CREATE TABLE anything (x)")
    return tmp_path


def test_a_backup_made_in_play_restores_and_the_restore_can_be_taken_back(played):
    server, table, mira = played
    then = table.state()
    printed(server.run("backup", "copy.sqlite3"))
    table.do("damage", targets=[mira], amount=10)
    assert "stop it before restoring" in one_sentence(server.run("restore", "copy.sqlite3"))
    server.kill()  # Which leaves the second hit in the write-ahead log.

    [replaced] = re.findall(r"\S+before-restore\S+", printed(server.run("restore", "copy.sqlite3")))
    server.start()
    assert table.state() == then
    server.stop()

    printed(server.run("restore", replaced))
    server.start()
    assert table.creature(mira)["hp"] == 13


def test_a_damaged_database_is_refused_and_a_daily_backup_replaces_it(played):
    server, table, mira = played
    server.stop()
    shutil.rmtree(server.data / "backups", ignore_errors=True)  # As on the next day.
    server.start()
    [daily] = wait_for(lambda: list(server.data.glob("backups/*daily.sqlite3")), "the daily backup")
    server.kill()
    database_of(server).write_bytes(b"scrambled" * 1000)

    assert "bloodied restore" in one_sentence(serve_again(server))
    assert daily.name in printed(server.run("restore"))
    printed(server.run("restore", daily.name))
    server.start()
    assert table.creature(mira)["hp"] == 23


def test_a_newer_releases_database_is_refused_untouched(played):
    server, _table, _mira = played
    server.stop()
    sql(database_of(server), FROM_THE_FUTURE)
    before = database_of(server).read_bytes()
    for refused in (serve_again(server), server.run("migrate"), server.run("restore", database_of(server))):
        assert "newer release" in one_sentence(refused)
    assert database_of(server).read_bytes() == before


def test_an_older_database_is_backed_up_before_it_is_migrated(new_server):
    server = new_server()
    server.data.mkdir()
    sql(database_of(server), "CREATE TABLE before_any_migration (x)")
    server.start()
    [backup] = server.data.glob("backups/*before-upgrade.sqlite3")
    assert sql(backup, "SELECT name FROM sqlite_master") == [("before_any_migration",)]


def test_a_backup_never_overwrites_a_file(server, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "there already" in one_sentence(server.run("backup", tmp_path / "notes"))
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_mistyped_folder_is_not_taken_for_an_empty_database(new_server):
    server = new_server()
    assert "no database in" in one_sentence(server.run("backup"))
    assert not server.data.exists()


@pytest.mark.parametrize("content", [None, b"", b"not a database" * 100])
def test_what_is_not_a_backup_is_not_restored(data, content):
    before = (data / "bloodied.sqlite3").read_bytes()
    if content is not None:
        (data / "file").write_bytes(content)
    with pytest.raises(HostingError, match=r"no file|not a backup"):
        restoring.restore(data / "file")
    assert (data / "bloodied.sqlite3").read_bytes() == before


def test_one_backup_is_made_a_day_and_old_ones_are_pruned_but_never_a_persons_own(data, monkeypatch):
    own = backups.make(Reason.MANUAL)
    for half_days in range(40):
        moment = datetime(2100, 1, 1, tzinfo=UTC) + timedelta(hours=12 * half_days)
        monkeypatch.setattr(backups, "datetime", SimpleNamespace(now=lambda zone, moment=moment: moment))
        backups.make_daily()
        backups.make(Reason.UPGRADE)
    assert [path.name[:10] for path in backups.existing(Reason.DAILY)] == [f"2100-01-{day:02}" for day in range(7, 21)]
    assert len(backups.existing(Reason.UPGRADE)) == 5
    assert own.exists()


def test_a_backup_that_fails_leaves_no_file_and_prunes_nothing(data, monkeypatch):
    monkeypatch.setitem(backups.KEEP, Reason.DAILY, 1)
    good = backups.make(Reason.DAILY)
    (data / "bloodied.sqlite3").write_bytes(b"scrambled" * 1000)
    with pytest.raises(HostingError, match="is damaged"):
        backups.make(Reason.DAILY)
    assert list(backups.folder().iterdir()) == [good]
