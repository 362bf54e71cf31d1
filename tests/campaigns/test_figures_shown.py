"""Figures as they stand now, in the GM's panel and list and on a phone, and their workings."""

import re
from html import unescape

import pytest

from tests.campaigns.tables import Page, Party

SCORES = {"str": 16, "dex": 14, "con": 14, "int": 8, "wis": 12, "cha": 10}


def read(response, within=None):
    """The words of a page, or of its element of this id up to the first closing tag of its kind."""
    assert response.status_code == 200
    html = response.content.decode()
    if within:
        html = re.search(rf'<(\w+) id="{within}".*?</\1>', html, re.DOTALL)[0]
    text = unescape(re.sub(r"<[^>]+>", " ", html)).replace("−", "-")
    return " ".join(re.sub("[\u2066-\u2069\u200e]", "", text).split())


@pytest.fixture
def pathfinders(local):
    return Party(local.campaign("pf1"))


def gm_of(party):
    return Page(party.table.links["gm"])


def give(party, target, name, *modifiers, **fields):
    party.table.do("add_effect", targets=[target], name=name, modifiers=modifiers, **fields)


def working(page, creature, name):
    return read(page.get(f"creatures/{creature}/figures", of=name), "workings")


def test_a_working_has_a_line_for_each_modifier_and_marks_those_that_do_not_stack(pathfinders):
    amiri = pathfinders.table.add("Amiri", max_hp=40, wis_save=5)
    give(pathfinders, amiri, "Fury", {"to": "wis_save", "by": 3, "type": "morale"})
    give(pathfinders, amiri, "Litany", {"to": "saves", "by": 1, "type": "luck"})
    give(pathfinders, amiri, "Valour", {"to": "saves", "by": 2, "type": "morale"})
    give(pathfinders, amiri, "Calm", {"to": "saves", "by": 4, "only": "fear"})
    assert working(gm_of(pathfinders), amiri, "wis_save") == (
        "Will +9 better than printed Printed +5 Fury morale +3 Litany luck +1 "
        "Valour morale · does not stack +2 Calm against fear (+4)"
    )


def test_the_panel_shows_every_figure_as_it_stands(pathfinders):
    orc = pathfinders.table.add("Orc", kind="monster", max_hp=9, ac=17, touch_ac=12, skills={"Climb": 7}, **SCORES)
    pathfinders.table.do("add_effect", targets=[orc], name="exhausted")
    panel = read(gm_of(pathfinders).get(f"panel/{orc}"))
    for figure in ("AC 14", "Touch 9", "Init -1", "Speed 15", "Ref -1", "Str 10", "Climb +4"):
        assert f"{figure} worse than printed" in panel
    assert "Will +1 Str" in panel


def test_a_name_and_hit_points_bring_no_wall_of_tens(pathfinders):
    def figures():
        return re.findall(r"figures\?of=(\w+)", gm_of(pathfinders).get(f"panel/{pathfinders.ogre}").content.decode())

    assert figures() == ["ac", "initiative_bonus"]
    give(pathfinders, pathfinders.ogre, "Might", {"to": "str", "by": 4})
    assert figures() == ["ac", "initiative_bonus", "str"]


def test_dice_and_ways_of_rolling_mark_a_figure_whose_total_stays(party):
    give(party, party.ogre, "Hex", {"to": "wis_save", "by": "-1d4"}, {"to": "dex_save", "roll": "advantage"})
    gm = gm_of(party)
    assert working(gm, party.ogre, "wis_save") == "Wis save +0 worse than printed Printed +0 Hex -1d4"
    assert "Dex +0 better than printed * with more in its working" in read(gm.get(f"panel/{party.ogre}"))


def test_the_working_of_ac_tells_melee_from_range(pathfinders):
    pathfinders.table.do("add_effect", targets=[pathfinders.ogre], name="prone")
    text = working(gm_of(pathfinders), pathfinders.ogre, "ac")
    assert "AC in melee 6 worse" in text
    assert "AC at range 14 better" in text


