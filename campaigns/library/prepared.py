"""Encounters that the GM prepares ahead of the game. They lie beside the table, so nothing here is logged or undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import msgspec
from django.utils.translation import gettext as _
from msgspec import Meta, Struct, structs

from campaigns.models import PreparedEncounter
from campaigns.play import forms
from campaigns.problems import Problem, bad_field
from campaigns.state import log, storage
from campaigns.state.snapshots import Snapshot
from rules.model import limits
from rules.model.commands import AddCreature, Reinforce, Reminders, StartEncounter
from rules.model.limits import Notes
from rules.model.table import Table
from rules.model.values import Value
from rules.queries.difficulty import Difficulty, difficulty, present_party

PlanName = Annotated[str, Meta(min_length=1, max_length=100, pattern=r"\S")]


class Plan(Value, frozen=True, kw_only=True):
    name: PlanName
    creatures: Annotated[tuple[AddCreature, ...], Meta(max_length=limits.COPIES)] = ()
    reminders: Reminders = ()
    notes: Notes = ""

    def difficulty_at(self, table: Table) -> Difficulty:
        return difficulty(table.ruleset, present_party(table), self.creatures)


class Draft(Struct):
    """A plan that is being changed."""

    plan: Plan

    def change(self, **changes: Any) -> None:
        self.plan = forms.checked(msgspec.to_builtins(structs.replace(self.plan, **changes)), Plan)


def plans(campaign_id: str) -> dict[str, Plan]:
    """By id, oldest first, which is the order in which an adventure meets them."""
    return {
        row.id: _plan(row)
        for row in PreparedEncounter.objects.filter(campaign_id=campaign_id).order_by("created_at", "id")
    }


def find(campaign_id: str, plan_id: str) -> Plan:
    return _plan(_row(campaign_id, plan_id))


def create(campaign_id: str, plan: Plan) -> str:
    with storage.transaction():
        return PreparedEncounter.objects.create(campaign_id=campaign_id, **columns(plan)).id


def delete(campaign_id: str, plan_id: str) -> None:
    with storage.transaction():
        PreparedEncounter.objects.filter(campaign_id=campaign_id, id=plan_id).delete()


@contextmanager
def editing(campaign_id: str, plan_id: str) -> Iterator[Draft]:
    with storage.transaction():
        draft = Draft(_plan(_row(campaign_id, plan_id, lock=True)))
        yield draft
        PreparedEncounter.objects.filter(id=plan_id).update(**columns(draft.plan))


def columns(plan: Plan) -> dict[str, Any]:
    stored: dict[str, Any] = {name: msgspec.to_builtins(value) for name, value in structs.asdict(plan).items()}
    # PostgreSQL can store no NUL, in text or in JSON.
    if rb"\u0000" in msgspec.json.encode(plan).replace(rb"\\", b""):
        raise bad_field(_("The text holds a NUL character. Type it again instead of pasting it."))
    return stored


def joined(foes: tuple[AddCreature, ...], newcomer: AddCreature) -> tuple[AddCreature, ...]:
    """One more of a kind that is listed already raises its count."""
    for index, foe in enumerate(foes):
        if structs.replace(newcomer, count=foe.count, hidden=foe.hidden, roll_hp=foe.roll_hp) == foe:
            return (*foes[:index], structs.replace(foe, count=foe.count + newcomer.count), *foes[index + 1 :])
    return (*foes, newcomer)


def opening(plan_id: str, plan: Plan, table: Table) -> StartEncounter:
    """The fight between a plan's creatures and all of the party who are here, waiting for initiative."""
    party = [c.id for c in table.creatures.values() if c.in_party and not (c.absent or c.archived or c.dead)]
    return StartEncounter(
        initiative=dict.fromkeys(party),
        name=plan.name[: limits.NAME].strip(),
        plan=plan_id,
        creatures=plan.creatures,
        reminders=plan.reminders,
        gather=True,
        groups=True,
    )


def reinforcements(plan_id: str, plan: Plan) -> Reinforce:
    return Reinforce(creatures=plan.creatures, reminders=plan.reminders, plan=plan_id)


def in_play(snapshot: Snapshot) -> list[Plan]:
    """Those that began the running fight or were brought into it, in that order."""
    if not (fight := snapshot.table.encounter):
        return []
    arrivals = log.standing(snapshot.id).filter(fight=fight.id, type__in=("start_encounter", "reinforce")).reverse()
    named = dict.fromkeys(msgspec.json.decode(entry.record.command).get("plan") for entry in log.entries(arrivals))
    prepared = plans(snapshot.id) if any(named) else {}
    return [prepared[plan_id] for plan_id in named if plan_id in prepared]


def _row(campaign_id: str, plan_id: str, *, lock: bool = False) -> PreparedEncounter:
    rows = PreparedEncounter.objects.select_for_update() if lock else PreparedEncounter.objects
    row = rows.filter(campaign_id=campaign_id, id=plan_id).first()
    if row is None:
        raise Problem(404, "no_such_encounter", _("That encounter is not there any more. It may have been deleted."))
    return row


def _plan(row: PreparedEncounter) -> Plan:
    return msgspec.convert({name: getattr(row, name) for name in Plan.__struct_fields__}, Plan)
