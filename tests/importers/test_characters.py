from copy import deepcopy

import pytest

from campaigns.library.importers.reading import Unreadable
from tests.importers import samples
from tests.importers.samples import defenses, effect, figures, grant, one, reading
from tests.rules.table import Game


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


@pytest.mark.parametrize(
    ("removed", "saves", "wear"),
    [
        (9, {"failCount": 1}, {"conditions": ["poisoned", "unconscious"]}),
        (52, {"failCount": 2, "successCount": 1}, {"conditions": ["poisoned"], "failures": 2, "successes": 1}),
        (52, {"failCount": 2, "successCount": 3}, {"conditions": ["poisoned"], "stable": True}),
        (52, {"failCount": 3, "successCount": 1}, {"conditions": ["poisoned"], "dead": True}),
        (9, {"failCount": 3}, {"conditions": ["poisoned", "unconscious"]}),
    ],
)
def test_dnd_beyond_carries_conditions_hit_dice_and_the_death_saves_of_this_fall(removed, saves, wear):
    marked = [{"id": 4, "level": 2}, {"id": 11, "level": None}, {"id": 15}]
    classes = [entry | {"hitDiceUsed": 1} for entry in samples.DND_BEYOND["classes"]]
    played = {"conditions": marked, "deathSaves": saves, "removedHitPoints": removed, "classes": classes}
    tamsin = one(samples.DND_BEYOND | played)
    assert tamsin.body["wear"] == {"exhaustion": 2, "hit_dice_spent": {"d10": 1, "d6": 1}, **wear}


@pytest.mark.parametrize(("ruleset", "hp"), [("5e2024", 0), ("5e2014", 12), ("pf1", -3)])
def test_a_hero_marked_as_dead_arrives_dead(ruleset, hp):
    game = Game(ruleset)
    game.do("add_creature", **one(f"Name,Level,HP,Max HP,Conditions\nMira,3,{hp},30,Dead", ruleset).body)
    assert [(mira.status, mira.effects) for mira in game.table.creatures.values()] == [("dead", ())]


def test_dnd_beyond_defenses_added_by_hand_are_read_or_marked():
    added = [{"type": kind, "adjustmentId": number} for kind, number in ((2, 22), (1, 5), (2, 47), (2, 39), (2, 51))]
    tamsin = one(samples.DND_BEYOND | {"customDefenseAdjustments": added})
    assert set(defenses(tamsin)) == {
        "resist fire",
        "resist force",
        "immune poison",
        "immune frightened",
        "vulnerable cold",
    }
    assert "added by hand" in tamsin.warnings[0]


def test_a_hero_brings_what_each_new_level_adds_and_what_the_gm_looks_up():
    tamsin = one(samples.DND_BEYOND)
    assert tamsin.body["hp_per_level"] == 2
    assert "Dex +3, Con +5" in tamsin.body["stat_block"]
    assert "passive Perception 10" in tamsin.body["stat_block"]


def foundry_5e(**attributes):
    actor = deepcopy(samples.FOUNDRY_5E)
    actor["system"]["attributes"] |= attributes
    return actor


@pytest.mark.parametrize(
    ("ac", "total"),
    [
        ({"calcs": ["natural"], "flat": 17}, 17),
        ({"calcs": ["unarmored", "armored", "mage"], "flat": 30}, 17),
        (
            {
                "calcs": ["unarmored"],
                "formulas": [{"formula": "12 + @abilities.dex.mod"}, {"formula": "25", "armored": True}],
            },
            16,
        ),
        ({"calcs": ["unarmored"], "override": 21}, 21),
    ],
)
def test_foundry_5e_version_6_takes_the_best_armor_class_that_applies(ac, total):
    assert one(foundry_5e(ac=ac) | {"items": samples.FOUNDRY_5E["items"][:1]}).body["ac"] == total


def test_foundry_5e_carries_the_statuses_that_hit_points_do_not_imply():
    actor = foundry_5e(hp={"value": 0, "max": 20}, death={"success": 0, "failure": 1}, exhaustion=1)
    actor["effects"] = [{"statuses": [name]} for name in ("unconscious", "bloodied", "exhaustion", "blinded")]
    actor["effects"] += [{"statuses": ["stunned"], "disabled": True}, {"flags": {"core": {"statusId": "fear"}}}]
    assert one(actor).body["wear"] == {"exhaustion": 1, "failures": 1, "conditions": ["blinded", "frightened"]}


def test_a_foundry_monsters_attack_gets_the_dice_that_its_text_leaves_to_foundry():
    extra = {"damage": {"parts": [{"number": 1, "denomination": 6, "types": ["fire"]}]}}
    bite = {
        "description": {"value": "<p>[[/attack extended]]. [[/damage average extended]].</p>"},
        "properties": ["fin"],
        "damage": {"base": {"number": 2, "denomination": 8, "bonus": "1", "types": ["piercing"]}},
        "activities": {"a": extra | {"activation": {"type": "action"}}},
    }
    monster = foundry_5e(hp={"max": 9}) | {"type": "npc", "items": [{"name": "Bite", "type": "weapon", "system": bite}]}
    assert one(monster).body["stat_block"].endswith("## Actions\n**Bite.** Damage: 2d8+5 piercing plus 1d6 fire.")


def test_foundry_pf1_leaves_negative_levels_to_the_rules():
    actor = deepcopy(samples.FOUNDRY_PF1)
    actor["system"]["attributes"] |= {"energyDrain": 2, "conditions": {"pf1_blind": True, "shaken": False}}
    assert figures(one(actor), "max_hp hp wear") == [48, 43, {"negative_levels": 2, "conditions": ["blinded"]}]


@pytest.mark.parametrize("stored", [None, 10])
def test_foundry_pf1_with_automatic_hit_points_gets_the_average(stored):
    fighter = {"name": "Fighter", "type": "class", "system": {"level": 4, "hd": 10, "hp": stored}}
    iven = one(samples.FOUNDRY_PF1 | {"items": [fighter]})
    typed = deepcopy(samples.FOUNDRY_PF1)
    typed["system"]["attributes"]["hp"]["base"] = 28 - (stored or 0)
    assert one(typed | {"items": [fighter]}).body["max_hp"] == iven.body["max_hp"]
    assert iven.body["max_hp"] == 10 + 3 * 6 + 4 * ((iven.body["con"] - 10) // 2)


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


def test_foundry_5e_follows_a_formula_that_caps_a_score():
    capped = effect("abilities.dex.value", "@abilities.dex.value + 4 >= 20 ? 20 : @abilities.dex.value + 4", mode=5)
    assert one(samples.FOUNDRY_5E | {"effects": [capped]}).body["dex"] == 20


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
    assert oda.body["wear"] == {"nonlethal": 4}
    assert defenses(oda) == ["resist fire 5"]
    assert figures(burr, "name kind level") == ["Burr", "ally", 2]


@pytest.mark.parametrize(
    "file", [samples.HERO_LAB.replace("Pathfinder", "d20"), samples.portfolio("d20")], ids=["xml", "por"]
)
def test_hero_labs_other_games_are_refused(file):
    with pytest.raises(Unreadable, match="another game"):
        reading(file)
