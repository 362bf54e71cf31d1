"""Whatever Bloodied exports, it imports: after any commands, by any clock, and at any size."""

import gzip
import io
import json
import os
import random
from datetime import UTC, datetime
from zipfile import ZipFile

import pytest
from django.utils import timezone
from PIL import Image

from campaigns.library import importers, prepared
from campaigns.library.importers import files, library_file
from campaigns.library.importers.reading import Unreadable
from campaigns.models import LogEntry
from campaigns.seats import portraits
from campaigns.state import snapshots, streams
from campaigns.transfer import archive
from campaigns.views import exports
from rules.engine import SHARED_COMMANDS
from rules.model import limits
from rules.registry import RULESETS
from tests.campaigns.tables import Page
from tests.campaigns.test_archive import exported, imported, places, play_a_little, send
from tests.rules.chaos import random_fields, random_sheet

GAMES = int(os.environ.get("BLOODIED_TEST_GAMES", "1"))
ODD_NUMBERS = [0, 1, -1, limits.BONUS, -limits.BONUS, limits.DAYS, limits.AMOUNT, -limits.AMOUNT, 10**14, 10**30]
ODD_WORDS = [
    "",
    " ",
    "\0",
    "\n",
    "\u202e",
    "table",
    "0",
    '"start_encounter"',
    "9" * 20,
    "ﷺ" * 80,
    "x" * 200,
    "200d1000",
]


def made_odd(fields, chance):
    """With a value or two, anywhere in it, replaced by an extreme of its kind."""
    fields = json.loads(json.dumps(fields))
    spots = list(places(fields))
    for node, key in chance.sample(spots, min(len(spots), chance.choice([0, 1, 1, 2]))):
        if type(node[key]) in (int, str):
            node[key] = chance.choice(ODD_NUMBERS if isinstance(node[key], int) else ODD_WORDS)
    return fields


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_game_of_odd_commands_comes_back_whole(local, ruleset, seed):
    table, rules, chance = local.campaign(ruleset), RULESETS[ruleset], random.Random(f"{ruleset} {seed}")
    common = ["damage", "next_turn", "start_encounter", "add_effect", "undo", "redo"] * 4
    for _ in range(150):
        now, type = snapshots.current(table.id).table, chance.choice([*common, *SHARED_COMMANDS, *rules.commands])
        if len(now.creatures) < 3:
            type, fields = "add_creature", random_sheet(chance, rules)
        else:
            fields = {} if type in ("undo", "redo") else random_fields(chance, now, type)
        assert table.send(type, **made_odd(fields, chance)).status < 500
    file = exported(table)
    assert exported(imported(local, file)) == file


def test_a_commands_own_huge_figure_is_no_fault(local, party):
    party.table.do("damage", targets=[party.mira], amount=5)
    party.table.do("refund", target=party.mira, hp=1)
    file = json.loads(exported(party.table))
    file["log"][-1]["record"]["command"]["entry"] = 10**30  # As release 1.0.0 took it.
    assert imported(local, file).creature(party.mira)["hp"] == party.hp(party.mira)


@pytest.mark.parametrize("hp", [0, 60], ids=["up at 0", "above the maximum"])
def test_what_a_slip_in_the_rules_left_is_no_fault(local, party, hp):
    party.table.do("damage", targets=[party.ogre], amount=5)
    file = json.loads(exported(party.table))
    for ogre in (file["table"]["creatures"][party.ogre], file["log"][-1]["change"]["after"][party.ogre]):
        ogre["hp"] = hp
    copy = imported(local, file)
    copy.do("undo")
    assert copy.creature(party.ogre)["hp"] == 59


@pytest.mark.parametrize("year", [1969, 1970, 2999])
def test_a_game_played_by_a_wrong_clock_comes_back(local, party, monkeypatch, year):
    with monkeypatch.context() as wrong:
        wrong.setattr(timezone, "now", lambda: datetime(year, 1, 1, tzinfo=UTC))
        party.table.do("damage", targets=[party.mira], amount=5)
    copy = imported(local, exported(party.table))
    assert f"{year}-01-01" in Page(copy.links["gm"]).get("log.csv").text


def test_a_campaign_in_which_a_million_years_have_passed_comes_back(local, party):
    file = json.loads(exported(party.table)) | {"log": []}
    file["table"]["clock"] = 10**6 * 365 * 24 * 60 * 60
    aged = imported(local, file)
    aged.do("pass_time", days=limits.DAYS)
    gm = Page(imported(local, exported(aged)).links["gm"])
    assert {gm.get(address).status_code for address in ("", "history", "log.csv", "time")} == {200}


