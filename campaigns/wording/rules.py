"""Each rule's name, and what it says. A rule that one game alone has is in its bundle."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.vocabulary import WORDS
from rules.model.events import Rule

SHARED = {
    Rule.ATTACK_ROLL: (
        _("Attack roll"),
        _("An attack hits if the d20 and its bonuses meet the target's AC. A 1 always misses, and a 20 always hits."),
    ),
    Rule.CRITICAL_DICE: (
        _("Critical hit"),
        _("A critical hit rolls all its damage dice twice, and adds the numbers once."),
    ),
    Rule.MISS_CHANCE: (_("Miss chance"), _("A hit on a concealed target misses if a d100 is at or below the chance.")),
    Rule.SAVING_THROW: (
        _("Saving throw"),
        _("A save passes if it meets the DC. It then avoids any effect, and all or half of the damage."),
    ),
    Rule.CHECK: (
        _("Check"),
        _("A check adds a skill or an ability's modifier to the d20, and passes if it meets the DC."),
    ),
    Rule.LEGENDARY_RESISTANCE: (
        _("Legendary Resistance"),
        _("A creature with a use of it left may pass a save that it has failed."),
    ),
    Rule.COOLDOWN: (_("Cooldown"), _("Some uses come back after a number of rounds, rolled as they are spent.")),
    Rule.SAVED_FOR_HALF: (
        _("Saved for half"),
        _("A successful save halves each part of the damage, rounded down, before any defence."),
    ),
    Rule.EVASION: (
        _("Evasion"),
        _("With evasion a successful Dexterity or Reflex save means no damage. At its best, a failed one means half."),
    ),
    Rule.IMMUNITY: (_("Immunity"), _("Damage to which a creature is immune does nothing.")),
    Rule.DAMAGE_REDUCTION: (
        _("Damage reduction"),
        _(
            "Damage reduction comes once a hit off bludgeoning, piercing and slashing. The best that is not "
            "bypassed applies."
        ),
    ),
    Rule.DAMAGE: (
        _("Damage"),
        _(
            "Damage comes off temporary hit points first, and then off hit points. Damage with no type meets no "
            "defence."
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
    Rule.SURPRISE_LOSES_TURN: (
        _("Surprise"),
        _("A surprised creature cannot move or act on its first turn, or react until that turn is over."),
    ),
    Rule.READY: (_("Ready"), _("A readied action waits for its trigger until the creature's next turn.")),
    Rule.ZERO_HIT_POINTS: (
        _("Dropping to 0"),
        _("At 0 hit points a creature falls unconscious and is dying. Any healing wakes it."),
    ),
    Rule.MONSTER_DIES: (
        _("Monsters at 0"),
        _("A monster dies at 0 hit points, unless it is marked as making death saves."),
    ),
    Rule.USED_UP: (_("Used up"), _("Stoneskin ends once it has stopped all the damage that it can.")),
}
RULES = {**SHARED, **{rule: texts for words in WORDS.values() for rule, texts in words.rules.items()}}


def title(rule: str) -> str:
    return str(RULES[Rule(rule)][0])


def explanation(rule: str) -> str:
    return str(RULES[Rule(rule)][1])
