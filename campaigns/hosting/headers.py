"""What every response carries."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)
HEADERS = {
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    # With no-referrer, browsers also blank the Origin of a plain form, which then fails the CSRF check.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # A page from the cache would show an old fight, or a GM's secrets after a link was replaced.
    "Cache-Control": "no-store",
}
ONE_PACKET = 1400
WITHOUT_BODY = (204, 304)


class SecurityHeadersMiddleware:
    """Adds each header that the view did not set for itself."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        for name, value in HEADERS.items():
            response.setdefault(name, value)
        if request.is_secure():
            response.setdefault("Strict-Transport-Security", f"max-age={settings.A_YEAR}")
        if isinstance(response, HttpResponse) and response.status_code not in WITHOUT_BODY:
            response.setdefault("Content-Length", str(len(response.content)))
        return response


class CompressionMiddleware(GZipMiddleware):
    """Django's gzip, spared where it would cost time and save none."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        small = isinstance(response, HttpResponse) and len(response.content) < ONE_PACKET
        if small or response.get("Content-Type", "").startswith(("image/jpeg", "image/png", "image/webp")):
            return response
        return super().process_response(request, response)
