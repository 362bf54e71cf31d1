"""Static files straight from the package: compressed once, cached for a year, and with no collectstatic step."""

import gzip
import hashlib
import mimetypes
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response

from campaigns.hosting.headers import Handler


@dataclass(frozen=True)
class Asset:
    content: bytes
    gzipped: bytes
    content_type: str
    version: str


def find(name: str) -> Asset | None:
    path = _index().get(name)
    return _load(path, path.stat().st_mtime_ns) if path else None


@cache
def _index() -> dict[str, Path]:
    return {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([".*"])
    }


@lru_cache(maxsize=256)
def _load(path: Path, _modified: int) -> Asset:
    content = path.read_bytes()
    # A fresh table has Python's own types only: the Windows registry often calls JavaScript plain text.
    kind = mimetypes.MimeTypes().guess_type(path.name)[0] or "application/octet-stream"
    if kind.startswith("text/") or kind.endswith("javascript"):
        kind += "; charset=utf-8"
    return Asset(content, gzip.compress(content, mtime=0), kind, hashlib.sha256(content).hexdigest()[:10])


class VersionedStorage(StaticFilesStorage):
    """Makes `static()` give an address that changes whenever the file does."""

    def url(self, name: str | None) -> str:
        asset = find(name or "")
        return super().url(name) + (f"?v={asset.version}" if asset else "")


class StaticFilesMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        name = request.path.removeprefix(settings.STATIC_URL)
        asset = find(name) if name != request.path and request.method in ("GET", "HEAD") else None
        return _serve(request, asset) if asset else self.get_response(request)


def _serve(request: HttpRequest, asset: Asset) -> HttpResponseBase:
    # A file named without its version, as a stylesheet or a module names another, is checked on each use.
    versioned = request.GET.get("v") == asset.version
    headers = {
        "Cache-Control": f"max-age={settings.A_YEAR}, immutable" if versioned else "no-cache",
        "Content-Type": asset.content_type,
        "ETag": f'W/"{asset.version}"',
        "Vary": "Accept-Encoding",
    }
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(asset.gzipped) < len(asset.content):
        response = HttpResponse(asset.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(asset.content, headers=headers)
    return get_conditional_response(request, etag=headers["ETag"], response=response) or response
