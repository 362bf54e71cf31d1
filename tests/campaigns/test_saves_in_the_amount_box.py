import pytest
from django.http import QueryDict
from django.utils.translation import override
from msgspec import to_builtins

from campaigns.play.forms import submission_from
from campaigns.state import snapshots
from rules.model.commands import Damage
from rules.model.refusals import Reason, Refusal
from rules.model.table import Table
from tests.campaigns.bestiary import Lair
from tests.campaigns.tables import Page


def read(typed, ruleset, language="en"):
    form = QueryDict(mutable=True)
    form.update({"type": "damage", "typed": typed, "targets": "mira"})
    with override(language):
        return submission_from(form, Table(ruleset=ruleset)).command


def fire(amount, ability, dc, success="half"):
    save = {"ability": ability, "dc": dc} | ({"success": success} if success == "half" else {})
    return {"save": save, "parts": ({"amount": amount, "damage_type": "fire"},)}


@pytest.mark.parametrize(
    ("ruleset", "language", "typed", "action"),
    [
        ("pf1", "en", "10d6 fire ref 19", fire("10d6", "reflex", 19)),
        ("pf1", "en", "10d6 fire dex 19", fire("10d6", "reflex", 19)),
        ("pf1", "en", "28 fire DC 19 Reflex negates", fire(28, "reflex", 19, "none")),
        ("pf1", "pl", "10k6 ogień refleks 19", fire("10d6", "reflex", 19)),
        ("pf1", "fa", "۲۸ آتش واکنش ۱۹", fire(28, "reflex", 19)),
        ("5e2024", "en", "28 fire dex 15", fire(28, "dex", 15)),
        ("5e2024", "en", "28 fire dexterity save dc 15 half", fire(28, "dex", 15)),
        ("5e2024", "pl", "28 fire zr 15", fire(28, "dex", 15)),
        ("5e2024", "en", "wis 14", {"save": {"ability": "wis", "dc": 14}}),
        ("5e2024", "en", "wis check", {"check": {"ability": "wis"}}),
        ("pf1", "en", "str 14", {"check": {"ability": "str", "dc": 14}}),
        ("5e2014", "en", "perception", {"check": {"skill": "perception"}}),
        ("5e2014", "pl", "percepcja", {"check": {"skill": "perception"}}),
        ("5e2014", "fa", "ادراک ۱۲", {"check": {"skill": "perception", "dc": 12}}),
        ("pf1", "en", "sense motive 20", {"check": {"skill": "sense motive", "dc": 20}}),
        ("pf1", "en", "1d4 con", {"ability_damage": {"con": "1d4"}}),
        ("pf1", "en", "2 Strength drain", {"ability_drain": {"str": 2}}),
        ("pf1", "pl", "1k4 sił", {"ability_damage": {"str": "1d4"}}),
        (
            "pf1",
            "en",
            "1d4 con fort 14",
            {"save": {"ability": "fortitude", "dc": 14}, "ability_damage": {"con": "1d4"}},
        ),
    ],
)
def test_what_is_typed_becomes_an_action(ruleset, language, typed, action):
    found = to_builtins(read(typed, ruleset, language).action)
    del found["name"]
    assert found == action


@pytest.mark.parametrize("typed", ["7", "fire 8", "8 slashing cha", "8 for", "2d6 cold + 3", "8 slashing +1 weapon"])
def test_a_plain_amount_stays_one(typed):
    assert isinstance(read(typed, "pf1"), Damage)


@pytest.mark.parametrize("typed", ["28 fire dex", "wis", "2d6 acrobatics"])
def test_a_save_without_its_dc_is_refused_by_name(typed):
    with pytest.raises(Refusal) as refusal:
        read(typed, "5e2024")
    assert refusal.value.reason is Reason.NEEDS_DC


def test_a_game_without_ability_damage_says_so(party):
    answer = Page(party.table.links["gm"]).do("damage", typed="1d4 str", targets=party.mira)
    assert ("no ability damage" in answer.text, party.hp(party.mira)) == (True, 30)


def test_ability_damage_leaves_hit_points_alone(local):
    table = local.campaign("pf1")
    mira = table.add("Mira", max_hp=30)
    Page(table.links["gm"]).do("damage", typed="3 str", targets=mira)
    assert {"hp": 30, "str_damage": 3}.items() <= table.creature(mira).items()


def test_a_target_that_is_marked_as_saved_rolls_nothing(local):
    lair = Lair(local.campaign("5e2024"))
    kyra, seelah, *_ = lair.heroes
    Page(lair.table.links["gm"]).do("damage", typed="28 fire dex 15", targets=[kyra, seelah], saved=seelah)
    assert [(c["hp"], len(c["prompts"])) for c in map(lair.table.creature, (kyra, seelah))] == [(400, 1), (386, 0)]


def test_the_preview_gives_both_ends_even_where_legendary_resistance_would_wait(local):
    lair = Lair(local.campaign("5e2024"))
    text = Page(lair.table.links["gm"]).post("preview", {"typed": "28 fire dex 15", "targets": lair.dragon}).text
    assert all(part in text for part in ("70% to fail", ">228<", ">242<"))


def test_a_condition_lands_on_those_who_fail_to_avoid_it(local):
    lair = Lair(local.campaign("5e2024"))
    page, targets = Page(lair.table.links["gm"]), lair.goblins[:2]
    fields = {"name": "frightened", "duration.rounds": 3, "source": lair.dragon, "targets": targets}
    assert page.do("add_effect", avoid="wisdom", **fields).status_code == 422
    assert page.do("add_effect", avoid="wis 14", rolls=[13, 14], **fields).status_code == 204
    creatures = snapshots.current(lair.table.id).table.creatures
    assert [[(e.name, e.source) for e in creatures[key].effects] for key in targets] == [
        [("frightened", lair.dragon)],
        [],
    ]
