import pytest

from campaigns.library.importers.reading import Unreadable
from tests.importers.samples import TABLE, defenses, figures, one, reading

FORMS = {
    "byte-order mark": TABLE.encode("utf-8-sig"),
    "UTF-16": TABLE.encode("utf-16"),
    "semicolons": "sep=;\n" + TABLE.replace(",", ";").replace("1/8", "0,125"),
    "a column for each creature": "The marsh,,\nName,Żmij,Marsh Rat\nHP,45,3\nAC,15,11\nCR,2,1/8\n",
    "pasted cells": TABLE.replace(",", "\t"),
    "title and empty rows": "Marsh monsters,,\n\n" + TABLE.replace("\n", "\r\n,,,\r\n"),
    "other headers": TABLE.replace("Name,HP,AC,CR", "MONSTER, Hit Points:,armour class,Challenge (CR)"),
    "markdown": "|" + TABLE.replace(",", "|").replace("\n", "|\n|---|\n|"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(form):
    table = reading(FORMS[form])
    assert [figures(creature, "name max_hp ac cr") for creature in table.creatures] == [
        ["Żmij", 45, 15, "2"],
        ["Marsh Rat", 3, 11, "1/8"],
    ]
    assert table.notes == []


def test_a_windows_code_page_is_read_and_named():
    table = reading("Nazwa;PW;KP\nŁucznik;12;13\nŻółw;5;12\nWładca cieni;50;15".encode("cp1250"))
    assert table.creatures[1].body["name"] == "Żółw"
    assert "Windows-1250" in table.notes[0]
    assert "UTF-8" in table.notes[0]


@pytest.mark.parametrize(
    ("cell", "values"),
    [("20/30", [30, 20]), ("1,200", [1200, None]), ("7 (2d6)", [7, None]), ("12.0", [12, None]), ("۴۵", [45, None])],
)
def test_hit_points_as_people_type_them(cell, values):
    assert figures(one(f"name;hp\nA;{cell}"), "max_hp hp") == values


def test_dice_alone_give_their_average_and_say_so():
    rat = one("name,hp,ac\nRat,2d6+3,12")
    assert (rat.body["max_hp"], rat.warnings) == (10, ["Hit points are the average of 2d6+3."])


def test_beside_a_maximum_hp_is_the_current_figure():
    assert figures(one("Character,Player,HP,Max HP\nPia,Sam,−3,30", "pf1"), "name kind hp max_hp") == [
        "Pia",
        "pc",
        -3,
        30,
    ]


def test_a_rating_that_became_a_date_is_not_guessed():
    rat = one("name,hp,ac,cr\nRat,3,12,4-Jan")
    assert "cr" not in rat.body
    assert "4-Jan" in rat.warnings[0]


def test_a_bad_row_costs_a_note_and_not_the_table():
    table = reading(TABLE + "Ghost,lots,12,4\nHalf,7.5,12,4\nRange,5-9,12,4\n")
    assert len(table.creatures) == 2
    assert "Ghost has no usable hit points (“lots”)" in table.notes[1]


def test_a_pathfinder_bestiary_sheet():
    row = 'Newt,0.33,5,(1d8+1),"14, touch 12, flat-footed 13",bite,2,"5/magic, 2/-",NULL,"Str 4, Dex 13, Con 12"'
    newt = one(f"Name,CR,HP,HD,AC,Melee,Will,DR,Immune,AbilityScores\n{row}")
    assert (figures(newt, "cr touch_ac con"), defenses(newt), newt.game) == (
        ["1/3", 12, 12],
        ["dr 5 magic", "dr 2"],
        "pf1",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,ac\nRat,12", "no column of hit points"),
        ("hp,ac\n3,12", "no column of names"),
        ("name,HP,Hit Points\nRat,3,4", "“HP” and “Hit Points” mean the same"),
        ('name,hp\n"Rat,3\nBat,2', "Row 2 has a stray quotation mark"),
    ],
)
def test_an_unclear_table_is_refused_with_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        reading(text)


def test_a_row_of_totals_is_not_a_creature():
    table = reading(TABLE + "Total:,48,,\n")
    assert (len(table.creatures), table.notes) == (2, ["The last row is a total, so it is left out."])


@pytest.mark.parametrize("cell", ["(1)", "1-", "1.5", "1.2E+01", "about 1"])
def test_a_figure_that_is_not_plain_is_marked(cell):
    assert one(f"name;hp;ac;init\nRat;3;12;{cell}").warnings == [f"The value “{cell}” for init is read as 1."]


def test_columns_of_traits_and_actions_are_understood():
    traits = "Keen Smell. It smells.\nRegeneration. It regains 10 hit points at the start of its turn."
    lord = one(f'Name,HP,Traits,Actions\nFen Lord,84,"{traits}",Breath (Recharge 6). It is cold.', "5e2014")
    assert lord.body["regeneration"]["amount"] == 10
    assert [counter["name"] for counter in lord.body["counters"]] == ["Breath"]


def test_a_column_of_conditions_is_carried_over():
    tam = one('Name,Level,HP,Conditions\nTam,5,33,"Poisoned, exhaustion 2, Cursed"', "5e2024")
    assert tam.body["wear"] == {"exhaustion": 2, "conditions": ["poisoned", "Cursed"]}


def test_a_rating_may_be_in_persian_digits():
    assert one("Name,HP,CR\nDiv,9,\u06f1/\u06f4").body["cr"] == "1/4"
