"""What each condition, trait, ready-made effect and house rule does, in a sentence or two."""

from django.utils.translation import gettext_lazy as _

_PATHFINDER_CONDITIONS = {
    "bleed": _("Takes damage as each turn starts, and cannot stabilise alone. First aid or any cure ends it."),
    "blinded": _("Cannot see: -2 AC, no Dex bonus to AC, and half of all attacks made miss."),
    "broken": _("Of gear: a weapon takes -2 to attack and damage, and armour gives half its bonus."),
    "confused": _("A d100 each turn decides: act normally, babble, self-harm, or attack whoever is nearest."),
    "cowering": _("Frozen with fear: no actions, -2 AC and no Dex bonus to AC."),
    "dazed": _("Takes no actions, but defends as usual."),
    "dazzled": _("-1 on attacks and on Perception by sight."),
    "dead": _("Ordinary healing does nothing. Only magic that raises the dead helps."),
    "deafened": _("Cannot hear: -4 on initiative, and one spoken spell in five fails."),
    "disabled": _(
        "Awake at 0 hit points or below: one action a turn, at half speed. A strenuous one costs 1 hit point."
    ),
    "dying": _("Unconscious below 0 hit points. Each turn, a Constitution check stabilises or costs 1 hit point."),
    "energy drained": _("Each negative level costs 5 hit points and -1 on every roll. As many as the level kills."),
    "entangled": _("-4 Dex and -2 on attacks. Half speed, with no running or charging."),
    "exhausted": _("-6 Str and Dex. Half speed, with no running or charging. An hour's rest eases it to fatigue."),
    "fascinated": _("Stands and stares: no actions, and -4 on noticing things. An obvious threat ends it."),
    "fatigued": _("-2 Str and Dex, with no running or charging. Eight hours' rest is the cure."),
    "flat-footed": _("No Dex bonus to AC, and no attacks of opportunity."),
    "frightened": _("Shaken, and must flee if there is a way."),
    "grappled": _("Held: cannot move, -4 Dex, -2 on attacks, and no attacks of opportunity."),
    "helpless": _("Dex counts as 0, and melee attacks gain another +4. Open to sneak attacks and a coup de grace."),
    "incorporeal": _("Mundane weapons do nothing, and most magic does half. Force and ghost touch do full damage."),
    "invisible": _("+2 on attacks, and their targets lose any Dex bonus to AC."),
    "nauseated": _("One move action a turn, and nothing else."),
    "panicked": _("Shaken, drops everything and flees. Cowers when cornered."),
    "paralyzed": _("Helpless and unable to move. Only thought is possible."),
    "petrified": _("Turned to stone, which counts as unconscious."),
    "pinned": _("Held fast: cannot move, -4 AC and no Dex bonus to AC."),
    "prone": _("On the ground: -4 AC in melee, +4 AC against ranged attacks, and -4 on melee attacks."),
    "shaken": _("-2 on attacks, saves and checks, the check to stabilise included."),
    "sickened": _("-2 on attacks, weapon damage, saves and checks, the check to stabilise included."),
    "stable": _("Unconscious below 0, but no longer dying. Each hour brings a check to wake."),
    "staggered": _("One move action or one standard action a turn, never both."),
    "stunned": _("No actions, -2 AC and no Dex bonus to AC. Drops whatever is in hand."),
    "unconscious": _("Knocked out and helpless."),
}
_2014_CONDITIONS = {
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
_2024_CONDITIONS = _2014_CONDITIONS | {
    "exhaustion": _(
        "Each level takes 2 off every d20 test, death saves included, and 5 feet off speed. The sixth kills."
    ),
    "grappled": _("Speed is 0, with disadvantage on attacks against anyone but the grappler."),
    "incapacitated": _("No actions, reactions or speech, and disadvantage on initiative. Concentration ends."),
    "invisible": _("Advantage on attacks and initiative, and attacks received have disadvantage."),
    "stunned": _("Incapacitated. Fails Str and Dex saves, and attacks received have advantage."),
}
CONDITIONS = {"pf1": _PATHFINDER_CONDITIONS, "5e2014": _2014_CONDITIONS, "5e2024": _2024_CONDITIONS}

TRAITS = {
    "toughness": _("1 more hit point for each level, and at least 3."),
    "diehard": _("Stays awake and disabled below 0, instead of dying."),
    "ferocity": _("Fights on below 0, losing 1 hit point a turn until helped."),
    "orc_ferocity": _("Once between rests, fights on below 0 until the end of the next turn."),
    "evasion": _("A successful Dexterity or Reflex save means no damage."),
    "improved_evasion": _("As evasion, and even a failed Reflex save halves the damage."),
    "relentless_endurance": _("Once between long rests, stays at 1 hit point instead of dropping to 0."),
    "undead_fortitude": _(
        "A Constitution save against 5 + the damage leaves 1 hit point, unless it is radiant or critical."
    ),
    "death_ward": _("Given by the death ward effect."),
    "death_saves": _("A monster that falls at 0 as a hero does, instead of dying at once."),
    "death_save_advantage": _("Rolls two dice for a death save, and keeps the better."),
    "concentration_advantage": _("Rolls two dice to keep concentration, and keeps the better."),
    "incorporeal": _PATHFINDER_CONDITIONS["incorporeal"],
    "regenerates_at_zero": _("Like a troll, dies only by starting a turn at 0 without regenerating."),
    "summoned": _("Vanishes at 0 hit points."),
    "uncanny_dodge": _("Is not flat-footed when a fight starts."),
    "negative_energy_affinity": _("Alive, but healed by negative energy and harmed by positive."),
    "best_healing": _("Healing dice come up at their highest."),
    "no_healing": _("Regains no hit points while this lasts."),
}

_SHARED_PRESETS = {
    "burning": _("Fire damage as each turn starts, until it is put out."),
    "false life": _("Temporary hit points."),
    "fire shield (chill)": _("Half damage from fire."),
    "fire shield (warm)": _("Half damage from cold."),
    "hold person": _("Paralyzed, with a new save on each turn."),
}
_RESIST_ENERGY = _("Takes a flat amount off each hit of that energy.")
_PATHFINDER_PRESETS = _SHARED_PRESETS | {
    "aid": _SHARED_PRESETS["false life"],
    "bear's endurance": _("+4 Constitution. The hit points that it gives are lost when it ends."),
    "bleeding": _PATHFINDER_CONDITIONS["bleed"],
    "death ward": _("Immune to negative energy and energy drain. Negative levels give no penalty on rolls."),
    "greater heroism": _("+4 on saves, temporary hit points, and immunity to fear."),
    "heroism": _("+2 on saves."),
    "rage": _(
        "More Constitution and -2 AC, then fatigue. It ends on falling unconscious, and the lost hit points can kill."
    ),
    **{f"resist {energy}": _RESIST_ENERGY for energy in ("acid", "cold", "electricity", "fire", "sonic")},
    "stoneskin": _("Damage reduction 10/adamantine. It ends once it has stopped 10 for each caster level, or 150."),
    "virtue": _("1 temporary hit point."),
}
_2014_PRESETS = _SHARED_PRESETS | {
    "aid": _("Raises current and maximum hit points for 8 hours."),
    "bane": _("Subtract 1d4 from attack rolls and saves. Enter it as the roll's bonus."),
    "bless": _("Add 1d4 to attack rolls and saves. Enter it as the roll's bonus."),
    "faerie fire": _("Attacks against it have advantage, and it cannot hide by being invisible."),
    "hunter's mark": _("The caster's hits on it deal 1d6 more damage."),
    "spirit guardians": _("Foes within 15 feet are slowed, and save against its damage."),
    "beacon of hope": _("Advantage on death saves. Enter healing at its maximum."),
    "bear's endurance": _SHARED_PRESETS["false life"],
    "chill touch": TRAITS["no_healing"],
    "death ward": _("The first drop to 0 hit points stops at 1, and ends the spell."),
    "haste": _("+2 AC."),
    "heroism": _("Temporary hit points as each turn starts, and immunity to being frightened."),
    "life drain": _("Lowers the hit point maximum until a long rest."),
    "rage": _("Half damage from bludgeoning, piercing and slashing. It ends on falling unconscious."),
    "shield": _("+5 AC for a round."),
    "shield of faith": _("+2 AC."),
    "stoneskin": _("Half damage from bludgeoning, piercing and slashing that is not magic."),
    "warding bond": _("+1 AC and saves, and half of all damage. Give the caster the same damage."),
}
_2024_PRESETS = _2014_PRESETS | {"stoneskin": _("Half damage from bludgeoning, piercing and slashing.")}
PRESETS = {"pf1": _PATHFINDER_PRESETS, "5e2014": _2014_PRESETS, "5e2024": _2024_PRESETS}

# What a preset's figure means, where "Hit points" would be wrong.
PRESET_FIGURES = {
    "bleeding": _("Damage each turn"),
    "hold person": _("Save DC"),
    "rage": _("Constitution bonus"),
    **{f"resist {energy}": _("Resistance") for energy in ("acid", "cold", "electricity", "fire", "sonic")},
}

OPTIONS = {
    "bloodied": _(
        "How low hit points must fall for a creature to be called bloodied. The table is told when it happens."
    ),
    "secret_death_saves": _(
        "Only the GM and the hero's player see the rolls. "
        "To others the hero is just down, until waking, the GM's word or the end of the fight."
    ),
    "public_odds": _("Show a dying hero's chance of death to the whole table, and not only to the GM and that player."),
    "self_heal_keeps_awake": _(
        "A disabled creature whose action heals it at all stays awake, as in the rulebook. "
        "Otherwise it must heal itself above 0."
    ),
    "massive_damage": _(
        "One hit of at least 50, and at least half the maximum, forces a Fortitude save against 15 or death."
    ),
}
