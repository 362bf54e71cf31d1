"""The name of each rule that only Pathfinder has, and what it says."""

from django.utils.translation import gettext_lazy as _

from rules.model.events import Rule

RULES = {
    Rule.CRITICAL_MULTIPLIER: (
        _("Critical hit"),
        _(
            "A hit in the weapon's threat range is critical if a second attack roll hits too. The weapon's damage "
            "and its bonuses are then multiplied, and extra dice are not."
        ),
    ),
    Rule.SWARM: (_("Swarm"), _("A swarm takes half as much again from whatever fills an area.")),
    Rule.ENERGY_RESISTANCE: (
        _("Energy resistance"),
        _("Energy resistance takes its amount off each hit of that type. Only the best applies."),
    ),
    Rule.VULNERABILITY_HALF_AGAIN: (
        _("Vulnerability"),
        _("Vulnerability adds half again to the damage, before any resistance."),
    ),
    Rule.HARDNESS: (_("Hardness"), _("Hardness comes off what is left of a hit, whatever its type.")),
    Rule.INCORPOREAL: (
        _("Incorporeal"),
        _(
            "An incorporeal creature takes nothing from mundane weapons and half from the rest, except force, "
            "positive energy and ghost touch."
        ),
    ),
    Rule.NONLETHAL: (
        _("Nonlethal damage"),
        _(
            "Nonlethal damage is a separate total. Equal to hit points it staggers, above them it knocks out, and"
            " past the maximum it is lethal."
        ),
    ),
    Rule.TEMP_BY_SOURCE: (
        _("Temporary hit points"),
        _(
            "Temporary hit points from different sources add up, and the oldest go first. The same source keeps "
            "the larger."
        ),
    ),
    Rule.ABILITY_DAMAGE: (
        _("Ability damage"),
        _("Every 2 points take 1 off all that follows the ability. Damage that equals the score knocks out."),
    ),
    Rule.ABILITY_DRAIN: (_("Ability drain"), _("Drain lowers the score itself. A score of 0 knocks out.")),
    Rule.SURPRISE_ROUND: (
        _("Surprise"),
        _(
            "If only some are aware, they have a surprise round to themselves. All are flat-footed until their "
            "first regular turn."
        ),
    ),
    Rule.DELAY: (
        _("Delaying"),
        _(
            "A creature that delays takes its turn later, and keeps that place in the order. If its old place "
            "comes first, the turn is lost."
        ),
    ),
    Rule.DISABLED: (
        _("Disabled"),
        _(
            "At exactly 0 hit points a creature is disabled: awake, at half speed, with a move or a standard action "
            "each turn."
        ),
    ),
    Rule.DYING: (_("Dying"), _("Below 0 hit points a creature is dying: unconscious, helpless and prone.")),
    Rule.MINUS_CON: (_("Death"), _("A creature dies when its hit points reach minus its Constitution score.")),
    Rule.DESTROYED: (
        _("Destroyed"),
        _("Undead and constructs are destroyed at 0 hit points. They are never disabled or dying."),
    ),
    Rule.STABILIZE_CHECK: (
        _("Check to stabilise"),
        _(
            "Each turn: d20 + Con modifier, less the hit points below 0, against 10. A pass or a natural 20 "
            "stabilises; a failure costs 1 hit point."
        ),
    ),
    Rule.BLEEDING_OUT: (
        _("Bleeding out"),
        _("A dying creature that takes ongoing damage cannot stabilise alone, and loses 1 more hit point each turn."),
    ),
    Rule.HOURLY_CHECK_TENDED: (
        _("Stable and tended"),
        _("A tended creature repeats the check every hour. A pass wakes it, disabled, and a failure costs nothing."),
    ),
    Rule.HOURLY_CHECK_UNTENDED: (
        _("Stable and abandoned"),
        _(
            "An untended creature repeats the check every hour. A pass wakes it, disabled, and a failure costs 1 "
            "hit point."
        ),
    ),
    Rule.DAILY_CHECK: (
        _("Disabled and abandoned"),
        _(
            "Untended and below 0, a creature makes the check after each night's rest. A pass starts its "
            "recovery; a failure costs 1 hit point."
        ),
    ),
    Rule.HEAL_CHECK: (
        _("First aid"),
        _("A Heal check of 15 or more makes a dying creature stable and tended, and ends bleed."),
    ),
    Rule.HELPED: (_("Help"), _("Any healing, or the stabilize spell, makes a dying creature stable and tended.")),
    Rule.BLEED_SPELL: (
        _("The bleed spell"),
        _("The bleed spell makes a stable creature dying again, and deals 1 damage to one that already is."),
    ),
    Rule.STRENUOUS_ACTION: (
        _("Strenuous action"),
        _(
            "A standard action while disabled deals 1 damage afterwards. Below 0 the creature is then dying, but not "
            "if the action healed it above 0."
        ),
    ),
    Rule.DIEHARD: (
        _("Diehard"),
        _(
            "With Diehard a creature is disabled wherever others would be dying. It still dies at minus its "
            "Constitution score."
        ),
    ),
    Rule.FEROCITY: (
        _("Ferocity"),
        _("With ferocity a creature fights on below 0, losing 1 hit point a turn until healing or first aid."),
    ),
    Rule.ORC_FEROCITY: (
        _("Orc ferocity"),
        _("Once between rests, a creature stays disabled below 0 until the end of its next turn."),
    ),
    Rule.NATURAL_HEALING: (
        _("Natural healing"),
        _(
            "A night's rest heals 1 hit point a level and 1 point of damage to each ability, and a day in bed twice "
            "that. Long-term care doubles both."
        ),
    ),
    Rule.LONG_TERM_CARE: (
        _("Long-term care"),
        _("A Heal check of 15 or more doubles natural healing for a day, or through every day of the next rest."),
    ),
    Rule.DEADLY_WOUNDS: (
        _("Treating deadly wounds"),
        _(
            "Once a day, an hour and a Heal check of 20 restore 1 hit point a level. At 25, add the healer's "
            "Wisdom bonus."
        ),
    ),
    Rule.NONLETHAL_RECOVERY: (
        _("Nonlethal recovery"),
        _("Nonlethal damage heals by 1 a level each hour, resting or not."),
    ),
    Rule.CON_DAMAGE: (
        _("Con damage"),
        _(
            "Each 2 points of Con damage cost 1 hit point a level, current and maximum. Damage equal to the score"
            " kills."
        ),
    ),
    Rule.CON_DRAIN: (
        _("Con drain"),
        _("Drain lowers the Constitution score itself, so death comes sooner too. A score of 0 kills."),
    ),
    Rule.NEGATIVE_LEVELS: (
        _("Negative levels"),
        _("Each negative level costs 5 hit points, current and maximum. As many as the creature has levels kill."),
    ),
    Rule.NEGATIVE_LEVEL_SAVE: (
        _("Saving against negative levels"),
        _(
            "After a day each negative level allows a Fortitude save. A pass removes it, and a failure makes it "
            "permanent."
        ),
    ),
    Rule.COUP_DE_GRACE: (
        _("Coup de grace"),
        _("A helpless creature that survives a coup de grace makes a Fortitude save against 10 + the damage, or dies."),
    ),
    Rule.MASSIVE_DAMAGE: (
        _("Massive damage"),
        _("One hit of at least 50, and at least half the maximum, forces a Fortitude save against 15 or death."),
    ),
    Rule.ENERGY: (
        _("Positive and negative energy"),
        _(
            "Positive energy heals the living and harms undead, and negative energy does the reverse. Constructs "
            "feel neither."
        ),
    ),
    Rule.ESCALATION: (
        _("Fear and fatigue add up"),
        _("Shaken twice is frightened, and any more fear is panicked. Fatigued twice is exhausted."),
    ),
    Rule.RAGE_FATIGUE: (
        _("After a rage"),
        _("A rage leaves fatigue for twice the rounds that it lasted, until barbarian level 17."),
    ),
    Rule.FATIGUE_AND_REST: (
        _("Sleeping it off"),
        _("A night's rest ends fatigue, and eases exhaustion to fatigue. A day in bed ends both."),
    ),
    Rule.REVIVAL_COST: (
        _("The cost of revival"),
        _(
            "Raise dead costs two permanent negative levels and resurrection one, or 2 Con drain if they would kill. "
            "Breath of life costs one for a day."
        ),
    ),
}
