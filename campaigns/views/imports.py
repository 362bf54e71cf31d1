"""The import box: read a file, show what it holds, and save what is ticked."""

from secrets import token_hex

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns.api.calls import answer, call
from campaigns.library import importers, importing
from campaigns.library.bundled import bestiary_of
from campaigns.library.importers.reading import MEGABYTE
from campaigns.library.stat_blocks import paragraphs
from campaigns.models import Role
from campaigns.play.forms import read_form
from campaigns.problems import joining_closed
from campaigns.seats import seating
from campaigns.seats.access import Visit, bearer, page_of, seated, sign_in

ROLES = (Role.GM, Role.PLAYER, Role.JOIN)


@require_http_methods(["GET", "HEAD", "POST"])
@seated(*ROLES)
def box(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method != "POST":
        most = {"megabytes": importers.MAX_BYTES // MEGABYTE, "files": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        bestiary = bestiary_of(visit.snapshot.table.ruleset)
        return render(request, "library/import.html", {"visit": visit, "bestiary": bestiary, **most})
    batch = read_form(request.POST, importing.Batch)
    if visit.link.role is Role.JOIN:
        link = seating.seat_character(visit.snapshot.id, importing.create_newcomer(visit, batch))
        return sign_in(HttpResponseClientRedirect(page_of(visit.snapshot.id, link.slot)), visit.snapshot.id, link)
    return render(request, "library/outcome.html", {"tally": importing.save(visit, batch)})


@require_POST
@seated(*ROLES)
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.link.role is Role.JOIN and not visit.snapshot.joining_open:
        raise joining_closed()
    chosen = request.FILES.getlist("file")[: None if visit.viewer.is_gm else 1]
    uploads = [(upload.read(), upload.name or "") for upload in chosen]
    reading = importing.read(visit, *uploads or [(request.POST.get("text", "").encode(), "")])
    proposals = importing.propose(visit, reading)
    fights = [(fight, opponents) for fight in reading.encounters if (opponents := importing.opponents(fight))]
    destinations = [(c.id, _("Update %(name)s") % {"name": c.name}) for c in importing.updatable(visit)]
    if visit.viewer.is_gm:
        places = [(importing.LIBRARY, _("Save in the library")), (importing.TABLE, _("Add to the table"))]
        destinations = places + destinations
    context = {
        "visit": visit,
        "reading": reading,
        "proposals": proposals,
        "fights": fights if visit.viewer.is_gm else [],
        "destinations": destinations,
        "paragraphs": paragraphs,
        "batch_size": importing.BATCH,
        "key": token_hex(8),
        "as_json": lambda value: msgspec.json.encode(value).decode(),
    }
    return render(request, "library/preview.html", context)


@call("POST")
@bearer(Role.GM, Role.PLAYER)
def read(request: HttpRequest, visit: Visit) -> HttpResponse:
    reading = importing.read(visit, (request.body, request.GET.get("filename", "")))
    return answer(
        {
            "source": reading.source,
            "notes": reading.notes,
            # A note on the whole file, such as a guessed code page, bears on each creature in it.
            "creatures": [
                creature.body | {"warnings": list(dict.fromkeys([*creature.warnings, *reading.notes]))}
                for creature in reading.creatures
            ],
            "encounters": [
                {"name": fight.name, "creatures": importing.opponents(fight)} for fight in reading.encounters
            ],
        }
    )


seat_patterns = [path("import", box, name="import"), path("import/read", preview, name="import-preview")]
urlpatterns = [path("api/campaigns/<slug:campaign_id>/read", read, name="api-read")]
