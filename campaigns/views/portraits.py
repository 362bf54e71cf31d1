"""Showing and changing portraits. One is as secret as its creature's true name."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.audience.creatures import view_of
from campaigns.hosting import limits
from campaigns.models import Role
from campaigns.problems import bad_field, no_such_creature
from campaigns.seats import portraits
from campaigns.seats.access import Visit, not_allowed, seated
from rules.model.creature import Creature
from rules.model.sheet import Kind


@require_safe
@seated(*Role)
def image(request: HttpRequest, visit: Visit, creature_id: str, digest: str) -> HttpResponse:
    known = visit.viewer.knows_face(visit.snapshot.table, _seen(visit, creature_id))
    picture = portraits.image_of(visit.snapshot.id, creature_id, digest) if known else None
    if picture is None:
        raise no_such_creature()
    return HttpResponse(picture, "image/webp", headers={"Cache-Control": f"private, max-age={settings.A_YEAR}"})


@require_http_methods(["GET", "POST"])
@seated(Role.GM, Role.PLAYER)
def portrait(request: HttpRequest, visit: Visit, creature_id: str) -> HttpResponse:
    snapshot, creature = visit.snapshot, _seen(visit, creature_id)
    if not visit.viewer.commands(snapshot.table, creature):
        raise not_allowed()
    if request.method == "GET":
        shown = view_of(snapshot.table, creature, visit.viewer, snapshot.portraits.get(creature_id))
        return render(request, "invite/portrait.html", {"creature": shown, "limit": limits.UPLOADS["portrait"]})
    if "remove" in request.POST:
        portraits.remove(snapshot.id, creature_id)
    elif uploads := request.FILES.getlist("picture"):
        portraits.keep(snapshot.id, creature_id, uploads[0].read())
    else:
        raise bad_field(_("Choose a picture first."), "picture")
    return HttpResponse(status=204)


def _seen(visit: Visit, creature_id: str) -> Creature:
    table = visit.snapshot.table
    creature = table.creatures.get(creature_id)
    if creature is None or not visit.viewer.sees(table, creature):
        raise no_such_creature()
    if visit.link.role is Role.JOIN and creature.kind is not Kind.PC:
        raise no_such_creature()
    return creature


seat_patterns = [
    path("portraits/<slug:creature_id>/<slug:digest>", image, name="portrait-image"),
    path("creatures/<slug:creature_id>/portrait", portrait, name="portrait"),
]
