"""Ways to take a campaign away, and the API's way to bring one back."""

from io import BytesIO
from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from campaigns.api.calls import call, created
from campaigns.audience.creatures import view_of
from campaigns.audience.tables import ViewBuilder
from campaigns.history.log_csv import log_csv
from campaigns.hosting.limits import MB
from campaigns.models import Role
from campaigns.seats.access import Visit, bearer, host_only, seated
from campaigns.state import streams
from campaigns.state.snapshots import Snapshot
from campaigns.transfer.archive import export_campaign, import_campaign

ENDING = ".bloodied.json"
LONGEST_PLAIN_FILE = 16 * MB


def _download(snapshot: Snapshot, content: bytes, content_type: str, ending: str) -> HttpResponse:
    name = f"{slugify(snapshot.name, allow_unicode=True)[:50] or 'campaign'}-{timezone.now():%Y-%m-%d}{ending}"
    return HttpResponse(content, content_type, headers={"Content-Disposition": content_disposition_header(True, name)})


def export(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Always JSON, which travels compressed if the caller can take that."""
    pieces = export_campaign(visit.snapshot)
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        response = _download(visit.snapshot, b"", "application/json", ENDING)
        response.writelines(pieces)  # Sent in one piece, it would hold up the event loop while it is copied.
        return response
    response = _download(visit.snapshot, streams.packed(pieces), "application/json", ENDING)
    response["Content-Encoding"] = "gzip"
    return response


@require_safe
@seated(Role.GM)
def campaign_file(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A long campaign is saved compressed, so that it fits in an upload."""
    pieces, first = export_campaign(visit.snapshot), bytearray()
    for piece in pieces:
        first += piece
        if len(first) > LONGEST_PLAIN_FILE:
            packed = streams.packed(chain([bytes(first)], pieces))
            return _download(visit.snapshot, packed, "application/gzip", f"{ENDING}.gz")
    return _download(visit.snapshot, bytes(first), "application/json", ENDING)


@call("POST")
@host_only
def bring_back(request: HttpRequest) -> HttpResponse:
    return created(import_campaign(BytesIO(request.body)))


@require_safe
@seated(Role.GM)
def spreadsheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _download(visit.snapshot, log_csv(visit.snapshot, visit.viewer), "text/csv; charset=utf-8", "-log.csv")


@require_safe
@seated(Role.GM, Role.PLAYER)
def party(request: HttpRequest, visit: Visit) -> HttpResponse:
    view = ViewBuilder(visit.viewer).look(visit.snapshot)
    table = visit.snapshot.table
    heroes = [
        view_of(table, table.creatures[hero.id], visit.viewer, hero.portrait, on_paper=True)
        for hero in view.creatures.values()
        if hero.in_party
    ]
    return render(request, "exports/party.html", {"visit": visit, "view": view, "heroes": heroes})


seat_patterns = [
    path("export", campaign_file, name="export-campaign-file"),
    path("log.csv", spreadsheet, name="export-spreadsheet"),
    path("party", party, name="export-party"),
]
urlpatterns = [
    path("api/campaigns/import", bring_back, name="api-import"),
    path("api/campaigns/<slug:campaign_id>/export", call("GET")(bearer(Role.GM)(export)), name="api-export"),
]
