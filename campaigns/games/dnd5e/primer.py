"""What the rules page of each edition says first, and how it orders the rest."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.primers import (
    ACTING,
    ACTING_RULES,
    AFFLICTIONS,
    DEAD,
    DEFENSES,
    EFFECT_RULES,
    FALLING,
    HIT_POINTS,
    HIT_RULES,
    MENDING,
    MENDING_RULES,
    REST,
    TURNS,
    Primer,
    Topic,
)
from rules.model.events import Rule as R


def _primer(knock_out: R, form: R, surprise: R) -> Primer:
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
            Topic(ACTING, (R.ATTACK_ROLL, R.CRITICAL_DICE, *ACTING_RULES, R.LEGENDARY_RESISTANCE)),
            Topic(
                DEFENSES,
                (R.DAMAGE, *HIT_RULES, R.RESISTANCE, R.VULNERABILITY),
                (_("Evasion always halves a failed save."),),
            ),
            Topic(
                FALLING,
                (
                    *(
                        R.MEDICINE,
                        R.STABILIZED,
                        R.THREE_SUCCESSES,
                        R.STABLE_RECOVERY,
                        R.MONSTER_DIES,
                        knock_out,
                    ),
                    *(R.DEATH_WARD, R.RELENTLESS_ENDURANCE, R.UNDEAD_FORTITUDE, R.REGENERATES_AT_ZERO, R.SUMMONED),
                ),
            ),
            Topic(MENDING, (*MENDING_RULES, R.SHORT_REST, R.NO_MAXIMUM, form)),
            Topic(AFFLICTIONS, (*EFFECT_RULES, R.CONCENTRATION, R.CONCENTRATION_BROKEN, R.EXHAUSTION)),
            Topic(TURNS, (R.INITIATIVE, surprise, R.READY, R.RECHARGE)),
        ),
        modifiers=(
            Topic(
                _("Stacking"),
                (),
                (
                    _("All modifiers add up, but the same effect twice counts once."),
                    _("Dice, such as the 1d4 of bless, are rolled anew with each roll that they modify."),
                ),
            ),
            Topic(
                _("Advantage and disadvantage"),
                (),
                (
                    _("Roll two d20s, and keep the higher with advantage or the lower with disadvantage."),
                    _("Any of one cancels all of the other."),
                ),
            ),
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


PRIMERS = {
    "5e2014": _primer(R.KNOCK_OUT, R.FORM_HIT_POINTS, R.SURPRISE_LOSES_TURN),
    "5e2024": _primer(R.KNOCK_OUT_AT_ONE, R.FORM_TEMPORARY, R.SURPRISE_DISADVANTAGE),
}
