"""Wild Shape and polymorph. Changing form is not damage."""

from msgspec.structs import replace

from rules.commands import EndForm, TakeForm
from rules.conditions import is_conscious
from rules.creature import Form
from rules.dnd5e.editions import edition_of
from rules.events import EventKind, Rule
from rules.hit_points import grant_temp_hp
from rules.maximum import max_hp
from rules.refusals import Reason, Refusal
from rules.scene import Actor, Scene
from rules.sheet import Status


def take_form(scene: Scene, command: TakeForm) -> None:
    """In 2014 a form has hit points of its own. In 2024 it grants temporary ones."""
    who = scene.alive(command.target)
    if not is_conscious(scene.rules, who.now):
        raise Refusal(Reason.NOT_CONSCIOUS)
    revert(who)
    sheet, rule = who.now.sheet, edition_of(who).form
    form = Form(
        name=command.name.strip(),
        ac=sheet.ac if command.ac is None else command.ac,
        con=sheet.con if command.con is None else command.con,
        defenses=command.defenses,
    )
    with who.announcing(EventKind.FORM_TAKEN, rule, form=form.name):
        if rule is Rule.FORM_HIT_POINTS:
            who.set(form=replace(form, max_hp=command.hp, own_hp=who.now.hp))
            who.set(hp=max_hp(scene.rules, who.now))
        else:
            who.set(form=form)
            grant_temp_hp(who, command.hp, form.name)


def end_form(scene: Scene, command: EndForm) -> None:
    who = scene.actor(command.target)
    if who.now.form is None:
        raise Refusal(Reason.NO_FORM)
    revert(who)


def revert(who: Actor, own_hp: int | None = None) -> None:
    form = who.now.form
    if form:
        who.set(form=None)
        if form.own_hp is not None and who.now.status is Status.UP:
            who.set(hp=min(form.own_hp if own_hp is None else own_hp, max_hp(who.rules, who.now)))
        who.tell(EventKind.FORM_ENDED, edition_of(who).form, form=form.name, hp=who.now.hp)


def revert_if_unconscious(who: Actor) -> None:
    if who.now.form and not is_conscious(who.rules, who.now):
        revert(who)
