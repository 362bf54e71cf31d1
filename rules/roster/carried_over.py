"""What a new creature brings from play elsewhere."""

from rules.casting import checked_effect, put_on
from rules.commands import AddEffect, Wear
from rules.conditions import conditions
from rules.events import Rule
from rules.life import die
from rules.refusals import Reason, Refusal
from rules.ruleset import Condition
from rules.scene import Actor
from rules.sheet import Status

_FIGURES = ("nonlethal", "exhaustion", "con_damage", "negative_levels", "successes", "failures")


def carry_over(who: Actor, wear: Wear) -> None:
    rules, before = who.rules, who.now
    figures = {name: value for name in _FIGURES if (value := getattr(wear, name))}
    if not figures.keys() <= set(rules.figures):
        raise Refusal(Reason.NOT_IN_THIS_GAME)
    totals = rules.hit_dice(before)
    spent = {die: min(count, totals[die]) for die, count in wear.hit_dice_spent.items() if count and die in totals}
    who.set(**figures, hit_dice_spent=spent)
    rules.resize(who, before, 0)
    if wear.dead and not who.now.dead:
        die(who, Rule.KILLED)
    if wear.stable and who.now.status is Status.DYING:
        who.set(status=Status.STABLE)
    for name in () if who.now.dead else wear.conditions:
        if not (rules.conditions.get(name, Condition()).counted and name in conditions(rules, who.now)):
            put_on(who, checked_effect(who.scene, AddEffect(targets=(who.id,), name=name), who.id))
