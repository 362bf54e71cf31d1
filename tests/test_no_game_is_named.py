"""Shared code asks the game. Only a game's own folders, and what converts stored data, may name one."""

import re

from rules.registry import FOLDERS, RULESETS
from tests.servers import REPO

NAMES = {*RULESETS, *FOLDERS.values(), *(rules.family for rules in RULESETS.values())}
# D&D Beyond and 5e-bits are sites that creatures are imported from.
A_GAME = re.compile(rf"(?<![a-z0-9#])({'|'.join(NAMES)}|D&(amp;)?D)(?![a-z0-9]|-bits| Beyond)", re.IGNORECASE)
MAY_NAME_ONE = (
    *(f"{package}/games/{folder}/" for package in ("rules", "campaigns") for folder in FOLDERS.values()),
    "campaigns/migrations/",
    "campaigns/state/version_1.py",
    "static/vendor/",
)


def test_no_shared_file_names_a_game():
    files = [
        path.relative_to(REPO).as_posix()
        for folder in ("rules", "campaigns", "templates", "static")
        for path in (REPO / folder).rglob("*")
        if path.suffix in (".py", ".toml", ".html", ".js", ".css")
    ]
    naming = {name: found[0] for name in files if (found := A_GAME.search((REPO / name).read_text("utf-8")))}
    assert "rules/games/pathfinder/ruleset.py" in naming
    assert {name: game for name, game in naming.items() if not name.startswith(MAY_NAME_ONE)} == {}
