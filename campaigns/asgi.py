"""The ASGI application: requests go to Django, and sockets to the live pages' consumer."""

import os
from typing import Any

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.settings")
handler = get_wsgi_application()

from campaigns.hosting.bridge import Bridge  # noqa: E402
from campaigns.hosting.hosts import may_open_socket  # noqa: E402
from campaigns.hosting.proxy import seen_through_proxy  # noqa: E402
from campaigns.live.consumer import PageConsumer  # noqa: E402
from campaigns.live.relay import relay  # noqa: E402

requests = Bridge(handler)
sockets = PageConsumer.as_asgi()


async def application(scope: Any, receive: Any, send: Any) -> None:
    relay.attach()
    scope = seen_through_proxy(scope)
    if scope["type"] == "http":
        await requests(scope, receive, send)
        return
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if may_open_socket(headers.get(b"host", ""), headers.get(b"origin", "")):
        await sockets(scope, receive, send)
    else:
        await receive()
        await send({"type": "websocket.close"})
