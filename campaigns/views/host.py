"""The host's page: every campaign on this server."""

from datetime import datetime

import msgspec
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from campaigns import archive, demo, keys, seating, snapshots
from campaigns.access import HOST_COOKIE, host_only, keep_cookie, page_of, same, sign_in, stranger
from campaigns.forms import read_form
from campaigns.models import Campaign, LogEntry, Role
from campaigns.problems import Problem, bad_field
from campaigns.snapshots import Snapshot
from rules.sheet import Value
from rules.table import RulesetName


class Timed(msgspec.Struct):
    """All that the list needs of a log entry's record."""

    at: datetime


class Demo(Value, frozen=True):
    ruleset: RulesetName


@require_safe
def sign_host_in(request: HttpRequest, key: str) -> HttpResponse:
    if not same(key, keys.host_key()):
        stranger(request)
        raise Problem(401, "unknown_token", _("That is not the host's link. Bloodied prints it when it starts."))
    return _signed_in(redirect("host"))


@require_safe
@host_only
def campaigns(request: HttpRequest) -> HttpResponse:
    every = _last_played_first()
    kept = [campaign for campaign in every if campaign.deleted_at is None]
    context = {
        "running": [campaign for campaign in kept if not campaign.archived],
        "archived": [campaign for campaign in kept if campaign.archived],
        "deleted": [campaign for campaign in every if campaign.deleted_at],
        "demo_titles": demo.TITLES,
    }
    return _signed_in(render(request, "host/campaigns.html", context))


def _last_played_first() -> list[Campaign]:
    newest = LogEntry.objects.filter(campaign=OuterRef("pk"), version=OuterRef("version")).values("record")
    played: dict[Campaign, datetime] = {
        campaign: msgspec.json.decode(campaign.record, type=Timed).at if campaign.record else campaign.created_at
        for campaign in Campaign.objects.defer("table").annotate(record=Subquery(newest))
    }
    return sorted(played, key=played.__getitem__, reverse=True)


@require_POST
@host_only
def create(request: HttpRequest) -> HttpResponse:
    return _entered(seating.create_campaign(read_form(request.POST, seating.NewCampaign)))


@require_POST
@host_only
def start_demo(request: HttpRequest) -> HttpResponse:
    return _entered(demo.start(read_form(request.POST, Demo).ruleset))


@require_POST
@host_only
def import_campaign(request: HttpRequest) -> HttpResponse:
    uploads = request.FILES.getlist("file")
    if not uploads:
        raise bad_field(_("Choose a campaign file first."), "file")
    return _entered(archive.import_campaign(uploads[0].read(), "own" if request.POST.get("library") else "shared"))


@require_safe
@host_only
def open_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    link = snapshots.current(campaign_id).links[Role.GM]
    return sign_in(redirect(page_of(campaign_id, link.slot)), campaign_id, link)


@require_POST
@host_only
def archive_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seating.amend(campaign_id, archived=True)
    return HttpResponseClientRefresh()


@require_POST
@host_only
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seating.delete(campaign_id)
    return HttpResponseClientRefresh()


@require_POST
@host_only
def bring_back(request: HttpRequest, campaign_id: str) -> HttpResponse:
    seating.undelete(campaign_id)
    seating.amend(campaign_id, archived=False)
    return HttpResponseClientRefresh()


def _signed_in(response: HttpResponse) -> HttpResponse:
    keep_cookie(response, HOST_COOKIE, keys.host_key())
    return response


def _entered(snapshot: Snapshot) -> HttpResponse:
    return sign_in(HttpResponseClientRedirect(page_of(snapshot.id, Role.GM)), snapshot.id, snapshot.links[Role.GM])


urlpatterns = [
    path("host/", campaigns, name="host"),
    path("host/campaigns/new", create),
    path("host/campaigns/demo", start_demo),
    path("host/campaigns/import", import_campaign),
    path("host/campaigns/<slug:campaign_id>/open", open_campaign),
    path("host/campaigns/<slug:campaign_id>/archive", archive_campaign),
    path("host/campaigns/<slug:campaign_id>/delete", delete),
    path("host/campaigns/<slug:campaign_id>/bring-back", bring_back),
    path("host/<path:key>", sign_host_in),
]
