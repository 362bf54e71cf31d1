"""Other people's files, which cannot be committed. Set IMPORT_SAMPLES to a folder with an `expected.json`."""

import json
import os
import re
from pathlib import Path

import pytest

from campaigns.games.dnd5e.reading.vocabulary import CONDITIONS
from campaigns.games.pathfinder.reading.vocabulary import IMMUNITIES
from campaigns.library.importers import read
from campaigns.library.importers.reading import Unreadable
from campaigns.library.importers.vocabulary import DAMAGE_WORDS
from campaigns.library.importers.words import fold

FOLDER = Path(os.environ.get("IMPORT_SAMPLES", ""))
FILES = json.loads((FOLDER / "expected.json").read_bytes())["files"] if "IMPORT_SAMPLES" in os.environ else {}
RULESETS = {"pf1": "pf1", "dnd5e-2014": "5e2014", "dnd5e-2024": "5e2024"}
FIGURES = {"current_hp": "hp", "hit_dice": "hp_dice"} | {
    name: name
    for name in ("name", "level", "cr", "max_hp", "temp_hp", "con", "ac", "touch_ac", "flat_footed_ac", "fast_healing")
}


def named(body, kind):
    return {f"{d['to']} {d.get('amount', '')}".strip() for d in body["defenses"] if d["kind"] == kind} - set(CONDITIONS)


def types_in(phrases):
    return {
        DAMAGE_WORDS[word] for phrase in phrases for word in re.findall(r"\w+", fold(phrase)) if word in DAMAGE_WORDS
    }


def check(body, expected):
    wanted = {ours: expected[theirs] for theirs, ours in FIGURES.items() if expected.get(theirs) is not None}
    assert {name: body.get(name) for name in wanted} == wanted
    assert [f"{d['amount']}/{d['unless']}" for d in body["defenses"] if d["kind"] == "dr"] == expected["dr"]
    assert ("regeneration" in body) >= ("regeneration" in expected)
    for kind, key in (("resist", "resistances"), ("immune", "immunities"), ("vulnerable", "vulnerabilities")):
        if expected["system"] == "pf1":
            implied = {"undead traits", *(name for names in IMMUNITIES.values() for name in names)}
            assert set(expected[key]) - set(CONDITIONS) <= named(body, kind) <= set(expected[key]) | implied
        else:
            assert named(body, kind) == types_in(expected[key])
            if any("magic" in fold(phrase) for phrase in expected[key]):
                assert {"kind": kind, "to": "slashing"} not in body["defenses"]


@pytest.mark.parametrize("name", FILES)
def test_a_real_file_gives_its_known_values(name):
    expected, data = FILES[name]["creatures"], (FOLDER / name).read_bytes()
    if expected[0]["system"] not in RULESETS:
        with pytest.raises(Unreadable, match="another game"):
            read(data, name, "pf1")
        return
    creatures = read(data, name, RULESETS[expected[0]["system"]]).creatures
    for creature, values in zip(creatures, expected, strict=True):
        check(creature.body, values)
        assert creature.game in (RULESETS[values["system"]], "5e", None)
