"""Installed outside the checkout. BLOODIED_TEST_PYTHON names another Python to install it on."""

import re

import pytest

from tests.servers import REPO, install


def plays(server):
    table = server.campaign("pf1")
    mira = table.add("Mira", max_hp=10)
    table.do("damage", targets=[mira], amount=13)
    assert table.creature(mira)["status"] == "dying"
    page = server.request(f"/c/{table.id}/gm/", headers={"Cookie": f"bloodied_gm={table.tokens['gm']}"})
    assert b"Mira" in page.body
    files = re.findall(r'"(/static/[^"]+)"', page.body.decode())
    assert {server.request(file).status for file in files} == {200}
    with table.watch() as socket:
        assert "Mira" in socket.recv(20)
    server.stop()
    assert "Warning" not in server.log


def test_the_wheel_plays(new_server, wheel):
    plays(new_server(wheel).start())


@pytest.mark.skipif(not (REPO / ".git").exists(), reason="needs a git checkout")
def test_a_git_url_plays(new_server, tmp_path):
    command = install(f"git+{REPO.as_uri()}", tmp_path / "venv")
    plays(new_server(command, DATABASE_URL="").start())
