import random

import pytest

from campaigns.wording.terms import amount_words
from rules.model.amounts import average, parse_amount
from rules.model.dice import Dice
from rules.model.refusals import Refusal


def read(text):
    return parse_amount(text, amount_words())


def refusal_of(text):
    with pytest.raises(Refusal) as caught:
        read(text)
    return caught.value


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("7", [(7, None)]),
        ("5 + 2 - 1", [(6, None)]),
        ("d20", [("1d20", None)]),
        ("2D6 + 3", [("2d6+3", None)]),
        ("2k6", [("2d6", None)]),
        ("4d6kh3", [("4d6kh3", None)]),
        ("d%", [("1d100", None)]),
        ("۲d۶+۳", [("2d6+3", None)]),
        ("٢٨ fire", [(28, "fire")]),
        ("28fire", [(28, "fire")]),
        ("fire 28", [(28, "fire")]),
        ("8 sl + 1d6 fi", [(8, "slashing"), ("1d6", "fire")]),
        ("8 col", [(8, "cold")]),
        ("8 positive energy", [(8, "positive")]),
    ],
)
def test_amounts_are_read_as_people_type_them(text, parts):
    assert [(part.amount, part.damage_type) for part in read(text).parts] == parts


def test_words_say_what_kind_of_hit_it_is():
    hit = read("8 piercing cold iron +3 weapon crit nonlethal")
    assert (hit.tags, hit.enhancement, hit.critical, hit.nonlethal) == (("cold iron",), 3, True, True)
    assert hit.parts[0].amount == 8


def test_words_come_from_the_readers_language():
    words = {"ogień": "fire", "آتش": "fire", "اسید": "acid"}
    typed = ["3 OGIE", "۳ آتش", "3 اسيد"]
    assert [parse_amount(text, words).parts[0].damage_type for text in typed] == ["fire", "fire", "acid"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no_amount"),
        ("fire", "no_amount"),
        ("-3", "negative_amount"),
        ("100001", "amount_too_large"),
        ("99999999d6", "too_many_dice"),
        ("1d1001", "too_many_dice"),
        ("3 f", "ambiguous_word"),
        ("1+" * 200, "too_many"),
    ],
)
def test_bad_amounts_are_refused(text, reason):
    assert refusal_of(text).reason == reason


@pytest.mark.parametrize(
    ("text", "found", "position"),
    [("2d", "d", 2), ("2d6+", "+", 4), ("3 4", "4", 3), ("2d0", "2d0", 1), ("2d6kh3", "2d6kh3", 1), ("3 * 2", "*", 3)],
)
def test_a_refusal_points_at_the_typo(text, found, position):
    assert refusal_of(text).figures == {"text": text, "found": found, "position": position}


def test_a_misspelt_word_gets_a_suggestion():
    assert refusal_of("3 fier").figures["suggestion"] == "fire"


@pytest.mark.parametrize(("dice", "total"), [("4d6kh3", 13), ("4d6kl1", 1), ("2d6-1d6+2", 6), ("1d10-9", 0)])
def test_dice_add_up(dice, total):
    assert Dice(random.Random(0), [6, 1, 3, 4]).total(dice)[0] == total


def test_typed_dice_are_used_first_and_marked():
    dice = Dice(random.Random(0), [5])
    assert not dice.rolled
    assert [roll.typed for roll in dice.total("2d6")[1]] == [True, False]
    assert dice.rolled


def test_the_average_is_a_stat_blocks():
    assert [average("2d6"), average("7d10+21"), average("1d4-1")] == [7, 59, 1]
