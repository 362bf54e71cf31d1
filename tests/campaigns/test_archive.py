import csv
import io
import json
import random
from copy import deepcopy

import pytest
from PIL import Image

from campaigns.history import browsing
from campaigns.models import Campaign
from campaigns.seats import portraits
from campaigns.state import snapshots
from campaigns.transfer import archive
from rules.engine import SHARED_COMMANDS
from rules.registry import RULESETS
from tests.campaigns.tables import Page, Party
from tests.rules.chaos import random_fields, random_sheet
from tests.servers import HOST_KEY, REPO, Table, accepted


def exported(table):
    return table.server.api(f"/campaigns/{table.id}/export", table.tokens["gm"]).body


def send(local, file):
    return local.api("/campaigns/import", HOST_KEY, file)


def imported(local, file):
    return Table(local, **accepted(send(local, file)))


def play_a_little(party):
    table = party.table
    table.do("start_encounter", initiative={party.mira: 15, party.tor: 12, party.ogre: 10, party.assassin: 5})
    table.do("add_effect", targets=[party.ogre], name="Hold", source=party.tor, concentration=True)
    table.do("add_effect", targets=[party.tor], name="prone", duration={"rounds": 3})
    table.do("damage", targets=[party.mira], amount="2d4+28", damage_type="fire")
    party.as_tor("damage", targets=[party.tor], amount=3)
    table.do("remove_creature", target=party.assassin)
    party.as_tor("undo")
    table.do("next_turn")
    table.do("heal", targets=[party.mira], amount=4)
    table.do("undo")
    return party


@pytest.fixture
def played(party):
    play_a_little(party)
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "red").save(picture, "PNG")
    portraits.keep(party.table.id, party.mira, picture.getvalue())
    gm = Page(party.table.links["gm"])
    for name in ("Wolves", "Ambush", "Żmij"):
        plan = gm.post("encounters/new", {"name": name})["HX-Redirect"].removeprefix("encounter-")
    gm.post(f"encounters/{plan}/foes", {"entry": "srd-goblin"})
    return party


@pytest.mark.storage
def test_an_export_imports_to_an_equal_campaign(local, played):
    file = exported(played.table)
    copy = imported(local, b"\xef\xbb\xbf" + file)
    assert exported(copy) == file
    assert copy.state() | {"id": ""} == played.table.state() | {"id": ""}
    assert snapshots.current(copy.id).portraits == played.snapshot.portraits != {}


def test_redo_and_undo_reach_as_far_in_the_copy(local, played):
    copy = imported(local, json.dumps(json.loads(exported(played.table)), indent=2).encode())
    for step in ["redo"] + ["undo"] * 11:
        copy.do(step)
        played.table.do(step)
        assert snapshots.current(copy.id).table == played.snapshot.table
    assert copy.state()["creatures"] == []


def random_game(local, ruleset, chance, steps):
    table, rules = local.campaign(ruleset), RULESETS[ruleset]
    common = ["damage", "next_turn", "start_encounter", "add_effect", "undo", "undo", "redo"] * 5
    for _ in range(steps):
        now, type = snapshots.current(table.id).table, chance.choice([*common, *SHARED_COMMANDS, *rules.commands])
        if len(now.creatures) < 3:
            table.send("add_creature", **random_sheet(chance, rules))
        else:
            table.send(type, **{} if type in ("undo", "redo") else random_fields(chance, now, type))
    return table


@pytest.mark.parametrize("ruleset", RULESETS)
def test_any_game_comes_back_whole_and_can_be_looked_back_on(local, ruleset):
    file = exported(random_game(local, ruleset, random.Random(1), 200))
    copy = imported(local, file)
    assert exported(copy) == file
    fights = browsing.fights(snapshots.current(copy.id))
    for page in (Page(copy.links["gm"]), Page(copy.links["screen"])):
        assert {page.get(f"recap/{fight.id}").status_code for fight in fights} == {200}


def test_the_file_lets_nobody_in(played):
    file, snapshot = exported(played.table).decode(), played.snapshot
    secrets = [
        snapshot.id,
        snapshot.library,
        *(word for link in snapshot.links.values() for word in (link.token, link.seat)),
    ]
    assert [secret for secret in secrets if secret in file] == []


def test_only_the_gm_exports_and_only_the_host_imports(local, party):
    assert local.api(f"/campaigns/{party.table.id}/export", party.miras["token"]).status == 403
    assert [Page(party.miras["link"]).get(address).status_code for address in ("export", "log.csv")] == [403, 403]
    assert local.api("/campaigns/import", party.table.tokens["gm"], exported(party.table)).status == 401


@pytest.mark.parametrize(
    ("file", "error"),
    [
        (b'{"format": "bloodied-campaign", "version": 1, "na', "bad_json"),
        (b"\xff\xfe{\x00", "bad_json"),
        (b"[1]", "not_a_campaign"),
        (b'{"format": "bloodied-library", "version": 1}', "not_a_campaign"),
        (b'{"format": "bloodied-campaign", "version": 3, "novelty": 1}', "newer_version"),
        (b'{"format": "bloodied-campaign", "version": 1}', "damaged_file"),
    ],
)
def test_a_file_of_another_kind_is_refused_by_name(local, file, error):
    answer = send(local, file)
    assert (answer.status, answer.json["error"]) == (422, error)


