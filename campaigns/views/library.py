"""The library's page: search it, open an entry, bring it to the table, and look after the GM's own."""

from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event
from msgspec import UNSET, Meta, Struct, UnsetType

from campaigns.library import entries
from campaigns.library.bundled import bestiary_of
from campaigns.library.importers import library_file
from campaigns.library.stat_blocks import paragraphs, restated
from campaigns.models import Role
from campaigns.play import edits, fields
from campaigns.play.forms import read_form, stamped
from campaigns.play.playing import play
from campaigns.play.submissions import Submission
from campaigns.problems import bad_field
from campaigns.seats.access import Visit, seated
from campaigns.views.creatures import worked_out
from rules.model import limits
from rules.model.commands import AddCreature, SheetChanges
from rules.model.limits import Name
from rules.model.sheet import Kind
from rules.model.values import Value
from rules.registry import RULESETS

PAGE = 30
MOST_SHOWN = 1_000
NEW = "new"


class Search(Struct):
    q: str = ""
    own: bool = False
    limit: Annotated[int, Meta(ge=1, le=MOST_SHOWN)] = PAGE


class Copies(Value, frozen=True):
    count: Annotated[int, Meta(ge=1, le=limits.COPIES)] = 1
    hidden: bool = False


class EntryChanges(SheetChanges, frozen=True, kw_only=True):
    name: Name | UnsetType = UNSET
    kind: Kind | UnsetType = UNSET


def found(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    asked = read_form(request.GET, Search)
    results = entries.search(visit.snapshot, asked.q, limit=asked.limit, own_only=asked.own)
    bestiary = bestiary_of(visit.snapshot.table.ruleset)
    return {
        "visit": visit,
        "query": asked.q,
        "results": results,
        "more": min(asked.limit * 2, MOST_SHOWN) if asked.limit < min(results.total, MOST_SHOWN) else None,
        "deletable": results.total if asked.own or not bestiary.monsters else 0,
        "bestiary": bestiary,
    }


@require_safe
@seated(Role.GM)
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(request, "library/page.html", found(request, visit))


@require_safe
@seated(Role.GM)
def rows(request: HttpRequest, visit: Visit) -> HttpResponse:
    return render(request, "library/rows.html", found(request, visit))


@require_safe
@seated(Role.GM)
def show(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    body = entries.entry(visit.snapshot, entry_id)
    sheet, ruleset = fields.convert(body, AddCreature), visit.snapshot.table.ruleset
    context = {"id": entry_id, "body": body, "sheet": sheet, "paragraphs": paragraphs(restated(sheet, ruleset))}
    context["looking"] = "looking" in request.GET  # From the planner, which has its own way to add it.
    return render(request, "library/entry.html", context | {"built_in": entry_id in bestiary_of(ruleset).monsters})


@require_POST
@seated(Role.GM)
def add(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    copies = read_form(request.POST, Copies)
    body = entries.entry(visit.snapshot, entry_id) | {"count": copies.count, "hidden": copies.hidden}
    if visit.snapshot.table.encounter:
        body["initiative"] = None
    play(visit, stamped(Submission(command=fields.convert(body, AddCreature)), request))
    message = _("Added to the table: %(name)s ×%(count)d.") % {"name": body["name"], "count": copies.count}
    return render(request, "library/notice.html", {"message": message})


@require_http_methods(["GET", "HEAD", "POST"])
@seated(Role.GM)
def edit(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    """Of an entry, of a copy of one, or of a new one."""
    snapshot, copying = visit.snapshot, "copy" in request.GET
    body = {} if entry_id == NEW else entries.entry(snapshot, entry_id)
    sheet = fields.convert(body, AddCreature) if body else AddCreature(name="", kind=Kind.MONSTER)
    in_place = bool(body) and not copying
    if request.method != "POST":
        name = _("%(name)s (copy)") % {"name": sheet.name} if copying else sheet.name
        rules = RULESETS[snapshot.table.ruleset]
        context = {"name": name[: limits.NAME], "sheet": sheet, "rules": rules, "worked": worked_out(rules, sheet)}
        return render(request, "library/edit.html", context | {"seen": in_place and edits.seen(_editable(sheet))})
    changes = edits.given(read_form(request.POST, EntryChanges))
    if in_place:
        with entries.editing(snapshot, entry_id) as draft:
            edits.check(request, _editable(draft.sheet), changes)
            written = draft.sheet = entries.revised(draft.sheet, changes, snapshot.table.ruleset)
    else:
        written = entries.revised(sheet, changes, snapshot.table.ruleset)
        entries.add(snapshot, [(snapshot.table.ruleset, msgspec.to_builtins(written))])
    return changed(request, _("Saved in the library: %(name)s.") % {"name": written.name})


def _editable(sheet: AddCreature) -> dict[str, object]:
    return {name: getattr(sheet, name) for name in EntryChanges.__struct_fields__}


@require_POST
@seated(Role.GM)
def delete(request: HttpRequest, visit: Visit, entry_id: str) -> HttpResponse:
    name = entries.own_entry(visit.snapshot, entry_id).name
    entries.delete(visit.snapshot, [entry_id])
    return changed(request, _("Deleted from the library: %(name)s.") % {"name": name})


@require_POST
@seated(Role.GM)
def delete_found(request: HttpRequest, visit: Visit) -> HttpResponse:
    asked = read_form(request.POST, Search)
    results = entries.search(visit.snapshot, asked.q, limit=library_file.MAX_ENTRIES, own_only=True)
    if request.POST.get("seen") != str(results.total):
        raise bad_field(_("The list has changed, so nothing was deleted. Search again."))
    entries.delete(visit.snapshot, [row.id for row in results.rows])
    message = ngettext("%(count)d creature was deleted.", "%(count)d creatures were deleted.", results.total)
    return changed(request, message % {"count": results.total})


def changed(request: HttpRequest, message: str) -> HttpResponse:
    return trigger_client_event(render(request, "library/notice.html", {"message": message}), "library-changed")


@require_safe
@seated(Role.GM)
def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    rows = entries.entries(visit.snapshot).order_by("name", "id").values_list("ruleset", "body")
    file = library_file.export(rows.iterator())
    saved_as = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return HttpResponse(file.content, file.content_type, headers=saved_as)


seat_patterns = [
    path("library", page, name="library"),
    path("library/rows", rows, name="library-rows"),
    path("library/export", export, name="library-export"),
    path("library/delete", delete_found, name="library-delete-found"),
    path("library/<str:entry_id>", show, name="library-show"),
    path("library/<str:entry_id>/add", add, name="library-add"),
    path("library/<str:entry_id>/edit", edit, name="library-edit"),
    path("library/<str:entry_id>/delete", delete, name="library-delete"),
]
