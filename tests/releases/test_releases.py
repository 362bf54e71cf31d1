"""Every release's database and export files open whole in this one."""

import json
import shutil

import pytest

from campaigns import __version__
from tests.hosting.helpers import database_of
from tests.releases.record import HERE, as_far_as, beside_the_game, contents
from tests.servers import HOST_KEY, Table, accepted

RELEASES = sorted(path.parent.name for path in HERE.glob("*/expected.json"))


def expected_of(release):
    return json.loads((HERE / release / "expected.json").read_bytes())


def test_this_release_has_been_recorded():
    assert __version__ in RELEASES


@pytest.mark.parametrize("release", RELEASES)
def test_its_database_opens_whole(new_server, release):
    server = new_server(BLOODIED_HOST_KEY="", DATABASE_URL="")
    server.data.mkdir()
    shutil.copy(HERE / release / "database.sqlite3", database_of(server))
    server.start()
    expected = expected_of(release)
    assert f"/host/{expected['host_key']}" in server.log
    for campaign in expected["campaigns"]:
        table = Table(server, campaign["id"], campaign["tokens"], {})
        del campaign["beside"]["library"]["version"]  # That of the file's format.
        assert as_far_as(campaign["beside"], beside_the_game(table)) == campaign["beside"]
        assert as_far_as(campaign["contents"], contents(table)) == campaign["contents"]


@pytest.mark.storage
@pytest.mark.parametrize("release", RELEASES)
def test_its_export_files_import_whole(server, release):
    for known in (campaign["contents"] for campaign in expected_of(release)["campaigns"]):
        file = HERE / release / f"{known['states'][0]['ruleset']}.bloodied.json"
        made = accepted(server.api("/campaigns/import", HOST_KEY, file.read_bytes()))
        assert as_far_as(known, contents(Table(server, made["id"], made["tokens"], made["links"]))) == known
