"""What the conditions, effects and traits of 5e do, in each edition."""

from django.utils.translation import gettext_lazy as _

from campaigns.games.dnd5e.labels import LABELS
from campaigns.games.dnd5e.rule_texts import RULES
from campaigns.wording import descriptions
from campaigns.wording.words import Words

CONDITIONS_2014 = {
    "blinded": _("Cannot see. Attacks made have disadvantage, and attacks received have advantage."),
    "charmed": _("Cannot attack the charmer, who has advantage in conversation."),
    "deafened": _("Cannot hear, and fails any check that needs hearing."),
    "exhaustion": _(
        "The levels add up: 1 disadvantage on checks, 2 half speed, 3 disadvantage on attacks and saves, "
        "4 half the hit point maximum, 5 no speed, 6 death."
    ),
    "frightened": _("Disadvantage on attacks and checks while the cause is in sight, and cannot go closer to it."),
    "grappled": _("Speed is 0 until the hold ends."),
    "incapacitated": _("No actions or reactions. Concentration ends."),
    "invisible": _("Attacks made have advantage, and attacks received have disadvantage."),
    "paralyzed": _(
        "Incapacitated and unable to move. Fails Str and Dex saves. "
        "Attacks received have advantage, and a hit from 5 feet is critical."
    ),
    "petrified": _("Turned to stone: incapacitated, fails Str and Dex saves, and resists all damage."),
    "poisoned": _("Disadvantage on attacks and ability checks."),
    "prone": _(
        "On the ground. Attacks made have disadvantage. "
        "Attacks received have advantage from 5 feet, and disadvantage from further."
    ),
    "restrained": _("Speed is 0. Disadvantage on attacks and Dex saves, and attacks received have advantage."),
    "stunned": _("Incapacitated and unable to move. Fails Str and Dex saves, and attacks received have advantage."),
    "unconscious": _(
        "Incapacitated and prone. Fails Str and Dex saves. "
        "Attacks received have advantage, and a hit from 5 feet is critical."
    ),
}
CONDITIONS_2024 = CONDITIONS_2014 | {
    "exhaustion": _(
        "Each level takes 2 off every d20 test, death saves included, and 5 feet off speed. The sixth kills."
    ),
    "grappled": _("Speed is 0, with disadvantage on attacks against anyone but the grappler."),
    "incapacitated": _("No actions, reactions or speech, and disadvantage on initiative. Concentration ends."),
    "invisible": _("Advantage on attacks and initiative, and attacks received have disadvantage."),
    "stunned": _("Incapacitated. Fails Str and Dex saves, and attacks received have advantage."),
}

PRESETS_2014 = descriptions.PRESETS | {
    "aid": _("Raises current and maximum hit points for 8 hours."),
    "faerie fire": _("It cannot hide by being invisible."),
    "hunter's mark": _("The caster's hits on it deal 1d6 more damage."),
    "spirit guardians": _("Foes within 15 feet are slowed, and save against its damage."),
    "beacon of hope": _("Advantage on death saves. Healing dice come up at their highest."),
    "bear's endurance": descriptions.PRESETS["false life"],
    "chill touch": descriptions.TRAITS["no_healing"],
    "death ward": _("The first drop to 0 hit points stops at 1, and ends the spell."),
    "heroism": _("Temporary hit points as each turn starts, and immunity to being frightened."),
    "life drain": _("Lowers the hit point maximum until a long rest."),
    "rage": _("Half damage from bludgeoning, piercing and slashing. It ends on falling unconscious."),
    "stoneskin": _("Half damage from bludgeoning, piercing and slashing that is not magic."),
    "warding bond": _("Half of all damage, and the caster takes as much as its bearer does."),
}
PRESETS_2024 = PRESETS_2014 | {"stoneskin": _("Half damage from bludgeoning, piercing and slashing.")}
TRAITS = {
    "relentless_endurance": _("Once between long rests, stays at 1 hit point instead of dropping to 0."),
    "undead_fortitude": _(
        "A Constitution save against 5 + the damage leaves 1 hit point, unless it is radiant or critical."
    ),
    "death_saves": _("A monster that falls at 0 as a hero does, instead of dying at once."),
    "death_save_advantage": _("Rolls two dice for a death save, and keeps the better."),
    "concentration_advantage": _("Rolls two dice to keep concentration, and keeps the better."),
    "regenerates_at_zero": _("Like a troll, dies only by starting a turn at 0 without regenerating."),
}

WORDS_2014 = Words(
    name=_("D&D 5e (2014)"),
    labels=LABELS,
    conditions=CONDITIONS_2014,
    presets=PRESETS_2014,
    rules=RULES,
    traits=TRAITS,
    preset_figures={"hold person": _("Save DC"), "rage": _("Bonus to damage")},
    condition_figures={"exhaustion": _("Levels to add")},
)
WORDS = {
    "5e2014": WORDS_2014,
    "5e2024": WORDS_2014._replace(name=_("D&D 5e (2024)"), conditions=CONDITIONS_2024, presets=PRESETS_2024),
}
