"""Wild Shape and polymorph. Changing form is not damage."""

from collections.abc import Iterator

from rules.games.dnd5e.creature import FifthCreature, Form
from rules.games.dnd5e.editions import edition_of
from rules.kernel.conditions import is_conscious
from rules.kernel.figure import Line, Origin
from rules.kernel.max_hp import max_hp
from rules.kernel.rulebook import Extra
from rules.kernel.scene import Actor, Scene
from rules.mechanics.temp_hp import grant_temp_hp
from rules.model import facts
from rules.model.commands import EndForm, TakeForm
from rules.model.events import Rule
from rules.model.modifiers import Modifier
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Status
from rules.model.values import replace


def take_form(scene: Scene[FifthCreature], command: TakeForm) -> None:
    """In 2014 a form has hit points of its own. In 2024 it grants temporary ones."""
    who = scene.alive(command.target)
    if not is_conscious(scene.rules, who.now):
        raise Refusal(Reason.NOT_CONSCIOUS)
    revert(who)
    sheet, rule = who.now.sheet, edition_of(who.rules).form
    form = Form(
        name=command.name.strip(),
        ac=sheet.ac if command.ac is None else command.ac,
        con=sheet.con if command.con is None else command.con,
        defenses=command.defenses,
    )
    mark = scene.mark()
    if rule is Rule.FORM_HIT_POINTS:
        who.now = replace(who.now, form=replace(form, max_hp=command.hp, own_hp=who.now.hp))
        who.now = replace(who.now, hp=max_hp(scene.rules, who.now))
    else:
        who.now = replace(who.now, form=form)
        grant_temp_hp(who, command.hp, form.name)
    who.tell(facts.FormTaken(form=form.name, hp=who.now.hp), rule, at=mark)


def form_lines(creature: FifthCreature) -> Iterator[Line]:
    if form := creature.form:
        for figure, change in (("ac", form.ac - creature.sheet.ac), ("con", form.con - creature.sheet.con)):
            if change:
                yield Line(Origin.FORM, form.name, Modifier(figure, change))


def borrowed_maximum(creature: FifthCreature) -> Extra | None:
    form = creature.form
    return Extra("form", form.max_hp, form.name) if form and form.max_hp else None


def end_form(scene: Scene[FifthCreature], command: EndForm) -> None:
    who = scene.actor(command.target)
    if who.now.form is None:
        raise Refusal(Reason.NO_FORM)
    revert(who)


def revert(who: Actor[FifthCreature], own_hp: int | None = None) -> None:
    form = who.now.form
    if form:
        who.now = replace(who.now, form=None)
        if form.own_hp is not None and who.now.status is Status.UP:
            who.now = replace(who.now, hp=min(form.own_hp if own_hp is None else own_hp, max_hp(who.rules, who.now)))
        who.tell(facts.FormEnded(form=form.name, hp=who.now.hp), edition_of(who.rules).form)


def revert_if_unconscious(who: Actor[FifthCreature]) -> None:
    if who.now.form and not is_conscious(who.rules, who.now):
        revert(who)