def test_a_players_figures_are_as_they_would_be_without_hidden_effects(pathfinders):
    mira, phone = pathfinders.mira, Page(pathfinders.miras["link"])
    give(pathfinders, mira, "Valour", {"to": "saves", "by": 2, "type": "morale"})

    def seen():
        pages = [phone.get(f"creatures/{mira}/figures", of=name) for name in ("wis_save", "ac", "dex", "attack")]
        return [*map(read, pages), read(phone.get(f"creatures/{mira}/maximum")), read(phone.get(), f"a{mira}")]

    before = seen()
    secrets = ({"to": "saves", "by": 5, "type": "morale"}, {"to": "dex", "by": -4}, {"to": "attack", "by": "1d4"})
    give(pathfinders, mira, "Pact", *secrets, conditions=["blinded"], hidden=True)
    assert seen() == before
    assert "Pact morale · hidden +5" in working(gm_of(pathfinders), mira, "wis_save")


def test_a_player_gets_no_figures_of_others(party):
    phone = Page(party.miras["link"])
    answers = [phone.get(f"creatures/{key}/figures") for key in (party.tor, party.ogre, party.assassin, "nobody")]
    assert [answer.status_code for answer in answers] == [403, 403, 404, 404]


def test_the_panel_is_fetched_again_when_only_a_modifier_changes(party):
    def stamp():
        return re.search(rf'(?s)id="n-{party.ogre}".*?data-panel="(\w+)"', gm_of(party).get().content.decode())[1]

    give(party, party.ogre, "Ward", {"to": "saves", "by": 1})
    before = stamp()
    give(party, party.ogre, "Ward", {"to": "saves", "by": 1}, {"to": "checks", "by": 2})
    assert stamp() != before


def test_a_group_shows_its_usual_ac_and_a_member_its_own_where_that_differs(party):
    first, second, _ = party.table.do("add_creature", name="Goblin", kind="monster", max_hp=7, ac=15, count=3)[
        "created"
    ]
    give(party, first, "Ward", {"to": "ac", "by": 2})
    page = gm_of(party).get()
    assert read(page, f"g-{first}") == "Goblin ×3 AC 15"
    assert read(page, f"m-{first}").startswith("AC 17 better than printed")
    assert read(page, f"m-{second}") == ""


def test_damage_to_any_ability_is_a_chip_in_the_list_and_on_the_phone(pathfinders):
    mira = pathfinders.mira
    pathfinders.table.do("afflict", target=mira, str_damage=3, wis_drain=1)
    for marks in (read(gm_of(pathfinders).get(), f"m-{mira}"), read(Page(pathfinders.miras["link"]).get(), f"m{mira}")):
        assert "Str damage 3 Wis drain 1" in marks


def test_a_hero_whom_the_end_of_rage_will_kill_is_not_told_to_hope_for_first_aid(pathfinders):
    table, mira, phone = pathfinders.table, pathfinders.mira, Page(pathfinders.miras["link"])
    table.do("edit_creature", target=mira, level=5)
    give(pathfinders, mira, "Vigour", {"to": "con", "by": 4}, duration={"rounds": 3})
    table.do("damage", targets=[mira], amount=46)
    advice = read(phone.get(), f"r{mira}")
    assert "Being stable will not save you. You need enough healing before Vigour ends." in advice
    assert "Heal check" not in advice


@pytest.mark.parametrize(("dice", "lucky", "sure"), [("+1d4", 6, 9), ("-1d4", 11, 14)])
def test_an_open_roll_counts_its_other_dice_and_promises_no_face_that_may_fail(party, dice, lucky, sure):
    table, mira, phone = party.table, party.mira, Page(party.miras["link"])
    table.do("start_encounter", initiative={party.ogre: 20, mira: 5})
    give(party, mira, "Fate", {"to": "saves", "by": dice})
    table.do("damage", targets=[mira], amount=30)
    table.do("next_turn")
    prompt = party.snapshot.table.creatures[mira].prompts[0].id
    for page in (phone.get(), phone.get(f"creatures/{mira}/roll/{prompt}"), gm_of(party).get()):
        assert f"{sure} or more {lucky} may do, with {dice}" in read(page)
    marks = re.findall(r'value="\d+" class=([\w-]+)', phone.get().content.decode())
    assert marks == ["may-pass"] * (sure - lucky) + ["passes"] * (21 - sure)
    phone.do("answer", target=mira, prompt="death_save", rolls=[lucky, 4 if dice == "+1d4" else 1])
    assert table.creature(mira)["death_saves"]["successes"] == 1
