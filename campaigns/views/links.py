"""Links, which sign a browser in, and what a device may set for itself. Opening a link never uses it up."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, re_path
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns.models import Role, Seat
from campaigns.pages.environment import THEME_COOKIE
from campaigns.problems import Problem, problem_page
from campaigns.seats.access import keep_cookie, page_of, sign_in, stale_link, stranger
from campaigns.seats.links import OVERLAY_MARK
from campaigns.state import snapshots
from campaigns.state.snapshots import Link

OVERLAY_COOKIE = "bloodied_was_overlay"


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    try:
        campaign_id, link = _found(token)
    except Problem as problem:
        stranger(request)
        if token.startswith(OVERLAY_MARK) or OVERLAY_COOKIE in request.COOKIES:
            return problem_page(request, problem, Role.OVERLAY)
        raise
    response = sign_in(redirect(page_of(campaign_id, link.slot)), campaign_id, link)
    if link.role is Role.OVERLAY and not token.startswith(OVERLAY_MARK):
        keep_cookie(response, OVERLAY_COOKIE, "yes", request.path)  # Links made by 1.0.0 have no mark.
    return response


def _found(token: str) -> tuple[str, Link]:
    if campaign_id := Seat.objects.filter(token=token).values_list("campaign_id", flat=True).first():
        for link in snapshots.current(campaign_id).links.values():
            if link.token == token:
                return campaign_id, link
    raise stale_link()


@require_http_methods(["GET", "POST"])
def preferences(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        return render(request, "preferences.html", {"languages": settings.LANGUAGES})
    response = HttpResponseClientRefresh()
    if (language := request.POST.get("language", "")) in dict(settings.LANGUAGES):
        keep_cookie(response, settings.LANGUAGE_COOKIE_NAME, language)
    if (theme := request.POST.get("theme", "")) in ("dark", "light"):
        keep_cookie(response, THEME_COOKIE, theme)
    return response


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", "text/plain")


urlpatterns = [
    re_path(r"^link/(?P<token>[\w-]+)$", open_link, name="link"),
    path("preferences", preferences, name="preferences"),
    path("healthz", healthz, name="healthz"),
]
