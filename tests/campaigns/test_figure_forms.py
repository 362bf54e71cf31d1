"""Scores, saves, skills, modifiers and tracks, through the forms as a browser would send them."""

import pytest

from campaigns.state import snapshots
from campaigns.views.creature_actions import FORMS
from rules.model.modifiers import Modifier
from rules.registry import RULESETS
from tests.campaigns.html_forms import form_in, parsed
from tests.campaigns.tables import Page

GAMES = ("pf1", "5e2014", "5e2024")
WHOLE_SHEET = {
    "max_hp": 40,
    "str": 18,
    "dex": 14,
    "con": 12,
    "int": 8,
    "wis": 13,
    "cha": 7,
    "ac": 19,
    "speed": 20,
    "str_save": 9,
    "wis_save": -1,
    "touch_ac": 12,
    "creature_type": "Undead",
    "skills": {"perception": 7, "Knowledge (St. Cuthbert)": -2},
    "included": [
        {"to": "ac", "by": 6, "type": "armor"},
        {"to": "cha_save", "by": 2, "type": "home-made", "only": "dragons"},
        {"to": "speed", "times": 0.5},
        {"to": "speed", "times": 0},
        {"to": "saves", "roll": "advantage"},
        {"to": "damage", "by": "1d6", "damage_type": "fire"},
    ],
}


class Seat:
    """The GM's page at a table where Mira sits."""

    def __init__(self, local, ruleset, **sheet):
        self.table = local.campaign(ruleset)
        self.id = self.table.add("Mira", **{"max_hp": 40} | sheet)
        self.page = Page(self.table.links["gm"])

    @property
    def mira(self):
        return snapshots.current(self.table.id).table.creatures[self.id]

    def form(self, address, **query):
        return form_in(self.page.get(f"creatures/{self.id}/{address}", **query))

    def send(self, form, changes=None):
        sent = form.filled() | (changes or {})
        sent.pop("tab", None)
        return self.page.post("do", sent)


def field(form, name):
    return next(field for field in form.fields() if field.get("name") == name)


@pytest.mark.parametrize("ruleset", GAMES)
def test_saving_a_sheet_untouched_changes_nothing_shown_or_not(local, ruleset):
    seat = Seat(local, ruleset, **WHOLE_SHEET)
    before = seat.mira.sheet
    assert seat.send(seat.form("edit")).status_code == 204
    assert seat.mira.sheet == before


def test_a_sheet_offers_its_games_saves_with_what_a_blank_one_comes_to(local):
    form = Seat(local, "pf1", dex=16, wis=8).form("edit")
    saves = {each.label: each.get("placeholder") for each in form.fields() if each.get("name").endswith("_save")}
    assert saves == {"Fortitude": "+0", "Reflex": "+3", "Will": "-1"}


def test_a_player_edits_and_clears_their_own_figures(party):
    phone = Page(f"/link/{party.miras['token']}")
    typed = {"wis": "16", "dex_save": "+۵", "speed": "25", "skills.7.name": "stealth", "skills.7.bonus": "−1"}
    assert phone.do("edit_creature", target=party.mira, **typed).status_code == 204
    sheet = party.snapshot.table.creatures[party.mira].sheet
    assert (sheet.wis, sheet.dex_save, sheet.speed, sheet.skills) == (16, 5, 25, {"stealth": -1})
    phone.do("edit_creature", target=party.mira, dex_save="", clearable="skills")
    sheet = party.snapshot.table.creatures[party.mira].sheet
    assert (sheet.wis, sheet.dex_save, sheet.skills) == (16, None, {})


@pytest.mark.parametrize(
    ("row", "about", "advice"),
    [
        ({"name": "Stealth", "bonus": "2"}, "name", "This is listed twice. Remove one."),
        ({"name": "arcana"}, "bonus", "Fill this in."),
        ({"bonus": "2"}, "name", "Fill this in."),
    ],
)
def test_a_wrong_skill_is_refused_by_its_row(party, row, about, advice):
    rows = {"skills.0.name": "stealth", "skills.0.bonus": "1"} | {f"skills.1001.{key}": row[key] for key in row}
    answer = Page(party.table.links["gm"]).do("edit_creature", target=party.mira, **rows)
    assert (answer["Bloodied-Field"], answer.text) == (f"skills.1001.{about}", advice)


def test_modifiers_and_dice_carry_over_from_the_quick_form_and_are_listed_on_the_effect(local):
    seat = Seat(local, "pf1")
    rows = [{"to": "saves", "by": "+2", "type": "morale", "only": "fear"}, {"to": "speed", "times": "0.5"}]
    typed = {f"modifiers.{1001 + n}.{key}": text for n, row in enumerate(rows) for key, text in row.items()}
    form = seat.form("actions/add_effect", name="Banner", **typed, **{"duration.rounds": "1d4"})
    assert seat.send(form, {"rolls": "3"}).status_code == 204
    (effect,) = seat.mira.effects
    assert effect.modifiers == (Modifier("saves", 2, "morale", "fear"), Modifier("speed", times=0.5))
    assert effect.ending.at == snapshots.current(seat.table.id).table.clock + 18
    assert "morale to saves against fear" in seat.page.get(f"creatures/{seat.id}/effect", name="Banner").text


