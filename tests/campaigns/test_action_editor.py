"""Editing actions in a sheet's form, and in a library entry's."""

import re

import msgspec
import pytest

from campaigns.library import entries
from rules.model.actions import Action
from tests.campaigns.html_forms import form_in, parsed
from tests.campaigns.tables import Page, Party

BITE = {
    "name": "Bite",
    "attack": 9,
    "iteratives": [4],
    "strength": 1.5,
    "threat": 19,
    "parts": [{"amount": "1d6"}, {"amount": "1d4", "damage_type": "fire"}],
    "toggles": [{"name": "charge", "parts": [{"amount": "2d6"}, {"amount": 2, "damage_type": "cold"}]}],
    "tags": ["magic", "one, two"],
    "cost": {"counter": "Bites", "amount": 2},
    "left_to_you": "It grabs.\nThen it swallows.",
    "then": {
        "name": "Venom",
        "save": {"ability": "con", "dc": 15},
        "ability_damage": {"str": "1d2"},
        "effect": {
            "name": "Venom",
            "conditions": ["sickened", "shaken"],
            "duration": {"minutes": 1, "rounds": 2},
            "modifiers": [{"to": "ac", "by": -1}],
            "save": {"ability": "will", "dc": 12, "when": "start_of_turn"},
        },
    },
}
ROUTINE = {"name": "Full attack", "sequence": ["Bite", "Bite"]}


@pytest.fixture
def party(local):
    party = Party(local.campaign("pf1"))
    party.table.do("edit_creature", target=party.mira, actions=[BITE, ROUTINE])
    return party


def actions(party):
    return party.snapshot.table.creatures[party.mira].sheet.actions


def as_actions(*bodies):
    return tuple(msgspec.convert(body, Action) for body in bodies)


def opened(page, address, *unfolded):
    form = form_in(page.get(address)).filled()
    for row in unfolded:
        for name, values in parsed(page.post("action-fields", form | {"row": row}).text).filled().items():
            form[name] = form.get(name, []) + values
    return form


def edit(party, changes, *unfolded, language="en"):
    page = Page(party.miras["link"])
    page.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return page.post("do", opened(page, f"creatures/{party.mira}/edit", *unfolded) | changes)


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("unfolded", [(), ("actions.0", "actions.0.then.0", "actions.1")])
def test_saving_loses_nothing(party, unfolded, language):
    assert edit(party, {"actions.0.attack": "+10"}, *unfolded, language=language).status_code == 204
    assert actions(party) == as_actions(BITE | {"attack": 10}, ROUTINE)


def test_a_weapon_takes_a_name_a_bonus_and_dice(party):
    row = {"name": "Axe", "roll": "attack", "attack": "+7", "parts": "1d8+3 slashing silver"}
    edit(party, {f"actions.1001.{name}": text for name, text in row.items()})
    axe = {"name": "Axe", "attack": 7, "parts": [{"amount": "1d8+3", "damage_type": "slashing"}], "tags": ["silver"]}
    assert actions(party) == as_actions(BITE, ROUTINE, axe)


def test_a_save_action_with_an_effect_and_a_cost(party):
    row = {"name": "Roar", "roll": "save", "save.ability": "will", "save.dc": "14", "save.success": "none"}
    row |= {"effect": "name:shaken", "lasts": "rounds", "length": "1d4", "cost.counter": "Roars", "pool": "false"}
    edit(party, {f"actions.1001.{name}": text for name, text in row.items()})
    effect = {"name": "shaken", "duration": {"rounds": "1d4"}}
    roar = {"name": "Roar", "save": {"ability": "will", "dc": 14}, "effect": effect, "cost": {"counter": "Roars"}}
    assert actions(party)[2:] == as_actions(roar)


def test_a_rider_is_changed_and_keeps_the_rest(party):
    edit(party, {"actions.0.then.0.save.dc": "17", "actions.0.cost.counter": ""}, "actions.0")
    venom = BITE["then"] | {"save": {"ability": "con", "dc": 17}}
    assert actions(party)[:1] == as_actions(BITE | {"then": [venom], "cost": None})


def test_a_sequence_follows_a_new_name(party):
    edit(party, {"actions.0.name": "Jaws"})
    assert actions(party)[1].sequence == ("Jaws", "Jaws")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("0.attack", ""),
        ("0.attack", "much"),
        ("0.parts", "2d"),
        ("0.heal", "lots"),
        ("0.threat", "1"),
        ("0.iteratives", "+6/x"),
        ("0.toggles.0.parts", "1d6 wind"),
        ("0.then.0.save.dc", "x"),
        ("1.sequence", "Claw"),
        ("1.name", "bite"),
    ],
)
def test_a_refusal_names_its_field(party, name, text):
    response = edit(party, {f"actions.{name}": text}, "actions.0")
    assert (response.status_code, response["Bloodied-Field"]) == (422, f"actions.{name}")
    assert actions(party) == as_actions(BITE, ROUTINE)


def test_actions_go_only_when_their_rows_are_removed(party):
    page = Page(party.miras["link"])
    page.do("edit_creature", target=party.mira, ac=15)
    assert len(actions(party)) == 2
    page.do("edit_creature", target=party.mira, clearable="actions")
    assert actions(party) == ()


def test_a_library_entry_keeps_its_actions_and_can_change_them(party):
    entries.add(party.snapshot, [("pf1", {"name": "Wyrm", "kind": "monster", "max_hp": 9, "actions": [BITE]})])
    entry = entries.search(party.snapshot, "Wyrm", limit=1, own_only=True).rows[0].id
    gm, address = Page(party.table.links["gm"]), f"library/{entry}/edit"
    gm.post(address, {"ac": 18})
    gm.post(address, opened(gm, address) | {"actions.0.attack": "11"})
    assert as_actions(*entries.entry(party.snapshot, entry)["actions"]) == as_actions(BITE | {"attack": 11})


@pytest.mark.parametrize(("game", "offered"), [("pf1", True), ("5e2024", False)])
def test_only_what_the_game_has_is_offered(local, game, offered):
    html = Page(local.campaign(game).links["gm"]).post("action-fields", {"row": "actions.0"}).text
    names = set(re.findall(r'name="actions\.0\.([\w.]+)"', html))
    assert {name in names for name in ("touch", "multiplier", "ability_damage.str", "energy")} == {offered}
