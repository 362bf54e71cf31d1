"""Stat blocks give actions that the rules can play, and mark what they cannot."""

import copy

import pytest

from campaigns.games.dnd5e.bestiary import MONSTERS
from campaigns.library.importers.figures import figures_in
from campaigns.state.version_1 import Conversion
from tests.importers import samples
from tests.importers.samples import one
from tests.rules.table import Game

HIT = "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) slashing damage"
EMBER_HOUND = """Ember Hound CR 5
LE Medium outsider (evil, fire)
AC 18, touch 11, flat-footed 17 (+1 Dex, +7 natural)
hp 50 (6d10+18)
DR 5/magic
Melee {melee}
Special Attacks breath weapon (30-ft. cone, 6d6 fire damage, Reflex DC 16 for half, usable every 1d4 rounds), \
energy drain (2 levels, DC 15), paralysis (1d4+1 rounds, DC 13), sneak attack +2d6
Str 18, Dex 12, Con 16, Int 6, Wis 10, Cha 10
SPECIAL ABILITIES
Poison (Ex) Sting—injury; save Fort DC 17; frequency 1/round for 6 rounds; effect 1d4 Con; cure 2 saves.
"""


def by_name(body):
    return {action["name"]: action for action in body["actions"]}


def fifth(*lines):
    head = "Moss Ogre\nLarge giant, neutral\nArmor Class 12\nHit Points 40\nChallenge 2 (450 XP)\n"
    return by_name(one(head + "\n".join(lines), "5e2014").body)


def hound(melee):
    return one(EMBER_HOUND.format(melee=melee), "pf1").body


def damage(action):
    return [f"{part['amount']} {part.get('damage_type')}" for part in action.get("parts", ())]


def test_conditional_damage_is_a_toggle():
    actions = fifth(
        "Charge. If the ogre runs and then hits it with a tusk attack, the target takes an extra 3 (1d6) damage.",
        "Actions",
        f"Axe. {HIT}, or 8 (1d10 + 3) slashing damage if used with two hands, plus 3 (1d6) fire damage.",
        "Tusk. Melee Attack Roll: +4, reach 5 ft. Hit: 1 Piercing damage, plus 2 (1d4) Cold damage if it had Help.",
    )
    assert damage(actions["Axe"]) == ["1d8+3 slashing", "1d6 fire"]
    [hands] = actions["Axe"]["toggles"]
    assert (hands["name"], hands["instead"], damage(hands)) == ("two-handed", True, ["1d10+3 slashing", "1d6 fire"])
    assert damage(actions["Tusk"]) == ["1 piercing"]
    assert {each["name"]: damage(each) for each in actions["Tusk"]["toggles"]} == {
        "if it had Help": ["1d4 cold"],
        "Charge": ["1d6 piercing"],
    }


def test_a_rider_has_its_save_duration_and_repeat():
    text = (
        f"Claw. {HIT}. If the target is a creature, it must succeed on a DC 12 Constitution saving throw or be "
        "paralyzed for 1 minute. The target can repeat the saving throw at the end of each of its turns, ending the "
        "effect on itself on a success."
    )
    claw = fifth("Actions", text)["Claw"]
    assert claw["then"]["save"] == {"ability": "con", "dc": 12}
    assert claw["then"]["effect"] == {
        "name": "paralyzed",
        "duration": {"minutes": 1},
        "save": {"ability": "con", "dc": 12, "when": "end_of_turn", "secret_dc": True},
    }
    assert "left_to_you" not in claw


@pytest.mark.parametrize(
    "rest",
    [
        ". If the target is prone, it must succeed on a DC 12 Strength saving throw or be stunned.",
        " and 3 (1d6) fire damage at the start of each of its turns.",
        ", and the target is poisoned (DC 12 Con negates).",
        ". The ogre swallows its hat.",
    ],
)
def test_what_is_not_understood_is_left_to_the_gm_and_not_played(rest):
    claw = fifth("Actions", f"Claw. {HIT}{rest}")["Claw"]
    assert damage(claw) == ["1d8+3 slashing"]
    assert not claw.keys() & {"then", "effect"}
    assert claw["left_to_you"] == rest.lstrip("., ")


