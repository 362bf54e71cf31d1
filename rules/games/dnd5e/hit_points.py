"""Losing and regaining hit points, which never go below 0."""

from rules.games.dnd5e.creature import FifthCreature
from rules.games.dnd5e.dying import collapse, damage_at_zero, drop_to_zero, get_up
from rules.games.dnd5e.editions import edition_of
from rules.games.dnd5e.forms import revert
from rules.kernel.conditions import is_conscious
from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import Debt
from rules.kernel.scene import Actor
from rules.mechanics.death import die
from rules.mechanics.expiry import end_effects
from rules.mechanics.prompts import open_prompt
from rules.mechanics.temp_hp import spend_temp_hp
from rules.model import facts
from rules.model.creature import PromptKind
from rules.model.defenses import Blow
from rules.model.events import Rule
from rules.model.qualities import Trait
from rules.model.sheet import Status
from rules.model.values import replace

LOWEST_CONCENTRATION_DC = 10


def suffer(who: Actor[FifthCreature], damage: int, blow: Blow) -> None:
    left = spend_temp_hp(who, damage)
    if who.now.form and who.now.form.own_hp is not None and left >= who.now.hp:
        left -= who.now.hp
        revert(who)
    if left and who.now.hp == 0:
        damage_at_zero(who, left, blow)
    elif left and left >= who.now.hp:
        drop_to_zero(who, damage, left - who.now.hp, blow)
    elif left:
        who.now = replace(who.now, hp=who.now.hp - left)
    _test_concentration(who, damage)


def _test_concentration(who: Actor[FifthCreature], damage: int) -> None:
    """One save for each hit, even one that temporary hit points took whole."""
    held = who.now.concentration
    if held and is_conscious(who.rules, who.now):
        dc = max(LOWEST_CONCENTRATION_DC, damage // 2)
        dc = min(dc, edition_of(who.rules).highest_concentration_dc or dc)
        open_prompt(who, PromptKind.CONCENTRATION, dc, held.name, held.hidden)
        if not who.scene.time_passing:
            with who.scene.secretly(held.hidden):
                who.tell(facts.Prompted(prompt=PromptKind.CONCENTRATION.value, dc=dc), Rule.CONCENTRATION)


def heal(who: Actor[FifthCreature], amount: int, rule: Rule) -> None:
    get_up(who, min(who.now.hp + amount, max_hp(who.rules, who.now)))
    end_effects(who, lambda effect: effect.ends_when_healed, Rule.HEALING)


def can_regenerate(creature: FifthCreature) -> bool:
    return creature.hp > 0 or creature.has(Trait.REGENERATES_AT_ZERO)


def set_hp(who: Actor[FifthCreature], hp: int) -> None:
    get_up(who, hp)
    if hp == 0:
        revert(who, own_hp=0)
        collapse(who)


def repay(who: Actor[FifthCreature], debt: Debt[FifthCreature]) -> None:
    before, after, form = debt.before, debt.after, who.now.form
    if form and form.own_hp is not None:
        who.now = replace(who.now, form=replace(form, own_hp=form.own_hp + debt.hp))
        if form == before.form == after.form:
            who.now = replace(who.now, hp=min(who.now.hp + before.hp - after.hp, max_hp(who.rules, who.now)))
    elif hp := min(who.now.hp + debt.hp, max_hp(who.rules, who.now)):
        get_up(who, hp)
        if before.form and not (after.form or form):
            own_hp = None if before.form.own_hp is None else hp
            who.now = replace(who.now, form=replace(before.form, own_hp=own_hp), hp=hp if own_hp is None else before.hp)
    elif debt.stayed_down:
        failures = max(who.now.failures - debt.failures, 0)
        still_stable = before.status is Status.STABLE and not debt.hit_again
        who.now = replace(
            who.now, status=Status.STABLE if still_stable else Status.DYING, failures=failures, wakes_at=before.wakes_at
        )


def resize(who: Actor[FifthCreature], before: FifthCreature, gain: int) -> None:
    """A fall in the maximum only caps hit points. They rise with it only by `gain`, so not when a reduction ends."""
    was, maximum = max_hp(who.rules, before), max_hp(who.rules, who.now)
    if maximum == was or who.now.dead:
        return
    hp = min(who.now.hp + gain, maximum)
    if hp > 0:
        get_up(who, hp)
    else:
        who.now = replace(who.now, hp=hp)
    who.tell(facts.MaximumChanged(before=was, max_hp=maximum, hp=hp), Rule.MAXIMUM)
    if maximum <= 0:
        die(who, Rule.NO_MAXIMUM)
