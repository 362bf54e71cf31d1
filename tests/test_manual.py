"""The manual's commands and examples run, and what it lists is what there is."""

import doctest
import os
import re
import subprocess

import pytest

from campaigns import cli
from campaigns.play import permissions
from campaigns.play.submissions import COMMANDS
from tests.servers import HOST_KEY, REPO

PAGES = [REPO / "README.md", REPO / "CHANGELOG.md", *sorted((REPO / "docs").glob("*.md"))]
API = (REPO / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.fixture
def environment(server, monkeypatch):
    monkeypatch.setenv("BLOODIED_URL", f"http://127.0.0.1:{server.port}")
    monkeypatch.setenv("BLOODIED_HOST_KEY", HOST_KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


def test_the_python_example_runs(environment):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(API, {}, "api.md", None, 0))
    assert (result.failed, result.attempted > 10) == (0, True)


def test_the_shell_example_runs(environment):
    [script] = re.findall(r"```sh\n(.*?)```", API, re.DOTALL)
    assert '"tokens"' in subprocess.run(script, shell=True, env=os.environ, capture_output=True, text=True).stdout


def test_every_command_is_listed_and_a_players_are_in_bold():
    listing = API.partition("| For | Commands |")[2].partition("\n\n")[0]
    own = {command.__struct_config__.tag for command in permissions.ON_ONE_OWN + permissions.ON_SEVERAL_OWN}
    assert set(re.findall(r"`(\w+)`", listing)) == set(COMMANDS)
    assert set(re.findall(r"\*\*`(\w+)`", listing)) == own | {
        "undo",
        "act",
        "next_turn",
        "act_now",
        "offer",
        "decline_offer",
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text(encoding="utf-8")
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    for path in re.findall(r"`((?:campaigns|rules|static|templates|tests)/[a-z_/.]+)`", text):
        assert (REPO / path).exists(), path


def test_the_commands_that_it_names_exist_and_none_is_left_out():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    targets = re.search(r"^\.PHONY: (.*)", (REPO / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)[1].split()
    assert set(re.findall(r"(?:^|`)make ([a-z-]+)[ `]", text, re.MULTILINE)) <= set(targets)
    assert set(re.findall(r"\bbloodied ([a-z]+)\b", text)) == set(cli.COMMANDS)
