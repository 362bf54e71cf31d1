"""Wordings that the books, the bestiaries and narrow columns give to defences, healing and hit points."""

import pytest

from campaigns.library.importers.reading import Unreadable
from tests.importers.samples import FOUNDRY_PF1, GRUB, PSRD, defenses, figures, one, reading


def pathfinder(line="", hp="30 (4d8)", size="Medium"):
    return one(
        f"Mire Thing CR 2\nN {size} fey\nAC 12, touch 10, flat-footed 10\nhp {hp}\nFort +1, Ref +1, Will +1\n{line}\n"
        "Str 9, Dex 15, Con 10, Int 8, Wis 10, Cha 6"
    )


def fifth(line="", body="", hp="30 (4d8)", ac="12"):
    return one(f"Mire Thing\nLarge fey, neutral\nArmor Class {ac}\nHit Points {hp}\n{line}\nChallenge 1\n{body}")


def warned(creature, phrase):
    return any(phrase in warning for warning in creature.warnings)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Immune cold and fire", {"immune cold", "immune fire"}),
        ("Immune slashing and piercing damage", {"immune slashing", "immune piercing"}),
        ("Immune magic paralysis and sleep, energy drain", {"immune paralyzed", "immune energy drained"}),
        ("Immune mind-\naffecting effects", {"immune confused"}),
        ("Defensive Abilities undead traits", {"immune poison", "immune stunned"}),
        ("Resist acid, cold, and fire 10", {"resist acid 10", "resist cold 10", "resist fire 10"}),
        ("Resist cold 10 fire 5", {"resist cold 10", "resist fire 5"}),
        ("DR 5/magic Immune fire Resist cold 10 SR 12", {"dr 5 magic", "immune fire", "resist cold 10"}),
        ("DR 5/silver & magic", {"dr 5 silver and magic"}),
        ("Vulnerable to fire", {"vulnerable fire"}),
    ],
)
def test_a_pathfinder_defence_is_read_for_what_it_means(line, meant):
    creature = pathfinder(line)
    assert set(defenses(creature)) >= meant
    assert not creature.warnings


@pytest.mark.parametrize(
    ("line", "phrase", "wrong"),
    [
        ("Immune fire (60 points)", "60 points", "immune fire"),
        ("Resist cold 10 (in snow), fire", "in snow", "resist fire 10"),
        ("DR 5/- vs. arrows", "vs. arrows", "dr 5 vs. arrows"),
    ],
)
def test_a_pathfinder_defence_with_a_limit_is_marked(line, phrase, wrong):
    creature = pathfinder(line)
    assert warned(creature, phrase)
    assert wrong not in defenses(creature)


@pytest.mark.parametrize(
    ("size", "against_weapons"),
    [
        ("Tiny", ["resist piercing", "resist slashing"]),
        ("Diminutive", ["immune bludgeoning", "immune piercing", "immune slashing"]),
    ],
)
def test_a_swarm_shrugs_off_weapons_by_its_size(size, against_weapons):
    swarm = pathfinder("Defensive Abilities swarm traits", size=size)
    assert [defense for defense in defenses(swarm) if defense.endswith("ing")] == against_weapons


@pytest.mark.parametrize(
    ("printed", "stoppers"),
    [
        ("good weapons and spells, silver weapons", ["good", "silver"]),
        ("evil artifacts, effects, and spells", ["evil"]),
        ("acid and fire", ["acid", "fire"]),
        ("epic and good or deific", ["epic and good", "deific"]),
        ("fire; see below", ["fire"]),
    ],
)
def test_what_stops_pathfinder_regeneration(printed, stoppers):
    assert pathfinder(hp=f"30 (4d8); regeneration 5 ({printed})").body["regeneration"]["stopped_by"] == stoppers


def test_regeneration_without_an_amount_is_marked():
    assert warned(pathfinder(hp="30 (4d8); regeneration (special)"), "regeneration (special)")


def test_a_feat_keeps_its_meaning_under_a_superscript():
    assert one(PSRD | {"feats": "Diehard B, Orc FerocityAPG"}).body["traits"] == ["diehard", "orc_ferocity"]


def test_a_psrd_caster_keeps_the_spells():
    assert "1st-sleep" in one(PSRD | {"spells": [{"bard spells known": "1st-<i>sleep</i>"}]}).body["stat_block"]