def test_a_2024_save_gives_damage_half_and_a_condition_until_its_sources_turn():
    spit = fifth(
        "Actions",
        "Spit (Recharge 5-6). Dexterity Saving Throw: DC 14, each creature in a 15-foot Cone. Failure: 14 (4d6) Acid "
        "damage, and the target has the Blinded condition until the start of the ogre's next turn. Success: Half "
        "damage only.",
    )["Spit"]
    assert (spit["save"], damage(spit)) == ({"ability": "dex", "dc": 14, "success": "half"}, ["4d6 acid"])
    assert spit["effect"] == {"name": "blinded", "duration": {"until": "start_of_turn", "of": "source"}}
    assert (spit["cost"], spit.get("left_to_you")) == ({"counter": "Spit"}, None)


@pytest.mark.parametrize(
    ("text", "ways", "marked"),
    [
        ("The ogre makes three attacks: one with its bite and two with its claws.", ["Bite Claw Claw"], False),
        ("The ogre makes two Claw attacks, or it makes one Bite attack.", ["Claw Claw", "Bite"], False),
        ("The ogre makes two attacks, using Claw or Bite in any combination.", ["Claw Claw"], True),
        ("The ogre makes two claw attacks, two bite attacks, or one of each.", ["Claw Claw"], True),
        ("The ogre makes three attacks: one with its bite and two with its wings.", [""], True),
        ("The ogre makes as many bite attacks as it has heads.", [""], True),
    ],
)
def test_multiattack(text, ways, marked):
    actions = fifth("Actions", f"Multiattack. {text}", f"Bite. {HIT}.", f"Claw. {HIT}.")
    routines = [action for name, action in actions.items() if name.startswith("Multiattack")]
    assert [" ".join(action.get("sequence", ())) for action in routines] == ways
    assert ("left_to_you" in routines[0]) == marked


def test_a_built_in_dragon_shares_one_recharge_and_pays_for_legendary_actions():
    game = Game("5e2014")
    body = MONSTERS["srd-adult-brass-dragon"]
    actions = by_name(body)
    assert actions["Fire Breath"]["cost"] == actions["Sleep Breath"]["cost"] == {"counter": "Breath Weapons"}
    assert actions["Tail Attack"]["sequence"] == ["Tail"]
    dragon, victim = game.add(**body), game.add("Ox", kind="monster", max_hp=200)
    game.do("act", source=dragon, action="Wing Attack", targets=[victim], rolls=[3, 3, 1])
    assert (game[victim].hp, [effect.name for effect in game[victim].effects]) == (188, ["prone"])
    assert game[dragon].counters_used == {"Legendary Actions": 2}
    assert "Legendary Resistance" in [counter["name"] for counter in body["counters"]]


def test_a_melee_line_gives_a_full_attack_for_each_routine():
    actions = by_name(hound("+2 cold iron scimitar +12/+7 (1d6+8/18–20/×3), bite +5 (1d8+2) or 2 claws +10 (1d4+4)"))
    sword = actions["+2 cold iron scimitar"]
    assert actions["Full attack"]["sequence"] == [sword["name"], sword["name"], "Bite"]
    assert actions["Full attack (claw)"]["sequence"] == ["Claw", "Claw"]
    names = ("attack", "iteratives", "threat", "multiplier", "enhancement", "strength", "tags")
    assert [sword[name] for name in names] == [12, [7], 18, 3, 2, 1.5, ["cold iron", "evil"]]
    assert actions["Bite"]["tags"] == ["bludgeoning", "slashing", "evil", "magic"]
    assert damage(actions["Bite"]["toggles"][0]) == ["2d6 piercing"]