def first_creature(file):
    return next(iter(file["table"]["creatures"].values()))


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda file: first_creature(file).update(hp=999), "does not lead to its table"),
        (lambda file: (first_creature(file).update(hp=999), file["log"].clear()), "Mira, hp"),
        (lambda file: first_creature(file).update(status="up"), "does not lead to its table"),
        (lambda file: (first_creature(file).update(status="up"), file["log"].clear()), "Mira, status"),
        (lambda file: first_creature(file).update(owner="nobody"), "Mira, owner"),
        (lambda file: first_creature(file).update(effects=[{"name": "x", "conditions": ["sad"]}]), "Mira, effects"),
        (lambda file: first_creature(file).update(name="Myra"), "does not lead to its table"),
        (lambda file: file["table"]["encounter"]["order"].append("nobody"), "encounter.order"),
        (lambda file: file["table"].update(clock=10**30), "10000000000000"),
        (lambda file: file["log"].reverse(), "log[0].record.moves"),
        (lambda file: file["log"].pop(7), "does not lead to its table"),
        (lambda file: file["log"][7]["change"]["before"].clear(), "log[7].change"),
        (lambda file: file["portraits"].update(x="PHN2Zz4="), "portraits.x"),
        (lambda file: file["encounters"][0].update(name=" "), "encounters[0].name"),
    ],
)
def test_a_damaged_file_names_its_fault_and_makes_nothing(local, played, spoil, named):
    file = json.loads(exported(played.table))
    spoil(file)
    answer = send(local, file)
    assert answer.status == 422
    assert named in answer.json["message"]
    assert Campaign.objects.count() == 1


def test_a_table_edited_by_hand_imports_without_its_log(local, played):
    file = json.loads(exported(played.table)) | {"log": []}
    first_creature(file).update(name="Myra", notes='{"id":123456789012345678}')
    assert imported(local, file).creature(played.mira)["name"] == "Myra"


def test_an_import_that_fails_halfway_leaves_nothing(local, played, monkeypatch):
    monkeypatch.setattr(archive, "_finish", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        archive.import_campaign(io.BytesIO(exported(played.table)))
    assert Campaign.objects.count() == 1


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def spoiled(file, chance):
    """With one value, anywhere in it, dropped or replaced."""
    file = deepcopy(file)
    if chance.random() < 0.5:
        file["log"] = []
    node, key = chance.choice(list(places(file)))
    other, its = chance.choice(list(places(file)))
    if chance.random() < 0.25:
        del node[key]
    else:
        node[key] = chance.choice([-1, 0, 10**12, "", "x", "\0", None, True, [], {}, deepcopy(other[its])])
    return file


@pytest.mark.parametrize("ruleset", ["pf1", "5e2014"])
def test_whatever_is_imported_can_be_played(local, ruleset):
    file = json.loads(exported(play_a_little(Party(local.campaign(ruleset))).table))
    chance, statuses = random.Random(7), set()
    for _ in range(40):
        answer = send(local, spoiled(file, chance))
        statuses.add(answer.status)
        if answer.status == 201:
            copy = Table(local, **answer.json)
            gm = Page(copy.links["gm"])
            assert [gm.get(address).status_code for address in ("", "history", "log.csv")] == [200] * 3
            for step in ["redo", "next_turn", "next_turn", "end_encounter", *["undo"] * 6]:
                assert copy.send(step).status in (200, 409)
    assert statuses == {201, 422}


def test_no_name_becomes_a_formula_in_the_spreadsheet(local):
    table = local.campaign()
    for name in ("=SUM(A1)", "+1", "-1", "@cmd", 'a";=1', "\u2066=1", "Żaneta"):
        table.do("damage", targets=[table.add(name, max_hp=9)], amount=2)
    table.do("undo")
    content = Page(table.links["gm"]).get("log.csv").content
    heading, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t\r"))]
    assert [row[heading.index("Creatures")] for row in (rows[0], rows[-1])] == ["'=SUM(A1)", "Żaneta"]
    assert sum(int(row[heading.index("Damage")] or 0) for row in rows) == 12


@pytest.mark.parametrize(
    ("name", "start"), [('../"Con":a\\b', 'filename="conab-'), ("…", 'filename="campaign-'), ("Żmij", "''%C5%BCmij-")]
)
def test_a_download_has_a_safe_name(local, name, start):
    assert start in Page(local.campaign(name=name).links["gm"]).get("export")["Content-Disposition"]


def test_the_party_sheet_keeps_the_gms_secrets(party):
    party.table.do("add_effect", targets=[party.mira], name="Lycanthropy", hidden=True)
    party.table.do("add_effect", targets=[party.mira], name="Lucky coin")
    for link in (party.table.links["gm"], party.tors["link"]):
        sheet = Page(link).get("party").text
        assert "Lucky coin" in sheet
        assert not [word for word in ("Lycanthropy", "Ogre", "Assassin") if word in sheet]


def test_the_manuals_file_imports(local):
    file = (REPO / "docs" / "campaign.md").read_text(encoding="utf-8").partition("```json")[2].partition("```")[0]
    assert imported(local, file.encode()).creature("mira")["hp"] == 21
