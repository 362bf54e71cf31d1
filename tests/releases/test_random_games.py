"""Games that release 1.0.0 played at random, one in each ruleset, open whole from its database and from its files.

Each is 200 tries of `tests/rules/chaos.py`, and ends with repeated saves, an edited sheet, an offer and an undone hit.
"""

import json
import sqlite3
from contextlib import closing
from zipfile import Path as Zipped

import msgspec
import pytest

from campaigns.library import importers
from campaigns.state.log import Record
from campaigns.wording.events import headline
from rules.kernel.resolver import repeated_save
from rules.registry import RULESETS, table_class
from tests.hosting.helpers import database_of
from tests.releases.record import HERE, as_far_as, exported
from tests.servers import HOST_KEY, POSTGRESQL, Server, Table, accepted

pytestmark = pytest.mark.storage

GAMES = Zipped(HERE / "1.0.0" / "random_games.zip")
EXPECTED = {game["ruleset"]: game for game in json.loads((GAMES / "expected.json").read_bytes())}
TABLES = ("campaign", "character", "seat", "logentry", "encounter", "libraryentry")


def put_in_place(server, *statements):
    """Gives a server the database of 1.0.0, after these statements."""
    server.data.mkdir()
    database_of(server).write_bytes((GAMES / "database.sqlite3").read_bytes())
    with closing(sqlite3.connect(database_of(server))) as database:
        database.executescript(";".join(statements))
        if POSTGRESQL:
            copy_to_postgresql(database, server)


def connected(server):
    if not POSTGRESQL:
        return closing(sqlite3.connect(database_of(server)))
    import psycopg

    return psycopg.connect(server.environment["DATABASE_URL"])


def copy_to_postgresql(source, server):
    assert server.run("migrate", "campaigns", "0001").returncode == 0
    with connected(server) as database:
        for table in (f"campaigns_{name}" for name in TABLES):
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with database.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            database.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), 1000000)")


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("upgraded"))
    put_in_place(server)
    with server:
        yield server


@pytest.fixture(params=EXPECTED)
def known(request):
    return EXPECTED[request.param]


@pytest.fixture
def table(upgraded, known):
    return Table(upgraded, known["id"], {"gm": known["token"]}, {})


def page(table, path):
    return table.server.request(f"/c/{table.id}/gm/{path}", headers={"Cookie": f"bloodied_gm={table.tokens['gm']}"})


def imported(server, file):
    made = accepted(server.api("/campaigns/import", HOST_KEY, file))
    return Table(server, made["id"], made["tokens"], made["links"])


def test_the_state_is_the_same(table, known):
    assert as_far_as(known["state"], table.state()) == known["state"]


def test_repeated_saves_have_the_totals_that_were_given(table, known):
    ruleset = known["ruleset"]
    creatures = msgspec.convert(exported(table).json["table"], table_class(ruleset)).creatures.values()
    totals = {
        f"{creature.id} {effect.name} {effect.hidden}": repeated_save(RULESETS[ruleset], creature, effect.save).modifier
        for creature in creatures
        for effect in creature.effects
        if effect.save
    }
    assert known["saves"]
    assert known["saves"].items() <= totals.items()


def test_the_log_reads_the_same_and_each_fight_has_its_recap(table, known):
    lines = {}
    for row in exported(table).json["log"]:
        record = msgspec.json.decode(json.dumps(row["record"]), type=Record)
        # An effect or temporary hit points for three or more are now one sentence.
        if all(sum(event.kind == kind for event in record.events) < 3 for kind in ("effect_added", "temp_gained")):
            lines[str(row["version"])] = headline(record.events, {key: part.name for key, part in record.cast.items()})
    assert len(lines) > 0.9 * len(known["lines"])
    assert lines.items() <= known["lines"].items()
    assert {page(table, f"recap/{fight}").status for fight in known["fights"]} == {200}


def test_its_file_gives_what_its_database_gives(table, known):
    """An import visits every table that undo and redo can reach, and refuses any that the rules could not make."""
    file = (GAMES / f"{known['ruleset']}.bloodied.json").read_bytes()
    assert exported(imported(table.server, file)).json == exported(table).json


def test_undo_and_redo_keep_the_figures_from_stat_blocks(table):
    game = imported(table.server, exported(table).body)
    [foe] = (creature for creature in game.state()["creatures"] if creature["name"] == "Foe")
    assert foe["figures"]["str"] > 10
    undos = 0
    while foe["id"] in {creature["id"] for creature in game.state()["creatures"]}:
        game.do("undo")
        undos += 1
    for _ in range(undos):
        game.do("redo")
    assert game.creature(foe["id"]) == foe


def test_libraries_and_prepared_encounters_gain_their_figures(upgraded):
    table = Table(upgraded, EXPECTED["pf1"]["id"], {"gm": EXPECTED["pf1"]["token"]}, {})
    stored = [entry["sheet"] for entry in accepted(page(table, "library/export"))["creatures"]]
    read = [creature.body for creature in importers.read((GAMES / "library.json").read_bytes()).creatures]
    assert read == stored
    planned = [foe for plan in exported(table).json["encounters"] for foe in plan["creatures"]]
    assert planned
    assert all("int" in sheet for sheet in (*stored, *planned))


def test_an_upgrade_that_fails_changes_nothing(new_server):
    def rows():
        with connected(server) as database:
            return [database.execute(f"SELECT * FROM campaigns_{name} ORDER BY id").fetchall() for name in TABLES]

    server = new_server()
    put_in_place(server, "UPDATE campaigns_logentry SET record = '{}' WHERE version = 100")
    before = rows()
    assert "KeyError" in server.run("migrate").stderr
    assert rows() == before