@pytest.mark.parametrize(("unless", "hp"), [("silver", 20), ("slashing", 15), ("magic", 15)])
def test_a_bite_meets_damage_reduction(unless, hp):
    game = Game("pf1")
    biter = game.add(**hound("bite +10 (1d8+4)"))
    victim = game.add("Ox", kind="monster", defenses=[{"kind": "dr", "amount": 10, "unless": unless}])
    game.do("act", source=biter, action="bite", targets=[victim], rolls=[15, 1])
    assert game[victim].hp == hp


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("incorporeal touch +4 (1d8 Strength)", {"ability_damage": {"str": "1d8"}, "parts": None, "touch": True}),
        ("slam +4 (1d4 plus 1d6 Con drain)", {"ability_drain": {"con": "1d6"}}),
        ("slam +4 (1d4 plus energy drain)", {"negative_levels": 2, "level_save_dc": 15}),
        (
            "slam +4 (1d4 plus 1d4 bleed and grab)",
            {"effect": {"name": "bleed", "amount": "1d4"}, "left_to_you": "plus grab."},
        ),
        ("slam +4 (1d3-4)", {"parts": [{"amount": 1, "damage_type": "bludgeoning"}], "nonlethal": True}),
        ("gizmo +4 (1d3)", {"left_to_you": "Its damage has no printed type, so it is taken as bludgeoning."}),
    ],
)
def test_what_a_pathfinder_hit_does(printed, expected):
    attack = hound(printed)["actions"][0]
    assert {name: attack.get(name) for name in expected} == expected


def test_poison_and_paralysis_ride_on_a_hit():
    actions = by_name(hound("sting +10 (1d6+4 plus poison and paralysis)"))
    poison, paralysis = actions["Sting"]["then"]
    assert (poison["save"], poison["ability_damage"]) == ({"ability": "fortitude", "dc": 17}, {"con": "1d4"})
    assert paralysis["effect"] == {"name": "paralyzed", "duration": {"rounds": "1d4+1"}}
    assert "1/round for 6 rounds" in actions["Sting"]["left_to_you"]
    assert "Poison" not in actions


def test_a_creature_that_was_stored_gains_its_actions_and_the_counters_that_they_spend():
    body = hound("2 claws +10 (1d4+4)")
    old = {"stat_block": body["stat_block"], "counters": [{"name": "Luck"}]}
    new = Conversion("pf1", figures_in).sheet(old)
    assert new["actions"] == body["actions"]
    assert by_name(new)["Breath weapon"]["save"] == {"ability": "reflex", "dc": 16, "success": "half"}
    assert new["counters"] == [{"name": "Luck"}, {"name": "Breath weapon", "maximum": 1, "cooldown": "1d4"}]


def test_dnd_beyond_gives_weapons():
    file = copy.deepcopy(samples.DND_BEYOND)
    hero = file.get("data", file)
    sword = {
        "filterType": "Weapon",
        "name": "Reed",
        "type": "Longsword",
        "damage": {"diceString": "1d8"},
        "damageType": "Slashing",
        "magic": True,
        "properties": [{"name": "Versatile"}],
        "grantedModifiers": [samples.grant("bonus", "magic", 1)],
    }
    hero["inventory"] = [samples.gear(90, **sword), samples.gear(91, **sword)]
    hero["overrideStats"] = [{"id": 1, "value": 16}]
    hero["modifiers"]["feat"] = [samples.grant("set", "extra-attacks", 1)]
    routine, reed = one(file).body["actions"]
    assert routine["sequence"] == ["Reed", "Reed"]
    assert (reed["attack"], damage(reed), reed["tags"]) == (4, ["1d8+4 slashing"], ["magic"])
    assert damage(reed["toggles"][0]) == ["1d10+4 slashing"]


def test_hero_lab_gives_weapons_with_their_own_damage_types():
    weapon = '<melee><weapon name="Zul" typetext="P/S" attack="+8/+3" crit="19-20/×2" damage="1d8+1"/></melee><saves>'
    routine, zul = samples.reading(samples.HERO_LAB.replace("<saves>", weapon)).creatures[0].body["actions"]
    assert routine["sequence"] == ["Zul", "Zul"]
    assert (damage(zul), zul["tags"], zul["iteratives"], zul["threat"]) == (["1d8+1 piercing"], ["slashing"], [3], 19)


def test_a_poison_that_names_no_save_is_fortitudes():
    plain = EMBER_HOUND.format(melee="sting +9 (1d6+4 plus poison)").replace("save Fort DC", "save DC")
    rider = by_name(one(plain, "pf1").body)["Sting"]["then"]
    assert (rider["save"], rider["ability_damage"]) == ({"ability": "fortitude", "dc": 17}, {"con": "1d4"})
