"""The games' words in the active language. A key that has no label is a user's own text, and is shown as typed."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from django.utils.translation import get_language, ngettext, override
from django.utils.translation import gettext as _

from campaigns.wording import descriptions, labels
from campaigns.wording.text import isolate, listed, name_of, number, percent, signed
from rules.kernel.rulebook import Extra
from rules.kernel.time_left import TimeLeft
from rules.model.amounts import FLAGS, WEAPON
from rules.model.effects import DAY, HOUR, MINUTE, ROUND
from rules.model.sheet import Defense
from rules.model.terms import alternatives, term
from rules.registry import RULESETS

__all__ = ["isolate", "listed", "number", "percent", "signed"]

YEAR = 365 * DAY


def _labelled(*tables: Mapping[str, object]) -> Callable[[str], str]:
    merged = {term(key): label for table in reversed(tables) for key, label in table.items()}
    return lambda key: str(merged.get(term(key)) or isolate(key))


ruleset = _labelled(labels.RULESETS)
status = _labelled(labels.STATUSES)
health = _labelled(labels.HEALTH)
kind = _labelled(labels.KINDS)
condition = _labelled(labels.CONDITIONS, labels.STATUSES)
damage_type = _labelled(labels.DAMAGE_TYPES)
tag = _labelled(labels.TAGS)
word = _labelled(labels.DAMAGE_TYPES, labels.TAGS, labels.CONDITIONS, labels.AMOUNT_FLAGS)
trait = _labelled(labels.TRAITS)
trait_text = _labelled(descriptions.TRAITS)
preset = _labelled(labels.EFFECTS)
spell = _labelled(labels.SPELLS)
class_name = _labelled(labels.CLASSES)
rest = _labelled(labels.RESTS)
prompt = _labelled(labels.PROMPTS)
ability = _labelled(labels.ABILITIES)
refill = _labelled(labels.REFILLS)
affliction = _labelled(labels.AFFLICTIONS)
level_how = _labelled(labels.LEVEL_HOWS)
bloodied = _labelled(labels.BLOODIED)
option = _labelled(labels.OPTIONS)
setting = _labelled(labels.SWITCH, labels.BLOODIED, labels.KINDS)
sheet_field = _labelled(labels.SHEET_FIELDS)
option_text = _labelled(descriptions.OPTIONS)
_extra_kind = _labelled(labels.EXTRAS, labels.AFFLICTIONS, labels.TRAITS)


def effect_name(name: str) -> str:
    """The rules name conditions and ready-made effects by their exact keys."""
    return str(labels.CONDITIONS.get(name) or labels.EFFECTS.get(name) or isolate(name))


def brief_name(name: str) -> str:
    """Without the English term that a translation keeps in brackets, for where room is short."""
    return re.sub(rf" \({re.escape(name)}\)$", "", effect_name(name), flags=re.IGNORECASE)


def condition_text(ruleset: str, key: str) -> str:
    return str(descriptions.CONDITIONS[ruleset].get(key, ""))


def preset_text(ruleset: str, key: str) -> str:
    return str(descriptions.PRESETS[ruleset].get(key, ""))


def preset_figure(key: str) -> str:
    return str(descriptions.PRESET_FIGURES.get(key) or _("Hit points"))


def extra(extra: Extra) -> str:
    return effect_name(extra.name) if extra.name else _extra_kind(extra.kind)


def defense(defense: Defense) -> str:
    figures = {"to": word(defense.to or "all"), "amount": defense.amount or 0}
    text = {
        "immune": _("immune: %(to)s"),
        "resist": _("resists: %(to)s %(amount)s") if defense.amount else _("resists: %(to)s"),
        "vulnerable": _("vulnerable: %(to)s"),
        "dr": _("damage reduction %(amount)s"),
        "hardness": _("hardness %(amount)s"),
    }[defense.kind] % figures
    ways = exception(defense.unless or "")
    return _("%(defense)s (except: %(qualities)s)") % {"defense": text, "qualities": ways} if ways else text


def creature_type(text: str) -> str:
    """Only the types that the rules know are translated."""
    return {"undead": _("undead"), "construct": _("construct")}.get(text, text)


def exception(unless: str) -> str:
    """What gets past a defence."""
    return listed(" + ".join(map(word, way)) for way in alternatives(unless) if any(map(str.isalpha, way[0])))


def span(seconds: int) -> str:
    """In the two largest units that it has, such as "2 days, 3 hours". From ten minutes on, to the nearest minute."""
    if seconds >= 10 * MINUTE:
        seconds = round(seconds / MINUTE) * MINUTE
    years, seconds = divmod(seconds, YEAR)
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    rounds = seconds % MINUTE // ROUND
    parts = [
        years and ngettext("%(count)s year", "%(count)s years", years) % {"count": years},
        days and ngettext("%(count)s day", "%(count)s days", days) % {"count": days},
        hours and ngettext("%(count)s hour", "%(count)s hours", hours) % {"count": hours},
        minutes and ngettext("%(count)s minute", "%(count)s minutes", minutes) % {"count": minutes},
        rounds and _rounds(rounds),
    ]
    return listed([part for part in parts if part][:2]) or _rounds(0)


def _rounds(count: int) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", count) % {"count": count}


def clock(seconds: int) -> str:
    time = f"{seconds % DAY // HOUR:02}:{seconds % HOUR // MINUTE:02}"
    return _("Day %(day)s, %(time)s") % {"day": seconds // DAY + 1, "time": time}


def time_left_text(left: TimeLeft | None, names: Mapping[str, str]) -> str:
    """Empty for what lasts until removed. Up to two minutes count in rounds; beyond, the largest unit is rounded up."""
    if left is None:
        return ""
    if left.seconds is not None:
        if left.seconds <= 2 * MINUTE:
            return _rounds(left.seconds // ROUND)
        unit = DAY if left.seconds > 2 * DAY else HOUR if left.seconds > HOUR else MINUTE
        return span(-(-left.seconds // unit) * unit)
    if left.until == "long_rest":
        return _("until a long rest")
    if left.of not in names:
        return _("for about a round")
    if left.until == "start_of_turn":
        return _("until %(name)s's turn") % {"name": name_of(left.of, names)}
    return _("until the end of %(name)s's turn") % {"name": name_of(left.of, names)}


def amount_words() -> Mapping[str, str]:
    """What the amount box understands, in English and the active language."""
    return _amount_words(get_language())


@cache
def _amount_words(_language: str) -> Mapping[str, str]:
    keys = [*FLAGS, WEAPON, *(key for game in RULESETS.values() for key in (*game.damage_types, *game.tags))]
    with override(None):
        english = {word(key): key for key in keys}
    return {"crit": "critical", "magical": "magic", "silvered": "silver"} | english | {word(key): key for key in keys}
