"""Modifiers in words, as an effect lists them and as the working of a figure does."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from campaigns.wording.figures import figure_in_a_sentence
from campaigns.wording.text import isolate, left_to_right, listed, signed
from campaigns.wording.vocabulary import (
    LABELS,
    ability,
    bonus_type,
    condition,
    damage_type,
    effect_name,
    labelled,
    track,
)
from rules.kernel.figure import Line, Origin
from rules.model.modifiers import ABILITIES, SAVES, Modifier

ROLLS = {
    "advantage": pgettext_lazy("a way of rolling", "advantage"),
    "disadvantage": pgettext_lazy("a way of rolling", "disadvantage"),
    "fail": pgettext_lazy("a way of rolling", "automatic failure"),
}
REACHES = {
    "melee": pgettext_lazy("when a modifier counts", "in melee"),
    "ranged": pgettext_lazy("when a modifier counts", "at range"),
}
OCCASIONS = {
    "fear": pgettext_lazy("what a modifier is limited to", "fear"),
    "spell": pgettext_lazy("what a modifier is limited to", "spells"),
    "death": pgettext_lazy("what a modifier is limited to", "death effects"),
    "concentration": pgettext_lazy("what a modifier is limited to", "concentration"),
    "skill": pgettext_lazy("what a modifier is limited to", "skills"),
}
DEFENDING = frozenset({"ac", "saves", *SAVES})

occasion = labelled(REACHES, OCCASIONS, LABELS.abilities, LABELS.skills, LABELS.damage_types, LABELS.tags)


class LineText(NamedTuple):
    origin: str  # "heroism"
    amount: str  # "+2"
    type: str  # "morale"
    only: str  # "against fear"
    note: str  # "does not stack"


def modifier(ruleset: str, modifier: Modifier) -> str:
    """Such as "+2 morale to saves against fear"."""
    return _phrase(ruleset, [modifier])


def modifiers(ruleset: str, modifiers: Iterable[Modifier]) -> str:
    """A sentence for each change, with all that it moves: "+2 morale to attacks, saves. -2 to AC."."""
    alike: dict[tuple[str, str], list[Modifier]] = {}
    for each in modifiers:
        alike.setdefault((change(each), _target(ruleset, each)[1]), []).append(each)
    phrases = (_phrase(ruleset, group) for group in alike.values())
    return " ".join(f"{phrase[0].upper()}{phrase[1:]}." for phrase in phrases)


def change(modifier: Modifier) -> str:
    """The amount with its type, such as "+2 morale"."""
    return " ".join(filter(None, (_amount(modifier), _type(modifier))))


def working_line(line: Line) -> LineText:
    note = _("already included") if line.origin is Origin.INCLUDED else ""
    moved = line.modifier
    return LineText(
        _origin(line), _amount(moved), _type(moved), _only(moved), note if line.counts else _("does not stack")
    )


def _phrase(ruleset: str, alike: list[Modifier]) -> str:
    first = alike[0]
    figures = listed(_target(ruleset, each)[0] for each in alike)
    if first.roll:
        pattern = pgettext("a modifier", "%(change)s on %(figures)s")
    else:
        pattern = (
            "%(figures)s %(change)s" if first.times is not None else pgettext("a modifier", "%(change)s to %(figures)s")
        )
    return pattern % {"change": change(first), "figures": f"{figures} {_target(ruleset, first)[1]}".rstrip()}


def _target(ruleset: str, modifier: Modifier) -> tuple[str, str]:
    """What it moves, and when."""
    if (modifier.to, modifier.only) == ("checks", "skill"):
        return pgettext("what a modifier moves", "skill checks"), ""
    return figure_in_a_sentence(ruleset, modifier.to), _only(modifier)


def _amount(modifier: Modifier) -> str:
    if modifier.roll:
        return str(ROLLS[modifier.roll])
    if modifier.times is not None:
        return left_to_right("×½" if modifier.times == 0.5 else f"×{modifier.times:g}")
    if isinstance(modifier.by, str):
        return left_to_right(modifier.by if modifier.by.startswith(("+", "-")) else f"+{modifier.by}")
    return left_to_right(f"{modifier.flat:+}%") if modifier.to == "miss_chance" else signed(modifier.flat)


def _type(modifier: Modifier) -> str:
    types = (modifier.type and bonus_type(modifier.type), modifier.damage_type and damage_type(modifier.damage_type))
    return " ".join(filter(None, types))


def _only(modifier: Modifier) -> str:
    word = modifier.only
    if not word or word in REACHES:
        return str(REACHES.get(word or "", ""))
    if word.endswith(" skill") and (score := word.removesuffix(" skill")) in ABILITIES:
        return _("(%(ability)s skills)") % {"ability": ability(score)}
    pattern = (
        pgettext("when a modifier counts", "against %(what)s")
        if modifier.to in DEFENDING and word != "concentration"
        else "(%(what)s)"
    )
    return pattern % {"what": occasion(word)}


def _origin(line: Line) -> str:
    match line.origin:
        case Origin.INCLUDED:
            return _("On the sheet")
        case Origin.EFFECT:
            return effect_name(line.name)
        case Origin.CONDITION:
            return condition(line.name)
        case Origin.TRACK:
            return track(line.name)
        case Origin.FORM:
            return isolate(line.name)
        case Origin.ABILITY:
            return _("Change in %(ability)s") % {"ability": ability(line.name)}
        case Origin.LOST_BONUS:
            return _("No bonus from %(ability)s") % {"ability": ability(line.name)}
