"""What a new creature brings from play elsewhere."""

from rules.kernel.conditions import conditions
from rules.kernel.scene import Actor
from rules.mechanics.death import die
from rules.mechanics.effects import put_on
from rules.mechanics.making_effects import checked_effect
from rules.mechanics.tracks import checked_totals, with_totals
from rules.model.commands import AddEffect, Wear
from rules.model.events import Rule
from rules.model.sheet import Status
from rules.model.terms import term
from rules.model.values import replace


def carry_over(who: Actor, wear: Wear) -> None:
    rules, before = who.rules, who.now
    who.now = with_totals(before, checked_totals(rules, wear.totals()))
    rules.spend_hit_dice(who, wear.hit_dice_spent)
    rules.resize(who, before, 0)
    if wear.dead and not who.now.dead:
        die(who, Rule.KILLED)
    if wear.stable and who.now.status is Status.DYING:
        who.now = replace(who.now, status=Status.STABLE)
    counted_already = conditions(rules, who.now) & rules.valued_conditions.keys()
    for name in () if who.now.dead else wear.conditions:
        if term(name) not in counted_already:
            put_on(who, checked_effect(who.scene, AddEffect(targets=(who.id,), name=name)))
