"""One event as one sentence. An event that others hear of a monster has lost its figures, and is worded without."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from campaigns.wording import action_text, rules, terms
from campaigns.wording.action_text import Template
from campaigns.wording.text import isolate, left_to_right, listed, name_of, number, signed
from rules.model.events import Event, Figure, Rule
from rules.model.events import EventKind as Kind

_PLAIN: dict[Kind, Template] = {
    Kind.ROLLED: _("%(dice)s comes to %(amount)s."),
    Kind.ADJUSTED: _("%(rule)s: %(before)s becomes %(amount)s."),
    Kind.ADDED: _("%(name)s joins the table."),
    Kind.REMOVED: _("%(name)s leaves the table."),
    Kind.HIDDEN: _("%(name)s is hidden from the players."),
    Kind.REVEALED: _("%(name)s appears."),
    Kind.LEVELLED: ngettext_lazy(
        "%(name)s reaches level %(level)s and gains %(gained)s hit point.",
        "%(name)s reaches level %(level)s and gains %(gained)s hit points.",
        "count",
    ),
    Kind.EXPERIENCE_STARTED: _("%(name)s starts from %(amount)s XP."),
    Kind.LOST_HP: ngettext_lazy(
        "%(name)s loses %(amount)s hit point and is at %(hp)s.",
        "%(name)s loses %(amount)s hit points and is at %(hp)s.",
        "count",
    ),
    Kind.NONLETHAL_HEALED: _("%(name)s recovers from %(amount)s nonlethal damage."),
    Kind.TEMP_GAINED: ngettext_lazy(
        "%(name)s gains %(amount)s temporary hit point.", "%(name)s gains %(amount)s temporary hit points.", "count"
    ),
    Kind.TEMP_KEPT: _("%(name)s keeps the old temporary hit points: %(temp_hp)s rather than %(amount)s."),
    Kind.TEMP_ENDED: _("%(name)s's temporary hit points end."),
    Kind.MAXIMUM_CHANGED: _("%(name)s's maximum goes from %(before)s to %(max_hp)s."),
    Kind.BLOODIED: _("%(name)s is bloodied."),
    Kind.HELD_ON: _("%(rule)s: %(name)s stays at 1 hit point."),
    Kind.REGENERATION_STOPPED: _("%(name)s stops regenerating."),
    Kind.UNAFFECTED: _("%(name)s is not affected."),
    Kind.AFFLICTED: _("%(affliction)s: %(name)s now has %(amount)s."),
    Kind.FORM_TAKEN: _("%(name)s takes a form: %(form)s."),
    Kind.FORM_ENDED: _("%(name)s changes back."),
    Kind.FELL: _("%(name)s falls."),
    Kind.WOKE: _("%(name)s wakes."),
    Kind.DISABLED: _("%(name)s is disabled at %(hp)s."),
    Kind.STABILIZED: _("%(name)s is stable."),
    Kind.DIED: _("%(name)s dies."),
    Kind.REVIVED: _("%(name)s returns to life."),
    Kind.DEATH_SAVE_FAILED: ngettext_lazy(
        "That is %(amount)s failed death save for %(name)s.",
        "That is %(amount)s failed death saves for %(name)s.",
        "count",
    ),
    Kind.PROMPTED: _("%(name)s needs a concentration save against %(dc)s."),
    Kind.STRAINED: _("%(name)s takes a strenuous action."),
    Kind.TENDED: _("Someone tends %(name)s."),
    Kind.ABANDONED: _("Nobody tends %(name)s."),
    Kind.RECOVERING: _("%(name)s begins to recover."),
    Kind.FATE_REVEALED: _("%(name)s's fate is revealed: %(status)s."),
    Kind.EFFECT_RESISTED: _("%(name)s is immune: %(effect)s."),
    Kind.EFFECT_CHANGED: _("An effect on %(name)s changes: %(effect)s."),
    Kind.EFFECT_ENDED: _("%(name)s: %(effect)s ends."),
    Kind.CONCENTRATION_ENDED: _("%(name)s stops concentrating: %(effect)s."),
    Kind.COUNTER_CHANGED: _("%(name)s has %(left)s of %(maximum)s left: %(counter)s."),
    Kind.COUNTER_REMOVED: _("%(name)s no longer counts this: %(counter)s."),
    Kind.TIME_PASSED: _("Time passes: %(seconds)s."),
    Kind.STEADY: _("%(name)s goes on like that for %(seconds)s."),
    Kind.REST_WASTED: _("%(name)s began the rest at 0, and gains nothing from it."),
    Kind.HIT_DIE_SPENT: _("%(name)s spends a d%(die)s Hit Die."),
    Kind.HIT_DICE_REGAINED: ngettext_lazy(
        "%(name)s regains %(amount)s Hit Die.", "%(name)s regains %(amount)s Hit Dice.", "count"
    ),
    Kind.ENCOUNTER_ENDED: _("The fight ends."),
    Kind.INITIATIVE: _("%(name)s has initiative %(total)s."),
    Kind.REORDERED: _("%(name)s moves in the order."),
    Kind.LEFT: _("%(name)s leaves the fight."),
    Kind.SURPRISED: _("%(name)s is surprised."),
    Kind.ROUND_STARTED: _("Round %(round)s."),
    Kind.TURN_STARTED: _("%(name)s's turn."),
    Kind.DELAYED: _("%(name)s delays."),
    Kind.READIED: _("%(name)s readies an action."),
    Kind.ACTED: _("%(name)s acts now."),
    Kind.REMINDER: _("At %(count)s: %(reminder)s."),
    Kind.REMINDER_SET: _("A reminder is set for %(count)s: %(reminder)s."),
    Kind.REMINDER_REMOVED: _("A reminder is removed: %(reminder)s."),
    Kind.CORRECTED: _("Correction: %(name)s is at %(hp)s, %(status)s."),
}

# The sentences for a pass and for a failure.
_CHECKS: dict[Kind, tuple[Template, Template]] = {
    Kind.DEATH_SAVE: (_("%(name)s passes a death save."), _("%(name)s fails a death save.")),
    Kind.DYING_CHECK: (_("%(name)s passes the Constitution check."), _("%(name)s fails the Constitution check.")),
    Kind.SAVE: (_("%(rule)s: %(name)s passes."), _("%(rule)s: %(name)s fails.")),
    Kind.FIRST_AID: (_("First aid helps %(name)s."), _("First aid does not help %(name)s.")),
    Kind.CARE: (_("%(name)s gets long-term care."), _("Long-term care for %(name)s fails.")),
    Kind.TREATED: (_("%(name)s's wounds are treated."), _("Treating %(name)s's wounds fails.")),
}
_NATURALS = {
    Rule.NATURAL_20: _("%(name)s rolls a natural 20 and regains 1 hit point."),
    Rule.NATURAL_1: _("%(name)s rolls a natural 1: two failed death saves."),
}
_OFFERS = {
    "act": _("%(by)s aims %(effect)s at %(name)s."),
    "heal": _("%(by)s offers %(name)s healing: %(amount)s."),
    "temp_hp": _("%(by)s offers %(name)s temporary hit points: %(amount)s."),
    "first_aid": _("%(by)s offers %(name)s first aid: %(amount)s."),
    "stabilize": _("%(by)s offers to stabilise %(name)s."),
    "damage": _("%(by)s aims %(amount)s damage at %(name)s."),
    "add_effect": _("%(by)s aims an effect at %(name)s: %(effect)s."),
}
_SPARED = {
    "concentration": _("%(name)s needs no concentration save after all."),
    "regeneration": _("%(name)s goes on regenerating."),
    "failures": _("Failed death saves left to %(name)s: %(failures)s."),
}
_REGAINS = ngettext_lazy("%(name)s regains %(amount)s hit point.", "%(name)s regains %(amount)s hit points.", "count")


def _damaged(event: Event) -> Template:
    if "amount" not in event.figures:
        return _("%(name)s is hit.")
    if not event.number("amount"):
        return _("%(name)s takes no damage.")
    if event.rule is Rule.NONLETHAL:
        return _("%(name)s takes %(amount)s nonlethal damage.")
    if "types" in event.figures:
        return _("%(name)s takes %(amount)s damage (%(types)s).")
    return _("%(name)s takes %(amount)s damage.")


def _healed(event: Event) -> Template:
    if "amount" not in event.figures:
        return _("%(name)s is healed.")
    return _("%(name)s regains no hit points.") if not event.number("amount") else _REGAINS


def _edited(event: Event) -> Template:
    if "before" in event.figures:
        return _("%(name)s's sheet: %(field)s goes from %(before)s to %(value)s.")
    if "value" in event.figures:
        return _("%(name)s's sheet: %(field)s is now %(value)s.")
    return _("%(name)s's sheet changes: %(field)s.") if "field" in event.figures else _("%(name)s's sheet changes.")


def _checked(event: Event) -> Template:
    natural = _NATURALS.get(event.rule) if event.rule else None
    return natural or _CHECKS[event.kind][not event.figures.get("passed")]


_CHOSEN: dict[Kind, Callable[[Event], Template]] = {
    **dict.fromkeys(_CHECKS, _checked),
    **action_text.CHOSEN,
    Kind.DAMAGED: _damaged,
    Kind.HEALED: _healed,
    Kind.EDITED: _edited,
    Kind.REFUNDED: lambda event: (
        _("A hit on %(name)s is refunded, but %(name)s died of something else and stays dead.")
        if event.figures.get("status") == "dead"
        else _("A hit on %(name)s is refunded: %(amount)s back.")
    ),
    Kind.SPARED: lambda event: _SPARED.get(str(event.figures.get("spared")), _SPARED["failures"]),
    Kind.OPTIONS_SET: lambda event: (
        _("House rule “%(option)s”: %(value)s.") if "option" in event.figures else _("The house rules change.")
    ),
    Kind.OFFER_DECLINED: lambda event: (
        _("%(by)s's offer to %(name)s lapses.") if event.rule else _("%(by)s's offer to %(name)s is declined.")
    ),
    Kind.DYING: lambda event: (
        _("%(name)s is dying at %(hp)s, and dies at %(dies_at)s.")
        if "dies_at" in event.figures
        else _("%(name)s is dying.")
    ),
    Kind.EFFECT_ADDED: lambda event: (
        _("%(name)s: %(effect)s, for %(seconds)s.") if event.number("seconds") else _("%(name)s: %(effect)s.")
    ),
    Kind.EXPERIENCE_AWARDED: lambda event: (
        _("%(name)s gains %(amount)s XP: %(award)s.")
        if event.figures.get("award")
        else _("%(name)s gains %(amount)s XP.")
    ),
    Kind.RESTED: lambda event: (
        _("%(rest)s, %(days)s days in a row.") if event.number("days") else _("%(rest)s: %(seconds)s.")
    ),
    Kind.ENCOUNTER_STARTED: lambda event: (
        _("A fight starts: %(encounter)s.") if event.figures.get("encounter") else _("A fight starts.")
    ),
    Kind.OFFERED: lambda event: _OFFERS.get(str(event.figures.get("offer")), _("%(by)s aims something at %(name)s.")),
}
_TERMS: dict[str, Callable[[str], str]] = {
    "affliction": terms.track,
    "against": terms.tested,
    "damage_type": terms.damage_type,
    "dice": left_to_right,
    "effect": terms.effect_name,
    "field": terms.sheet_field,
    "option": terms.option,
    "value": terms.setting,
    "rest": terms.rest,
    "spell": terms.spell,
    "status": terms.status,
}


class _Placeholders(dict[str, object]):
    """A figure that the viewer may not know reads as a question mark."""

    def __missing__(self, key: str) -> str:
        return "?"


def sentence(event: Event, names: Mapping[str, str]) -> str:
    return fill(_PLAIN.get(event.kind) or _CHOSEN[event.kind](event), event, names)


def fill(template: Template, event: Event, names: Mapping[str, str]) -> str:
    figures = _Placeholders(count=event.number("amount") or event.number("gained"))
    figures.update({name: _shown(name, figure) for name, figure in event.figures.items()})
    figures.update(name=name_of(event.creature, names), by=name_of(event.by, names))
    if event.rule:
        figures["rule"] = rules.title(event.rule)
    return str(template % figures)  # type: ignore[operator]


def _shown(name: str, figure: Figure) -> str:
    if isinstance(figure, str):
        return _TERMS.get(name, isolate)(figure)
    if name == "value" and isinstance(figure, bool):
        return terms.setting("on" if figure else "off")
    if isinstance(figure, list):
        return listed(terms.damage_type(str(item)) for item in figure)
    if name in ("seconds", "after"):
        return terms.span(figure)
    return signed(figure) if name == "modifier" else number(figure)