def test_a_portrait_that_hardly_compresses_comes_back(local, party):
    side, picture = portraits.SIDE, io.BytesIO()
    Image.frombytes("RGBA", (side, side), random.Random(1).randbytes(4 * side * side)).save(picture, "PNG")
    portraits.keep(party.table.id, party.mira, picture.getvalue())
    assert snapshots.current(imported(local, exported(party.table)).id).portraits == party.snapshot.portraits


def test_reinforcements_still_name_their_prepared_encounter(local, party):
    plan = prepared.create(party.table.id, prepared.Plan(name="Wolves"))
    party.table.do("start_encounter", initiative={party.mira: 10})
    party.table.do("reinforce", initiative={party.tor: 5}, plan=plan)
    copy = snapshots.current(imported(local, exported(party.table)).id)
    assert [json.loads(bytes(copy.recent[0].record.command))["plan"]] == list(prepared.plans(copy.id))


def test_a_long_campaign_is_saved_compressed_and_imports_so(local, party, monkeypatch):
    file, gm = exported(play_a_little(party).table), Page(party.table.links["gm"])
    assert gm.get("export").content == file
    monkeypatch.setattr(exports, "LONGEST_PLAIN_FILE", 1000)
    saved = gm.get("export")
    assert saved["Content-Disposition"].endswith('.bloodied.json.gz"')
    assert gzip.decompress(saved.content) == file
    assert exported(imported(local, saved.content)) == file
    assert send(local, saved.content[:-20]).json["error"] == "bad_json"


def test_the_api_compresses_an_export_for_a_caller_that_asks(local, party):
    headers = {"Authorization": f"Bearer {party.table.tokens['gm']}", "Accept-Encoding": "gzip"}
    answer = local.client.get(f"/api/campaigns/{party.table.id}/export", headers=headers)
    assert (answer["Content-Encoding"], gzip.decompress(answer.content)) == ("gzip", exported(party.table))


@pytest.mark.parametrize("size", [1, 7, 100])
def test_where_the_pieces_end_makes_no_difference(local, party, monkeypatch, size):
    party.table.do("edit_creature", target=party.mira, notes='Żmij "]}," \\ 🐉')
    file = exported(play_a_little(party).table)
    for module, name in [(streams, "READ_AT_ONCE"), (streams, "BLOCK_ITEMS"), (archive, "EXPORT_BATCH")]:
        monkeypatch.setattr(module, name, size)
    copy = imported(local, json.dumps(json.loads(file), indent=1, sort_keys=True).encode())
    assert json.loads(exported(copy)) == json.loads(file)
    undone = [
        list(LogEntry.objects.filter(campaign=id).order_by("version").values("undone_at"))
        for id in (copy.id, party.table.id)
    ]
    assert undone[0] == undone[1]


@pytest.mark.parametrize("text", ["", "{", '{"a" 1}', '{"a":1,}', "{1:1}", '{"log":[1,]}', '{"log":[1 2]}', "{} {}"])
def test_what_is_not_json_is_not_split(text):
    with pytest.raises(streams.NotJson):
        streams.split(io.BytesIO(text.encode()), "log")


def monsters(count, **sheet):
    return [("pf1", {"name": f"Newt {number}", "max_hp": 5, **sheet}) for number in range(count)]


def test_a_full_library_comes_back_whole():
    entries = monsters(library_file.MAX_ENTRIES)
    reading = importers.read(library_file.export(entries).content)
    assert [(creature.game, creature.body) for creature in reading.creatures] == entries


@pytest.mark.parametrize(("limit", "reader"), [("MAX_BYTES", importers), ("MAX_VALUES", files)])
def test_a_library_past_an_imports_limits_comes_in_files_that_are_within_them(monkeypatch, limit, reader):
    for module in (library_file, reader):
        monkeypatch.setattr(module, limit, 50_000)
    entries = monsters(30, stat_block="," * 4000)
    download = library_file.export(entries)
    with pytest.raises(Unreadable, match="Unpack it"):
        importers.read(download.content)
    with ZipFile(io.BytesIO(download.content)) as parts:
        read = [creature for name in parts.namelist() for creature in importers.read(parts.read(name)).creatures]
    assert [(creature.game, creature.body) for creature in read] == entries
