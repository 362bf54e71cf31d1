"""A command's events as one line for the log, and as the working behind it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy

from campaigns.wording import action_text, rules, terms
from campaigns.wording.action_lines import MOST_NAMED, Summary, is_action
from campaigns.wording.action_text import Template
from campaigns.wording.sentences import fill, sentence
from campaigns.wording.text import left_to_right, listed, name_of
from rules.model.events import LINES, Event, Roll
from rules.model.events import EventKind as Kind
from rules.model.values import replace

__all__ = ["Step", "headline", "one_hit", "sentence", "sentences", "working"]

MOST_SENTENCES = 4
MOST_LISTED = 6  # As the bearers of one effect.

_WORKING_ONLY = frozenset({Kind.ROLLED, Kind.ADJUSTED})
# What makes an event not worth a sentence, when it happens to the same creature in the same command.
_OUTWEIGHED_BY = {
    Kind.BLOODIED: {Kind.DIED, Kind.FELL, Kind.DISABLED, Kind.ADDED},
    Kind.FELL: {Kind.DIED, Kind.DYING, Kind.CORRECTED},
    Kind.DYING: {Kind.DIED, Kind.CORRECTED},
    Kind.DISABLED: {Kind.DIED, Kind.CORRECTED},
    Kind.WOKE: {Kind.CORRECTED},
    Kind.REGENERATION_STOPPED: {Kind.DIED},
    Kind.MAXIMUM_CHANGED: {Kind.LEVELLED},
    Kind.TENDED: {Kind.CARE},
    Kind.INITIATIVE: {Kind.ADDED},
    Kind.EFFECT_ENDED: {Kind.CONCENTRATION_ENDED, Kind.REMOVED},
}
# In these commands the line keeps to the command itself and to what is grave.
_SWEEPING = frozenset({Kind.TIME_PASSED, Kind.RESTED, Kind.ENCOUNTER_STARTED})
_GRAVE = (Kind.DIED, Kind.TURN_STARTED, Kind.DYING, Kind.FELL, Kind.STABILIZED, Kind.WOKE, Kind.REMINDER)
_TOGETHER: dict[Kind, Template] = {
    Kind.ADDED: ngettext_lazy("%(count)s creature joins the table.", "%(count)s creatures join the table.", "count"),
    Kind.REMOVED: ngettext_lazy(
        "%(count)s creature leaves the table.", "%(count)s creatures leave the table.", "count"
    ),
    Kind.REVEALED: ngettext_lazy("%(count)s creature appears.", "%(count)s creatures appear.", "count"),
    Kind.DAMAGED: ngettext_lazy("%(count)s creature is hit.", "%(count)s creatures are hit.", "count"),
    Kind.HEALED: ngettext_lazy("%(count)s creature is healed.", "%(count)s creatures are healed.", "count"),
    Kind.TEMP_GAINED: ngettext_lazy(
        "%(count)s creature gains temporary hit points.", "%(count)s creatures gain temporary hit points.", "count"
    ),
    Kind.EFFECT_ADDED: ngettext_lazy("%(count)s creature: %(effect)s.", "%(count)s creatures: %(effect)s.", "count"),
    Kind.OFFER_DECLINED: ngettext_lazy(
        "An offer to %(count)s creature is off.", "An offer to %(count)s creatures is off.", "count"
    ),
    Kind.BLOODIED: ngettext_lazy("%(count)s is bloodied.", "%(count)s are bloodied.", "count"),
    Kind.FELL: ngettext_lazy("%(count)s falls.", "%(count)s fall.", "count"),
    Kind.DYING: ngettext_lazy("%(count)s is dying.", "%(count)s are dying.", "count"),
    Kind.DIED: ngettext_lazy("%(count)s dies.", "%(count)s die.", "count"),
    Kind.INITIATIVE: ngettext_lazy(
        "%(count)s creature has initiative.", "%(count)s creatures have initiative.", "count"
    ),
}
_AREA_DAMAGE = ngettext_lazy(
    "%(dealt)s damage hits %(count)s creature.", "%(dealt)s damage hits %(count)s creatures.", "count"
)
_OF_ONE_HIT = (*LINES, Kind.DAMAGED, Kind.AFFLICTED, Kind.EFFECT_ADDED)
_TALLY = gettext_lazy("Successes: %(successes)s. Failures: %(failures)s.")


class Step(NamedTuple):
    """One step of the working: what happened, the dice behind it, and the rule's name and text."""

    text: str
    dice: str
    rule: str
    title: str
    opens: bool = False  # It is an attack or a save, and the steps after it are what followed.


def sentences(events: Sequence[Event], names: Mapping[str, str]) -> list[str]:
    return [sentence(event, names) for event in events]


