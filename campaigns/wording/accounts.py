"""What became of a creature while time passed, in a few short sentences, and what is sure to."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.wording import terms
from campaigns.wording.rules import title
from campaigns.wording.terms import span
from campaigns.wording.text import isolate, listed
from campaigns.wording.vocabulary import effect_name
from rules.model.events import EventKind
from rules.queries.accounts import Account, Cause, Shift
from rules.queries.forecast import CertainDeath


def account_text(account: Account) -> str:
    return " ".join([*_fate(account), *_figures(account), *_effects(account)])


def certain_death_text(name: str, death: CertainDeath) -> str:
    text = _("%(name)s dies within %(time)s.") if death.within else _("%(name)s dies at once.")
    return " ".join([text % {"name": isolate(name), "time": span(death.within)}, *_cause(death.cause)])


def _cause(cause: Cause) -> Iterator[str]:
    if cause.effect:
        yield _("Cause: %(effect)s ends.") % {"effect": effect_name(cause.effect)}
    elif cause.rule:
        yield _("Cause: %(rule)s.") % {"rule": title(cause.rule)}


def _fate(account: Account) -> Iterator[str]:
    for kind, seconds in account.turning_points:
        text = {
            EventKind.STABILIZED: _("Stable after %(time)s."),
            EventKind.WOKE: _("Wakes after %(time)s."),
            EventKind.DIED: _("Dies after %(time)s."),
        }[kind]
        yield text % {"time": span(seconds)}
    if account.cause_of_death and account.cause_of_death.effect:  # Wounds speak for themselves.
        yield from _cause(account.cause_of_death)
    if account.gone:
        yield _("Leaves the table.")
    if account.status:
        yield _("Now: %(what)s.") % {"what": terms.status(account.status)}
    if account.death_saves:
        successes, failures = account.death_saves
        tally = {"successes": successes, "failures": failures}
        yield _("Successes: %(successes)s of 3. Failures: %(failures)s of 3.") % tally


def _figures(account: Account) -> Iterator[str]:
    if count := account.lost:
        yield ngettext("Loses %(count)s hit point.", "Loses %(count)s hit points.", count) % {"count": count}
    if account.recovering:
        yield _("Begins to recover.")
    if account.rest_wasted:
        yield _("Gains nothing from the rest.")
    if count := account.healed:
        yield ngettext("Regains %(count)s hit point.", "Regains %(count)s hit points.", count) % {"count": count}
    if count := account.hit_dice:
        yield ngettext("Regains %(count)s Hit Die.", "Regains %(count)s Hit Dice.", count) % {"count": count}
    shifts: list[tuple[str, Shift | None]] = [
        (_("Maximum hit points"), account.max_hp),
        (_("Temporary hit points"), account.temp_hp),
        (_("Nonlethal damage"), account.nonlethal),
        *((terms.track(name), shift) for name, shift in account.afflictions.items()),
    ]
    for what, shift in shifts:
        if shift:
            yield _("%(what)s: from %(before)s to %(after)s.") % {"what": what, **shift._asdict()}


def _effects(account: Account) -> Iterator[str]:
    if renewed := [*map(isolate, account.counters_refilled), *map(terms.trait, account.traits_renewed)]:
        yield _("Ready again: %(what)s.") % {"what": listed(renewed)}
    if account.concentration_ended:
        yield _("Stops concentrating on %(effect)s.") % {"effect": effect_name(account.concentration_ended)}
    over = list(map(effect_name, account.effects_ended))
    if account.form_ended:
        over.append(isolate(account.form_ended))
    if account.care_ended:
        over.append(_("long-term care"))
    if over:
        yield _("Over: %(effects)s.") % {"effects": listed(over)}
    if account.effects_begun:
        yield _("Now: %(what)s.") % {"what": listed(map(effect_name, account.effects_begun))}
