"""What a form's body must be. The CSRF check reads it before anybody has proved who they are."""

from django.http import HttpRequest, HttpResponseBase

from campaigns.hosting import limits
from campaigns.hosting.headers import Handler
from campaigns.problems import Problem, show


class FormMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.encoding:
            request.encoding = "utf-8"  # As every page is. Other character sets can spell what is not text.
        # Undoing percent signs takes 80 times the body's size in memory. The API parses no forms.
        escaped = request.content_type == "application/x-www-form-urlencoded" and not request.path.startswith("/api/")
        if escaped and int(request.META.get("CONTENT_LENGTH") or 0) > limits.BODY:
            return show(request, Problem(413, "too_large", "A form this large must be sent as multipart/form-data."))
        response = self.get_response(request)
        # django-htmx's details point back at the request, which would keep an upload in memory until a collection.
        vars(request).pop("htmx", None)
        return response