def headline(events: Sequence[Event], names: Mapping[str, str]) -> str:
    """What opens the command, and then the gravest of what follows. Many creatures with one fate share a sentence."""
    told, opening = _worth_telling(events), []
    if any(map(is_action, told)):
        summary = Summary(told, names)
        told, opening = summary.rest, summary.sentences
    room = max(MOST_SENTENCES - len(opening), MOST_NAMED)
    by_kind: dict[Kind, list[Event]] = defaultdict(list)
    for event in told:
        by_kind[event.kind].append(event)
    crowds = {kind: alike for kind, alike in by_kind.items() if _is_crowd(alike)}
    told = [event for event in told if event.kind not in crowds or event is crowds[event.kind][0]]
    kept = sorted(range(len(told)), key=lambda i: (i > 0 or bool(opening), _weight(told[i])))[:room]
    parts = [
        _together(crowds[told[i].kind], names) if told[i].kind in crowds else sentence(told[i], names)
        for i in sorted(kept)
    ]
    return " ".join([*opening[:MOST_SENTENCES], *parts]) + (" …" if told[room:] or opening[MOST_SENTENCES:] else "")


def one_hit(events: Sequence[Event], names: Mapping[str, str]) -> str:
    """One step of an action, by its own name."""
    first = next((event for event in events if event.kind in LINES and "action" in event.figures), None)
    taken = [Event(Kind.ACTION_TAKEN, figures=first.figures)] if first else []
    told = (replace(event, by=None) for event in events if event.kind in _OF_ONE_HIT)
    return headline([*taken, *told], names)


def _is_crowd(alike: Sequence[Event]) -> bool:
    one_effect = len({str(event.figures.get("effect")) for event in alike}) == 1
    return alike[0].kind in _TOGETHER and one_effect and len({event.creature for event in alike}) > MOST_NAMED


def _weight(event: Event) -> int:
    return _GRAVE.index(event.kind) if event.kind in _GRAVE else len(_GRAVE)


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    fates: dict[str | None, set[Kind]] = defaultdict(set)
    for event in events:
        fates[event.creature].add(event.kind)
    if fates[None] & _SWEEPING:
        events = [event for event in events if event.kind in _SWEEPING or event.kind in _GRAVE]
    last_turn = next((event for event in reversed(events) if event.kind is Kind.TURN_STARTED), None)
    return [
        event
        for event in events
        if event.kind not in _WORKING_ONLY
        and (event.kind is not Kind.TURN_STARTED or event is last_turn)
        and fates[event.creature].isdisjoint(_OUTWEIGHED_BY.get(event.kind, ()))
    ]


def _together(alike: Sequence[Event], names: Mapping[str, str]) -> str:
    first = alike[0]
    if first.kind is Kind.EFFECT_ADDED and len(alike) <= MOST_LISTED and all(e.figures == first.figures for e in alike):
        bearers = listed(name_of(event.creature, names) for event in alike)
        return sentence(first, {first.creature or "": bearers})
    dealt = {event.number("dealt") for event in alike}
    one_spell = alike[0].kind is Kind.DAMAGED and len(dealt) == 1 and 0 not in dealt
    template = _AREA_DAMAGE if one_spell else _TOGETHER[alike[0].kind]
    count, effect = len({event.creature for event in alike}), terms.effect_name(str(alike[0].figures.get("effect", "")))
    return str(template % {"count": count, "dealt": dealt.pop(), "effect": effect})  # type: ignore[operator]


def working(events: Sequence[Event], names: Mapping[str, str]) -> list[Step]:
    """Every step. A rule's text comes only the first time that it applies."""
    steps, explained, when = [], set(), 0
    for event in events:
        rule = event.rule if event.rule not in explained else None
        explained.add(rule)
        text = " ".join([sentence(event, names), *(fill(detail, event, names) for detail in _details(event))])
        if event.number("after") not in (0, when):
            when = event.number("after")
            text = fill(_("After %(after)s:"), event, names) + " " + text
        dice = listed(map(_die, event.rolls))
        explanation, title = (rules.explanation(rule), rules.title(rule)) if rule else ("", "")
        steps.append(Step(text, dice, explanation, title, event.kind in LINES))
    return steps


def _details(event: Event) -> Iterator[Template]:
    figures = event.figures
    yield from action_text.details(event)
    if event.kind is Kind.ADJUSTED and figures.get("damage_type"):
        yield _("Type: %(damage_type)s.")
    if "times" in figures:
        yield _("Times in all: %(times)s.")
    elif "total" in figures and "dc" in figures:
        yield _("Total %(total)s against %(dc)s.")
    if figures.get("modifier") and "times" not in figures:
        yield _("Modifier: %(modifier)s.")
    if event.kind is Kind.DEATH_SAVE:
        yield _TALLY
    if event.kind is Kind.DAMAGED and figures.get("temp"):
        yield _("Temporary hit points take %(temp)s.")
    if event.kind is Kind.HEALED and event.number("offered") > event.number("amount"):
        yield _("Healing offered: %(offered)s.")
    if event.kind is Kind.HEALED and figures.get("nonlethal"):
        yield _("Nonlethal damage removed: %(nonlethal)s.")
    if event.kind in (Kind.DAMAGED, Kind.HEALED, Kind.MAXIMUM_CHANGED, Kind.REVIVED, Kind.REFUNDED) and "hp" in figures:
        yield _("Hit points now: %(hp)s.")
    if "hours" in figures:
        yield _("Hours until waking: %(hours)s.")
    if figures.get("negative_levels"):
        yield _("Negative levels that the spell costs: %(negative_levels)s.")


def _die(roll: Roll) -> str:
    die = left_to_right(f"d{roll.die}: {roll.result}")
    return _("%(die)s (typed)") % {"die": die} if roll.typed else die
