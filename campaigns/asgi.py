"""The ASGI application: requests go to Django, and sockets to the live pages' consumer."""

import os
from io import BytesIO
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.settings")
handler: Any = get_wsgi_application()

from campaigns.hosting.interpreter import CollectingAfterSockets  # noqa: E402
from campaigns.hosting.proxy import seen_through_proxy  # noqa: E402
from campaigns.live.relay import relay  # noqa: E402
from campaigns.live.routing import sockets  # noqa: E402

THREADS = 8


def respond(environ: Any, start_response: Any) -> Any:
    return handler(environ | {"wsgi.input": BytesIO(environ["asgi.scope"]["body"])}, start_response)


# Django's own ASGI handler gives each request a new thread, and so a new database connection.
# The queue has no bound, so that no thread waits for an answer to be sent.
threads: Any = WSGIMiddleware(respond, workers=THREADS, send_queue_size=0)


async def requests(scope: Any, receive: Any, send: Any) -> None:
    """Hands the body over whole. a2wsgi's reader would copy it three times, and wake the loop for each piece."""
    pieces = []
    while (message := await receive())["type"] == "http.request":
        pieces.append(message.get("body", b""))
        if not message.get("more_body"):
            await threads(scope | {"body": b"".join(pieces)}, receive, send)
            return


router: Any = ProtocolTypeRouter({"http": requests, "websocket": CollectingAfterSockets(sockets)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    relay.attach()
    await router(seen_through_proxy(scope), receive, send)
