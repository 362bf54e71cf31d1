"""The games' words in the active language. A key that has no label is a user's own text, and is shown as typed."""

import re
from collections.abc import Mapping
from functools import cache

from django.utils.translation import get_language, ngettext, override
from django.utils.translation import gettext as _

from campaigns.wording import descriptions, labels
from campaigns.wording.figures import figure, short_figure
from campaigns.wording.modifier_text import change, modifier, modifiers, occasion, working_line
from campaigns.wording.text import isolate, left_to_right, listed, name_of, number, percent, signed
from campaigns.wording.vocabulary import (
    LABELS,
    WORDS,
    ability,
    bonus_type,
    condition,
    damage_type,
    effect_name,
    labelled,
    skill,
    track,
)
from rules.kernel.rulebook import Extra
from rules.kernel.time_left import TimeLeft
from rules.model.amounts import FLAGS, WEAPON
from rules.model.effects import DAY, HOUR, MINUTE, ROUND
from rules.model.modifiers import Modifier
from rules.model.qualities import Defense
from rules.model.terms import alternatives
from rules.queries.vitals import CounterState
from rules.registry import RULESETS

__all__ = [
    "ability", "bonus_type", "change", "condition", "damage_type", "effect_name", "figure", "isolate", "listed",
    "modifier", "modifiers", "number", "occasion", "percent", "short_figure", "signed", "skill", "track",
    "working_line",
]  # fmt: skip

YEAR = 365 * DAY


status = labelled(labels.STATUSES)
health = labelled(labels.HEALTH)
kind = labelled(labels.KINDS)
tag = labelled(LABELS.tags)
word = labelled(LABELS.damage_types, LABELS.tags, LABELS.conditions, labels.AMOUNT_FLAGS)
trait = labelled(LABELS.traits)
trait_text = labelled(descriptions.TRAITS, *(words.traits for words in WORDS.values()))
preset = labelled(LABELS.effects)
spell = labelled(LABELS.spells)
class_name = labelled(LABELS.classes)
rest = labelled(LABELS.rests)
prompt = labelled(labels.PROMPTS)
refill = labelled(labels.REFILLS)
short_track = labelled(LABELS.short_tracks, LABELS.tracks)
level_how = labelled(labels.LEVEL_HOWS)
bloodied = labelled(labels.BLOODIED)
option = labelled(LABELS.options)
tested = labelled(LABELS.abilities, LABELS.skills)
setting = labelled(labels.SWITCH, labels.BLOODIED, labels.KINDS)
sheet_field = labelled(labels.SHEET_FIELDS)
option_text = labelled(descriptions.OPTIONS, *(words.options for words in WORDS.values()))
_extra_kind = labelled(labels.EXTRAS, LABELS.tracks, LABELS.traits)


def ruleset(name: str) -> str:
    return str(WORDS[name].name) if name in WORDS else isolate(name)


def brief_name(name: str) -> str:
    """Without the English term that a translation keeps in brackets, for where room is short."""
    return re.sub(rf" \({re.escape(name)}\)$", "", effect_name(name), flags=re.IGNORECASE)


def condition_text(ruleset: str, key: str) -> str:
    return str(WORDS[ruleset].conditions.get(key, ""))


def preset_note(ruleset: str, key: str) -> str:
    """What it does beyond its modifiers."""
    return str(WORDS[ruleset].presets.get(key, ""))


def preset_text(ruleset: str, key: str) -> str:
    """All that it does, with its usual figure."""
    return " ".join(filter(None, (modifiers(ruleset, _usual_modifiers(ruleset, key)), preset_note(ruleset, key))))


@cache
def _usual_modifiers(ruleset: str, key: str) -> tuple[Modifier, ...]:
    if not (preset := RULESETS[ruleset].presets.get(key)):
        return ()
    amount = preset.usual_amount(1)
    return preset.make(amount if isinstance(amount, int) else 1, 1).modifiers


def preset_figure(ruleset: str, key: str) -> str:
    return str(WORDS[ruleset].preset_figures.get(key) or _("Hit points"))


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


def cooldown(counter: CounterState) -> str:
    if counter.rounds_left:
        return _("back in %(time)s") % {"time": _rounds(counter.rounds_left)}
    return _("rounds to refill: %(dice)s") % {"dice": left_to_right(counter.cooldown or "")}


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
