import pytest

from rules.queries.workings import max_hp_working
from tests.rules.table import RULESETS, Game

WIZARD = {"con": 12, "classes": [{"name": "wizard", "hit_die": 6, "levels": 3}]}


@pytest.fixture(params=RULESETS)
def game(request):
    return Game(request.param)


def test_the_maximum_is_worked_out_level_by_level(game):
    wizard = game.add(**WIZARD, hp_bonus=2)
    working = max_hp_working(game.table, game[wizard])
    assert [(line.how, line.gained, line.total) for line in working.levels] == [
        ("top", 7, 7),
        ("fixed", 5, 12),
        ("fixed", 5, 17),
    ]
    assert ([(extra.kind, extra.amount) for extra in working.extras], working.total) == ([("bonus", 2)], 19)


def test_a_rolled_level_after_fixed_ones_leaves_them_fixed(game):
    wizard = game.add(**WIZARD, hp=10)
    game.do("level_up", target=wizard, roll=True, rolls=[1])
    assert (game.vitals(wizard).max_hp, game[wizard].hp) == (19, 12)
    assert game[wizard].sheet.classes[0].rolls == (None, None, 1)


def test_a_second_class_does_not_take_the_top_face(game):
    wizard = game.add(**WIZARD)
    game.do("level_up", target=wizard, name="Fighter")
    assert (game.vitals(wizard).max_hp, game.vitals(wizard).level) == (24, 4)
    assert game.refused("level_up", target=wizard, name="Mystic") == "needs_hit_die"


def test_a_typed_maximum_levels_up_too(game):
    hero = game.add(max_hp=30, level=3, con=14)
    game.do("level_up", target=hero, hit_die=8)
    assert (game.vitals(hero).max_hp, game.vitals(hero).level) == (37, 4)


def test_typed_figures_follow_an_edit_of_con_unless_it_sets_them(game):
    hero = game.add(max_hp=30, level=3, con=12, con_save=4)
    game.do("edit_creature", target=hero, con=14)
    assert (game[hero].hp, game[hero].sheet.max_hp, game[hero].sheet.con_save) == (33, 33, 5)
    game.do("edit_creature", target=hero, con=16, max_hp=33)
    assert game.vitals(hero).max_hp == 33


def test_null_clears_a_typed_maximum(game):
    wizard = game.add(**WIZARD, max_hp=40)
    game.do("edit_creature", target=wizard, max_hp=None)
    assert game[wizard].hp == 17


def test_a_sheet_needs_hit_points_and_rolls_that_are_on_the_die(game):
    assert game.refused("add_creature", name="Nobody") == "no_hit_points"
    assert (
        game.refused("add_creature", name="Cheat", classes=[{"hit_die": 6, "levels": 2, "rolls": [7]}]) == "not_on_die"
    )


def test_copies_share_a_group_and_count_on(game):
    first = game.add_all("Goblin", kind="monster", count=2)
    game.add_all("Goblin", kind="monster", count=2)
    game.add("Goblin", kind="monster")
    assert list(game.names.values()) == [f"Goblin {number}" for number in range(1, 6)]
    assert game[first[0]].group == game[first[1]].group not in {None, *first}


def test_numbering_does_not_give_hidden_copies_away(game):
    lurker, _ = game.add_all("Goblin", kind="monster", count=2, hidden=True)
    seen = game.add_all("Goblin", kind="monster", count=2)
    assert [game[goblin].name for goblin in seen] == ["Goblin 1", "Goblin 2"]
    game.do("set_hidden", targets=[lurker], hidden=False)
    assert game[lurker].name == "Goblin 3"


def test_hit_points_are_average_or_rolled_for_each_copy(game):
    assert game[game.add(hp_dice="2d6")].hp == 7
    copies = game.add_all(hp_dice="2d6", count=2, roll_hp=True, rolls=[1, 2, 6, 6])
    assert [game[copy].hp for copy in copies] == [3, 12]


