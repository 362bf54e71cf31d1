"""Refusals, and how they are shown: JSON for the API, a sentence for htmx, a page for a browser."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.middleware import HtmxDetails

from campaigns.hosting import integrity
from campaigns.wording import refusals
from rules.model.refusals import Grounds, Refusal

logger = logging.getLogger(__name__)

STATUSES = {Grounds.NOT_THERE: 404, Grounds.FORBIDDEN_NOW: 409, Grounds.BAD_FIELD: 422}

# These end without the visitor's doing anything: by an undo, by Bring back, or with time.
PASSING = ("seat_ended", "no_such_campaign", "too_many_requests")


class Problem(Exception):
    """A request that is refused, and changes nothing. `code` is stable; `message` says what to do."""

    def __init__(self, status: int, code: str, message: str, field: str = "") -> None:
        super().__init__(message)
        self.status, self.code, self.message, self.field = status, code, message, field


def bad_field(message: str, field: str = "") -> Problem:
    return Problem(422, "bad_field", message, field)


def no_such_creature() -> Problem:
    return Problem(404, "no_such_creature", _("That creature is not at the table."))


def joining_closed() -> Problem:
    return Problem(403, "joining_closed", _("The GM has closed joining. Ask them to open it."))


def as_problem(error: Exception) -> Problem | None:
    match error:
        case Problem():
            return error
        case Refusal():
            return Problem(STATUSES[error.grounds], error.reason.value, refusals.message(error))
        case DatabaseError() if integrity.is_damage(error):
            integrity.damage_met.send(None, error=error)
            message = _("The database is damaged. The host's page says how to go back to a backup.")
            return Problem(503, "storage", message)
        case OperationalError():
            logger.error("The database refused a request: %s", error)
            message = _("Nothing was saved: the database says “%(cause)s”. Fix that on the host, then try again.")
            return Problem(503, "storage", message % {"cause": error})
    return None


def show(request: HttpRequest, problem: Problem) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"error": problem.code, "message": problem.message}, status=problem.status)
    if HtmxDetails(request):  # Not `request.htmx`: earlier middleware refuses requests too.
        response = HttpResponse(problem.message, "text/plain; charset=utf-8", problem.status)
        # The name may be the sender's own invention, and a header takes nothing else.
        if problem.field.isascii() and problem.field.isprintable():
            response["Bloodied-Field"] = problem.field
        return response
    address = request.resolver_match
    return problem_page(request, problem, address.kwargs.get("slot", "") if address else "")


def problem_page(request: HttpRequest, problem: Problem, slot: str) -> HttpResponse:
    lost_seat = problem.status == 401 and slot.startswith("player-")
    context = {
        "problem": problem,
        "passing": problem.code in PASSING and request.method == "GET",
        "way_to_seats": lost_seat and "bloodied_join" in request.COOKIES,
    }
    template = "problem_overlay.html" if slot == "overlay" else "problem.html"
    return render(request, template, context, status=problem.status)


class ProblemMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        problem = as_problem(error)
        return show(request, problem) if problem else None


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return show(
        request, Problem(403, "csrf", _("This page is out of date, or cookies are off. Reload it and try again."))
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFieldsSent):
        message = _("A form holds up to %(limit)d fields.") % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FIELDS}
        return show(request, Problem(413, "too_large", message))
    if isinstance(exception, TooManyFilesSent):
        message = _("Send up to %(limit)d files at once.") % {"limit": settings.DATA_UPLOAD_MAX_NUMBER_FILES}
        return show(request, Problem(413, "too_large", message))
    return show(request, Problem(400, "bad_request", _("That request could not be read.")))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show(request, Problem(404, "not_found", _("There is nothing at this address.")))


def server_error(request: HttpRequest) -> HttpResponse:
    return show(
        request, Problem(500, "fault", _("Bloodied hit a fault of its own. The host's console has the details."))
    )
