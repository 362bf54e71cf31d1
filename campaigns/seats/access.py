"""Who is asking. An address names the seat, and a cookie or a bearer token only proves it."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from functools import wraps
from secrets import compare_digest
from typing import Any

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext as _
from msgspec import Struct

from campaigns.audience.viewer import Viewer
from campaigns.models import Role, Seat
from campaigns.problems import Problem
from campaigns.seats import rates
from campaigns.state import keys, snapshots
from campaigns.state.snapshots import Link, Snapshot

HOST_COOKIE = "bloodied_host"
LAST_PAGE_COOKIE = "bloodied_last"

View = Callable[..., HttpResponseBase]


class Visit(Struct, frozen=True):
    """A request that has proved its seat, and the campaign as it stood then."""

    snapshot: Snapshot
    link: Link

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.link.role, self.link.character, self.link.seat).under(self.snapshot.hero_display)

    @property
    def base(self) -> str:
        return page_of(self.snapshot.id, self.link.slot)

    def url(self, name: str) -> str:
        """A named address under this seat."""
        return reverse(name, args=[self.snapshot.id, self.link.slot])


def page_of(campaign_id: str, slot: str) -> str:
    return reverse("page", args=[campaign_id, slot])


def same(given: str, token: str) -> bool:
    return compare_digest(given.encode(errors="replace"), token.encode())


def stale_link() -> Problem:
    return Problem(401, "unknown_token", _("This link does not work any more. Ask your GM for the code to scan."))


def check_admitted(snapshot: Snapshot, link: Link) -> None:
    """Refuse a link that has stopped working, and say whether it was replaced or its hero left the table."""
    if snapshot.admits(link):
        return
    kept = snapshot.links.get(link.slot)
    if kept is None or kept.token != link.token:
        raise stale_link()
    raise Problem(401, "seat_ended", _("Your character is no longer a player character at this table. Ask your GM."))


def not_allowed() -> Problem:
    return Problem(403, "not_allowed", _("This link is not allowed to do that."))


def link_by_cookie(snapshot: Snapshot, slot: str, cookies: Mapping[str, str]) -> Link | None:
    """The link that these cookies prove, if it works now."""
    link = _proved(snapshot, slot, cookies)
    return link if link and snapshot.admits(link) else None


def _proved(snapshot: Snapshot, slot: str, cookies: Mapping[str, str]) -> Link | None:
    link = snapshot.links.get(slot)
    return link if link and same(cookies.get(f"bloodied_{slot}", ""), link.token) else None


def sign_in(response: HttpResponse, campaign_id: str, link: Link) -> HttpResponse:
    whole_campaign = page_of(campaign_id, link.slot).removesuffix(f"{link.slot}/")  # The join page looks for it too.
    keep_cookie(response, f"bloodied_{link.slot}", link.token, whole_campaign)
    if link.role in (Role.GM, Role.PLAYER, Role.SCREEN):
        keep_cookie(response, LAST_PAGE_COOKIE, f"{campaign_id}.{link.slot}")
    return response


def keep_cookie(response: HttpResponse, name: str, value: str, path: str = "/") -> None:
    response.set_cookie(
        name, value, settings.A_YEAR, path=path, secure=settings.SECURE_COOKIES, httponly=True, samesite="Lax"
    )


def is_host(request: HttpRequest) -> bool:
    return same(request.COOKIES.get(HOST_COOKIE, ""), keys.host_key())


def stranger(request: HttpRequest) -> None:
    """Count a request that has proved nothing."""
    rates.STRANGERS.spend(request.META.get("REMOTE_ADDR", ""))


def seated(*roles: Role) -> Callable[[View], View]:
    """For a page's view, `view(request, visit, ...)`, that these roles may use."""
    return _guard(roles, lambda request, snapshot, slot: _proved(snapshot, slot, request.COOKIES))


def bearer(*roles: Role) -> Callable[[View], View]:
    """The same for the API, which ignores cookies."""

    def find(request: HttpRequest, snapshot: Snapshot, slot: str) -> Link | None:
        token = _bearer_token(request)
        return next((link for link in snapshot.links.values() if same(token, link.token)), None)

    return _guard(roles, find)


def host_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        api = request.path.startswith("/api/")
        if not (same(_bearer_token(request), keys.host_key()) if api else is_host(request)):
            stranger(request)
            raise Problem(401, "unknown_token", _("This takes the host's link, which Bloodied prints when it starts."))
        return view(request, **arguments)

    return guarded


def _bearer_token(request: HttpRequest) -> str:
    scheme, _space, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _guard(
    roles: tuple[Role, ...], find: Callable[[HttpRequest, Snapshot, str], Link | None]
) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, campaign_id: str, slot: str = "", **arguments: Any) -> HttpResponseBase:
            try:
                snapshot = snapshots.current(campaign_id)
                link = find(request, snapshot, slot)
                if link is None:
                    raise stale_link()
            except Problem:
                stranger(request)
                raise
            with nullcontext() if link.role is Role.GM else rates.metered(link.seat):
                check_admitted(snapshot, link)
                if link.role not in roles:
                    raise not_allowed()
                return view(request, Visit(snapshot if link.claimed else _claim(snapshot, link), link), **arguments)

        return guarded

    return decorate


def _claim(snapshot: Snapshot, link: Link) -> Snapshot:
    """A seat is taken when it is first used, and not when its link is opened: chat apps open links to preview them."""
    with suppress(OperationalError), snapshots.amending(snapshot.id):  # A full disk must not keep anyone from looking.
        Seat.objects.filter(token=link.token).update(claimed=True)
    return snapshots.current(snapshot.id)
