"""The log: searching it, a line's working, refunding a hit, a fight's recap, and the experience earned."""

from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe
from msgspec import structs

from campaigns.audience.lines import line_of
from campaigns.history import browsing, refunds
from campaigns.history.browsing import Heading, Search, Version
from campaigns.history.experience import earnings
from campaigns.history.recap import recap
from campaigns.models import Role
from campaigns.pages import chart
from campaigns.play.forms import read_form, stamped
from campaigns.play.playing import play
from campaigns.seats.access import Visit, seated
from campaigns.wording.terms import clock
from campaigns.wording.text import isolate
from rules.model.limits import Id, Label
from rules.model.values import Value


class Repayment(Value, frozen=True):
    target: Id
    move_to: Id | None = None
    saved: bool = False
    line: Label = ""


class Earlier(Value, frozen=True):
    before: Version | None = None


def _lines(request: HttpRequest, visit: Visit, template: str, **more: object) -> HttpResponse:
    search = read_form(request.GET, Search)
    page = browsing.page(visit.snapshot, visit.viewer, search)
    context = {"visit": visit, "search": search, "page": page, "asked": structs.asdict(search), **more}
    return render(request, template, context)


@require_safe
@seated(Role.GM)
def browse(request: HttpRequest, visit: Visit) -> HttpResponse:
    names = sorted({creature.name for creature in visit.snapshot.table.creatures.values()})
    language = get_language()
    fights = [(fight.id, _label(fight, language)) for fight in browsing.fights(visit.snapshot)]
    return _lines(request, visit, "history/page.html", fights=fights, names=names)


@lru_cache(5_000)
def _label(fight: Heading, _language: str) -> str:
    """Wording years of fights anew would take twice as long as the rest of the page."""
    return f"{isolate(fight.name)} · {clock(fight.clock)}" if fight.name else clock(fight.clock)


@require_safe
@seated(Role.GM, Role.PLAYER)
def recent(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _lines(request, visit, "history/dialog.html")


@require_safe
@seated(Role.GM, Role.PLAYER)
def lines(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _lines(request, visit, "history/lines.html")


@require_safe
@seated(Role.GM, Role.PLAYER)
def working(request: HttpRequest, visit: Visit, version: int) -> HttpResponse:
    snapshot = visit.snapshot
    entry = browsing.entry_at(snapshot, version)
    line = line_of(snapshot.table, entry, visit.viewer)
    if line is None:
        raise browsing.no_such_entry()
    repayments = refunds.repayments(snapshot, entry) if visit.viewer.is_gm else []
    movable = any(repayment.movable for repayment in repayments)
    others = [c for c in snapshot.table.creatures.values() if not (c.dead or c.archived)] if movable else []
    context = {"visit": visit, "line": line, "repayments": repayments, "others": others}
    context["removed"] = refunds.removed(snapshot, entry) if visit.viewer.is_gm else []
    context["names"] = {key: c.name for key, c in snapshot.table.creatures.items()} if repayments else {}
    return render(request, "history/working.html", context)


@require_POST
@seated(Role.GM)
def refund(request: HttpRequest, visit: Visit, version: int) -> HttpResponse:
    asked = read_form(request.POST, Repayment)
    entry = browsing.entry_at(visit.snapshot, version)
    submission = refunds.submission_for(visit.snapshot, entry, asked.target, asked.move_to, asked.saved, asked.line)
    play(visit, stamped(submission, request))
    return HttpResponse(status=204)


@require_safe
@seated(Role.GM, Role.PLAYER, Role.SCREEN, Role.OVERLAY)
def fight_recap(request: HttpRequest, visit: Visit, fight_id: str) -> HttpResponse:
    in_dialog = (request.htmx.target or "").rpartition("#")[2] == "dialog"  # type: ignore[attr-defined]
    context = {"recap": recap(visit.snapshot, visit.viewer, fight_id), "chart": chart, "in_dialog": in_dialog}
    context["just_ended"] = "just_ended" in request.GET
    context["is_gm"] = visit.viewer.is_gm
    return render(request, "recap/dialog.html" if in_dialog else "recap/recap.html", context)


@require_safe
@seated(Role.GM)
def experience(request: HttpRequest, visit: Visit) -> HttpResponse:
    before = read_form(request.GET, Earlier).before
    template = "history/awards.html" if before else "history/experience.html"
    return render(request, template, {"earnings": earnings(visit.snapshot, before)})


seat_patterns = [
    path("history", browse, name="history"),
    path("log", recent, name="history-recent"),
    path("log/lines", lines, name="history-lines"),
    path("log/<int:version>", working, name="history-working"),
    path("log/<int:version>/refund", refund, name="history-refund"),
    path("recap/<slug:fight_id>", fight_recap, name="history-fight-recap"),
    path("experience", experience, name="experience"),
]
