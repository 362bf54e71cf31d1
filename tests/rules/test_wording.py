import pytest
from django.utils.translation import override

from campaigns.problems import STATUSES
from campaigns.wording import descriptions, labels, refusals, rules, terms
from campaigns.wording.events import headline, working
from campaigns.wording.sentences import sentence
from campaigns.wording.vocabulary import LABELS, WORDS
from rules.kernel.time_left import TimeLeft
from rules.model.amounts import parse_amount
from rules.model.events import PUBLIC_KINDS, Event, EventKind, Rule
from rules.model.qualities import Defense, Trait
from rules.model.refusals import Reason, Refusal
from rules.registry import RULESETS
from tests.rules.table import Game

NAMES = {"a": "Mira"}


def test_every_event_rule_refusal_and_trait_has_wording():
    assert all(sentence(Event(kind, "a"), NAMES).endswith(".") for kind in EventKind)
    assert set(rules.RULES) == set(Rule)
    assert set(refusals.MESSAGES) == set(Reason)
    assert set(LABELS.traits) == set(Trait)
    assert [trait for trait in Trait if terms.trait_text(trait) == trait] == []


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_every_term_of_each_game_has_wording(game):
    words = WORDS[game.name]
    assert set(game.conditions) == set(words.conditions) <= {*LABELS.conditions, *labels.STATUSES}
    assert [key for key in game.presets if not terms.preset_text(game.name, key)] == []
    assert set(game.options) <= {*descriptions.OPTIONS, *words.options}
    kinds = ("damage_types", "tags", "classes", "rests", "options", "skills", "bonus_types")
    needed = {kind: getattr(game, kind) for kind in kinds}
    needed |= {"abilities": game.saves, "spells": game.revivals, "effects": game.presets, "tracks": game.track_names}
    for kind, keys in needed.items():
        assert set(keys) <= {*getattr(labels.SHARED, kind), *getattr(words.labels, kind)}


def test_what_others_hear_of_a_monster_needs_no_figures():
    for kind in PUBLIC_KINDS:
        assert "?" not in sentence(Event(kind, "a", {"effect": "prone", "round": 2}), NAMES)


def test_a_hit_has_one_line_and_its_working_behind_it():
    game = Game("pf1")
    mira = game.add(hp=6, temp_hp=5, con=14)
    game.hit(mira, "1d6+22", "fire", saved=[mira], rolls=[6])
    assert headline(game.events, game.names) == "Mira takes 14 damage (fire). Mira is dying at -3, and dies at -14."
    rolled, halved, taken, *_ = working(game.events, game.names)
    assert (rolled.text, rolled.dice) == ("1d6+22 comes to 28.", "d6: 6 (typed)")
    assert (halved.text, halved.rule) == (
        "Saved for half: 28 becomes 14. Type: fire.",
        rules.explanation("saved_for_half"),
    )
    assert taken.text.endswith("Temporary hit points take 5. Hit points now: -3.")


def test_an_area_spell_stays_one_short_line():
    game = Game("5e2014")
    goblins = game.add_all("Goblin", kind="monster", count=20, max_hp=7)
    game.do("damage", targets=goblins, amount=8, saved=goblins[:5])
    assert headline(game.events, game.names) == "8 damage hits 20 creatures. 15 die."
    assert headline([], {}) == ""


def test_names_are_isolated_only_where_directions_mix():
    fell = Event(EventKind.FELL, "a")
    assert sentence(fell, NAMES) == "Mira falls."
    assert sentence(fell, {"a": "میرا"}) == "\u2068میرا\u2069 falls."
    with override("fa"):
        assert (terms.isolate("Mira"), terms.number(-3)) == ("\u2068Mira\u2069", "\u2066-3\u2069")


def test_a_name_is_never_read_as_a_placeholder():
    assert sentence(Event(EventKind.FELL, "a"), {"a": "100%(hp)s"}) == "100%(hp)s falls."


def test_a_refusal_says_what_to_do():
    refusal = Refusal(Reason.NOT_ON_DIE, result=21, die=20)
    assert refusals.message(refusal) == "A d20 cannot show 21. Enter the number on the die, without any bonus."
    assert [
        STATUSES[Refusal(reason).grounds] for reason in (Reason.NO_SUCH_CREATURE, Reason.STALE, Reason.BAD_TIME)
    ] == [
        404,
        409,
        422,
    ]


@pytest.mark.parametrize(
    ("left", "text"),
    [
        (None, ""),
        (TimeLeft(seconds=6), "1 round"),
        (TimeLeft(seconds=594), "10 minutes"),
        (TimeLeft(seconds=8 * 3600 - 6), "8 hours"),
        (TimeLeft(until="end_of_turn", of="a"), "until the end of Mira's turn"),
        (TimeLeft(until="end_of_turn", of="unseen"), "for about a round"),
    ],
)
def test_time_left(left, text):
    assert terms.time_left_text(left, NAMES) == text


def test_odds_are_never_rounded_to_a_certainty():
    assert [terms.percent(odds) for odds in (0, 0.001, 0.404875, 0.999, 1)] == ["0%", "<1%", "40%", ">99%", "100%"]


def test_defences_and_accounts_read_plainly():
    assert (
        terms.defense(Defense("dr", None, 10, "cold iron and good")) == "damage reduction 10 (except: cold iron + good)"
    )


def test_long_spans_drop_their_odd_rounds():
    assert [terms.span(seconds) for seconds in (66, 3594, 3606)] == ["1 minute, 1 round", "1 hour", "1 hour"]


def test_a_brief_name_drops_only_the_english_gloss():
    assert terms.brief_name("fire shield (chill)") == "fire shield (chill)"
    with override("pl"):
        assert (terms.effect_name("prone"), terms.brief_name("prone")) == ("powalenie (prone)", "powalenie")


def test_polish_amounts_need_no_accents():
    with override("pl"):
        hit = parse_amount("8 ciete zimne zelazo + 1k6 ogien", terms.amount_words())
    assert ([part.damage_type for part in hit.parts], hit.tags) == (["slashing", "fire"], ("cold iron",))
