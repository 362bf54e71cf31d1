"""The ASGI application: requests go to Django, and sockets to the live pages' consumer."""

import os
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

# Django's own ASGI handler gives each request a new thread, and so a new database connection.
# The queue has no bound, so that a request whose sender has left does not hold a thread.
requests = WSGIMiddleware(handler, workers=THREADS, send_queue_size=0)
router: Any = ProtocolTypeRouter({"http": requests, "websocket": CollectingAfterSockets(sockets)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    relay.attach()
    await router(seen_through_proxy(scope), receive, send)
