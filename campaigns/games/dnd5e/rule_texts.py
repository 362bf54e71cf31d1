"""The name of each rule that only 5e has, and what it says."""

from django.utils.translation import gettext_lazy as _

from rules.model.events import Rule

RULES = {
    Rule.RESISTANCE: (
        _("Resistance"),
        _("Resistance halves the damage, rounded down. It counts once, however many sources give it."),
    ),
    Rule.VULNERABILITY: (_("Vulnerability"), _("Vulnerability doubles the damage, after any resistance.")),
    Rule.CONCENTRATION: (
        _("Concentration"),
        _(
            "Each hit calls for a Constitution save against 10, or half the damage if that is more. A failure "
            "ends the spell for everyone."
        ),
    ),
    Rule.SURPRISE_DISADVANTAGE: (_("Surprise"), _("A surprised creature rolls initiative with disadvantage.")),
    Rule.INSTANT_DEATH: (
        _("Instant death"),
        _("If the damage left over at 0 hit points is at least the maximum, the creature dies outright."),
    ),
    Rule.DEATH_WARD: (_("Death ward"), _("Death ward turns the first drop to 0 into 1 hit point, and ends.")),
    Rule.KNOCK_OUT: (_("Knocking out"), _("A blow meant to knock out leaves its target stable at 0.")),
    Rule.KNOCK_OUT_AT_ONE: (
        _("Knocking out"),
        _(
            "A blow meant to knock out leaves its target at 1 and unconscious for an hour, or until healing or "
            "first aid."
        ),
    ),
    Rule.RELENTLESS_ENDURANCE: (
        _("Relentless endurance"),
        _("Once between long rests, a drop to 0 that does not kill outright stops at 1."),
    ),
    Rule.UNDEAD_FORTITUDE: (
        _("Undead fortitude"),
        _("A Constitution save against 5 + the damage leaves 1 hit point, unless it is radiant or critical."),
    ),
    Rule.DEATH_SAVE: (
        _("Death save"),
        _(
            "A dying creature rolls a d20 as each turn starts, and 10 or more succeeds. Three successes "
            "stabilise, and three failures kill."
        ),
    ),
    Rule.NATURAL_20: (_("Natural 20"), _("A natural 20 on a death save restores 1 hit point.")),
    Rule.NATURAL_1: (_("Natural 1"), _("A natural 1 on a death save counts as two failures.")),
    Rule.THREE_SUCCESSES: (
        _("Three successes"),
        _("Three successes, in a row or not, make a creature stable and clear the tally."),
    ),
    Rule.THREE_FAILURES: (_("Three failures"), _("Three failed death saves, in a row or not, kill.")),
    Rule.DAMAGE_AT_ZERO: (
        _("Damage at 0"),
        _(
            "Damage at 0 hit points is a failed death save, or two from a critical hit. A stable creature starts "
            "dying again."
        ),
    ),
    Rule.MEDICINE: (_("First aid"), _("A Medicine check of 10 or more makes a dying creature stable.")),
    Rule.STABILIZED: (
        _("Stabilising"),
        _("Spare the dying or a healer's kit makes a dying creature stable with no roll."),
    ),
    Rule.STABLE_RECOVERY: (_("Waking"), _("A stable creature regains 1 hit point after 1d4 hours.")),
    Rule.REGENERATES_AT_ZERO: (
        _("Regenerates at 0"),
        _("No damage kills this creature. It dies only by starting a turn at 0 without regenerating."),
    ),
    Rule.NO_MAXIMUM: (_("No maximum left"), _("A creature whose hit point maximum falls to 0 dies.")),
    Rule.EXHAUSTION: (
        _("Exhaustion"),
        _(
            "Exhaustion weighs on saves, death saves included, and its sixth level kills. A long rest removes one"
            " level."
        ),
    ),
    Rule.HIT_DIE: (
        _("Hit Dice"),
        _("After a short rest Hit Dice are spent one at a time. Each heals its roll plus the Con modifier."),
    ),
    Rule.SHORT_REST: (
        _("Short rest"),
        _("A short rest takes an hour. It heals nothing by itself, but Hit Dice may be spent."),
    ),
    Rule.LONG_REST: (
        _("Long rest"),
        _(
            "Eight hours begun with at least 1 hit point restore them all. Half the Hit Dice come back in 2014, "
            "and all in 2024."
        ),
    ),
    Rule.FORM_HIT_POINTS: (
        _("Forms"),
        _("A form has hit points of its own. At 0 it ends, and the rest of the damage carries over."),
    ),
    Rule.FORM_TEMPORARY: (_("Forms"), _("A form keeps the creature's own hit points, and grants temporary ones.")),
}
