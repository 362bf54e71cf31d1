"""One attack: what its d20 needs, how it goes, and its damage."""

from math import floor
from typing import NamedTuple

from rules.kernel.resolver import figures_of, resolve
from rules.kernel.rulebook import Aim, Rulebook
from rules.model.actions import Action, Intent, Outcome
from rules.model.amounts import Formula, Term, formula
from rules.model.creature import Creature
from rules.model.dice import D20, Check, Dice
from rules.model.events import Roll
from rules.model.sheet import modifier
from rules.model.terms import term

NO_CRITICALS = "critical hits"  # As an immunity.
NEVER = 21


class Swing(NamedTuple):
    outcome: Outcome
    roll: D20
    rolls: tuple[Roll, ...] = ()
    confirmation: int | None = None
    lost_to_chance: bool = False


class Harm(NamedTuple):
    """Damage of one type, before it is rolled."""

    terms: Formula
    damage_type: str


def attack_roll(rules: Rulebook, attacker: Creature | None, action: Action) -> Check:
    """Against nobody in particular."""
    if attacker is None:
        return Check(0, action.attack or 0)
    change = _now(rules, attacker, action.attack_ability) - _printed(attacker, action.attack_ability)
    return resolve(rules, attacker, "attack", *action.words).check(0).plus((action.attack or 0) + change)


def aim_at(rules: Rulebook, attacker: Creature | None, target: Creature, action: Action, how: Intent | None) -> Aim:
    own = attack_roll(rules, attacker, action)
    exposed = resolve(rules, target, "attacked", *action.words).check(0)
    check = Check(
        dc=resolve(rules, target, "ac", *action.words).total,
        modifier=own.modifier + exposed.modifier + (how.bonus if how else 0),
        advantage=own.advantage or exposed.advantage or bool(how and how.advantage),
        disadvantage=own.disadvantage or exposed.disadvantage or bool(how and how.disadvantage),
        twenty_passes=True,
        one_fails=True,
        dice=own.dice + exposed.dice,
        fails=own.fails or exposed.fails,
    )
    chances = (each.flat for each in resolve(rules, target, "miss_chance", *action.words).counting)
    aim = rules.aim(Aim(check, action.threat, miss_chance=min(max([0, *chances]), 100)), attacker, target, action)
    return aim._replace(threat=NEVER) if NO_CRITICALS in rules.immunities(target) else aim


def swing(aim: Aim, dice: Dice, die_is_chosen: bool = False) -> Swing:
    """`die_is_chosen` when the table has thrown both dice of an advantage, and names the one that counts."""
    check = aim.check._replace(advantage=False, disadvantage=False) if die_is_chosen else aim.check
    roll = check.roll(dice)
    rolls = roll.rolls
    if not roll.passed:
        return Swing("miss", roll, rolls)
    if aim.miss_chance:
        rolls += (dice.roll(100),)
        if rolls[-1].result <= aim.miss_chance:
            return Swing("miss", roll, rolls, lost_to_chance=True)
    if roll.natural < aim.threat:
        return Swing("hit", roll, rolls)
    if not aim.needs_confirming:
        return Swing("critical", roll, rolls)
    second = aim.check.roll(dice)
    return Swing("critical" if second.passed else "hit", roll, rolls + second.rolls, second.total)


def harm_of(rules: Rulebook, attacker: Creature | None, action: Action, critical: bool = False) -> list[Harm]:
    """Its parts, and then the extra dice of its attacker's modifiers."""
    harms = [Harm(terms_of(part.amount), type_of(part.damage_type)) for part in action.parts]
    if harms and attacker and action.attack is not None and "spell" not in action.words:
        damage = resolve(rules, attacker, "damage", *action.words)
        first, bonus = harms[0], damage.total + _ability_change(rules, attacker, action)
        harms[0] = first._replace(terms=(*first.terms, Term(1 if bonus >= 0 else -1, abs(bonus))))
        extras = (each for each in damage.counting if isinstance(each.by, str))
        harms += (Harm(formula(str(each.by), signed=True), each.damage_type or first.damage_type) for each in extras)
    if critical:
        harms = [
            Harm(rules.critical_damage(action, h.terms, not place), h.damage_type) for place, h in enumerate(harms)
        ]
    return [harm._replace(terms=_gathered(harm.terms)) for harm in harms]


def terms_of(amount: int | str) -> Formula:
    return (Term(1, amount),) if isinstance(amount, int) else formula(amount)


def type_of(damage_type: str | None) -> str:
    return "" if (found := term(damage_type or "")) == "untyped" else found


def flat_of(terms: Formula) -> int:
    return sum(each.sign * each.number for each in terms if not each.faces)


def _gathered(terms: Formula) -> Formula:
    """1d8+4+1d8+4 as 2d8+8."""
    dice: list[Term] = []
    for each in filter(lambda each: each.faces, terms):
        last = dice[-1] if dice else None
        if last and (last.sign, last.faces, last.kept, each.kept) == (each.sign, each.faces, last.number, each.number):
            dice[-1] = last._replace(number=last.number + each.number, kept=last.kept + each.kept)
        else:
            dice.append(each)
    flat = flat_of(terms)
    return (*dice, Term(1 if flat >= 0 else -1, abs(flat))) if flat or not dice else (*dice,)


def _ability_change(rules: Rulebook, attacker: Creature, action: Action) -> int:
    ability, share = rules.ability_in_damage(action)

    def held(bonus: int) -> int:
        return bonus if bonus < 0 and share else floor(bonus * share)

    return held(_now(rules, attacker, ability)) - held(_printed(attacker, ability))


def _now(rules: Rulebook, creature: Creature, ability: str | None) -> int:
    return figures_of(rules, creature).total(f"{ability}_modifier") if ability else 0


def _printed(creature: Creature, ability: str | None) -> int:
    return modifier(getattr(creature.sheet, ability)) if ability else 0
