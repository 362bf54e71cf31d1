"""Losing and regaining hit points, which never go below 0."""

from msgspec.structs import replace

from rules.commands import PromptKind
from rules.conditions import is_conscious
from rules.creature import Creature
from rules.defenses import Blow
from rules.dnd5e.dying import collapse, damage_at_zero, drop_to_zero, get_up
from rules.dnd5e.editions import edition_of
from rules.dnd5e.forms import revert
from rules.events import EventKind, Rule
from rules.expiry import end_effects
from rules.hit_points import spend_temp_hp
from rules.maximum import max_hp
from rules.prompts import open_prompt
from rules.ruleset import Debt
from rules.scene import Actor
from rules.sheet import Status, Trait

LOWEST_CONCENTRATION_DC = 10


def suffer(who: Actor, damage: int, blow: Blow) -> None:
    left = spend_temp_hp(who, damage)
    if who.now.form and who.now.form.own_hp is not None and left >= who.now.hp:
        left -= who.now.hp
        revert(who)
    if left and who.now.hp == 0:
        damage_at_zero(who, left, blow)
    elif left and left >= who.now.hp:
        drop_to_zero(who, damage, left - who.now.hp, blow)
    elif left:
        who.set(hp=who.now.hp - left)
    _test_concentration(who, damage)


def _test_concentration(who: Actor, damage: int) -> None:
    """One save for each hit, even one that temporary hit points took whole."""
    held = who.now.concentration
    if held and is_conscious(who.rules, who.now):
        dc = max(LOWEST_CONCENTRATION_DC, damage // 2)
        dc = min(dc, edition_of(who).highest_concentration_dc or dc)
        open_prompt(who, PromptKind.CONCENTRATION, dc, held.name, held.hidden)
        if not who.scene.time_passing:
            with who.scene.secretly(held.hidden):
                who.tell(EventKind.PROMPTED, Rule.CONCENTRATION, prompt=PromptKind.CONCENTRATION.value, dc=dc)


def heal(who: Actor, amount: int, _rule: Rule) -> None:
    get_up(who, min(who.now.hp + amount, max_hp(who.rules, who.now)))
    end_effects(who, lambda effect: effect.ends_when_healed, Rule.HEALING)


def can_regenerate(creature: Creature) -> bool:
    return creature.hp > 0 or creature.has(Trait.REGENERATES_AT_ZERO)


def set_hp(who: Actor, hp: int) -> None:
    get_up(who, hp)
    if hp == 0:
        revert(who, own_hp=0)
        collapse(who)


def repay(who: Actor, debt: Debt) -> None:
    before, after, form = debt.before, debt.after, who.now.form
    if form and form.own_hp is not None:
        who.set(form=replace(form, own_hp=form.own_hp + debt.hp))
        if form == before.form == after.form:
            who.set(hp=min(who.now.hp + before.hp - after.hp, max_hp(who.rules, who.now)))
    elif hp := min(who.now.hp + debt.hp, max_hp(who.rules, who.now)):
        get_up(who, hp)
        if before.form and not (after.form or form):
            own_hp = None if before.form.own_hp is None else hp
            who.set(form=replace(before.form, own_hp=own_hp), hp=hp if own_hp is None else before.hp)
    elif debt.stayed_down:
        failures = max(who.now.failures - max(after.failures - before.failures, 0), 0)
        still_stable = before.status is Status.STABLE and not debt.hit_again
        who.set(status=Status.STABLE if still_stable else Status.DYING, failures=failures)


def resize(who: Actor, before: Creature, gain: int) -> None:
    """A fall in the maximum only caps hit points. They rise with it only by `gain`, so not when a reduction ends."""
    was, maximum = max_hp(who.rules, before), max_hp(who.rules, who.now)
    if maximum == was or who.now.dead:
        return
    hp = min(who.now.hp + gain, maximum)
    if hp > 0:
        get_up(who, hp)
    else:
        who.set(hp=hp)
    who.tell(EventKind.MAXIMUM_CHANGED, Rule.MAXIMUM, before=was, max_hp=maximum, hp=hp)
