"""Preparing encounters, and bringing one to the table. Each change is saved as it is made."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, reswap
from msgspec import UNSET, Meta, UnsetType, structs

from campaigns.history import browsing
from campaigns.library import entries, prepared
from campaigns.library.prepared import Plan, PlanName
from campaigns.models import Role
from campaigns.play import edits, fields
from campaigns.play.forms import read_form, stamped
from campaigns.play.playing import play, preview
from campaigns.play.submissions import Submission
from campaigns.problems import Problem, bad_field
from campaigns.seats.access import Visit, seated
from campaigns.wording.difficulty import grade_name
from rules.model import limits
from rules.model.commands import AddCreature
from rules.model.limits import Id, Name, Notes
from rules.model.sheet import Kind
from rules.model.table import Reminder
from rules.model.values import Value
from rules.queries.difficulty import present_party, worth
from rules.registry import RULESETS

FOUND = 12
CHANGEABLE = ("count", "hidden", "roll_hp")


class Naming(Value, frozen=True):
    name: PlanName


class Description(Value, frozen=True):
    """`was` is the notes that the page began with."""

    name: PlanName | UnsetType = UNSET
    notes: Notes | UnsetType = UNSET
    was: Notes | UnsetType = UNSET


class Choice(Value, frozen=True):
    entry: Id


class Row(Value, frozen=True):
    """One kind of foe in the list. Its name shows whether another page has moved the rows since."""

    name: Name
    count: Annotated[int, Meta(ge=1, le=limits.COPIES)] | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    roll_hp: bool | UnsetType = UNSET
    press: Literal["more", "fewer", "remove"] | None = None


def _context(visit: Visit, **more: Any) -> dict[str, Any]:
    table = visit.snapshot.table
    shared = {"table": table, "levels": present_party(table), "grade_name": grade_name, "worth": worth}
    return {"visit": visit, **shared, **more}


def _listing(request: HttpRequest, visit: Visit, template: str) -> HttpResponse:
    played = browsing.plans_played(visit.snapshot)
    return render(request, template, _context(visit, plans=prepared.plans(visit.snapshot.id), played=played))


def _roster(request: HttpRequest, visit: Visit, plan_id: str, plan: Plan) -> HttpResponse:
    return render(request, "encounters/roster.html", _context(visit, id=plan_id, plan=plan))


@require_safe
@seated(Role.GM)
def listing(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _listing(request, visit, "encounters/page.html")


@require_safe
@seated(Role.GM)
def pick(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _listing(request, visit, "encounters/pick.html")


@require_safe
@seated(Role.GM)
def notes(request: HttpRequest, visit: Visit) -> HttpResponse:
    plans = prepared.in_play(visit.snapshot)
    written = [plan for plan in plans if plan.notes.strip()]
    return render(request, "encounters/notes.html", {"plans": written, "named": len(plans) > 1})


@require_safe
@seated(Role.GM)
def editor(request: HttpRequest, visit: Visit, plan_id: str) -> HttpResponse:
    plan, found = prepared.find(visit.snapshot.id, plan_id), entries.search(visit.snapshot, limit=FOUND)
    ratings = [(cr, cr) for cr in RULESETS[visit.snapshot.table.ruleset].experience]
    return render(
        request,
        "encounters/editor.html",
        _context(visit, id=plan_id, plan=plan, found=found, query="", ratings=ratings),
    )


@require_safe
@seated(Role.GM)
def search(request: HttpRequest, visit: Visit, plan_id: str) -> HttpResponse:
    query = request.GET.get("query", "")
    found = entries.search(visit.snapshot, query, limit=FOUND)
    return render(request, "encounters/found.html", {"id": plan_id, "found": found, "query": query})


@require_POST
@seated(Role.GM)
def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    plan = Plan(name=read_form(request.POST, Naming).name)
    return HttpResponseClientRedirect(f"encounter-{prepared.create(visit.snapshot.id, plan)}")


@require_POST
@seated(Role.GM)
def copy(request: HttpRequest, visit: Visit, plan_id: str) -> HttpResponse:
    plan = prepared.find(visit.snapshot.id, plan_id)
    plan = structs.replace(plan, name=_("%(name)s (copy)") % {"name": plan.name[: limits.NAME]})
    return HttpResponseClientRedirect(f"encounter-{prepared.create(visit.snapshot.id, plan)}")


@require_POST
@seated(Role.GM)
def delete(request: HttpRequest, visit: Visit, plan_id: str) -> HttpResponse:
    prepared.delete(visit.snapshot.id, plan_id)
    return HttpResponseClientRedirect("encounters")


@require_POST
@seated(Role.GM)
def describe(request: HttpRequest, visit: Visit, plan_id: str) -> HttpResponse:
    changes = edits.given(read_form(request.POST, Description))
    was = changes.pop("was", None)
    with prepared.editing(visit.snapshot.id, plan_id) as draft:
        if was is not None and "notes" in changes:
            changes["notes"] = edits.merged(was, changes["notes"], draft.plan.notes)
        draft.change(**changes)
    if "name" in changes:
        return render(request, "encounters/title.html", {"plan": draft.plan})
    return HttpResponse(draft.plan.notes, "text/plain; charset=utf-8")


@require_POST
@seated(Role.GM)
def add_foe(request: HttpRequest, visit: Visit, plan_id: str) -> HttpResponse:
    if "entry" in request.POST:
        foe = fields.convert(entries.entry(visit.snapshot, read_form(request.POST, Choice).entry), AddCreature)
    elif "query" in request.POST:  # Enter in the search field takes the best match.
        best = entries.search(visit.snapshot, request.POST["query"], limit=1).rows
        if not best:
            raise bad_field(_("Nothing in the library matches."), "query")
        foe = fields.convert(entries.entry(visit.snapshot, best[0].id), AddCreature)
    else:
        foe = read_form(request.POST, AddCreature)
    foe = foe if foe.kind is Kind.NPC else structs.replace(foe, kind=Kind.MONSTER)
    preview(visit, foe)  # What the rules would refuse is refused now, and not on the night.
    with prepared.editing(visit.snapshot.id, plan_id) as draft:
        draft.change(creatures=prepared.joined(draft.plan.creatures, foe))
    return _roster(request, visit, plan_id, draft.plan)


@require_POST
@seated(Role.GM)
def change_foe(request: HttpRequest, visit: Visit, plan_id: str, index: int) -> HttpResponse:
    row = read_form(request.POST, Row)
    with prepared.editing(visit.snapshot.id, plan_id) as draft:
        foes = list(draft.plan.creatures)
        if index >= len(foes) or foes[index].name.strip() != row.name:
            raise Problem(409, "stale", _("This encounter was changed on another page. Reload this one."))
        foe = foes[index]
        changed = structs.replace(
            foe, **{name: value for name, value in edits.given(row).items() if name in CHANGEABLE}
        )
        count = {None: changed.count, "more": foe.count + 1, "fewer": foe.count - 1, "remove": 0}[row.press]
        foes[index : index + 1] = [structs.replace(changed, count=count)] if count else []
        draft.change(creatures=foes)
    # Morphing would hand a removed row's ticks on to the row that takes its place.
    response = _roster(request, visit, plan_id, draft.plan)
    return response if count else reswap(response, "outerHTML")


@require_POST
@seated(Role.GM)
def remind(request: HttpRequest, visit: Visit, plan_id: str, adding: bool) -> HttpResponse:
    reminder = read_form(request.POST, Reminder)
    with prepared.editing(visit.snapshot.id, plan_id) as draft:
        others = [other for other in draft.plan.reminders if other.name.strip() != reminder.name]
        draft.change(reminders=[*others, reminder] if adding else others)
    return _roster(request, visit, plan_id, draft.plan)


@require_POST
@seated(Role.GM)
def bring(request: HttpRequest, visit: Visit, plan_id: str, starting: bool) -> HttpResponse:
    plan = prepared.find(visit.snapshot.id, plan_id)
    command = (
        prepared.opening(plan_id, plan, visit.snapshot.table) if starting else prepared.reinforcements(plan_id, plan)
    )
    play(visit, stamped(Submission(command=command), request))
    return HttpResponse(status=204) if "stay" in request.POST else HttpResponseClientRedirect(visit.base)


seat_patterns = [
    path("encounters", listing, name="encounters"),
    path("encounters/pick", pick, name="encounter-pick"),
    path("encounters/notes", notes, name="encounter-notes"),
    path("encounters/new", new, name="encounter-new"),
    path("encounter-<slug:plan_id>", editor, name="encounter-editor"),
    path("encounters/<slug:plan_id>/search", search, name="encounter-search"),
    path("encounters/<slug:plan_id>/copy", copy, name="encounter-copy"),
    path("encounters/<slug:plan_id>/delete", delete, name="encounter-delete"),
    path("encounters/<slug:plan_id>/describe", describe, name="encounter-describe"),
    path("encounters/<slug:plan_id>/foes", add_foe, name="encounter-add-foe"),
    path("encounters/<slug:plan_id>/foes/<int:index>", change_foe, name="encounter-change-foe"),
    path("encounters/<slug:plan_id>/remind", remind, {"adding": True}, name="encounter-remind"),
    path("encounters/<slug:plan_id>/forget", remind, {"adding": False}, name="encounter-forget"),
    path("encounters/<slug:plan_id>/start", bring, {"starting": True}, name="encounter-start"),
    path("encounters/<slug:plan_id>/reinforce", bring, {"starting": False}, name="encounter-reinforce"),
]
