"""Every reader gives scores, saves, speed, skills and the bonuses that the printed totals hold."""

import copy

import pytest

from campaigns.games.dnd5e.bestiary import BESTIARY, MONSTERS
from campaigns.library.importers import dialect
from campaigns.library.importers.figures import figures_in
from campaigns.library.stat_blocks import restated
from rules.model.sheet import Sheet
from tests.importers import samples
from tests.importers.samples import defenses, figures, one

NIGHT_CLERK = """Night Clerk CR 4
NE Medium undead
Init +4; Senses darkvision 60 ft.; Perception +9
AC 23, touch 16, flat-footed 18 (+4 mage armor, +1 deflection, +4 Dex, +1 dodge, +3 natural; +4 dodge vs. giants)
hp 40 (5d8+18)
Fort +5, Ref +7 (+9 vs. traps), Will –1; +2 vs. fear
Speed fly 40 ft. (good)
Str —, Dex 18, Con —, Int 14, Wis 12, Cha 17
Skills Acrobatics +8 (+12 when jumping), Knowledge (arcana, planes) +6, S. Motive +5; Racial Modifiers +8 Stealth
Other Gear cloak of resistance +2
"""


def included(creature):
    return [f"{each['to']} {each['by']} {each['type']}" for each in creature.body["included"]]


def test_a_pathfinder_block_gives_what_always_holds_and_no_missing_score():
    clerk = one(NIGHT_CLERK)
    assert figures(clerk, "str dex con int con_save dex_save wis_save speed") == [None, 18, None, 14, 5, 7, -1, 40]
    assert clerk.body["skills"] == {
        "perception": 9,
        "acrobatics": 8,
        "knowledge (arcana)": 6,
        "knowledge (planes)": 6,
        "sense motive": 5,
    }
    assert included(clerk) == [
        *("ac 4 armor", "ac 1 deflection", "ac 1 dodge", "ac 3 natural armor"),
        "saves 2 resistance",
    ]


def test_a_5e_block_gives_only_the_saves_that_it_prints():
    assert figures(one(samples.BOG_WARDEN), "str wis con_save dex_save speed") == [18, 10, 6, None, 30]
    assert figures(one(samples.LAMP_IMP), "int con_save dex_save speed") == [11, 3, None, 20]


def test_a_spreadsheet_has_a_column_for_any_save():
    row = one("Name,HP,AC,Wis,Dex Save,Speed,Skills\nIda,9,12,15,+4,9 m,Stealth +5", "5e2014")
    assert figures(row, "wis dex_save speed skills") == [15, 4, 30, {"stealth": 5}]


def test_dnd_beyond_gives_trained_skills_and_the_speed_of_the_species():
    file = copy.deepcopy(samples.DND_BEYOND)
    hero = file.get("data", file)
    hero["race"] = {"weightSpeeds": {"normal": {"fly": 0, "walk": 25}}}
    hero["modifiers"]["feat"] = [samples.grant("expertise", "sleight-of-hand"), samples.grant("bonus", "speed", 10)]
    body = one(file).body
    proficiency = 2 + (body["level"] - 1) // 4
    assert body["skills"] == {"sleight of hand": (body["dex"] - 10) // 2 + 2 * proficiency}
    assert body["speed"] == 35


def test_hero_lab_gives_its_own_totals():
    more = '<skills><skill name="Ride" value="7" attrbonus="3"/><skill name="Swim" value="1" attrbonus="1"/></skills>'
    file = samples.HERO_LAB.replace('flatfooted="14"/>', f'flatfooted="14" fromarmor="+4" fromdodge=""/>{more}')
    oda = samples.reading(file.replace('save="+5"', 'save="+5" fromresist="+1"')).creatures[0]
    assert figures(oda, "con_save skills") == [5, {"ride": 7}]
    assert included(oda) == ["ac 4 armor", "con_save 1 resistance"]


@pytest.mark.parametrize(
    ("sample", "ruleset"),
    [
        (NIGHT_CLERK, "pf1"),
        (samples.COMBAT_MANAGER, "pf1"),
        (samples.BOG_WARDEN, "5e2014"),
        (samples.LAMP_IMP, "5e2024"),
    ],
    ids=["pasted", "xml", "2014", "2024"],
)
def test_stored_text_gives_the_figures_that_an_import_does(sample, ruleset):
    body = one(sample).body
    found = figures_in(body["stat_block"], ruleset)
    assert {"dex", "con_save"} <= found.keys()
    assert found == {name: body[name] for name in found}


@pytest.mark.parametrize("ruleset", ["pf1", "5e2014"])
@pytest.mark.parametrize("text", ["", "A tall man of Str 18.", "**Abilities** Str 999\n**Speed** fast", "**HP**"])
def test_prose_and_impossible_figures_give_nothing(text, ruleset):
    assert figures_in(text, ruleset) == {}


def test_an_edited_figure_shows_in_the_stat_block():
    text = restated(Sheet(stat_block=one(NIGHT_CLERK).body["stat_block"], wis=16, wis_save=3, speed=60), "pf1")
    assert all(part in text for part in ("Wis 16", "Will +3; +2 vs. fear", "fly 60 ft.", "**Fort** +5"))


def test_the_search_shows_what_a_built_in_monsters_sheet_has():
    for row in list(BESTIARY.listed())[::20]:
        body = MONSTERS[row.pop("id")] | {"ruleset": "5e2014"}
        assert row == {name: body[name] for name in row}
    assert [MONSTERS[name]["speed"] for name in ("srd-ghost", "srd-shrieker", "srd-aboleth")] == [40, 0, 10]


def test_a_game_without_a_reading_part_takes_a_spreadsheet(monkeypatch):
    monkeypatch.setattr("campaigns.library.importers.creature.dialect_of", dialect.Dialect)
    rat = one('Name,HP,AC,Str,Immunities\nRat,3,11,4,"fire, boredom"', "5e2014")
    assert (figures(rat, "max_hp str"), defenses(rat)) == ([3, 4], ["immune fire"])
    assert "boredom" in rat.warnings[0]