def test_incorporeal_is_found_among_several_subtypes():
    row = one("Name,HP,AC,Type,subtype1,subtype2\nWail,9,12,undead,air,incorporeal\n", "pf1")
    race = {"type": "race", "system": {"subTypes": [["air"], ["incorporeal"]]}}
    dice = {"name": "Undead (Air)", "type": "class", "system": {"subType": "racial", "level": 2, "hd": 8, "hp": 9}}
    actor = one(FOUNDRY_PF1 | {"type": "npc", "items": [race, dice]})
    assert figures(row, "creature_type traits") == figures(actor, "creature_type traits") == ["undead", ["incorporeal"]]


@pytest.mark.parametrize(
    ("written", "unless"),
    [
        ("nonmagic B/P/S attacks", "magic"),
        ("bludgeoning; piercing; and slashing from nonmagical weapons", "magic"),
        ("bludgeoning, piercing, and slashing from nonmagical attacks not made w/silvered weapons", "magic or silver"),
    ],
)
def test_a_shortened_or_split_exception_covers_all_three_types(written, unless):
    expected = [f"resist {name} {unless}" for name in ("bludgeoning", "piercing", "slashing")]
    assert defenses(fifth(f"Damage Resistances {written}")) == expected


def test_an_exception_on_an_energy_type_is_marked():
    creature = fifth("Damage Resistances cold; fire from nonmagical attacks")
    assert defenses(creature) == ["resist cold"]
    assert warned(creature, "fire from nonmagical attacks")


@pytest.mark.parametrize(
    ("rest", "stoppers", "marked"),
    [
        (" if it has at least 1 hit point.", [], False),
        (" unless it took fire damage this round.", ["fire"], False),
        (". If it takes damage from silver, the trait does not function.", ["silver"], False),
        (" if it has at least 1 hit point and is in mud.", [], True),
        (". Music keeps this trait from functioning.", [], True),
    ],
)
def test_5e_regeneration_is_applied_or_marked(rest, stoppers, marked):
    creature = fifth(body=f"Regeneration. It regains 5 hit points each turn{rest}")
    assert creature.body["regeneration"] == {"amount": 5, "stopped_by": stoppers}
    assert bool(creature.warnings) == marked


def test_a_5e_swarm_cannot_be_healed():
    assert fifth(body="Swarm. It is many. The swarm can\u2019t regain hit points.").body["traits"] == ["no_healing"]


def test_a_sentence_that_lists_labels_is_no_header():
    assert fifth(body="Guise. It keeps its size, hit points, Hit Dice, and voice.").body["max_hp"] == 30


def test_a_narrow_column_loses_nothing():
    creature = fifth(
        "Saving Throws Str +4, Con\n+6, Wis +2",
        "Doze. It wakes with 1\nhit point.\nHowl (Recharges after a Short or\nLong Rest). It howls.",
    )
    assert figures(creature, "con_save counters") == [6, [{"name": "Howl", "maximum": 1, "refill": "short_rest"}]]


def test_figures_that_depend_on_a_summoner_are_marked_or_refused():
    assert warned(fifth(ac="11 + the spell's level"), "is read as 11")
    assert warned(fifth(hp="20 (air) or 30 (land)"), "read as 20")
    assert warned(fifth(hp="5 per spell level"), "read as 5")
    with pytest.raises(Unreadable, match="Mire Thing has no usable hit points"):
        fifth(hp="half its summoner's")


def test_an_improved_initiative_type_loses_its_tags():
    assert one(GRUB | {"Type": "Medium humanoid (human, shapechanger), evil"}).body["creature_type"] == "humanoid"


def test_a_damaged_entry_in_a_backup_is_counted():
    backup = reading({"Creatures.a": GRUB, "Creatures.b": "lost"})
    assert (len(backup.creatures), backup.notes[0]) == (1, "Entries that could not be read are left out: 1.")


def test_an_armour_class_that_spills_into_the_next_column():
    sprite = one('Name,HP,AC,AC_Mods\nSprig,9,"17, touch 16, flatfooted",11 (+6 Dex)\n')
    assert figures(sprite, "ac touch_ac flat_footed_ac") == [17, 16, 11]


@pytest.mark.parametrize(("text", "line"), [('// Mine\n{"hp": 1}', 1), ('{\n// Mine\n"hp": 1}', 2)])
def test_json_with_a_comment_is_refused_at_its_line(text, line):
    with pytest.raises(Unreadable, match=f"JSON is cut short or damaged at line {line}"):
        reading(text)
