"""What Pathfinder's rules page says first, and how it orders the rest."""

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

PRIMER = Primer(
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
        Topic(ACTING, (R.ATTACK_ROLL, R.CRITICAL_MULTIPLIER, *ACTING_RULES, R.SWARM, R.COOLDOWN)),
        Topic(
            DEFENSES,
            (
                *(R.DAMAGE, R.TEMP_BY_SOURCE, *HIT_RULES, R.ENERGY_RESISTANCE, R.VULNERABILITY_HALF_AGAIN, R.HARDNESS),
                *(R.INCORPOREAL, R.NONLETHAL, R.BLEED, R.ENERGY, R.USED_UP),
            ),
            (_("Only improved evasion halves a failed save."),),
        ),
        Topic(
            FALLING,
            (
                *(R.BLEED_SPELL, R.COUP_DE_GRACE, R.MASSIVE_DAMAGE),
                *(R.DIEHARD, R.FEROCITY, R.ORC_FEROCITY, R.DESTROYED, R.SUMMONED),
            ),
        ),
        Topic(MENDING, (*MENDING_RULES, R.DEADLY_WOUNDS, R.NONLETHAL_RECOVERY, R.REVIVAL_COST)),
        Topic(AFFLICTIONS, (*EFFECT_RULES, R.NEGATIVE_LEVELS, R.NEGATIVE_LEVEL_SAVE)),
        Topic(_("Fear and fatigue"), (R.ESCALATION, R.RAGE_FATIGUE, R.FATIGUE_AND_REST)),
        Topic(
            TURNS,
            (R.INITIATIVE, R.SURPRISE_ROUND, R.DELAY, R.READY),
            (_("A readied action moves the creature just ahead of its trigger in the order."),),
        ),
    ),
    modifiers=(
        Topic(
            _("Stacking"),
            (),
            (
                _("Of each type, such as morale or armour, only the best bonus and the worst penalty count."),
                _("Dodge, circumstance, racial and untyped modifiers all add up."),
                _("Heroism (+2 morale) with greater heroism (+4 morale) makes +4."),
            ),
        ),
        Topic(
            _("Three armour classes"),
            (),
            (
                _("Touch AC leaves out armour, shields and natural armour."),
                _("Flat-footed AC leaves out the Dex bonus and dodge bonuses."),
            ),
        ),
        Topic(_("Ability damage and drain"), (R.ABILITY_DAMAGE, R.ABILITY_DRAIN, R.CON_DAMAGE, R.CON_DRAIN)),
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


PRIMERS = {"pf1": PRIMER}
