"""HTTP from the event loop to Django's synchronous handler, in one hop to a long-lived thread.

Django's own ASGI handler gives each request a new thread, and so a new database connection, and hops for every
middleware. a2wsgi's adapter hops for every read and write. Daphne holds whole bodies either way, so nothing is
gained by streaming.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

THREADS = 8

Headers = list[tuple[bytes, bytes]]


class Bridge:
    def __init__(self, handler: WSGIHandler) -> None:
        self.handler = handler
        self.threads = ThreadPoolExecutor(THREADS, thread_name_prefix="request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = BytesIO()
        more = True
        while more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
        loop = asyncio.get_running_loop()
        status, headers, content = await loop.run_in_executor(self.threads, self.respond, scope, body)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": content})

    def respond(self, scope: Any, body: BytesIO) -> tuple[int, Headers, bytes]:
        environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
        environ["CONTENT_LENGTH"] = str(body.tell())  # A chunked request states none.
        body.seek(0)
        headers: Headers = []

        def start_response(_status: str, pairs: list[tuple[str, str]]) -> None:
            headers.extend((name.encode(), value.strip().encode("latin-1")) for name, value in pairs)

        response: Any = self.handler(environ, start_response)  # type: ignore[arg-type]
        try:
            content = b"".join(response)
        finally:
            response.close()
        if "Content-Length" not in response and response.status_code not in (204, 304):
            headers.append((b"Content-Length", b"%d" % len(content)))
        return response.status_code, headers, content