def test_only_a_hero_can_own_a_creature_and_leaving_frees_it(game):
    druid, ogre = game.add(), game.add("Ogre", kind="monster")
    assert game.refused("add_creature", name="Wolf", max_hp=9, owner=ogre) == "bad_owner"
    wolf = game.add("Wolf", kind="ally", owner=druid)
    game.do("remove_creature", target=druid)
    assert game[wolf].owner is None


def test_a_summons_is_gone_at_zero(game):
    assert game.hit(game.add(kind="ally", traits=["summoned"]), 20).death.cause == "summoned"


def test_a_plain_hit_leaves_all_else_the_same_objects(game):
    hero, ogre = game.add(), game.add("Ogre", kind="monster")
    game.fight(hero, ogre)
    before = game.table
    game.hit(ogre, 3)
    assert game[hero] is before.creatures[hero]
    assert game.table.encounter is before.encounter


def test_a_hit_tells_what_it_cost_and_who_dealt_it(game):
    ogre, hero = game.add("Ogre", kind="monster"), game.add(temp_hp=5)
    game.fight(ogre, hero)
    game.hit(hero, 40, "fire", saved=[hero])
    (hit,) = game.told("damaged")
    assert [hit.figures[name] for name in ("dealt", "amount", "temp", "lost", "hp")] == [40, 20, 5, 15, 5]
    assert hit.by == ogre
    assert [event.kind for event in game.events] == ["adjusted", "damaged", "bloodied"]


def test_a_hit_that_does_nothing_is_still_told(game):
    golem = game.add(kind="monster", defenses=[{"kind": "immune", "to": "fire"}])
    before = game[golem]
    assert game.hit(golem, 9, "fire") is before
    assert len(game.told("damaged")) == 1


def test_a_mistyped_damage_type_is_refused(game):
    assert game.refused("damage", targets=[game.add()], amount=3, damage_type="fier") == "unknown_damage_type"


def test_vitals_name_the_types_and_tags_that_matter(game):
    defenses = [{"kind": "immune", "to": "slashing", "unless": "magic or silver"}]
    beast = game.add(defenses=defenses, regeneration={"amount": 5, "stopped_by": ["fire"]})
    assert (game.vitals(beast).damage_types, game.vitals(beast).tags) == (("slashing", "fire"), ("magic", "silver"))


def test_health_words_follow_the_hit_points():
    game = Game("5e2014")
    ogre = game.add(kind="npc", max_hp=30)
    words = [game.vitals(game.hit(ogre, amount).id).health for amount in (15, 1, 5, 9, 30)]
    assert words == ["healthy", "wounded", "bloodied", "down", "dead"]


def test_actions_are_those_that_make_sense_now(game):
    hero = game.add()
    assert "first_aid" not in game.vitals(hero).commands
    game.hit(hero, 21)
    assert {"first_aid", "stabilize", "answer"} <= set(game.vitals(hero).commands)
    game.do("kill", target=hero)
    assert {"revive", "heal"} & set(game.vitals(hero).commands) == {"revive"}


def test_counters_refill_at_turn_start_by_recharge_and_by_rest(game):
    counters = [
        {"name": "Legendary", "maximum": 3, "refill": "turn"},
        {"name": "Breath", "refill": "recharge"},
        {"name": "Resistance", "refill": "long_rest"},
    ]
    dragon = game.add(kind="npc", counters=counters)
    game.fight(dragon)
    for counter in counters:
        game.do("use_counter", target=dragon, name=counter["name"])
    assert game.refused("use_counter", target=dragon, name="Breath") == "no_uses_left"
    game.next(rolls=[4])
    assert [counter.left for counter in game.vitals(dragon).counters] == [3, 0, 0]
    game.next(rolls=[5])
    assert [counter.left for counter in game.vitals(dragon).counters] == [3, 1, 0]
    game.do("end_encounter")
    game.do("rest", kind="night" if game.table.ruleset == "pf1" else "long")
    assert game.vitals(dragon).counters[2].left == 1


def test_an_edit_that_changes_only_what_the_gm_sees_is_secret(game):
    hero = game.add()
    assert game.do("edit_creature", target=hero, name="Mira", con=10, notes="A doppelganger")[0].secret
    assert not game.do("edit_creature", target=hero, ac=15)[0].secret
