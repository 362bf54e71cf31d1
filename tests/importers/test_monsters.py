import msgspec
import pytest

from campaigns.games.dnd5e import bestiary
from campaigns.library.importers.reading import Unreadable
from rules.model.commands import AddCreature
from tests.importers import samples
from tests.importers.samples import defenses, figures, one, reading


def test_5e_bits_takes_the_first_armor_class_and_adds_constitution_to_bare_dice():
    ox = one([samples.FIVE_BITS])
    assert figures(ox, "kind ac hp_dice cr xp con_save") == ["monster", 12, "4d10+8", "1/2", 100, 4]
    assert ox.body["counters"] == [{"name": "Stampede", "maximum": 1, "refill": "recharge", "recharge": 6}]


def test_a_defence_that_the_rules_cannot_apply_is_marked_and_stays_in_the_stat_block():
    ox = one(samples.FIVE_BITS)
    assert defenses(ox) == ["resist fire"]
    assert "damage from spells" in ox.warnings[0]
    assert "damage from spells" in ox.body["stat_block"]


@pytest.mark.parametrize(
    ("phrase", "understood"),
    [
        ("nonmagical bludgeoning and piercing (from stoneskin)", ["bludgeoning magic", "piercing magic"]),
        ("fire, slashing from nonmagical/nonsilver weapons", ["fire", "slashing magic or silver"]),
        ("slashing from nonmagical attacks not made with cold iron weapons", ["slashing magic or cold iron"]),
        ("Cortante de ataques no mágicos que no se hagan con plata", ["slashing magic or silver"]),
        ("cold, bludgeoning, piercing, and slashing while in dim light", ["cold"]),
        ("piercing from magic weapons wielded by good creatures", []),
    ],
)
def test_a_defence_keeps_its_exception_or_is_not_applied(phrase, understood):
    assert defenses(one(samples.FIVE_BITS | {"damage_resistances": [phrase]})) == [f"resist {d}" for d in understood]


def test_an_open5e_page_says_that_more_follow():
    page = reading({"next": "page 2", "results": [samples.OPEN5E_1, samples.OPEN5E_2]})
    wisp, cat = page.creatures
    assert defenses(wisp)[:2] == ["immune poison", "immune bludgeoning magic"]
    assert (figures(cat, "cr con hp_dice"), defenses(cat), cat.game) == (["1/8", 13, None], ["resist cold"], "5e2024")
    assert "other pages" in page.notes[0]


def test_combat_manager_undead_have_no_constitution_and_their_traits_are_spelled_out():
    clerk = one(samples.COMBAT_MANAGER)
    assert figures(clerk, "con cha level hp_dice fast_healing touch_ac") == [None, 13, 3, "2d8+1d6+1", 2, 12]
    assert {"dr 5", "immune undead traits", "immune poison", "immune stunned"} < set(defenses(clerk))


def test_psrd_has_regeneration_beside_the_hit_points():
    hound = one(samples.PSRD)
    assert figures(hound, "max_hp creature_type regeneration") == [
        30,
        "outsider",
        {"amount": 2, "stopped_by": ["cold"]},
    ]
    assert defenses(hound) == ["dr 5 magic and silver"]


def test_improved_initiative_rejoins_a_split_phrase_and_ignores_placeholder_dice():
    grub = one(samples.GRUB)
    assert figures(grub, "cr hp_dice initiative_bonus") == ["1/4", None, 3]
    assert defenses(grub) == [
        "resist bludgeoning magic",
        "resist piercing magic",
        "resist slashing magic",
        "immune poison",
    ]
    assert "Veneno" in grub.warnings[0]


def test_a_backup_gives_creatures_characters_and_saved_encounters():
    backup = reading(samples.BACKUP)
    assert [creature.body["name"] for creature in backup.creatures] == ["Grub", "Pia", "Grub", "Grub", "Pia"]
    assert figures(backup.creatures[1], "kind level hp") == ["pc", 3, 12]
    assert [(encounter.name, len(encounter.creatures)) for encounter in backup.encounters] == [("Cellar", 3)]


def test_a_file_for_the_other_game_is_refused_and_another_edition_is_marked():
    with pytest.raises(Unreadable, match="This is for Pathfinder"):
        reading(samples.PSRD, "5e2014")
    assert one(samples.OPEN5E_1, "5e2024").warnings == [
        "This is a 2014 version, and the campaign plays the 2024 rules."
    ]


def test_the_bestiary_holds_every_srd_monster_as_a_valid_command():
    assert len([msgspec.convert(body, AddCreature) for body in bestiary.MONSTERS.values()]) == 334


def test_the_rules_understand_the_bestiarys_traits():
    monsters = bestiary.MONSTERS
    assert monsters["srd-zombie"]["traits"] == ["undead_fortitude"]
    assert monsters["srd-troll"]["traits"] == ["regenerates_at_zero"]
    assert monsters["srd-vampire-spawn"]["regeneration"] == {"amount": 10, "stopped_by": ["radiant", "holy water"]}
    assert {"kind": "immune", "to": "slashing", "unless": "magic or adamantine"} in monsters["srd-iron-golem"][
        "defenses"
    ]
    assert monsters["srd-ankheg"]["xp"] == 450
