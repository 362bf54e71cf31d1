import re

import pytest

from campaigns.library.importers.reading import Unreadable
from tests.importers.samples import ASH_ZOMBIE, BOG_WARDEN, FEN_STALKER, LAMP_IMP, defenses, figures, one, reading


def sheets(text):
    return [{k: v for k, v in creature.body.items() if k != "stat_block"} for creature in reading(text).creatures]


def test_a_2014_block_with_wrapped_lines():
    warden = one(BOG_WARDEN)
    assert figures(warden, "name max_hp ac con dex con_save cr xp") == ["Bog Warden", 85, 15, 16, 8, 6, "5", 1800]
    assert defenses(warden)[:3] == ["vulnerable radiant", "resist cold", "resist bludgeoning magic or silver"]
    assert warden.body["regeneration"] == {"amount": 7, "stopped_by": ["fire", "acid"]}
    assert warden.body["traits"] == ["undead_fortitude", "regenerates_at_zero"]
    assert [(counter["name"], counter["maximum"], counter["refill"]) for counter in warden.body["counters"]] == [
        ("Legendary Actions", 2, "turn"),
        ("Legendary Resistance", 2, "long_rest"),
        ("Peat Breath", 1, "recharge"),
    ]
    assert "## Actions\n**Peat Breath (Recharge 5-6).** Each creature" in warden.body["stat_block"]


def test_a_2024_block_has_its_saves_beside_the_scores():
    imp = one(LAMP_IMP)
    assert (figures(imp, "ac initiative_bonus con con_save cr"), imp.game) == ([13, 5, 13, 3, "1"], "5e2024")
    assert defenses(imp) == ["immune fire", "immune poison", "immune poisoned"]


def test_a_pathfinder_block_ignores_its_base_statistics():
    stalker = one(FEN_STALKER)
    assert figures(stalker, "name cr max_hp con flat_footed_ac con_save level") == [
        "Fen Stalker",
        "6",
        68,
        16,
        17,
        7,
        8,
    ]
    assert stalker.body["traits"] == ["ferocity", "evasion"]
    assert defenses(stalker) == [
        *("dr 10 cold iron or good", "immune paralysis", "immune poison", "immune paralyzed"),
        *("resist cold 10", "resist acid 5", "vulnerable sonic"),
    ]


LABEL = r"(?m)^(Armor Class|Hit Points|AC|HP|hp|Damage \w+|Immunities|Challenge|Fort|Weaknesses) "
FORMS = {
    "colons": lambda text: re.sub(LABEL, r"\1: ", text),
    "markdown": lambda text: "> ## " + re.sub(LABEL, r"> - **\1** ", text),
    "html": lambda text: "<h1>" + re.sub(LABEL, r"<b>\1</b>&nbsp;", text).replace("\n", "<br>"),
    "upper-case labels": lambda text: re.sub(LABEL, lambda label: label[0].upper(), text),
    "values on their own lines": lambda text: re.sub(LABEL, r"\1\n", text),
    "blank lines and tabs": lambda text: text.replace("\n", " \r\n\r\n\t"),
    "lost line breaks": lambda text: (
        text.replace("DEFENSE\n", "DEFENSE ").replace(")\nhp", ") hp").replace(")\nH", ") H")
    ),
    "a badge by the name": lambda text: text.replace("\nLarge undead", "\nLegacy Learn More\nLarge undead"),
    "a heading above": lambda text: "Chapter 3: Monsters\n" + text,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("text", [BOG_WARDEN, LAMP_IMP, FEN_STALKER], ids=["2014", "2024", "pf1"])
def test_a_block_reads_the_same_however_it_was_pasted(text, form):
    assert sheets(FORMS[form](text)) == sheets(text)


@pytest.mark.parametrize("texts", [(BOG_WARDEN, LAMP_IMP, BOG_WARDEN), (FEN_STALKER, FEN_STALKER)], ids=["5e", "pf1"])
def test_several_blocks_in_one_paste(texts):
    assert sheets("\n".join(texts)) == [sheets(text)[0] for text in texts]


@pytest.mark.parametrize("text", ["Guard\nAC 16\nHP 11", "Guard\nHP: 11, AC: 16"])
def test_a_jotted_block_suits_either_game(text):
    assert figures(one(text, "pf1"), "name max_hp ac") == ["Guard", 11, 16]


def test_a_block_without_its_name_is_refused():
    with pytest.raises(Unreadable, match="no name"):
        reading(BOG_WARDEN.partition("\n")[2])


def test_hit_points_that_depend_on_a_level_are_marked():
    assert "are read as 5" in one("Steed\nAC 12\nHP 5 + 10 per spell level").warnings[0]


def test_a_block_on_one_line_is_read_and_so_are_a_gms_notes():
    flat = " ".join(BOG_WARDEN.partition("Regeneration")[0].split())
    assert figures(one(flat), "name max_hp ac con con_save cr") == ["Bog Warden", 85, 15, 16, 6, "5"]
    assert defenses(one(flat)) == defenses(one(BOG_WARDEN))
    noted = reading("Wolf: AC 13, HP 11\nRat king AC 12 HP 30").creatures
    assert [figures(each, "name ac max_hp") for each in noted] == [["Wolf", 13, 11], ["Rat king", 12, 30]]


def test_a_tentacle_with_hit_points_is_no_creature():
    assert one(LAMP_IMP + "Grab. Its tentacle has AC 20, HP 10, and grows back.").body["max_hp"] == 21


def test_scores_modifiers_and_saves_may_be_a_row_each():
    rows = "STR DEX CON INT WIS CHA\nScore 6 17 13 11 12 14\nMod -2 +3 +1 +0 +1 +2\nSave -2 +3 +3 +0 +1 +2\nImmunities"
    assert sheets(re.sub("MOD SAVE.*Immunities", rows, LAMP_IMP, flags=re.S)) == sheets(LAMP_IMP)


def test_a_rating_beside_the_name_is_no_part_of_it():
    assert figures(one("Gloom Imp CR 1/4 Ambusher\nAC 15\nHP 10"), "name cr") == ["Gloom Imp", "1/4"]


def test_a_forums_marks_make_no_difference():
    assert sheets(re.sub(r"(?m)^(\w+ )", r"[b]\1[/b]", FEN_STALKER)) == sheets(FEN_STALKER)


def test_an_obsidian_note_is_read_by_its_keys():
    zombie = one(ASH_ZOMBIE, "5e2014")
    assert figures(zombie, "name max_hp ac con con_save traits") == ["Ash Zombie", 22, 8, 16, 5, ["undead_fortitude"]]
    assert defenses(zombie) == ["immune poison"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("15/cold iron, epic, and good", ["dr 15 cold iron and epic and good"]),
        ("5/bludgeoning, DR 2/—", ["dr 5 bludgeoning", "dr 2"]),
        ("5/magic, 10/adamantine", ["dr 5 magic", "dr 10 adamantine"]),
    ],
)
def test_damage_reduction_keeps_every_part(written, read):
    stalker = one(FEN_STALKER.replace("10/cold iron or\ngood", written))
    assert [defense for defense in defenses(stalker) if defense.startswith("dr")] == read


def test_an_adventures_head_count_and_a_wrapped_subtype_are_read():
    text = FEN_STALKER.replace("Stalker CR", "Stalkers (3) CR").replace("(aquatic)", "(aquatic,\nincorporeal)")
    assert figures(one(text), "name count") == ["Fen Stalkers", 3]
    assert "incorporeal" in one(text).body["traits"]