def test_one_modifier_of_an_effect_is_edited_and_the_rest_stay(local):
    seat = Seat(local, "pf1", level=4)
    seat.table.do("add_effect", targets=[seat.id], preset="rage")
    (before,) = seat.mira.effects
    row = next(place for place, modifier in enumerate(before.modifiers) if modifier.to == "con")
    *_, form = parsed(seat.page.get(f"creatures/{seat.id}/effect", name="rage").text).all("form")
    seat.send(form, {f"modifiers.{row}.by": "6"})
    (after,) = seat.mira.effects
    assert set(before.modifiers) ^ set(after.modifiers) == {Modifier("con", 4, "morale"), Modifier("con", 6, "morale")}
    assert seat.table.creature(seat.id)["max_hp"] == 52


def test_a_hidden_effect_offers_no_edit_that_would_reach_its_visible_namesake(local):
    seat = Seat(local, "pf1")
    for hidden in (True, False):
        seat.table.do("add_effect", targets=[seat.id], name="Curse", hidden=hidden)
    address = f"creatures/{seat.id}/effect"
    assert "<form" in seat.page.get(address, name="Curse").text
    assert "<form" not in seat.page.get(address, name="Curse", hidden="").text


@pytest.mark.parametrize(("ruleset", "offered"), [("pf1", False), ("5e2024", True)])
def test_an_effect_may_last_until_a_short_rest_where_there_is_one(local, ruleset, offered):
    form = Seat(local, ruleset).form("actions/add_effect")
    assert ("short_rest" in [option.get("value") for option in form.all("option")]) is offered


def test_a_repeated_save_shows_the_bonus_that_the_sheet_brings(local):
    ability = field(Seat(local, "pf1", wis_save=7).form("actions/add_effect"), "save.ability")
    assert "+7" in next(option.text for option in ability.all("option") if option.get("value") == ability.value)


def unticked(form, name):
    for box in form.fields():
        if box.get("name") == name:
            box.attributes.pop("checked", None)
    return form


def test_an_unticked_box_switches_off_what_the_rules_do_by_default(local):
    seat = Seat(local, "pf1", level=5)
    seat.table.do("add_effect", targets=[seat.id], name="scare", conditions=["shaken", "prone", "fatigued"])
    seat.send(unticked(seat.form("actions/add_effect"), "escalate"), {"name": "shaken"})
    assert "frightened" not in seat.table.creature(seat.id)["conditions"]

    seat.table.do("kill", target=seat.id)
    forms = parsed(seat.page.get(f"creatures/{seat.id}/actions/revive").text).all("form")
    seat.send(unticked(next(form for form in forms if form.filled()["spell"] == ["raise_dead"]), "with_cost"))
    assert (seat.mira.dead, seat.mira.negative_levels) == (False, 0)


@pytest.mark.parametrize(("box", "kept"), [("stand_up", "prone"), ("ease_fatigue", "fatigued")])
def test_a_rest_can_leave_someone_lying_or_tired(local, box, kept):
    seat = Seat(local, "pf1")
    for name in ("prone", "fatigued"):
        seat.table.do("add_effect", targets=[seat.id], name=name)
    form = unticked(form_in(seat.page.get("time")), box)
    seat.page.post("time/pass", form.filled() | {"rest": "night", "targets": seat.id})
    assert seat.table.creature(seat.id)["conditions"] == [kept]


def test_only_harmed_abilities_have_boxes_in_view_and_any_can_be_set(local):
    seat = Seat(local, "pf1", wear={"dex_drain": 2})
    form = seat.form("actions/afflict")
    boxes = [box for box in form.fields() if box.get("name").startswith("tracks.")]
    in_view = [box.label for box in boxes if not any(outer.has("hidden") for outer in box.around())]
    assert in_view == ["Negative levels", "Dex damage", "Dex drain"]
    seat.send(form, {"tracks.cha_damage": "3"})
    assert (seat.mira.cha_damage, seat.mira.dex_drain) == (3, 2)


@pytest.mark.parametrize("ruleset", GAMES)
def test_correct_reaches_every_track_of_the_game(local, ruleset):
    seat = Seat(local, ruleset)
    form = form_in(seat.page.get(f"panel/{seat.id}/correct"))
    offered = {box.get("name") for box in form.fields() if box.get("name").startswith("tracks.")}
    assert offered == {f"tracks.{track.name}" for track in RULESETS[ruleset].tracks if track.settable}


@pytest.mark.parametrize(("ruleset", "lacking"), [("pf1", "take_form"), ("5e2024", "negative_level_save")])
def test_a_form_opens_or_is_refused_as_another_games(local, ruleset, lacking):
    seat = Seat(local, ruleset)
    answers = {name: seat.page.get(f"creatures/{seat.id}/actions/{name}").status_code for name in FORMS}
    assert set(answers.values()) == {200, answers[lacking]}
    assert 400 <= answers[lacking] < 500


@pytest.mark.parametrize(("ruleset", "times"), [("pf1", 1), ("5e2024", 0)])
def test_a_coup_de_grace_is_offered_when_the_rules_allow_it(local, ruleset, times):
    seat = Seat(local, ruleset)
    seat.table.do("add_effect", targets=[seat.id], name="paralyzed")
    assert seat.page.get(f"creatures/{seat.id}/actions").text.count("Coup de grace") == times
