from copy import deepcopy

import pytest

from campaigns.importers import Unreadable
from tests.importers import samples
from tests.importers.samples import defenses, effect, figures, grant, one, reading


def test_dnd_beyond_totals_are_worked_out_from_what_is_worn_and_granted():
    tamsin = one({"data": samples.DND_BEYOND})
    # 30, Con +2 and the feat's 2 for five levels, and the class feature's 1 for its own two.
    assert figures(tamsin, "name kind max_hp hp temp_hp con ac con_save") == ["Tamsin", "pc", 52, 43, 3, 14, 18, 5]
    assert [entry["name"] for entry in tamsin.body["classes"]] == ["Fighter", "Sorcerer"]
    assert defenses(tamsin) == ["resist fire"]


def test_dnd_beyond_overrides_win():
    typed = {"overrideHitPoints": 70, "bonusHitPoints": 5, "overrideStats": [{"id": 3, "value": 8}]}
    tamsin = one(samples.DND_BEYOND | typed | {"characterValues": [{"typeId": 1, "value": 22}]})
    assert figures(tamsin, "max_hp con ac") == [75, 8, 22]


def test_dnd_beyond_unarmored_defense_adds_the_named_score_as_an_item_sets_it():
    modifiers = {
        "class": [grant("set", "unarmored-armor-class", statId=3)],
        "feat": [grant("set", "constitution-score", 19)],
    }
    assert figures(one(samples.DND_BEYOND | {"inventory": [], "modifiers": modifiers}), "con ac") == [19, 17]


def test_what_is_not_carried_over_is_said():
    tired = one(samples.DND_BEYOND | {"conditions": [{"id": 4, "level": 2}], "deathSaves": {"failCount": 1}})
    assert tired.warnings == ["Exhaustion 2 is not carried over. Set it after the import."]


def test_foundry_5e_applies_the_effects_of_equipped_items():
    wren = one({"actor": samples.FOUNDRY_5E})
    assert figures(wren, "max_hp hp con ac level") == [15 + 4 * 3 + 2 * 3, 20, 19, 15, 3]
    assert defenses(wren) == ["resist cold", "resist slashing magic or adamantine"]
    assert (wren.game, wren.warnings) == ("5e2024", [])


@pytest.mark.parametrize("formula", ["1d4", "@flags.mystery", "9**9**9", "1/0", "open('x')", "\ud800", "(" * 300])
def test_a_formula_that_is_not_plain_arithmetic_is_left_out_with_a_warning(formula):
    wren = one(samples.FOUNDRY_5E | {"effects": [effect("attributes.hp.max", formula)]})
    assert wren.body["max_hp"] == 27
    assert b"was not understood" in wren.warnings[0].encode()


def test_foundry_pf1_counts_the_best_bonus_of_a_type_and_calls_the_maximum_an_estimate():
    iven = one(samples.FOUNDRY_PF1)
    assert figures(iven, "con max_hp hp ac touch_ac flat_footed_ac") == [16, 48, 43, 19, 12, 17]
    assert defenses(iven) == ["dr 5 magic and cold iron", "resist fire 5", "resist electricity 10"]
    assert "estimate" in iven.warnings[0]


def test_an_actor_of_another_foundry_system_is_refused_by_name():
    with pytest.raises(Unreadable, match="pf2e"):
        reading(deepcopy(samples.FOUNDRY_PF1) | {"_stats": {"systemId": "pf2e"}})


@pytest.mark.parametrize("file", [samples.HERO_LAB, samples.portfolio()], ids=["xml", "por"])
def test_hero_lab_gives_the_hero_and_the_companion(file):
    oda, burr = reading(file).creatures
    assert figures(oda, "name kind max_hp hp con con_save traits") == ["Oda", "pc", 28, -2, 14, 5, ["diehard"]]
    assert defenses(oda) == ["resist fire 5"]
    assert figures(burr, "name kind level") == ["Burr", "ally", 2]


@pytest.mark.parametrize(
    "file", [samples.HERO_LAB.replace("Pathfinder", "d20"), samples.portfolio("d20")], ids=["xml", "por"]
)
def test_hero_labs_other_games_are_refused(file):
    with pytest.raises(Unreadable, match="another game"):
        reading(file)
