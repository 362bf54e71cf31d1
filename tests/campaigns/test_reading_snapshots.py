"""Reading a campaign neither waits for a writer nor sees half of what one does."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.seats import lifecycle
from campaigns.state import log, snapshots, storage

pytestmark = [pytest.mark.storage, pytest.mark.django_db(transaction=True)]


def elsewhere(work):
    """On another thread, and so on another connection."""

    def and_close():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(and_close).result()


def test_a_campaign_that_is_not_remembered_is_read_while_another_is_being_written(local, party, monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE", 0)
    other, expected = local.campaign(), party.snapshot
    snapshots._snapshots.clear()
    with snapshots.amending(other.id):
        assert elsewhere(lambda: party.snapshot) == expected


def test_a_command_played_in_the_middle_of_a_read_does_not_wait_and_is_not_half_seen(party, monkeypatch):
    monkeypatch.setattr(storage, "PATIENCE", 0)
    read, newest_first, before, found = snapshots.read, log.newest_first, party.snapshot, []

    def interrupted(campaign_id):
        monkeypatch.setattr(log, "newest_first", newest_first)
        elsewhere(lambda: party.table.do("damage", targets=[party.mira], amount=7))
        return newest_first(campaign_id)

    monkeypatch.setattr(log, "newest_first", interrupted)
    monkeypatch.setattr(snapshots, "read", lambda *given: found.append(read(*given)) or found[-1])
    snapshots._snapshots.clear()
    assert party.snapshot.table.creatures[party.mira].hp == 23
    assert found[-1] == before


def test_a_read_that_is_refused_leaves_the_connection_ready_to_write(party):
    lifecycle.delete(party.table.id)
    snapshots._snapshots.clear()
    assert party.as_mira("undo").status == 404
    assert lifecycle.undelete(party.table.id)
    assert party.hp(party.mira) == 30
