"""Each rule's name, and what it says."""

from django.utils.translation import gettext_lazy as _

from rules.model.events import Rule

RULES = {
    Rule.SAVED_FOR_HALF: (
        _("Saved for half"),
        _("A successful save halves each part of the damage, rounded down, before any defence."),
    ),
    Rule.EVASION: (
        _("Evasion"),
        _(
            "With evasion a successful Dexterity or Reflex save means no damage. In 5e, or if improved, a failed "
            "one means half."
        ),
    ),
    Rule.IMMUNITY: (_("Immunity"), _("Damage to which a creature is immune does nothing.")),
    Rule.RESISTANCE: (
        _("Resistance"),
        _("Resistance halves the damage, rounded down. It counts once, however many sources give it."),
    ),
    Rule.ENERGY_RESISTANCE: (
        _("Energy resistance"),
        _("Energy resistance takes its amount off each hit of that type. Only the best applies."),
    ),
    Rule.VULNERABILITY: (_("Vulnerability"), _("Vulnerability doubles the damage, after any resistance.")),
    Rule.VULNERABILITY_HALF_AGAIN: (
        _("Vulnerability"),
        _("Vulnerability adds half again to the damage, before any resistance."),
    ),
    Rule.DAMAGE_REDUCTION: (
        _("Damage reduction"),
        _(
            "Damage reduction comes once a hit off bludgeoning, piercing and slashing. The best that is not "
            "bypassed applies."
        ),
    ),
    Rule.HARDNESS: (_("Hardness"), _("Hardness comes off what is left of a hit, whatever its type.")),
    Rule.INCORPOREAL: (
        _("Incorporeal"),
        _(
            "An incorporeal creature takes nothing from mundane weapons and half from the rest, except force, "
            "positive energy and ghost touch."
        ),
    ),
    Rule.DAMAGE: (
        _("Damage"),
        _(
            "Damage comes off temporary hit points first, and then off hit points. Damage with no type meets no "
            "defence."
        ),
    ),
    Rule.NONLETHAL: (
        _("Nonlethal damage"),
        _(
            "Nonlethal damage is a separate total. Equal to hit points it staggers, above them it knocks out, and"
            " past the maximum it is lethal."
        ),
    ),
    Rule.ONGOING_DAMAGE: (
        _("Ongoing damage"),
        _("Ongoing damage falls as the victim's turn starts. Each effect is a hit of its own."),
    ),
    Rule.BLEED: (
        _("Bleed"),
        _("Bleed falls as the victim's turn starts, and only the worst applies. First aid or any cure ends it."),
    ),
    Rule.BLOODIED: (
        _("Bloodied"),
        _("A creature is bloodied when its hit points fall past the line in the house rules, and the table is told."),
    ),
    Rule.HEALING: (
        _("Healing"),
        _("Healing adds to hit points and stops at the maximum. It does nothing for the dead."),
    ),
    Rule.HEALING_BLOCKED: (
        _("Healing blocked"),
        _("An effect or a trait keeps this creature from regaining hit points."),
    ),
    Rule.FAST_HEALING: (_("Fast healing"), _("Fast healing restores hit points as each turn starts.")),
    Rule.REGENERATION: (
        _("Regeneration"),
        _("Regeneration restores hit points as each turn starts, unless it has been stopped."),
    ),
    Rule.REGENERATION_STOPPED: (
        _("Regeneration stopped"),
        _("Damage of the right type stops regeneration through the creature's next turn."),
    ),
    Rule.TEMP_ONE_POOL: (
        _("Temporary hit points"),
        _(
            "Temporary hit points never add up: keep the old or take the new. They go first, cannot be healed, "
            "and wake nobody."
        ),
    ),
    Rule.TEMP_BY_SOURCE: (
        _("Temporary hit points"),
        _(
            "Temporary hit points from different sources add up, and the oldest go first. The same source keeps "
            "the larger."
        ),
    ),
    Rule.MAXIMUM: (
        _("The maximum"),
        _(
            "A change to Constitution reaches back through every level. A change to the maximum is neither damage"
            " nor healing."
        ),
    ),
    Rule.LEVEL_UP: (
        _("A new level"),
        _("A new level adds a roll of the Hit Die, or half the die plus 1, and the Con modifier. It gives at least 1."),
    ),
    Rule.SUMMONED: (_("Summoned"), _("A summoned creature vanishes at 0 hit points.")),
    Rule.KILLED: (_("Killed outright"), _("The GM has ruled that this creature dies.")),
    Rule.REVIVAL: (
        _("Revival"),
        _("Only magic brings back the dead. Each spell has its time limit, and the GM decides whether it is met."),
    ),
    Rule.CORRECTION: (
        _("Correction"),
        _("The GM has set this by hand. No defence applies, and no save is called for."),
    ),
    Rule.REFUND: (
        _("Refund"),
        _("A refund undoes a hit, or as much of it as is still felt. Nothing that happened since is played again."),
    ),
    Rule.SHARED_DAMAGE: (
        _("Shared damage"),
        _("Whoever shares a creature's wounds takes a part of each hit on it, and no defence lessens that part."),
    ),
    Rule.AFFLICTION: (_("Affliction"), _("It lasts until rest or magic takes it away.")),
    Rule.ABILITY_DAMAGE: (
        _("Ability damage"),
        _("Every 2 points take 1 off all that follows the ability. Damage that equals the score knocks out."),
    ),
    Rule.ABILITY_DRAIN: (_("Ability drain"), _("Drain lowers the score itself. A score of 0 knocks out.")),
    Rule.OFFER_LAPSED: (_("Lapsed offer"), _("An offer lapses once it is no longer needed, and when time passes.")),
    Rule.DURATION: (
        _("Duration"),
        _(
            "An effect ends when play comes back to the place in the order where it began, or by the clock "
            "outside a fight."
        ),
    ),
    Rule.CONDITION_IMMUNITY: (_("Immunity"), _("A condition to which a creature is immune is not applied.")),
    Rule.ENDS_WHEN_UNCONSCIOUS: (
        _("Ends on falling"),
        _("Some effects, such as rage, end at once when the creature falls unconscious."),
    ),
    Rule.REPEATED_SAVE: (
        _("Repeated save"),
        _("This effect allows a new save on each of the victim's turns. A success ends it."),
    ),
    Rule.CONCENTRATION: (
        _("Concentration"),
        _(
            "Each hit calls for a Constitution save against 10, or half the damage if that is more. A failure "
            "ends the spell for everyone."
        ),
    ),
    Rule.CONCENTRATION_BROKEN: (
        _("Concentration broken"),
        _("Concentration ends on being incapacitated, on dying, and on concentrating on something else."),
    ),
    Rule.RECHARGE: (_("Recharge"), _("A spent ability comes back on a high enough d6 as the creature's turn starts.")),
    Rule.INITIATIVE: (
        _("Initiative"),
        _(
            "A d20 plus the initiative bonus, highest first. Ties go to the higher bonus, then to whoever was "
            "added first."
        ),
    ),
    Rule.SURPRISE_ROUND: (
        _("Surprise"),
        _(
            "If only some are aware, they have a surprise round to themselves. All are flat-footed until their "
            "first regular turn."
        ),
    ),
    Rule.SURPRISE_LOSES_TURN: (
        _("Surprise"),
        _("A surprised creature cannot move or act on its first turn, or react until that turn is over."),
    ),
    Rule.SURPRISE_DISADVANTAGE: (_("Surprise"), _("A surprised creature rolls initiative with disadvantage.")),
    Rule.DELAY: (
        _("Delaying"),
        _(
            "A creature that delays takes its turn later, and keeps that place in the order. If its old place "
            "comes first, the turn is lost."
        ),
    ),
    Rule.READY: (
        _("Ready"),
        _(
            "A readied action waits for its trigger until the creature's next turn. In Pathfinder it moves the "
            "creature just ahead of the trigger."
        ),
    ),
    Rule.ZERO_HIT_POINTS: (
        _("Dropping to 0"),
        _("At 0 hit points a creature falls unconscious and is dying. Any healing wakes it."),
    ),
    Rule.MONSTER_DIES: (
        _("Monsters at 0"),
        _("A monster dies at 0 hit points, unless it is marked as making death saves."),
    ),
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
            "A night's rest heals 1 hit point a level and 1 Con damage, and a day in bed twice that. Long-term "
            "care doubles both."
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
    Rule.USED_UP: (_("Used up"), _("Stoneskin ends once it has stopped all the damage that it can.")),
}


def title(rule: str) -> str:
    return str(RULES[Rule(rule)][0])


def explanation(rule: str) -> str:
    return str(RULES[Rule(rule)][1])
