"""Looking back costs an old campaign about what it costs a new one, counted in the steps that SQLite takes."""

from django.db import connection

from campaigns.history import browsing
from campaigns.models import Campaign, LogEntry
from tests.campaigns.tables import Page, Party
from tests.hosting.helpers import sqlite_only

pytestmark = sqlite_only


def fight(party):
    """Of 27 entries. Returns the version before it."""
    table, start = party.table, party.snapshot.version
    orcs = [{"name": "Orc", "kind": "monster", "max_hp": 9, "xp": 100}]
    [orc] = table.do("start_encounter", initiative={party.mira: 3, party.tor: 2}, creatures=orcs)["created"]
    for _ in range(8):
        table.do("damage", targets=[party.mira], amount=5)
        table.do("heal", targets=[party.mira], amount=5)
        table.do("next_turn")
    table.do("damage", targets=[orc], amount=9)
    table.do("end_encounter", clear=True)
    return start


def repeat(party, start, times):
    """Copy the log since a version, which left the table as it found it."""
    rows = list(LogEntry.objects.filter(campaign_id=party.table.id, version__gt=start).values())
    copies = [
        LogEntry(**row | {"id": None, "version": row["version"] + time * len(rows), "fight": f"fight{time}"})
        for time in range(1, times + 1)
        for row in rows
    ]
    LogEntry.objects.bulk_create(copies)
    Campaign.objects.filter(id=party.table.id).update(version=copies[-1].version, revision=10 * copies[-1].version)


def steps(page, address):
    taken = []
    assert page.client.get(page.base + address).status_code == 200
    connection.connection.set_progress_handler(lambda: taken.append(1), 10)
    page.client.get(page.base + address)
    connection.connection.set_progress_handler(None, 0)
    return 10 * len(taken)


def test_nothing_reads_the_whole_log_twice(local):
    counts = []
    for fights in (15, 60):
        party = Party(local.campaign("5e2024"))
        repeat(party, fight(party), fights)
        gm, oldest = Page(party.table.links["gm"]), browsing.fights(party.snapshot)[-1].id
        addresses = ("history", "history?name=nobody", "history?name=assassin", f"history?fight={oldest}")
        counts.append({a.replace(oldest, ""): steps(gm, a) for a in (*addresses, "experience", f"recap/{oldest}")})
    young, old = counts
    # Merely to pass over an entry takes five steps, and the old one has 45 more fights of 27 entries.
    assert {address: old[address] for address in old if old[address] - young[address] > 2 * 45 * 27} == {}
