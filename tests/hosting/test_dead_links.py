"""A restore takes the game back, but whoever was shut out since stays out."""

import os

import pytest

from campaigns.upkeep import backups, restoring
from campaigns.upkeep.backups import Reason
from tests.hosting.helpers import printed, sql, sqlite_only

pytestmark = [sqlite_only, pytest.mark.usefixtures("database")]

OURS = "(SELECT id FROM campaigns_campaign WHERE ruleset = 'pf1')"


def tokens(path=None):
    query = f"SELECT role, token FROM campaigns_seat WHERE campaign_id = {OURS}"
    return dict(sql(path or backups.database_file(), query))


def replace(path, role, token):
    sql(path, f"UPDATE campaigns_seat SET token = '{token}' WHERE role = '{role}' AND campaign_id = {OURS}")
    sql(path, "UPDATE campaigns_campaign SET revision = revision + 1")


def play(path, when):
    sql(
        path,
        "INSERT INTO campaigns_logentry (campaign_id, version, seat, key, fight, creatures, record, change) "
        f"""SELECT id, version + 1, '', '', '', '', '{{"at": "{when}"}}', '' FROM campaigns_campaign""",
    )
    sql(path, "UPDATE campaigns_campaign SET version = version + 1, revision = revision + 1")


def test_a_replaced_link_and_a_freed_seat_stay_dead_and_the_command_says_so(new_server):
    server = new_server().start()
    table = server.campaign(name="Ambush")
    mira = table.add("Mira", max_hp=30)
    player = table.join(mira)["token"]
    printed(server.run("backup", "copy.sqlite3"))
    table.do("damage", targets=[mira], amount=7)
    server.stop()
    path = server.data / "bloodied.sqlite3"
    sql(path, "UPDATE campaigns_seat SET token = 'new' WHERE role = 'gm'")
    sql(path, "DELETE FROM campaigns_seat WHERE role = 'player'")

    said = printed(server.run("restore", "copy.sqlite3"))
    assert "Ambush: the gm link was replaced since. The old one stays dead" in said
    assert "Ambush: Mira's link was ended since" in said
    server.start()
    statuses = [server.api(f"/campaigns/{table.id}", token).status for token in (table.tokens["gm"], player)]
    assert statuses == [401, 401]
    table.tokens["gm"] = "new"
    assert table.creature(mira)["hp"] == 30


def test_taking_a_restore_back_revives_no_link_either():
    backup, before = backups.make(Reason.MANUAL), tokens()
    play(backups.database_file(), "later")
    restored = restoring.restore(backup)
    assert (restored.links, tokens()) == ([], before)
    replace(backups.database_file(), "join", "new")
    assert "both are dead" in restoring.restore(restored.replaced).links[0]
    assert tokens()["join"] not in (before["join"], "new")
    assert tokens() | {"join": ""} == before | {"join": ""}


def test_a_backup_that_was_played_on_elsewhere_keeps_its_own_newer_links():
    backup = backups.make(Reason.MANUAL)
    play(backup, "elsewhere")
    replace(backup, "gm", "new")
    restoring.restore(backup)
    assert tokens()["gm"] == "new"


def test_where_both_were_played_on_neither_of_two_links_is_trusted():
    backup, old = backups.make(Reason.MANUAL), tokens()["gm"]
    replace(backup, "gm", "new")
    play(backup, "elsewhere")
    for _ in range(3):
        play(backups.database_file(), "here")
    restoring.restore(backup)
    assert tokens()["gm"] not in (old, "new")


def test_joining_stays_closed_and_a_campaign_that_comes_back_is_named():
    sql(backups.database_file(), "UPDATE campaigns_campaign SET joining_open = 1")
    backup = backups.make(Reason.MANUAL)
    sql(backups.database_file(), "UPDATE campaigns_campaign SET joining_open = 0, deleted_at = '2027-01-01'")
    assert "is back with its links" in " ".join(restoring.restore(backup).links)
    assert sql(backups.database_file(), "SELECT DISTINCT joining_open FROM campaigns_campaign") == [(0,)]


def test_where_the_replaced_database_cannot_be_read_the_command_warns():
    backup = backups.make(Reason.MANUAL)
    os.truncate(backups.database_file(), 50)
    said = restoring.restore(backup).links
    assert len(said) == 3
    assert all("replaced since work again" in line for line in said)
