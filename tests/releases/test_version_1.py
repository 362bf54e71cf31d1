"""The conversion of what 1.0.0 stored, case by case."""

import json

import msgspec
import pytest

from campaigns.library.importers.figures import figures_in
from campaigns.state import log, version_1
from campaigns.state.version_1 import Conversion
from rules.kernel.resolver import figures_of, repeated_save
from rules.model.commands import COMMANDS
from rules.registry import RULESETS, creature_class

STAT_BLOCK = """\
**AC** 18, touch 13, flat-footed 15 (+5 armor, +2 Dex, +1 dodge)
**Fort** +6, Ref +7, Will +3
**Speed** 20 ft.
**Str** 17, Dex 14, Con 15, Int 8, Wis 12, Cha 6
**Skills** Stealth +9"""


def converted(ruleset, sheet=None, **fields):
    old = {"id": "orc", "added": 1, "name": "Orc", "hp": 9, "sheet": {"max_hp": 9, **(sheet or {})}, **fields}
    return msgspec.convert(Conversion(ruleset, figures_in).creature("orc", old), creature_class(ruleset))


def test_a_stat_block_fills_the_new_fields_and_no_other():
    orc = converted("pf1", {"stat_block": STAT_BLOCK, "ac": 21, "con_save": 1, "wis": 20})
    sheet = orc.sheet
    assert (sheet.str, sheet.dex_save, sheet.wis_save, sheet.speed, sheet.skills) == (17, 7, 3, 20, {"stealth": 9})
    assert [(each.type, each.by) for each in sheet.included] == [("armor", 5), ("dodge", 1)]
    assert (sheet.dex, sheet.con, sheet.wis, sheet.flat_footed_ac) == (10, 10, 20, None)
    figures = figures_of(RULESETS["pf1"], orc)
    assert [figures.total(name) for name in ("ac", "con_save", "dex_save", "initiative_bonus")] == [21, 1, 7, 0]


def test_running_effects_add_up_as_they_did():
    heroic = [{"name": name, "preset": name, "saves": by} for name, by in (("heroism", 2), ("greater heroism", 4))]
    figures = figures_of(RULESETS["pf1"], converted("pf1", effects=[*heroic, {"name": "rage", "con": 4, "ac": -2}]))
    assert [figures.total(name) for name in ("wis_save", "con", "ac")] == [6, 14, 8]


def test_a_rage_of_any_amount_can_be_read():
    [rage] = converted("pf1", effects=[{"name": "rage", "con": 5000}]).effects
    assert rage.modifiers[0].by == 200


@pytest.mark.parametrize(
    ("ability", "bonus", "total"),
    [("reflex", 4, 4), ("will", 3, 3), ("cha", -1, -1), ("reflex", 0, 7), ("fortitude", 2, 8)],
)
def test_a_repeated_save_keeps_the_total_that_was_given(ability, bonus, total):
    web = {"name": "web", "save": {"ability": ability, "dc": 15, "bonus": bonus}}
    orc = converted("pf1", {"stat_block": STAT_BLOCK, "con_save": 6, "cha": 6}, effects=[web])
    assert repeated_save(RULESETS["pf1"], orc, orc.effects[0].save).modifier == total


def test_a_warding_bond_is_shared():
    bond = {"name": "Mira's ring", "preset": "warding bond", "source": "mira"}
    assert [effect.shares for effect in converted("5e2014", effects=[bond, {"name": "bless"}]).effects] == [
        "same",
        None,
    ]


@pytest.mark.parametrize(
    ("logged", "meant"),
    [
        ({"type": "add_effect", "targets": ["orc"], "name": "shaken"}, {"escalate": False}),
        ({"type": "add_effect", "targets": ["orc"], "name": "shaken", "escalate": True}, {}),
        ({"type": "rest", "kind": "night", "stand_up": True}, {"ease_fatigue": False}),
        ({"type": "rest", "kind": "night", "ease_fatigue": True}, {"stand_up": False}),
        ({"type": "revive", "target": "orc", "spell": "raise dead"}, {"with_cost": False}),
        ({"type": "add_creature", "max_hp": 9, "con": 12, "dex": 14, "name": "Orc"}, {}),
    ],
)
def test_a_logged_command_keeps_its_meaning_and_its_retry_is_known(logged, meant):
    text = json.dumps({"type": logged["type"], "command": logged, "at": "2026-01-01T00:00:00Z"})
    record = msgspec.json.decode(version_1.record(text.encode()), type=log.Record)
    assert record.command == log.encoded(msgspec.convert(logged | meant, COMMANDS[logged["type"]]))


@pytest.mark.parametrize(
    "fields",
    [None, [], {"sheet": 1, "effects": 2}, {"sheet": {"stat_block": 3}, "effects": [4, {"ac": "5", "save": []}]}],
)
def test_a_shape_that_it_does_not_know_is_left_alone(fields):
    change = {"before": {"orc": fields}, "after": fields}
    assert Conversion("pf1", figures_in).change(change) == change
