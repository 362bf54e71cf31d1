"""The host's page: every campaign on this server."""

from django.db import DatabaseError
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from campaigns.games import demo
from campaigns.hosting import integrity
from campaigns.models import HOST_LIBRARY, Campaign, LogEntry, Role
from campaigns.play.forms import read_form
from campaigns.problems import Problem, bad_field
from campaigns.seats import lifecycle
from campaigns.seats.access import HOST_COOKIE, host_only, keep_cookie, page_of, same, sign_in, stranger
from campaigns.state import keys, snapshots
from campaigns.state.snapshots import Snapshot
from campaigns.transfer import archive, erasing
from campaigns.upkeep import backups, rounds
from rules.model.values import Value
from rules.registry import RulesetName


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
    try:
        kept, deleted = _last_played_first(), list(erasing.deleted().reverse())
    except DatabaseError as error:
        if not integrity.is_damage(error):
            raise
        # This page gives the way back, and the way to export what is left, so it does without the logs.
        integrity.damage_met.send(None, error=error)
        kept, deleted = list(Campaign.objects.filter(deleted_at=None).defer("table").order_by("-created_at")), []
    context = {
        "running": [campaign for campaign in kept if not campaign.archived],
        "archived": [campaign for campaign in kept if campaign.archived],
        "deleted": deleted,
        "findings": rounds.findings.settled(),
        "demo_titles": demo.titles(),
    }
    return _signed_in(render(request, "host/campaigns.html", context))


def _last_played_first() -> list[Campaign]:
    newest = LogEntry.objects.filter(campaign=OuterRef("pk"), version=OuterRef("version")).values("at")
    played = Coalesce(Subquery(newest), "created_at")
    return list(Campaign.objects.filter(deleted_at=None).defer("table").order_by(played.desc()))


@require_POST
@host_only
def create(request: HttpRequest) -> HttpResponse:
    return _entered(lifecycle.create_campaign(read_form(request.POST, lifecycle.NewCampaign)))


@require_POST
@host_only
def start_demo(request: HttpRequest) -> HttpResponse:
    return _entered(demo.start(read_form(request.POST, Demo).ruleset))


@require_POST
@host_only
def import_campaign(request: HttpRequest) -> HttpResponse:
    uploads = request.FILES.getlist("file")
    if not uploads or uploads[0].file is None:
        raise bad_field(_("Choose a campaign file first."), "file")
    return _entered(archive.import_campaign(uploads[0].file, "own" if request.POST.get("library") else "shared"))


@require_safe
@host_only
def open_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    link = snapshots.current(campaign_id).links[Role.GM]
    return sign_in(redirect(page_of(campaign_id, link.slot)), campaign_id, link)


@require_POST
@host_only
def archive_campaign(request: HttpRequest, campaign_id: str) -> HttpResponse:
    lifecycle.amend(campaign_id, archived=True)
    return HttpResponseClientRefresh()


@require_POST
@host_only
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    lifecycle.delete(campaign_id)
    return HttpResponseClientRefresh()


@require_POST
@host_only
def bring_back(request: HttpRequest, campaign_id: str) -> HttpResponse:
    lifecycle.undelete(campaign_id)
    lifecycle.amend(campaign_id, archived=False)
    return HttpResponseClientRefresh()


@require_http_methods(["GET", "HEAD", "POST"])
@host_only
def erase(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = erasing.deleted().filter(id=campaign_id).first()
    if campaign is None:
        raise Problem(404, "no_such_campaign", _("No deleted campaign is here. It was brought back, or erased."))
    context = {"campaign": campaign, "backups": backups.holding(campaign_id), "folder": backups.folder()}
    if request.method != "POST":
        return render(request, "host/erase.html", context | {"own_library": campaign.library != HOST_LIBRARY})
    if not request.POST.get("sure"):
        raise bad_field(_("Tick the box first."), "sure")
    if not erasing.erase(campaign_id):
        raise snapshots.no_such_campaign()
    return render(request, "host/erased.html", context)


def _signed_in(response: HttpResponse) -> HttpResponse:
    keep_cookie(response, HOST_COOKIE, keys.host_key())
    return response


def _entered(snapshot: Snapshot) -> HttpResponse:
    return sign_in(HttpResponseClientRedirect(page_of(snapshot.id, Role.GM)), snapshot.id, snapshot.links[Role.GM])


urlpatterns = [
    path("host/", campaigns, name="host"),
    path("host/campaigns/new", create, name="host-create"),
    path("host/campaigns/demo", start_demo, name="host-start-demo"),
    path("host/campaigns/import", import_campaign, name="host-import-campaign"),
    path("host/campaigns/<slug:campaign_id>/open", open_campaign, name="host-open-campaign"),
    path("host/campaigns/<slug:campaign_id>/archive", archive_campaign, name="host-archive-campaign"),
    path("host/campaigns/<slug:campaign_id>/delete", delete, name="host-delete"),
    path("host/campaigns/<slug:campaign_id>/bring-back", bring_back, name="host-bring-back"),
    path("host/campaigns/<slug:campaign_id>/erase", erase, name="host-erase"),
    path("host/<path:key>", sign_host_in, name="host-link"),
]
