"""A campaign's settings. House rules are a command like any other, so they are logged and can be undone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from msgspec import UNSET, to_builtins

from campaigns.models import Role
from campaigns.play.forms import read_form
from campaigns.seats import lifecycle
from campaigns.seats.access import Visit, seated
from rules.registry import RULESETS


@require_safe
@seated(Role.GM)
def settings(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {"visit": visit, "snapshot": visit.snapshot, "game": RULESETS[visit.snapshot.table.ruleset]}
    return render(request, "settings/page.html", context)


@require_POST
@seated(Role.GM)
def change(request: HttpRequest, visit: Visit) -> HttpResponse:
    changes = read_form(request.POST, lifecycle.Changes)
    lifecycle.amend(visit.snapshot.id, **to_builtins(changes))
    return HttpResponse(status=204) if changes.archived is UNSET else HttpResponseClientRefresh()


@require_POST
@seated(Role.GM)
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    lifecycle.delete(visit.snapshot.id)
    return HttpResponseClientRedirect(reverse("start"))


seat_patterns = [
    path("settings", settings, name="settings"),
    path("settings/change", change, name="settings-change"),
    path("settings/delete", delete, name="settings-delete"),
]
