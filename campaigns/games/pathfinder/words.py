"""What Pathfinder calls its figures, and what its conditions, effects, traits and house rules do."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaigns.games.pathfinder.labels import LABELS
from campaigns.games.pathfinder.rule_texts import RULES
from campaigns.wording import descriptions
from campaigns.wording.words import Words
from rules.model.events import Rule

CONDITIONS = {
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

RESISTANCES = [f"resist {energy}" for energy in ("acid", "cold", "electricity", "fire", "sonic")]
PRESETS = descriptions.PRESETS | {
    "aid": descriptions.PRESETS["false life"],
    "bear's endurance": _("The hit points that it gives are lost when it ends."),
    "bleeding": CONDITIONS["bleed"],
    "death ward": _("Immune to negative energy and energy drain. Negative levels give no penalty on rolls."),
    "greater heroism": _("Temporary hit points, and immunity to fear."),
    "rage": _("Fatigue follows. It ends on falling unconscious, and the lost hit points can kill."),
    **dict.fromkeys(RESISTANCES, _("Takes a flat amount off each hit of that energy.")),
    "stoneskin": _("Damage reduction 10/adamantine. It ends once it has stopped 10 for each caster level, or 150."),
    "virtue": _("1 temporary hit point."),
}
TRAITS = {
    "toughness": _("1 more hit point for each level, and at least 3."),
    "diehard": _("Stays awake and disabled below 0, instead of dying."),
    "ferocity": _("Fights on below 0, losing 1 hit point a turn until helped."),
    "orc_ferocity": _("Once between rests, fights on below 0 until the end of the next turn."),
    "improved_evasion": _("As evasion, and even a failed Reflex save halves the damage."),
    "incorporeal": CONDITIONS["incorporeal"],
    "swarm": RULES[Rule.SWARM][1],
    "uncanny_dodge": _("Is not flat-footed when a fight starts."),
    "negative_energy_affinity": _("Alive, but healed by negative energy and harmed by positive."),
}
OPTIONS = {
    "self_heal_keeps_awake": _(
        "A disabled creature whose action heals it at all stays awake, as in the rulebook. "
        "Otherwise it must heal itself above 0."
    ),
    "massive_damage": _(
        "One hit of at least 50, and at least half the maximum, forces a Fortitude save against 15 or death."
    ),
}

WORDS = {
    "pf1": Words(
        name=_("Pathfinder 1e"),
        labels=LABELS,
        conditions=CONDITIONS,
        presets=PRESETS,
        rules=RULES,
        traits=TRAITS,
        options=OPTIONS,
        figures={
            "con_save": LABELS.abilities["fortitude"],
            "dex_save": LABELS.abilities["reflex"],
            "wis_save": LABELS.abilities["will"],
            "touch_ac": pgettext_lazy("figure", "Touch AC"),
            "flat_footed_ac": pgettext_lazy("figure", "Flat-footed AC"),
        },
        short_figures={
            "con_save": pgettext_lazy("figure, in short", "Fort"),
            "dex_save": pgettext_lazy("figure, in short", "Ref"),
            "wis_save": pgettext_lazy("figure, in short", "Will"),
            "touch_ac": pgettext_lazy("figure, in short", "Touch"),
            "flat_footed_ac": pgettext_lazy("figure, in short", "Flat-footed"),
        },
        preset_figures={
            "bleeding": _("Damage each turn"),
            "hold person": _("Save DC"),
            "rage": _("Bonus to Str and Con"),
            **dict.fromkeys(RESISTANCES, _("Resistance")),
        },
        condition_figures={"bleed": _("Damage each turn"), "energy drained": _("Levels to add")},
    )
}
