"""The JSON calls, which play the same commands as the pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from campaigns.api.openapi import document
from campaigns.api.shapes import Created, Join, Joined, played, state_of
from campaigns.audience.lines import line_of
from campaigns.audience.tables import ViewBuilder
from campaigns.models import Role
from campaigns.play import fields
from campaigns.play.playing import play
from campaigns.play.submissions import read_submission
from campaigns.problems import Problem, show
from campaigns.seats import lifecycle, links, seating
from campaigns.seats.access import View, Visit, bearer, host_only
from campaigns.state.snapshots import Snapshot


def call(method: str) -> Callable[[View], View]:
    """A call of the API. It needs no CSRF check, since it takes no cookies."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if request.method == method:
                return view(request, **arguments)
            response = show(request, Problem(405, "wrong_method", _("Use %(method)s here.") % {"method": method}))
            response["Allow"] = method
            return response

        return checked

    return decorate


def answer(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), "application/json", status)


def created(snapshot: Snapshot) -> HttpResponse:
    tokens = {role: snapshot.links[role].token for role in links.SHARED_ROLES}
    return answer(Created(snapshot.id, tokens, {role: links.url_of(token) for role, token in tokens.items()}), 201)


@call("POST")
@host_only
def create(request: HttpRequest) -> HttpResponse:
    return created(lifecycle.create_campaign(fields.convert(fields.json_object(request.body), lifecycle.NewCampaign)))


@call("POST")
@bearer(Role.JOIN)
def join(request: HttpRequest, visit: Visit) -> HttpResponse:
    link = seating.seat_character(visit.snapshot.id, fields.convert(fields.json_object(request.body), Join).character)
    return answer(Joined(link.token, links.url_of(link.token)))


@call("GET")
@bearer(Role.GM, Role.PLAYER, Role.SCREEN, Role.OVERLAY)
def state(request: HttpRequest, visit: Visit) -> HttpResponse:
    return answer(state_of(ViewBuilder(visit.viewer, everyone=True).look(visit.snapshot)))


@call("POST")
@bearer(Role.GM, Role.PLAYER, Role.JOIN)
def command(request: HttpRequest, visit: Visit) -> HttpResponse:
    snapshot, entry = play(visit, read_submission(fields.json_object(request.body)))
    line = line_of(snapshot.table, entry, visit.viewer)
    return answer(played(entry, line.events if line else ()))


@call("GET")
def openapi(request: HttpRequest) -> HttpResponse:
    return answer(document())


urlpatterns = [
    path("api/campaigns/<slug:campaign_id>/commands", command, name="api-command"),
    path("api/campaigns", create, name="api-create"),
    path("api/campaigns/<slug:campaign_id>/join", join, name="api-join"),
    path("api/campaigns/<slug:campaign_id>", state, name="api-state"),
    path("api/openapi.json", openapi, name="api-openapi"),
]
