"""Ways to take a campaign away, and the API's way to bring one back."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.access import Visit, bearer, host_only, seated
from campaigns.api.calls import call, created
from campaigns.archive import export_campaign, import_campaign
from campaigns.audience.tables import Lens
from campaigns.log_csv import log_csv
from campaigns.models import Role
from campaigns.snapshots import Snapshot


def _download(snapshot: Snapshot, content: bytes, content_type: str, ending: str) -> HttpResponse:
    name = f"{slugify(snapshot.name, allow_unicode=True)[:50] or 'campaign'}-{timezone.now():%Y-%m-%d}{ending}"
    return HttpResponse(content, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})


def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _download(visit.snapshot, export_campaign(visit.snapshot), "application/json", ".bloodied.json")


@call("POST")
@host_only
def bring_back(request: HttpRequest) -> HttpResponse:
    return created(import_campaign(request.body))


@require_safe
@seated(Role.GM)
def spreadsheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _download(visit.snapshot, log_csv(visit.snapshot, visit.viewer), "text/csv; charset=utf-8", "-log.csv")


@require_safe
@seated(Role.GM, Role.PLAYER)
def party(request: HttpRequest, visit: Visit) -> HttpResponse:
    view = Lens(visit.viewer).look(visit.snapshot)
    heroes = [creature for creature in view.creatures.values() if creature.in_party]
    return render(request, "exports/party.html", {"visit": visit, "view": view, "heroes": heroes})


seat_patterns = [
    path("export", require_safe(seated(Role.GM)(export))),
    path("log.csv", spreadsheet),
    path("party", party),
]
urlpatterns = [
    path("api/campaigns/import", bring_back),
    path("api/campaigns/<slug:campaign_id>/export", call("GET")(bearer(Role.GM)(export))),
]
