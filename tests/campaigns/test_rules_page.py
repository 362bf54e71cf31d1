import pytest
from markupsafe import escape

from campaigns.games.examples import examples
from campaigns.wording import terms
from campaigns.wording.primers import primer
from rules.model.events import Rule
from rules.registry import RULESETS
from tests.campaigns.tables import Page


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_describes_every_condition_and_house_rule(local, ruleset):
    page = Page(local.campaign(ruleset).links["screen"]).get("rules").text
    rules = RULESETS[ruleset]
    texts = [*(terms.condition_text(ruleset, key) for key in rules.conditions), *map(terms.option_text, rules.options)]
    texts += [terms.preset_text(ruleset, key) for key in rules.presets]
    texts += [note for topic in (*primer(ruleset).modifiers, *primer(ruleset).details) for note in topic.notes]
    assert [text for text in texts if not text or escape(text) not in page] == []
    assert [way for way in primer(ruleset).ways.values() if escape(way) not in page] == []


def test_no_rule_of_a_game_is_left_out():
    topics = [topic for each in map(primer, RULESETS) for topic in (*each.essentials, *each.modifiers, *each.details)]
    bookkeeping = {Rule.CORRECTION, Rule.REFUND, Rule.KILLED, Rule.AFFLICTION, Rule.HEALING_BLOCKED}
    assert set(Rule) - {rule for topic in topics for rule in topic.rules} == {*bookkeeping, Rule.THREE_FAILURES}


@pytest.mark.parametrize(
    ("ruleset", "points"),
    [
        ("5e2014", [[12, 17, 22, 26], [22, 17], [20], [0], [0, 0, 1], [23, 27, 33, 37]]),
        ("pf1", [[-10, -13], [-11, -11], [-4, -4], [-5, -1, 3], [-12, -13], [-1], [-2, 2], [16, 28, 40]]),
    ],
)
def test_the_examples_come_out_as_their_settings_promise(ruleset, points):
    assert [[hp for _text, hp, _maximum in example.lines] for example in examples(ruleset)] == points
