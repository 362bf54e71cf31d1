"""The least that this stack can do: a POST, one durable SQLite write, one fragment pushed to every page.

    python floor.py PORT

It is the baseline for latency ratios: measure it in the same run as the product. Open / in two pages and press
Enter in #amount, or POST /hit; the text of #hp changes in both. It has no rules, access checks or log.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing

from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from daphne.server import Server
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from django.core.asgi import get_asgi_application
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django_htmx.jinja import htmx_script

settings.configure(
    SECRET_KEY="floor",
    ALLOWED_HOSTS=["*"],
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    INSTALLED_APPS=["django_htmx", "django.contrib.staticfiles"],
    MIDDLEWARE=["django.middleware.security.SecurityMiddleware", "django.middleware.common.CommonMiddleware"],
    CHANNEL_LAYERS={"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}},
)
folder = tempfile.TemporaryDirectory()


def write(sql: str) -> list[tuple[int]]:
    with closing(sqlite3.connect(f"{folder.name}/floor.db")) as db, db:
        db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL")
        return db.execute(sql).fetchall()


def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        f'<!doctype html>{htmx_script(version=4, extensions="hx-ws")}<body hx-ws:connect="/live">'
        '<form hx-post="/hit" hx-swap="none"><input id="amount"></form><p id="hp">9000</p>'
    )


def hit(request: HttpRequest) -> HttpResponse:
    [(hp,)] = write("UPDATE creature SET hp = hp - 1 RETURNING hp")
    html = f'<hx-partial id="hp" hx-swap="innerMorph">{hp}</hx-partial>'
    async_to_sync(get_channel_layer().group_send)("table", {"type": "push", "html": html})
    return HttpResponse(status=204)


class Live(AsyncWebsocketConsumer):
    groups = ["table"]

    async def push(self, message: dict[str, str]) -> None:
        await self.send(message["html"])


urlpatterns = [path("", page), path("hit", hit)]

if __name__ == "__main__":
    write("CREATE TABLE creature AS SELECT 9000 AS hp")
    application = ProtocolTypeRouter(
        {"http": ASGIStaticFilesHandler(get_asgi_application()), "websocket": Live.as_asgi()}
    )
    with folder:
        Server(application, endpoints=[f"tcp:port={int(sys.argv[1])}:interface=127.0.0.1"]).run()
