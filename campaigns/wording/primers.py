"""What each game's rules page says first, and how it orders the rest. The rules' own texts are in `rules`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from rules.games.dnd5e.editions import EDITION_2014, EDITION_2024, Edition
from rules.model.events import Rule as R

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Topic(NamedTuple):
    title: "StrPromise"
    rules: tuple[R, ...]
    notes: tuple["StrPromise", ...] = ()  # What a player should know, although no event turns on it.


class Primer(NamedTuple):
    essentials: tuple[Topic, ...]
    details: tuple[Topic, ...]
    states: Mapping[str, "StrPromise"]
    recovery: tuple[str, ...]  # The states between up and dying, the best first.
    ways: Mapping[tuple[str, str], "StrPromise"]  # What leads from one state to another.


DEFENSES, FALLING, MENDING = _("Damage and defences"), _("Falling and dying"), _("Healing and the maximum")
AFFLICTIONS, TURNS = _("Effects and afflictions"), _("Turns")
HIT_POINTS, REST = pgettext_lazy("a topic of the rules", "Hit points"), _("Rest")
DEAD = _("only magic brings it back")

_HITS = (R.SAVED_FOR_HALF, R.EVASION, R.IMMUNITY, R.DAMAGE_REDUCTION, R.SHARED_DAMAGE, R.ONGOING_DAMAGE, R.BLOODIED)
_MENDING = (R.HEALING, R.FAST_HEALING, R.REGENERATION, R.REGENERATION_STOPPED, R.LEVEL_UP, R.MAXIMUM, R.REVIVAL)
_EFFECTS = (R.DURATION, R.REPEATED_SAVE, R.CONDITION_IMMUNITY, R.ENDS_WHEN_UNCONSCIOUS, R.OFFER_LAPSED)

PATHFINDER = Primer(
    essentials=(
        Topic(
            HIT_POINTS,
            (R.DISABLED, R.STRENUOUS_ACTION, R.DYING, R.MINUS_CON),
            (
                _(
                    "Hit points measure the will and strength to fight on. Above 0, losing them hinders nothing: only "
                    "conditions do."
                ),
            ),
        ),
        Topic(
            _("While dying"),
            (R.STABILIZE_CHECK, R.BLEEDING_OUT, R.HEAL_CHECK, R.HELPED),
            (
                _("First aid is a standard action, and provokes attacks of opportunity."),
                _(
                    "The helpless count as Dex 0. Melee attacks on them gain 4 more, ranged ones take no penalty, and "
                    "sneak attacks and a coup de grace work."
                ),
            ),
        ),
        Topic(
            _("The hours after"),
            (R.HOURLY_CHECK_TENDED, R.HOURLY_CHECK_UNTENDED, R.DAILY_CHECK),
            (
                _(
                    "Tending takes only someone who watches over the fallen, and no roll. The tended heal naturally, "
                    "even while unconscious."
                ),
            ),
        ),
        Topic(REST, (R.NATURAL_HEALING, R.LONG_TERM_CARE)),
    ),
    details=(
        Topic(
            DEFENSES,
            (
                *(R.DAMAGE, R.TEMP_BY_SOURCE, *_HITS, R.ENERGY_RESISTANCE, R.VULNERABILITY_HALF_AGAIN, R.HARDNESS),
                *(R.INCORPOREAL, R.NONLETHAL, R.BLEED, R.ENERGY, R.USED_UP),
            ),
        ),
        Topic(
            FALLING,
            (
                *(R.BLEED_SPELL, R.COUP_DE_GRACE, R.MASSIVE_DAMAGE),
                *(R.DIEHARD, R.FEROCITY, R.ORC_FEROCITY, R.DESTROYED, R.SUMMONED),
            ),
        ),
        Topic(MENDING, (*_MENDING, R.DEADLY_WOUNDS, R.NONLETHAL_RECOVERY, R.REVIVAL_COST)),
        Topic(AFFLICTIONS, (*_EFFECTS, R.NEGATIVE_LEVELS, R.NEGATIVE_LEVEL_SAVE)),
        Topic(_("Ability damage and drain"), (R.ABILITY_DAMAGE, R.ABILITY_DRAIN, R.CON_DAMAGE, R.CON_DRAIN)),
        Topic(_("Fear and fatigue"), (R.ESCALATION, R.RAGE_FATIGUE, R.FATIGUE_AND_REST)),
        Topic(TURNS, (R.INITIATIVE, R.SURPRISE_ROUND, R.DELAY, R.READY)),
    ),
    states={
        "up": _("1 hit point or more"),
        "disabled": _("awake, until damage or strain"),
        "stable": _("unconscious, a check each hour"),
        "dying": _("unconscious, a check each turn"),
        "dead": DEAD,
    },
    recovery=("disabled", "stable"),
    ways={
        ("up", "dying"): _("damage to below 0"),
        ("dying", "up"): _("healing to 1 or more"),
        ("up", "disabled"): _("damage to exactly 0"),
        ("disabled", "up"): _("healing or rest"),
        ("stable", "disabled"): _("a passed check, or healing to 0"),
        ("stable", "dying"): _("more damage"),
        ("dying", "stable"): _("a passed check, first aid or any healing"),
        ("dying", "dead"): _("hit points reach minus Constitution"),
    },
)


def _fifth_edition(edition: Edition) -> Primer:
    return Primer(
        essentials=(
            Topic(
                HIT_POINTS,
                (R.ZERO_HIT_POINTS, R.INSTANT_DEATH),
                (_("The first level takes the Hit Die's top face, plus the Con modifier."),),
            ),
            Topic(
                _("Death saves"),
                (R.DEATH_SAVE, R.NATURAL_20, R.NATURAL_1, R.DAMAGE_AT_ZERO),
                (_("Damage at 0 that is at least the maximum kills. Any healing clears the tally."),),
            ),
            Topic(
                _("Temporary hit points"),
                (R.TEMP_ONE_POOL,),
                (_("They can be gained at full health, and last until spent or until a long rest ends."),),
            ),
            Topic(
                REST,
                (R.HIT_DIE, R.LONG_REST),
                (_("There is one Hit Die for each level. Half is rounded down, and is at least 1."),),
            ),
        ),
        details=(
            Topic(DEFENSES, (R.DAMAGE, *_HITS, R.RESISTANCE, R.VULNERABILITY)),
            Topic(
                FALLING,
                (
                    *(
                        R.MEDICINE,
                        R.STABILIZED,
                        R.THREE_SUCCESSES,
                        R.STABLE_RECOVERY,
                        R.MONSTER_DIES,
                        edition.knock_out,
                    ),
                    *(R.DEATH_WARD, R.RELENTLESS_ENDURANCE, R.UNDEAD_FORTITUDE, R.REGENERATES_AT_ZERO, R.SUMMONED),
                ),
            ),
            Topic(MENDING, (*_MENDING, R.SHORT_REST, R.NO_MAXIMUM, edition.form)),
            Topic(AFFLICTIONS, (*_EFFECTS, R.CONCENTRATION, R.CONCENTRATION_BROKEN, R.EXHAUSTION)),
            Topic(TURNS, (R.INITIATIVE, edition.surprise, R.READY, R.RECHARGE)),
        ),
        states={
            "up": _("1 hit point or more"),
            "stable": _("unconscious, no rolls"),
            "dying": _("unconscious, a death save each turn"),
            "dead": DEAD,
        },
        recovery=("stable",),
        ways={
            ("up", "dying"): _("damage to 0"),
            ("dying", "up"): _("any healing, or a natural 20"),
            ("stable", "up"): _("any healing, or 1d4 hours"),
            ("stable", "dying"): _("more damage"),
            ("dying", "stable"): _("three successes, or Medicine 10"),
            ("dying", "dead"): _("three failures, or damage as great as the maximum"),
        },
    )


PRIMERS = {"pf1": PATHFINDER} | {edition.name: _fifth_edition(edition) for edition in (EDITION_2014, EDITION_2024)}
