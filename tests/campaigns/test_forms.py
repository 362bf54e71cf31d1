import time
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from campaigns.play.forms import submission_from
from campaigns.problems import Problem
from rules.model.commands import AddEffect, EditCreature
from rules.model.effects import Duration
from rules.model.hits import DamagePart
from rules.model.sheet import ClassLevels
from tests.campaigns.tables import Page


def read(type, **form):
    return submission_from(QueryDict(urlencode({"type": type, **form}, doseq=True)))


def test_dotted_names_nest_and_empty_fields_are_left_out():
    order = read("add_effect", targets=["a", "b"], name=" 12 ", **{"duration.rounds": "3", "ongoing.amount": ""})
    assert order.command == AddEffect(targets=("a", "b"), name="12", duration=Duration(rounds=3))


def test_numbered_names_make_a_list_and_clearable_fields_are_cleared():
    form = {"classes.0.hit_die": "6", "classes.4.hit_die": "8", "clearable": ["max_hp", "notes", "traits"]}
    classes = (ClassLevels(hit_die=6), ClassLevels(hit_die=8))
    wanted = EditCreature(target="a", classes=classes, max_hp=None, notes="", traits=())
    assert read("edit_creature", target="a", max_hp="", **form).command == wanted


@pytest.mark.parametrize(("typed", "number"), [("۱۲", 12), ("٣", 3), ("−4", -4), ("+2", 2), ("\u200e-۵", -5)])
def test_numbers_are_read_as_people_type_them(typed, number):
    assert read("set_hp", target="a", hp=typed).command.hp == number


def test_real_dice_are_read_in_order():
    assert read("answer", target="a", prompt="death_save", rolls=["۲۰", "", "4"]).rolls == (20, 4)


def test_a_chosen_type_fills_in_only_the_parts_that_were_typed_without_one():
    command = read("damage", targets="a", typed="8 silver + 1d6 fire", damage_type="slashing").command
    assert command.parts == (DamagePart(8, "slashing"), DamagePart("1d6", "fire"))
    assert command.tags == ("silver",)


@pytest.mark.parametrize(
    ("type", "form", "field", "message"),
    [
        ("set_hp", {"target": "a", "hp": "many"}, "hp", "Enter a whole number."),
        ("add_creature", {"name": " "}, "name", "Fill this in."),
        ("add_creature", {"name": "A", "classes.0.hit_die": "1"}, "classes.0.hit_die", "from 2 to 100"),
        ("add_creature", {"name": "A", "kind": "dragon"}, "kind", "cannot be used here"),
        ("heal", {"targets": "a", "typed": "5 fire"}, "typed", "Only damage has types"),
        ("heal", {"targets": "a", "amount": "5", "amuont": "5"}, "", "no field called “amuont”"),
        ("hael", {}, "type", "must be one of"),
    ],
)
def test_a_bad_field_is_named_with_what_it_takes(type, form, field, message):
    with pytest.raises(Problem) as refusal:
        read(type, **form)
    assert (refusal.value.status, refusal.value.field) == (422, field)
    assert message in refusal.value.message


def test_a_tap_that_arrives_late_does_not_count_but_a_late_repeat_learns_that_it_did(party):
    page = Page(party.miras["link"])

    def tap(key, seconds):
        headers = {"Bloodied-Key": key, "Bloodied-Deadline": str(int((time.time() + seconds) * 1000))}
        return page.do("damage", headers, targets=party.mira, amount=5).status_code

    assert [tap("p-1", 60), tap("p-1", -60), tap("p-2", -60)] == [204, 204, 409]
    assert party.hp(party.mira) == 25


def test_the_second_page_to_enter_one_hit_is_told_and_both_land(party):
    gm, phone = Page(party.table.links["gm"]), Page(party.miras["link"])
    hit = {"targets": party.mira, "amount": 5}
    assert gm.do("damage", {"Bloodied-Key": "g-1"}, **hit).status_code == 204
    assert gm.do("damage", {"Bloodied-Key": "g-2"}, **hit).status_code == 204
    assert "Undo mine" in phone.do("damage", {"Bloodied-Key": "p-1"}, **hit).text
    assert party.hp(party.mira) == 15
