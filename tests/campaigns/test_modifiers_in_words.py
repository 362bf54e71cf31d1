import pytest

from campaigns.wording import terms
from rules.model.modifiers import TARGETS, Modifier
from rules.queries.workings import figure_working
from rules.registry import RULESETS
from tests.rules.table import Game


def test_each_game_names_a_figure_in_its_own_way():
    assert [terms.figure(game, "con_save") for game in ("pf1", "5e2024")] == ["Fortitude", "Con save"]
    assert [terms.short_figure(game, "dex_save") for game in ("pf1", "5e2024")] == ["Ref", "Dex"]
    assert terms.figure("pf1", "sense motive") == "Sense Motive"


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_no_figure_or_target_is_shown_as_its_key(game):
    assert [key for key in (*game.figures, *TARGETS) if terms.figure(game.name, key) == key] == []


@pytest.mark.parametrize(
    ("modifier", "text"),
    [
        (Modifier("saves", 2, "morale", "fear"), "+2 morale to saves against fear"),
        (Modifier("wis_save", "-1d4"), "-1d4 to Will"),
        (Modifier("damage", "1d6", damage_type="fire", only="melee"), "+1d6 fire to damage in melee"),
        (Modifier("checks", -4, only="dex skill"), "-4 to checks (Dexterity skills)"),
        (Modifier("attacked", roll="advantage"), "advantage on attacks received"),
        (Modifier("speed", times=0.5), "speed ×½"),
        (Modifier("miss_chance", 20), "+20% to miss chance"),
        (Modifier("ac", 1, "100% cotton", "%(giants)s"), "+1 100% cotton to AC against %(giants)s"),
    ],
)
def test_a_modifier_reads_as_a_phrase(modifier, text):
    assert terms.modifier("pf1", modifier) == text


def test_a_preset_is_described_from_its_data():
    assert terms.preset_text("5e2014", "bless") == "+1d4 to attacks, saves."
    assert terms.preset_text("pf1", "heroism") == "+2 morale to attacks, saves, skill checks."
    assert terms.preset_text("pf1", "aid").startswith("+1 morale to attacks. +1 morale to saves against fear.")
    assert terms.preset_text("pf1", "rage").startswith(
        "+4 morale to Strength, Constitution. +2 morale to Will. -2 to AC. Fatigue follows."
    )


def test_a_working_says_which_line_does_not_stack():
    game = Game("pf1")
    mira = game.add()
    for preset in ("heroism", "greater heroism"):
        game.cast(mira, preset=preset)
    lines = figure_working(game.table, game[mira], "wis_save").lines
    assert list(map(terms.working_line, lines)) == [
        ("heroism", "+2", "morale", "", "does not stack"),
        ("greater heroism", "+4", "morale", "", ""),
    ]
