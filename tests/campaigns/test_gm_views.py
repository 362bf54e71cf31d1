import random

import pytest

from campaigns.library.stat_blocks import attacks_first, paragraphs
from campaigns.play.playing import preview
from campaigns.play.previews import possible_outcomes
from campaigns.seats.access import Visit
from campaigns.state import snapshots
from rules.model.commands import Damage
from rules.model.dice import Dice
from tests.campaigns.tables import Page


@pytest.mark.parametrize("amount", ["2d6+3", "3d8-1d6", "4d6kh3", "1d20"])
def test_no_roll_falls_outside_the_previewed_range(local, amount):
    table = local.campaign("5e2014")
    druid = table.add("Druid", max_hp=30)
    table.do("take_form", target=druid, name="Wolf", hp=9)
    targets = (
        druid,
        table.add("Zombie", kind="monster", max_hp=6, con=16, traits=["undead_fortitude"]),
        table.add("Half-orc", max_hp=8, traits=["relentless_endurance"]),
        table.add("Mira", max_hp=12, hp=0, temp_hp=3),
    )
    snapshot = snapshots.current(table.id)
    visit, hit = Visit(snapshot, snapshot.links["gm"]), Damage(targets=targets, amount=amount)
    expected = possible_outcomes(visit, hit, targets)
    for seed in range(150):
        after, _ = preview(visit, hit, Dice(random.Random(seed)))
        for key, outcome in expected.items():
            assert outcome.hp[0] <= after.creatures[key].hp <= outcome.hp[1]
            assert outcome.failures[0] <= after.creatures[key].failures <= outcome.failures[1]


def test_a_stat_blocks_dice_keep_their_damage_type():
    text = "## Actions\n**HP** 7 (2d6)\n**Bite.** Hit: 7 (1d8 + 3) piercing damage plus 1d6 fire, or 2d4+1d4."
    heading, hit_points, bite = paragraphs(text)
    assert (heading.heading, bite.label) == ("Actions", "Bite.")
    assert not any(piece.amount for piece in hit_points.pieces)
    assert [piece.amount for piece in bite.pieces if piece.amount] == ["1d8+3 piercing", "1d6 fire", "2d4", "1d4"]
    assert "".join(piece.text for piece in bite.pieces) == text.rpartition("**")[2]


def test_ability_scores_get_their_modifiers():
    (line,) = paragraphs("**Str** 19, Dex 9, Con -, Int 10, Wis 11, Cha 1")
    assert [score.modifier for score in line.scores] == ["+4", "-1", "–", "+0", "+0", "-5"]


def test_on_its_own_turn_a_monsters_attacks_come_first():
    parts = attacks_first(list(paragraphs("**AC** 9\n## Traits\n## Actions\n**Bite.** 1d4")), "Rest")
    assert [part.heading or part.label for part in parts] == ["Actions", "Bite.", "Rest", "AC", "Traits"]


def test_a_quick_monster_takes_the_average_of_its_dice(party):
    Page(party.table.links["gm"]).post("monsters/add", {"name": "Snark", "hp": "2d8+2", "count": "2", "ac": "13"})
    added = party.table.state()["creatures"][-2:]
    assert [(each["name"], each["hp"], each["ac"]["melee"]) for each in added] == [
        ("Snark 1", 11, 13),
        ("Snark 2", 11, 13),
    ]


def test_a_surprised_group_misses_the_surprise_round(local):
    table = local.campaign("pf1")
    mira = table.add("Mira", max_hp=30)
    first, _ = table.do("add_creature", name="Orc", kind="monster", count=2, max_hp=6)["created"]
    form = {"fighting": [mira, first], "surprised": first, f"initiative.{mira}": "3", f"initiative.{first}": "20"}
    Page(table.links["gm"]).post("fight/started", form)
    fight = table.state()["encounter"]
    assert (len(fight["order"]), fight["turn"]) == (3, mira)


def test_next_turn_sent_again_is_not_asked_about_again(party):
    party.table.do("start_encounter", initiative={party.ogre: 20, party.mira: 10})
    party.table.do("damage", targets=[party.mira], amount=30)
    gm, form = Page(party.table.links["gm"]), {"type": "next_turn", "seen.round": 1, "seen.turn": party.ogre}
    assert [gm.post("move-on", form, **{"Bloodied-Key": "a-1"}).status_code for _ in range(2)] == [204, 204]
    assert party.table.state()["encounter"]["turn"] == party.mira


def test_a_player_opens_none_of_it(party):
    phone = Page(party.miras["link"])
    for address in (f"panel/{party.mira}", f"panel/{party.ogre}/secrets", "put-away", "monsters", "fight/start"):
        assert phone.get(address).status_code == 403
    for address in ("preview", "monsters/add", "move-on", "move-on/roll", "fight/started", "fight/begun"):
        assert phone.post(address, {}).status_code == 403


def test_a_row_says_when_one_who_fights_on_dies_and_that_fire_stopped_regeneration(local):
    table = local.campaign("pf1")
    borin = table.add("Borin", max_hp=20, con=16, traits=["diehard"])
    troll = table.add("Troll", kind="monster", max_hp=60, regeneration={"amount": 5, "stopped_by": ["fire"]})
    table.do("start_encounter", initiative={borin: 20, troll: 5})
    table.do("damage", targets=[borin, troll], amount=24, damage_type="fire")
    page = Page(table.links["gm"]).get("").text
    assert "dies at <span class=figure>-16" in page
    assert "not regenerating" in page
