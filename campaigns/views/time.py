"""Rests and passing time: a warning before, and an account after."""

import re
from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec import Meta

from campaigns.audience.creatures import CreatureView
from campaigns.audience.lines import line_of
from campaigns.audience.tables import ViewBuilder
from campaigns.models import Role
from campaigns.play.forms import checked, read_form, stamped
from campaigns.play.playing import play
from campaigns.play.submissions import Envelope, Submission
from campaigns.problems import Problem, bad_field
from campaigns.seats.access import Visit, seated
from campaigns.state import changes, log
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from campaigns.wording.accounts import account_text, certain_death_text
from campaigns.wording.rules import explanation
from campaigns.wording.text import isolate
from rules.model import limits
from rules.model.commands import PassTime, Rest
from rules.model.limits import Ids, Label
from rules.model.sheet import Kind, Status
from rules.model.table import Table
from rules.model.values import Value
from rules.queries.accounts import Account, accounts
from rules.queries.forecast import who_may_die, who_must_die
from rules.registry import RULESETS


class Interval(Value, frozen=True):
    """A kind of rest, or without one an amount of time."""

    rest: Label = ""
    targets: Ids = ()
    amount: Annotated[int, Meta(ge=1)] | None = None
    unit: Literal["rounds", "minutes", "hours", "days"] = "hours"
    days: Annotated[int, Meta(ge=1, le=limits.REST_DAYS)] = 1
    dice: Annotated[str, Meta(max_length=limits.PHRASE)] = ""
    warned: Ids = ()
    stand_up: bool = True
    ease_fatigue: bool = True

    def command(self) -> Rest | PassTime:
        if self.rest and not self.targets:
            raise bad_field(_("Tick those who rest."))
        if self.rest:
            days = self.days if self.rest != "short" else 1
            return Rest(self.rest, self.targets, days, stand_up=self.stand_up, ease_fatigue=self.ease_fatigue)
        if self.amount is None:
            raise bad_field(_("Say how much time passes."), "amount")
        return checked({self.unit: self.amount}, PassTime, field="amount")

    def rolls(self) -> tuple[int, ...]:
        results = re.findall(r"[^\s,;،]+", self.dice)
        if not all(result.isdecimal() for result in results):
            raise bad_field(_("Give each die's number, with spaces between."), "dice")
        return checked({"rolls": [int(result) for result in results]}, Envelope, field="dice").rolls


def _outlook(visit: Visit, interval: Interval) -> dict[str, Any]:
    table = visit.snapshot.table
    try:
        at_risk = who_may_die(table, interval.command())
    except Problem:
        at_risk = ()  # The form is half filled in.
    dooms = who_must_die(table, interval.command()) if at_risk else {}
    rules = RULESETS[table.ruleset]
    return {
        "interval": interval,
        "at_risk": at_risk,
        "doomed": [certain_death_text(table.creatures[key].name, dooms[key]) for key in at_risk if key in dooms],
        "unlucky": [isolate(table.creatures[key].name) for key in at_risk if key not in dooms],
        "ahead": {key: check for key, creature in table.creatures.items() if (check := rules.check_ahead(creature))},
        "explanation": explanation,
    }


def _company(visit: Visit) -> list[CreatureView]:
    creatures = ViewBuilder(visit.viewer).look(visit.snapshot).creatures.values()
    return [c for c in creatures if c.figures and c.figures.status is not Status.DEAD and c.kind is not Kind.MONSTER]


@require_safe
@seated(Role.GM)
def dialog(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, company = visit.snapshot.table, _company(visit)
    rules = RULESETS[table.ruleset]
    interval = Interval(next(iter(rules.rests)) if company else "", tuple(c.id for c in company), amount=1)
    context = {"table": table, "rules": rules, "company": company, **_outlook(visit, interval)}
    return render(request, "time/dialog.html", context)


@require_safe
@seated(Role.GM)
def outlook(request: HttpRequest, visit: Visit) -> HttpResponse:
    try:
        interval = read_form(request.GET, Interval)
    except Problem:
        return HttpResponse(status=204)  # A slip of the finger is pointed out when the form is sent.
    context = {"rules": RULESETS[visit.snapshot.table.ruleset], "company": _company(visit), **_outlook(visit, interval)}
    return render(request, "time/outlook.html", context)


@require_POST
@seated(Role.GM)
def let_pass(request: HttpRequest, visit: Visit) -> HttpResponse:
    interval = read_form(request.POST, Interval)
    submission = stamped(Submission(command=interval.command(), rolls=interval.rolls()), request)
    is_retry = bool(submission.key) and any(entry.key == submission.key for entry in visit.snapshot.recent)
    if not is_retry and not set(who_may_die(visit.snapshot.table, interval.command())) <= set(interval.warned):
        raise Problem(409, "may_die", _("Someone may die of this. Read the warning, then press again to go on."))
    snapshot, entry = play(visit, submission)
    view = ViewBuilder(visit.viewer, everyone=True).look(snapshot)
    context = {"view": view, "line": line_of(snapshot.table, entry, visit.viewer), "accounts": _told(snapshot, entry)}
    return render(request, "time/account.html", {**context, "account_text": account_text})


def _told(snapshot: Snapshot, entry: Entry) -> dict[str, Account]:
    """Both sides come from the log, since the table may have moved on before a retry gets its answer."""
    change, now = log.change_at(snapshot.id, entry.version), snapshot.table.creatures
    keys = [key for key, fields in change.after.items() if key in now or fields is None]
    present = Table(snapshot.table.ruleset, snapshot.table.options, creatures=now)
    before = changes.restore(present, {key: change.before[key] for key in keys})
    after = changes.restore(before, {key: change.after[key] for key in keys})
    return accounts(before, after, entry.record.events)


seat_patterns = [
    path("time", dialog, name="time"),
    path("time/outlook", outlook, name="time-outlook"),
    path("time/pass", let_pass, name="time-let-pass"),
]
