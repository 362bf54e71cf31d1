"""An action in one line, from its figures."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from campaigns.wording import terms
from campaigns.wording.text import isolate, left_to_right, listed, signed
from rules.model.actions import Action
from rules.model.effects import EffectTerms
from rules.model.hits import DamagePart
from rules.model.values import replace
from rules.queries.actions import ActionNow

BETWEEN = " · "
OUTCOMES = {
    "hit": pgettext_lazy("how a roll went", "Hit"),
    "miss": pgettext_lazy("how a roll went", "Miss"),
    "critical": pgettext_lazy("how a roll went", "Critical"),
    "passed": pgettext_lazy("how a roll went", "Passed"),
    "failed": pgettext_lazy("how a roll went", "Failed"),
}


def summary(action: Action) -> str:
    """Such as "+7 to hit · 1d8+4 slashing"."""
    return BETWEEN.join(filter(None, (_roll(action), *_results(action))))


def summary_now(now: ActionNow) -> str:
    if now.bonuses:
        return BETWEEN.join((summary(now.action), _bonuses(now.bonuses)))
    return summary(replace(now.action, attack=now.attack, iteratives=(), parts=now.parts))


def brief(now: ActionNow) -> str:
    """For a button: "+7 · 1d8+4", or "DC 15 · 8d6"."""
    action = now.action
    if action.sequence:
        return _bonuses(now.bonuses) if now.bonuses else left_to_right(f"×{len(action.sequence)}")
    roll = _dc(action) if now.attack is None else signed(now.attack)
    amount = "+".join(str(part.amount) for part in now.parts) or action.heal or action.temp_hp
    return BETWEEN.join(filter(None, (roll, left_to_right(str(amount)) if amount else "")))


def damage(parts: Iterable[DamagePart]) -> str:
    typed = ((left_to_right(str(part.amount)), part.damage_type) for part in parts)
    return " + ".join(f"{amount} {terms.damage_type(kind)}" if kind else amount for amount, kind in typed)


def effect(asked: EffectTerms) -> str:
    names = [asked.preset] if asked.preset else asked.conditions or [asked.name]
    return listed(map(terms.effect_name, names))


def _bonuses(bonuses: Iterable[int]) -> str:
    return left_to_right("/".join(f"{bonus:+}" for bonus in bonuses))


def _dc(action: Action) -> str:
    return "" if action.dc is None else _("DC %(dc)s") % {"dc": action.dc}


def _roll(action: Action) -> str:
    if action.sequence:
        runs = ((isolate(name), len(list(run))) for name, run in groupby(action.sequence))
        return listed(name if times == 1 else f"{name} {left_to_right(f'×{times}')}" for name, times in runs)
    if action.attack is not None:
        bonus = _bonuses((action.attack, *action.iteratives))
        return (_("%(bonus)s to touch") if action.touch else _("%(bonus)s to hit")) % {"bonus": bonus}
    return f"{terms.tested(action.tests)} {_dc(action)}".strip() if action.tests else ""


def _results(action: Action) -> Iterator[str]:
    yield damage(action.parts)
    if action.save and action.save.success == "half" and (action.parts or action.heal is not None):
        yield pgettext("of an action's damage", "half on a save")
    if action.heal is not None:
        yield _("heals %(amount)s") % {"amount": left_to_right(str(action.heal))}
    if action.temp_hp is not None:
        yield _("%(amount)s temporary") % {"amount": left_to_right(str(action.temp_hp))}
    for track, amount in action.tracks.items():
        yield f"{terms.track(track)} {left_to_right(str(amount))}"
    if action.effect:
        yield effect(action.effect)
    for rider in action.riders:
        yield _("then %(action)s") % {"action": summary(rider) or isolate(rider.name)}
