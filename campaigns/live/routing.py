"""Which sockets there are, and who may ask for one."""

from typing import Any

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from django.urls import re_path

from campaigns.hosting.hosts import may_open_socket
from campaigns.live.consumer import PageConsumer

deny: Any = WebsocketDenier.as_asgi()
page: Any = PageConsumer.as_asgi()
routes: list[Any] = [re_path(r"^c/(?P<campaign>[0-9a-f]+)/(?P<slot>[\w-]+)/live$", page), re_path("", deny)]
router: Any = CookieMiddleware(URLRouter(routes))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    # Channels' own check of the origin takes a list of names, and the laptop may have any address.
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    ours = may_open_socket(headers.get(b"host", ""), headers.get(b"origin", ""))
    await (router if ours else deny)(scope, receive, send)
