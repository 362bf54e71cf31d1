"""Writes this release's database and export file, with what they hold, for every later release to open.

    .venv/bin/python -m tests.releases.record

Run it once for each release, and never again for one that is out.
"""

import io
import json
import os
import tempfile
from pathlib import Path

import pytest

from campaigns import __version__
from tests.servers import Server, Table, accepted

HERE = Path(__file__).parent
UNDOS = 5


def as_far_as(known, now):
    """`now`, without the fields that releases have added since `known` was written."""
    if isinstance(known, dict) and isinstance(now, dict):
        return {name: as_far_as(known[name], value) for name, value in now.items() if name in known}
    if isinstance(known, list) and isinstance(now, list) and len(known) == len(now):
        return list(map(as_far_as, known, now))
    return pytest.approx(now) if isinstance(now, float) else now


def played_back(table):
    """The state now and after each of several undos, which read what the log has kept. Redoes them afterwards."""
    states = [table.state()]
    for _ in range(UNDOS):
        table.do("undo")
        states.append(table.state())
    for _ in range(UNDOS):
        table.do("redo")
    states.append(table.state())
    return [{name: value for name, value in state.items() if name != "id"} for state in states]


def exported(table):
    return table.server.api(f"/campaigns/{table.id}/export", table.tokens["gm"])


def contents(table):
    """What both a database and an export file must carry."""
    file = accepted(exported(table))
    return {
        "log": [row["record"]["type"] for row in file["log"]],
        "encounters": file["encounters"],
        "portraits": file["portraits"],
        "states": played_back(table),
    }


def beside_the_game(table):
    """What only a database carries."""
    library = table.server.request(
        f"/c/{table.id}/gm/library/export", headers={"Cookie": f"bloodied_gm={table.tokens['gm']}"}
    )
    return {"library": accepted(library), "player": table.state(table.tokens["player"])}


def furnish(ruleset):
    """A demo fight, with a row in each of the other tables that last."""
    from PIL import Image

    from campaigns.games import demo
    from campaigns.library import entries, prepared
    from campaigns.play import fields
    from campaigns.seats import links, portraits, seating

    snapshot = demo.start(ruleset)
    mira = next(key for key, creature in snapshot.table.creatures.items() if creature.name == "Mira")
    wolf = {"name": f"Wilk z Puszczy, گرگ ({ruleset})", "kind": "monster", "max_hp": 13}
    entries.add(snapshot, [(ruleset, wolf)])
    prepared.create(snapshot.id, fields.convert({"name": "Wolves", "creatures": [wolf]}, prepared.Plan))
    picture = io.BytesIO()
    Image.new("RGB", (64, 64), "maroon").save(picture, "PNG")
    portraits.keep(snapshot.id, mira, picture.getvalue())
    tokens = {role.value: snapshot.links[role].token for role in links.SHARED_ROLES}
    return {"id": snapshot.id, "tokens": tokens | {"player": seating.seat_character(snapshot.id, mira).token}}


def record(server, release):
    os.environ.update(BLOODIED_DATA=str(server.data), DJANGO_SETTINGS_MODULE="campaigns.settings")
    os.environ.update(BLOODIED_HOST_KEY="", DATABASE_URL="", REDIS_URL="")
    import django

    django.setup()
    from campaigns.games import demo
    from campaigns.state import keys
    from campaigns.upkeep import backups

    campaigns = [furnish(ruleset) for ruleset in demo.titles()]
    release.mkdir(exist_ok=True)
    backups.make(backups.Reason.MANUAL, release / "database.sqlite3")
    for campaign in campaigns:
        table = Table(server, campaign["id"], campaign["tokens"], {})
        (release / f"{table.state()['ruleset']}.bloodied.json").write_bytes(exported(table).body)
        campaign.update(beside=beside_the_game(table), contents=contents(table))
    expected = json.dumps({"host_key": keys.host_key(), "campaigns": campaigns}, separators=(",", ":"))
    (release / "expected.json").write_text(expected + "\n", encoding="ascii")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder, BLOODIED_HOST_KEY="", DATABASE_URL="") as running:
        record(running, HERE / __version__)
