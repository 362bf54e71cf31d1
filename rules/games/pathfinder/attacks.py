"""Touch attacks, the unseen, and criticals that are confirmed and multiplied."""

from rules.games.pathfinder.creature import PathfinderCreature
from rules.kernel.conditions import conditions
from rules.kernel.resolver import figures_of, figures_under
from rules.kernel.rulebook import Aim, Rulebook
from rules.model.actions import Action
from rules.model.amounts import Formula
from rules.model.qualities import Trait

TOTAL_CONCEALMENT = 50


def aim(
    rules: Rulebook, aim: Aim, attacker: PathfinderCreature | None, target: PathfinderCreature, action: Action
) -> Aim:
    own, theirs = conditions(rules, attacker) if attacker else frozenset(), conditions(rules, target)
    figures = figures_of(rules, target)
    if "invisible" in own and not target.has(Trait.UNCANNY_DODGE):
        figures = figures_under(rules, target, theirs | {"flat-footed"}, theirs)
    armor = figures.resolve("touch_ac" if action.touch else "ac", action.words).total
    unseen = "blinded" in own or "invisible" in theirs
    return aim._replace(
        check=aim.check._replace(dc=armor),
        needs_confirming=True,
        miss_chance=max(aim.miss_chance, TOTAL_CONCEALMENT if unseen else 0),
    )


def ability_in_damage(action: Action) -> tuple[str, float]:
    usual = 1 if action.range == "melee" and not action.touch else 0
    return "str", usual if action.strength is None else action.strength


def critical_damage(action: Action, damage: Formula, first: bool) -> Formula:
    return damage * action.multiplier if first else damage
